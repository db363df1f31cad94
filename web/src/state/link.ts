// The game in the address. docs/web.md defines the format, and every later release must read it.

import { check, startAt, view } from "../engine/rules";
import type { Mark, Problem, Result } from "../engine/types";
import { hasMarks } from "./game";
import { LEVELS, MODES, RULES, SIDES, sessionOf, shown, shownSide, type Session } from "./session";

const VERSION = 2;

export type LinkFault =
  { kind: "newer" } | { kind: "field"; name: string; value: string | null } | { kind: "game"; problem: Problem };

export function writeLink(session: Session): string {
  const game = shown(session);
  const { width, height, opener } = view(game);
  // Chat programs leave a full stop off the end of a link, so the board is never the last field.
  const fields = {
    v: VERSION,
    rules: game.rules,
    board: hasMarks(game) ? game.board : `${width}x${height}`,
    k: game.k,
    first: game.first === "O" && !game.isSetUp ? "o" : "",
    turn: game.isSetUp ? opener.toLowerCase() : "",
    as: session.mode === "review" ? shownSide(session) : session.side,
    level: session.level,
    mode: session.mode === "play" ? "" : session.mode,
    moves: game.moves.join(","),
    at: game.played < game.moves.length ? game.played : "",
  };
  const written = Object.entries(fields).filter(([, value]) => value !== "");
  return `#${written.map(([name, value]) => `${name}=${value}`).join("&")}`;
}

/** A stored link in the present version, so that one game has one spelling. */
export const upgraded = (link: string): string => link.replace(/^#v=1(?=&|$)/, `#v=${VERSION}&rules=freestyle`);

class BadField extends Error {}

/** What a sentence may leave stuck to the end of a link. */
const PUNCTUATION = /[.,;:!?)\]'"…。，、；：！？）】」”]+$/;

/** Reads a link as chat programs and mail pass it on: with `&amp;` for `&`, or with the end of a sentence. */
export function readLink(hash: string): Result<Session, LinkFault> {
  const entries = [...new URLSearchParams(hash.replace(/^#/, "").replace(/&(amp(;|%3B))+/gi, "&"))];
  const [name = "", value = ""] = entries.pop() ?? [];
  const readWith = (last: string): Result<Session, LinkFault> =>
    attempt(new URLSearchParams([...entries, [name, last]]));
  const bare = value.replace(PUNCTUATION, "");
  if (name !== "board") return readWith(bare);
  // A board's own dots look like full stops, so one is dropped only if the board is unreadable with it.
  const board = bare + (/^\.*/.exec(value.slice(bare.length))?.[0] ?? "");
  const whole = readWith(board);
  const shorter = "Err" in whole && board !== bare ? readWith(board.slice(0, -1)) : whole;
  return "Ok" in shorter ? shorter : whole;
}

function attempt(fields: URLSearchParams): Result<Session, LinkFault> {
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

  const start = startAt({
    rules: choice(fields, "rules", [...RULES, "connect4"]),
    board: field(fields, "board"),
    k: count(fields, "k"),
    first: mark(fields, "first"),
    turn: mark(fields, "turn"),
  });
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

function mark(fields: URLSearchParams, name: string): Mark | undefined {
  const value = choice(fields, name, ["x", "o"]);
  return value && (value === "o" ? "O" : "X");
}

function choice<T extends string>(fields: URLSearchParams, name: string, choices: readonly T[]): T | undefined {
  const value = field(fields, name)?.toLowerCase();
  const chosen = choices.find((choice) => choice === value);
  if (value !== undefined && !chosen) throw new BadField(name);
  return chosen;
}
