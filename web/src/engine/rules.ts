// The rules, which answer at once and so run on the page's own thread. Searches run in the worker.

import * as wasm from "../wasm/engine";
import type { Ending, Game, Mark, Problem, Result, Rules, Side, View } from "./types";

/** Where a game begins. What is left out is as usual for the rest. */
export interface Start {
  /** A size, or rows of marks. */
  board?: string;
  rules?: Rules | "connect4";
  k?: number;
  first?: Mark;
  /** The side to move in a set-up position. */
  turn?: Mark;
}

export function startAt({ board, rules = "freestyle", k, first, turn }: Start): Result<Game, Problem> {
  return JSON.parse(wasm.start(board, rules, k, first, turn)) as Result<Game, Problem>;
}

/** A game in the engine's memory. The call that takes it frees it. */
export function record({ board, rules, k, first, isSetUp, moves, played }: Game): wasm.Record {
  return new wasm.Record(board, rules, k, first, isSetUp, moves, played);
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
