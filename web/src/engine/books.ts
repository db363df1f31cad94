// The opening books, which the worker downloads when a game first calls for one.

import type { Game } from "./types";

const URLS = import.meta.glob<string>("../../../crates/core/books/*.book", {
  query: "?url",
  import: "default",
  eager: true,
});
/** A move waits no longer than this for its book, and then goes without. */
const PATIENCE_MS = 400;

const downloads = new Map<string, Promise<Uint8Array | undefined>>();

/** A file is named for its game. The engine knows whether a book also serves the board on its side. */
function urlOf({ board, rules, k }: Game): string | undefined {
  const rows = board.split("/");
  const sides = [rows[0]?.length, rows.length];
  const names = [sides, sides.toReversed()].map((size) => `/${rules}-${size.join("x")}-k${k}.book`);
  return Object.entries(URLS).find(([path]) => names.some((name) => path.endsWith(name)))?.[1];
}

async function download(url: string): Promise<Uint8Array | undefined> {
  try {
    const response = await fetch(url);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {
    // Offline, the computer plays by its search alone.
  }
  downloads.delete(url);
  return undefined;
}

/** The book of a game, if it has one and that comes in time. */
export async function bookOf(game: Game): Promise<Uint8Array | undefined> {
  const url = urlOf(game);
  if (!url) return undefined;
  const book = downloads.get(url) ?? download(url);
  downloads.set(url, book);
  return Promise.race([book, new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}
