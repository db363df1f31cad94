// The rules, which answer at once and so run on the page's own thread. Searches run in the worker.

import init, * as wasm from "../wasm/noughts";
import engineUrl from "../wasm/engine.gzip?url";
import type { Ending, Game, Mark, Problem, Reading, Result, Side, View } from "./types";

/** Starts the rules, and returns the compiled engine for the worker to share. */
export async function loadEngine(): Promise<WebAssembly.Module> {
  // It comes compressed, since many static hosts would send WebAssembly as it is.
  const unpacked = (await fetch(engineUrl)).body?.pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  await init({ module_or_path: module });
  return module;
}

/** A game with no moves, from a board or a size in any spelling. `k` and `first` are inferred unless given. */
export function readBoard(text: string, k?: number, first?: Mark): Result<Reading, Problem> {
  return JSON.parse(wasm.read(text, k, first)) as Result<Reading, Problem>;
}

/** A game in the engine's memory. The call that takes it frees it. */
export function record({ board, k, first, moves, played }: Game): wasm.Record {
  return new wasm.Record(board, k, first, moves, played);
}

const replays = new WeakMap<Game, Result<View, Problem>>();

/** Replays a game that may be illegal. */
export function check(game: Game): Result<View, Problem> {
  const result = replays.get(game) ?? (JSON.parse(wasm.view(record(game))) as Result<View, Problem>);
  replays.set(game, result);
  return result;
}

/** Replays a game that is known to be legal. */
export function view(game: Game): View {
  const result = check(game);
  if ("Err" in result) throw new Error(result.Err.english);
  return result.Ok;
}

/** How many moves stand after an undo or a redo; `undefined` if there is none to make. */
export const stepTo = (game: Game, side: Side, direction: "undo" | "redo"): number | undefined =>
  wasm.step(record(game), side, direction === "redo");

/** What a game adds to the tally as it stands. */
export const endingOf = (game: Game, side: Side): Ending | undefined =>
  wasm.ending(record(game), side) as Ending | undefined;

/** The usual time for a game's review. */
export const reviewMs = (game: Game): number => wasm.review_ms(record(game));
