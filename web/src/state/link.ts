// The game in the address. docs/web.md defines the format, and every later release must read it.

import { check, readBoard, view } from "../engine/rules";
import type { Problem, Result } from "../engine/types";
import { LEVELS, MODES, SIDES, sessionOf, shown, type Session } from "./session";

const VERSION = 1;

export type LinkFault =
  { kind: "newer" } | { kind: "field"; name: string; value: string | null } | { kind: "game"; problem: Problem };

export function writeLink(session: Session): string {
  const game = shown(session);
  const { width, height } = view(game);
  // Chat programs leave a full stop off the end of a link, so the board is never the last field.
  const fields = {
    v: VERSION,
    board: /[XO]/.test(game.board) ? game.board : `${width}x${height}`,
    k: game.k,
    first: game.first === "O" ? "o" : "",
    as: session.side,
    level: session.level,
    mode: session.mode === "play" ? "" : session.mode,
    moves: game.moves.join(","),
    at: game.played < game.moves.length ? game.played : "",
  };
  const written = Object.entries(fields).filter(([, value]) => value !== "");
  return `#${written.map(([name, value]) => `${name}=${value}`).join("&")}`;
}

class BadField extends Error {}

export function readLink(hash: string): Result<Session, LinkFault> {
  const fields = new URLSearchParams(hash.replace(/^#/, ""));
  try {
    return readFields(fields);
  } catch (error) {
    if (!(error instanceof BadField)) throw error;
    return { Err: { kind: "field", name: error.message, value: fields.get(error.message) } };
  }
}

function readFields(fields: URLSearchParams): Result<Session, LinkFault> {
  const version = count(fields, "v");
  if (!version) throw new BadField("v");
  if (version > VERSION) return { Err: { kind: "newer" } };

  const first = choice(fields, "first", ["x", "o"]);
  const start = readBoard(field(fields, "board") ?? "3x3", count(fields, "k"), first && (first === "o" ? "O" : "X"));
  if ("Err" in start) return { Err: { kind: "game", problem: start.Err } };

  const moves = field(fields, "moves")?.toLowerCase().split(",") ?? [];
  const played = count(fields, "at") ?? moves.length;
  if (played > moves.length) throw new BadField("at");
  const game = { ...start.Ok, moves, played };
  const replayed = check(game);
  if ("Err" in replayed) return { Err: { kind: "game", problem: replayed.Err } };

  const session = sessionOf(game, choice(fields, "as", SIDES) ?? "x", choice(fields, "level", LEVELS) ?? "perfect");
  return { Ok: { ...session, mode: choice(fields, "mode", MODES) ?? "play" } };
}

function field(fields: URLSearchParams, name: string): string | undefined {
  const [value, repeated] = fields.getAll(name);
  if (repeated !== undefined) throw new BadField(name);
  return value === "" ? undefined : value;
}

function count(fields: URLSearchParams, name: string): number | undefined {
  const value = field(fields, name);
  if (value === undefined) return undefined;
  if (!/^\d{1,4}$/.test(value)) throw new BadField(name);
  return Number(value);
}

function choice<T extends string>(fields: URLSearchParams, name: string, choices: readonly T[]): T | undefined {
  const value = field(fields, name)?.toLowerCase();
  const chosen = choices.find((choice) => choice === value);
  if (value !== undefined && !chosen) throw new BadField(name);
  return chosen;
}
