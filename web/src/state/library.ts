// The current game and the recent ones. docs/web.md defines the format, and every later release must read it.

import { view } from "../engine/rules";
import type { Ending, Game, Side } from "../engine/types";
import { bookmarkOf, isBookmark, isKeptGame, reopen, sessionAt, type Bookmark, type KeptGame } from "./bookmark";
import { after, atEnd, cutShort, followsOn, hasMarks, isSame } from "./game";
import { upgraded } from "./link";
import { isPerson, named, newId, newSession, type Session } from "./session";
import { DEFAULTS, ENDINGS } from "./settings";
import { isCount, isOneOf } from "./shapes";
import { readStored, writeStored, type StorageFault } from "./storage";
import { isOpenElsewhere } from "./tabs";

export const GAMES_KEY = "noughts.games";
/** Played games and analysed ones each have this many places, so that neither kind pushes out the other. */
const PLACES = 30;

export interface RecentGame extends KeptGame {
  /** When it last changed, in milliseconds since 1970. */
  time: number;
  /** What it now adds to the tally. */
  ending?: Ending;
}

interface Shelf {
  current?: Bookmark;
  /** The latest first. */
  games: RecentGame[];
}

export const isAnalysed = ({ link }: KeptGame): boolean => link.includes("mode=analyse");

/** A played game opens where it stood, and an analysed one at its end. */
export function reopenRecent(recent: RecentGame): Session | undefined {
  const session = reopen(recent);
  if (!session || !isAnalysed(recent)) return session;
  const { id, game } = session.inPlay;
  return { ...session, inPlay: { id, game: atEnd(game) } };
}

/** Whether a person has put anything into a game. */
export const isWorthKeeping = (game: Game, side: Side): boolean =>
  hasMarks(game) || view(game).players.some((mark) => isPerson(side, mark));

const isRecentGame = (value: unknown): value is RecentGame =>
  isKeptGame(value) && isCount(value.time) && value.time < 8e15 && isOneOf([undefined, ...ENDINGS], value.ending);

function hasOwnStudy({ study, inPlay }: Session): boolean {
  if (!study || !isWorthKeeping(study.game, "both")) return false;
  return !isSame(after(study.game, 0), after(inPlay.game, 0));
}

/** The versions of a game that tabs have taken different ways share the start of their ids. */
const origin = (id: string): string => id.replace(/\..*/, "");

/** Whether a person has just made a move in the game in play, and has not only redone one. */
function personMoved(before: Game, { inPlay: { game }, side }: Session): boolean {
  const mover = view(before).toMove;
  return game.moves !== before.moves && mover !== null && isPerson(side, mover);
}

export class Library {
  #shelf: Shelf = { games: [] };
  /** Once storage has refused a change, the games live in memory for the rest of the visit. */
  #unsaved = false;

  constructor(private readonly onFault: (fault: StorageFault) => void) {
    this.refresh();
  }

  get games(): RecentGame[] {
    return this.#shelf.games;
  }

