// Reading a board that is pasted over another.

import { readBoard, view } from "../engine/rules";
import type { Game, Mark, Problem, Reading, Result } from "../engine/types";

/** The k that a pasted board keeps. Tic-tac-toe is where the page begins, so its 3 says nothing of other boards. */
export function kInUse(game: Game): number | undefined {
  const { width, height } = view(game);
  return width === 3 && height === 3 && game.k === 3 ? undefined : game.k;
}

/** Reads with the k in use, unless the text states its own or its board is too small for that one. */
export function readOver(game: Game, text: string, first?: Mark): Result<Reading, Problem> {
  const read = readBoard(text, kInUse(game), first);
  return "Err" in read && ["k", "other_k"].includes(read.Err.kind) ? readBoard(text, undefined, first) : read;
}
