// Boards and games in and out.

import * as wasm from "../wasm/engine";
import { record } from "./rules";
import type { Game, Mark, Problem, Reading, Result, Rules, Written } from "./types";

/** What a person says of a text. */
export interface Given {
  rules?: Rules;
  size?: string;
  k?: number;
  first?: Mark;
  /** Which game of a file to take, from 1. */
  number?: number;
}

/** Reads a board or a game in any spelling, which is pasted over a game. */
export const readText = (
  text: string,
  over: Game,
  { rules, size, k, first, number }: Given,
): Result<Reading, Problem> =>
  JSON.parse(wasm.paste(text, record(over), rules, size, k, first, number)) as Result<Reading, Problem>;

/** A game as it stands, in each format that holds all of it. */
export const writeTexts = (game: Game): [Written, ...Written[]] => JSON.parse(wasm.write(record(game))) as [Written];
