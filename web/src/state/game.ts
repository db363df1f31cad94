// Steps through a game. Whether a step is legal is the engine's word.

import { check } from "../engine/rules";
import type { Cell, Game } from "../engine/types";

/** The game after a move, which replaces those that could be redone; `undefined` if the move is illegal. */
export function withMove(game: Game, cell: Cell): Game | undefined {
  const next = { ...game, moves: [...game.moves.slice(0, game.played), cell], played: game.played + 1 };
  return "Ok" in check(next) ? next : undefined;
}

/** The game as it stood after a number of its moves, with the rest ready to be redone. */
export function after(game: Game, played: number): Game {
  return played === game.played ? game : { ...game, played };
}

/** The game without the moves that could be redone. */
export function cutShort(game: Game): Game {
  return { ...game, moves: game.moves.slice(0, game.played) };
}
