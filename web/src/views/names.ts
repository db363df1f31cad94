// What players call a game and its moves.

import { view } from "../engine/rules";
import { columnOf, type Cell, type Game } from "../engine/types";
import type { Texts } from "../i18n";

export type GameName = keyof Texts["games"];

export function gameName({ rules, k }: Pick<Game, "rules" | "k">): GameName {
  if (rules !== "freestyle") return rules;
  return k < 5 ? "tictactoe" : "gomoku";
}

/** "3×3, 3 in a row", or "Renju, 15×15". */
export function rulesText(t: Texts, game: Game): string {
  const { width, height } = view(game);
  return t.rules(game.rules, `${width}×${height}`, game.k);
}

/** A move in a sentence: "b2", or "column 4". */
export function moveName(t: Texts, game: Game, cell: Cell): string {
  const column = columnOf(view(game), cell);
  return column ? t.column(column) : cell;
}

/** A move in a list: "b2", or "4". */
export const shortName = (game: Game, cell: Cell): string => String(columnOf(view(game), cell) ?? cell);