  /** Takes in what other tabs have stored. What is damaged is dropped, and the rest is kept. */
  refresh(): void {
    if (this.#unsaved) return;
    const { fields, fault } = readStored(GAMES_KEY);
    const { games = [], current } = fields;
    const listed: unknown[] = Array.isArray(games) ? games : [games];
    const kept = listed.filter(isRecentGame).map((game) => ({ ...game, link: upgraded(game.link) }));
    this.#shelf = { current: isBookmark(current) ? current : undefined, games: kept };
    const damaged = fault === "damaged" || this.games.length < listed.length || this.#shelf.current !== current;
    if (damaged) this.#save();
    const found = damaged ? "damaged" : fault;
    if (found) this.onFault(found);
  }

  /** The session that was on the page last, unless its boards were empty. */
  current(): Session | undefined {
    const session = this.#shelf.current && this.resume(this.#shelf.current);
    if (!session) return undefined;
    return isWorthKeeping(session.inPlay.game, session.side) || hasOwnStudy(session) ? session : undefined;
  }

  /** A bookmark's session, with its games as they now stand. */
  resume(bookmark: Bookmark): Session | undefined {
    return sessionAt(bookmark, (kept) => this.#find(kept.id) ?? kept);
  }

  /** A link to a kept game opens that game, and not a copy. One to an analysis or a review leaves the game in play. */
  recognise(linked: Session, onPage: Session): Session {
    const { mode, side, inPlay } = linked;
    const isInPlay = (session: Session): boolean => bookmarkOf(session).inPlay.link === bookmarkOf(onPage).inPlay.link;
    // A newcomer has no game to lose, so Play goes on from the linked position. That must not cut off later moves.
    const isNewcomer = isInPlay(newSession(DEFAULTS.setup));
    const hasLaterMoves = inPlay.game.played < inPlay.game.moves.length;
    if (mode === "play" || isInPlay(linked) || (isNewcomer && !hasLaterMoves)) {
      const kept = this.#findLink(bookmarkOf(linked).inPlay.link);
      return kept ? { ...linked, stakes: kept.stakes, inPlay: { ...inPlay, id: kept.id } } : linked;
    }
    const session = {
      ...(isNewcomer ? { ...linked, inPlay: named(cutShort(inPlay.game)) } : onPage),
      mode,
      study: inPlay,
      reviewsStudy: true,
      reviewedSide: mode === "review" ? side : undefined,
    };
    return { ...session, study: { ...inPlay, id: this.#findLink(bookmarkOf(session).study?.link)?.id ?? inPlay.id } };
  }

  /**
   * Makes a new version of each game whose change would lose what another tab has of it, so that both are kept.
   * The new version counts for the tally only once a person has moved in it.
   */
  branch(before: Session, next: Session): Session {
    const [known, wanted] = [bookmarkOf(before), bookmarkOf(next)];
    for (const board of ["inPlay", "study"] as const) {
      const [old, changed] = [before[board], next[board]];
      const stored = old && changed && old.id === changed.id && old !== changed && this.#find(old.id);
      if (!stored || stored.link === wanted[board]?.link) continue;
      const hasMovedOn = stored.link !== known[board]?.link;
      if (!hasMovedOn && (followsOn(changed.game, old.game) || !isOpenElsewhere(old.id))) continue;
      const waits = board === "inPlay" && next.stakes === "counted" && !personMoved(old.game, next);
      const version = { id: `${origin(old.id)}.${newId()}`, game: changed.game };
      next = { ...next, [board]: version, stakes: waits ? "watched" : next.stakes };
    }
    return next.inPlay === before.inPlay ? next : this.#rejoin(next);
  }

  /** Makes a session the current one, and puts each game that has changed since `before` first in the list. */
  keep(session: Session, before?: Session): void {
    const current = bookmarkOf(session);
    const worthKeeping = { inPlay: isWorthKeeping(session.inPlay.game, session.side), study: hasOwnStudy(session) };
    for (const board of ["inPlay", "study"] as const) {
      const kept = current[board];
      if (!kept || session[board] === before?.[board]) continue;
      const stored = this.#find(kept.id);
      if (stored ? stored.link !== kept.link : worthKeeping[board]) this.#add({ ...stored, ...kept, time: Date.now() });
    }
    this.#shelf = { ...this.#shelf, current };
    this.#save();
  }

  /** Notes what a game adds to the tally, and returns what it added before. */
  credit(id: string, ending: Ending | undefined): Ending | undefined {
    const before = this.#find(id)?.ending;
    if (ending !== before) {
      this.#shelf.games = this.games.map((game) => (game.id === id ? { ...game, ending } : game));
      this.#save();
    }
    return before;
  }

  #findLink(link: string | undefined): RecentGame | undefined {
    return this.games.find((game) => game.link === link);
  }

  /** A version that ends just as another did is that game again, and must not count twice. */
  #rejoin(session: Session): Session {
    const { id, link } = bookmarkOf(session).inPlay;
    const twin = this.games.find((it) => it.ending && it.link === link && origin(it.id) === origin(id));
    if (!twin || twin.id === id) return session;
    this.#shelf.games = this.games.filter((game) => game.id !== id);
    return { ...session, stakes: twin.stakes, inPlay: { ...session.inPlay, id: twin.id } };
  }

  #find(id: string): RecentGame | undefined {
    return this.games.find((game) => game.id === id);
  }

  #add(added: RecentGame): void {
    const games = [added, ...this.games.filter(({ id }) => id !== added.id)];
    const tooOld = games.filter((game) => isAnalysed(game) === isAnalysed(added)).slice(PLACES);
    this.#shelf.games = games.filter((game) => !tooOld.includes(game));
  }

  #save(): void {
    const fault = this.#unsaved ? undefined : writeStored(GAMES_KEY, this.#shelf);
    if (!fault) return;
    this.#unsaved = true;
    this.onFault(fault);
  }
}
