// Which of the kept games are worth a row in the list.

import { isAnalysed, type RecentGame } from "./library";

/** A link without its place in the line, so that a longer line's link starts with a shorter one's. */
const line = ({ link }: RecentGame): string => link.replace(/&at=\d+$/, "").replace("&moves=", ",") + ",";

/** Whether one game says nothing that another, which is listed, does not. */
function isCoveredBy(game: RecentGame, other: RecentGame, isOlder: boolean): boolean {
  if (!isAnalysed(game)) return isOlder && !game.ending && game.link === other.link;
  const [own, others] = [line(game), line(other)];
  return own === others ? isOlder : others.startsWith(own);
}

/** The games without repeats, and without analysed lines that are only the start of another. */
export const withoutRepeats = (games: RecentGame[]): RecentGame[] =>
  games.filter((game, place) => !games.some((other, at) => isCoveredBy(game, other, place > at)));
