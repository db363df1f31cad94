// A session as plain data, for the browser's history and for storage. Each game in it is written as its link.

import type { Side } from "../engine/types";
import { readLink, writeLink } from "./link";
import { MODES, SIDES, STAKES, type Mode, type NamedGame, type Session, type Stakes } from "./session";
import { isOneOf, isRecord } from "./shapes";

export interface KeptGame {
  id: string;
  /** Its mode is `analyse` for a game from the analysis board. */
  link: string;
  stakes: Stakes;
}

export interface Bookmark {
  mode: Mode;
  inPlay: KeptGame;
  study?: KeptGame;
  reviewsStudy?: boolean;
  reviewedSide?: Side;
}

export function bookmarkOf(session: Session): Bookmark {
  const { mode, inPlay, study, reviewsStudy, reviewedSide, stakes } = session;
  return {
    mode,
    inPlay: { id: inPlay.id, link: writeLink({ ...session, mode: "play" }), stakes },
    study: study && { id: study.id, link: writeLink({ ...session, mode: "analyse" }), stakes: "practice" },
    reviewsStudy,
    reviewedSide,
  };
}

/** A session with a kept game in play; `undefined` if its link is damaged. */
export function reopen({ id, link, stakes }: KeptGame): Session | undefined {
  const read = readLink(link);
  return "Ok" in read ? { ...read.Ok, stakes, inPlay: { id, game: read.Ok.inPlay.game } } : undefined;
}

/** The session of a bookmark. `latest` gives a game as it now stands, which may be further on. */
export function sessionAt(bookmark: Bookmark, latest: (kept: KeptGame) => KeptGame): Session | undefined {
  const session = reopen(latest(bookmark.inPlay));
  const study: NamedGame | undefined = bookmark.study && reopen(latest(bookmark.study))?.inPlay;
  const { mode, reviewsStudy, reviewedSide } = bookmark;
  return session && { ...session, mode, study, reviewsStudy, reviewedSide };
}

export function isKeptGame(value: unknown): value is KeptGame & Record<string, unknown> {
  if (!isRecord(value)) return false;
  return typeof value.id === "string" && typeof value.link === "string" && isOneOf(STAKES, value.stakes);
}

export function isBookmark(value: unknown): value is Bookmark {
  if (!isRecord(value) || !isOneOf(MODES, value.mode) || !isOneOf([undefined, ...SIDES], value.reviewedSide))
    return false;
  return isKeptGame(value.inPlay) && (value.study === undefined || isKeptGame(value.study));
}
