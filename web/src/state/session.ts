// What is on the page, and the ways in which it changes.

import { startAt, stepTo, view } from "../engine/rules";
import type { Cell, Game, Level, Mark, Rules, Side } from "../engine/types";
import { after, atEnd, cutShort, isSame, withMove } from "./game";

export const MODES = ["play", "analyse", "review"] as const;
export const SIDES = ["x", "o", "both"] as const satisfies Side[];
export const LEVELS = ["easy", "medium", "hard", "perfect"] as const satisfies Level[];
export const RULES = ["freestyle", "gravity", "exact", "renju"] as const satisfies Rules[];
export const STAKES = ["watched", "counted", "practice"] as const;

export type Mode = (typeof MODES)[number];
/** A game is only watched until a person moves in it, and from then on it counts for the tally, unless it is practice. */
export type Stakes = (typeof STAKES)[number];

export interface Setup {
  size: string;
  k: number;
  side: Side;
  level: Level;
  /** Absent when X starts. */
  first?: "o";
  /** Absent for freestyle. */
  rules?: Rules;
}

/** A game, with the name under which it is kept as it changes. */
export interface NamedGame {
  id: string;
  game: Game;
}

export interface Session {
  mode: Mode;
  side: Side;
  level: Level;
  stakes: Stakes;
  inPlay: NamedGame;
  /** The game on the analysis board, once it has parted from the game in play. */
  study?: NamedGame;
  /** Whether the review is of the study. */
  reviewsStudy?: boolean;
  /** What people played in the study, where a link to its review says so. */
  reviewedSide?: Side;
  /** The game just after the computer's latest move whose result is not proven. */
  guessed?: Game;
}

export const newId = (): string => Math.random().toString(36).slice(2);
export const named = (game: Game): NamedGame => ({ id: newId(), game });

export function sessionOf(game: Game, side: Side, level: Level): Session {
  return { mode: "play", side, level, stakes: "watched", inPlay: named(game) };
}

export function newGame({ size, rules, k, first }: Setup): Game {
  const read = startAt({ board: size, rules, k, first: first === "o" ? "O" : "X" });
  if ("Err" in read) throw new Error(read.Err.english);
  return read.Ok;
}

export const newSession = (setup: Setup): Session => sessionOf(newGame(setup), setup.side, setup.level);

/** The set-up of the game that is shown. */
export function setupOf(session: Session): Setup {
  const game = shown(session);
  const { width, height } = view(game);
  return {
    size: `${width}x${height}`,
    k: game.k,
    side: session.side,
    level: session.level,
    first: game.first === "O" && !game.isSetUp ? "o" : undefined,
    rules: game.rules === "freestyle" ? undefined : game.rules,
  };
}

export const isPerson = (side: Side, mark: Mark): boolean => side === "both" || side === mark.toLowerCase();

const showsStudy = ({ mode, reviewsStudy }: Session): boolean =>
  mode === "analyse" || (mode === "review" && reviewsStudy === true);

const onShow = (session: Session): NamedGame => (showsStudy(session) ? session.study : undefined) ?? session.inPlay;

/** The game that the current mode shows. */
export const shown = (session: Session): Game => onShow(session).game;
export const shownId = (session: Session): string => onShow(session).id;

/** Which marks people have played in the game that is shown. */
export const shownSide = (session: Session): Side =>
  showsStudy(session) ? (session.reviewedSide ?? "both") : session.side;

/** A variation that would wipe out more undone moves than this becomes a game of its own, and both are kept. */
const MOST_FORGOTTEN = 2;

function goOn({ id, game: { moves } }: NamedGame, game: Game): NamedGame {
  const parting = moves.findIndex((cell, place) => cell !== (game.moves[place] ?? cell));
  if (parting < 0) return { id, game: game.moves.length < moves.length ? { ...game, moves } : game };
  return moves.length - parting > MOST_FORGOTTEN ? named(game) : { id, game };
}

/** Goes on with the game that is shown. The analysis board follows the game in play, but leaves it alone. */
export function showing(session: Session, game: Game): Session {
  if (session.mode === "analyse") return { ...session, study: goOn(session.study ?? named(session.inPlay.game), game) };
  return { ...session, inPlay: { ...session.inPlay, game }, study: undefined };
}

/** Puts another game on the analysis board. */
export const studying = (session: Session, game: Game): Session => ({
  ...session,
  mode: "analyse",
  study: named(game),
  reviewedSide: undefined,
});

/** Review takes the game that is on the screen. From Analyse, it takes the whole line. */
export function inMode(session: Session, mode: Mode): Session {
  if (mode === session.mode) return session;
  const { inPlay, study = named(inPlay.game) } = session;
  const next = { ...session, mode, reviewsStudy: false, reviewedSide: undefined };
  if (session.mode !== "analyse" || mode !== "review") return next;
  const game = atEnd(study.game);
  return isSame(game, inPlay.game) ? next : { ...next, study: { ...study, game }, reviewsStudy: true };
}

/** Goes from a review to the analysis of one of its positions. */
export function analysing(session: Session, position: Game): Session {
  return showing({ ...inMode(session, "analyse"), study: session.reviewsStudy ? session.study : undefined }, position);
}

/** Makes a move that was chosen in `game`. If the board has changed since, the move is stale and is dropped. */
export function move(session: Session, game: Game, cell: Cell): Session {
  const mover = view(game).toMove;
  const next = shown(session) === game ? withMove(game, cell) : undefined;
  if (!next || !mover) return session;
  const joinsIn = session.mode === "play" && session.stakes === "watched" && isPerson(session.side, mover);
  return { ...showing(session, next), stakes: joinsIn ? "counted" : session.stakes };
}

/** Undoes or redoes moves, up to a turn of a person; `undefined` if there is none to go to. */
export function step(session: Session, direction: "undo" | "redo"): Session | undefined {
  const game = shown(session);
  const played = stepTo(game, shownSide(session), direction);
  return played === undefined ? undefined : showing(session, after(game, played));
}

/** Plays on from a position. It is practice, so it stays out of the tally. */
export function playFrom(game: Game, side: Side, level: Level): Session {
  return { ...sessionOf(cutShort(game), side, level), stakes: "practice" };
}
