// Steps through a game. Whether a step is legal is the engine's word.

import { check, view } from "../engine/rules";
import type { Cell, Game, Mark } from "../engine/types";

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

/** The same moves with another side starting; `undefined` if the marks that the game began with rule that out. */
export function startedBy(game: Game, first: Mark): Game | undefined {
  return [
    { ...game, first },
    { ...game, first, moves: [], played: 0 },
  ].find((it) => "Ok" in check(it));
}

/** Whether the game began at a board that was not empty. */
export const hasMarks = ({ board }: Game): boolean => /[XO]/.test(board);

export const emptyCells = (game: Game): number => view(game).squares.filter(({ mark }) => !mark).length;

/** The game after a line of legal moves. */
export const withLine = (game: Game, line: Cell[]): Game =>
  line.reduce((game, cell) => withMove(game, cell) ?? game, game);
