// Steps through a game. Whether a step is legal is the engine's word.

import { check, view } from "../engine/rules";
import type { Cell, Game, Mark } from "../engine/types";

/** The game after a move, which replaces those that could be redone; `undefined` if the move is illegal. */
export function withMove(game: Game, cell: Cell): Game | undefined {
  if (!view(game).moves.includes(cell)) return undefined;
  return { ...game, moves: [...game.moves.slice(0, game.played), cell], played: game.played + 1 };
}

/** The game as it stood after a number of its moves, with the rest ready to be redone. */
export function after(game: Game, played: number): Game {
  return played === game.played ? game : { ...game, played };
}

/** The game with all of its moves made. */
export const atEnd = (game: Game): Game => after(game, game.moves.length);

export const isSame = (one: Game, other: Game): boolean => JSON.stringify(one) === JSON.stringify(other);

/** Whether a game has only gone forward from an earlier state of it, so that nothing of that is lost. */
export const followsOn = (game: Game, earlier: Game): boolean =>
  game.played >= earlier.played && earlier.moves.every((cell, place) => cell === game.moves[place]);

/** The game without the moves that could be redone. */
export function cutShort(game: Game): Game {
  return { ...game, moves: game.moves.slice(0, game.played) };
}

/** The same moves with another side starting; `undefined` if the marks that the game began with rule that out. */
export function startedBy(game: Game, first: Mark): Game | undefined {
  if (game.isSetUp) return undefined;
  return [
    { ...game, first },
    { ...game, first, moves: [], played: 0 },
  ].find((it) => "Ok" in check(it));
}

/** Whether the game began at a board that was not empty. */
export const hasMarks = ({ board }: Game): boolean => /[XO]/.test(board);

/** The game after a line of legal moves. */
export const withLine = (game: Game, line: Cell[]): Game =>
  line.reduce((game, cell) => withMove(game, cell) ?? game, game);
