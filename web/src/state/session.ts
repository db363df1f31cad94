// What is on the page, and the ways in which it changes.

import { readBoard, view } from "../engine/rules";
import type { Cell, Game, Level, Mark } from "../engine/types";
import { after, cutShort, withMove } from "./game";

export const MODES = ["play", "analyse", "review"] as const;
export const SIDES = ["x", "o", "both"] as const;
export const LEVELS = ["easy", "medium", "hard", "perfect"] as const satisfies Level[];

export type Mode = (typeof MODES)[number];
/** Which marks people play. */
export type Side = (typeof SIDES)[number];

export interface Setup {
  size: string;
  k: number;
  side: Side;
  level: Level;
}

export interface Session {
  mode: Mode;
  side: Side;
  level: Level;
  /** The game being played or reviewed. */
  game: Game;
  /** The game on the analysis board. It follows `game`, but moves tried on it leave `game` alone. */
  study: Game;
  /** Whether the game has ended before, so that another ending after an undo stays out of the tally. */
  counted: boolean;
  /** The game just after the computer's latest move that ran out of time. */
  unproven?: Game;
}

export function sessionOf(game: Game, side: Side, level: Level): Session {
  return { mode: "play", side, level, game, study: game, counted: view(game).outcome !== null };
}

export function newSession({ size, k, side, level }: Setup): Session {
  const game = readBoard(size, k);
  if ("Err" in game) throw new Error(game.Err.english);
  return sessionOf(game.Ok, side, level);
}

export function setupOf({ game, side, level }: Session): Setup {
  const { width, height } = view(game);
  return { size: `${width}x${height}`, k: game.k, side, level };
}

export function isPerson(side: Side, mark: Mark): boolean {
  return side === "both" || side === mark.toLowerCase();
}

/** The game that the current mode shows. */
export function shown(session: Session): Game {
  return session.mode === "analyse" ? session.study : session.game;
}

export function showing(session: Session, game: Game): Session {
  return session.mode === "analyse" ? { ...session, study: game } : { ...session, game, study: game };
}

/** Makes a move that was chosen in `game`. If the board has changed since, the move is stale and is dropped. */
export function move(session: Session, game: Game, cell: Cell): Session {
  const next = shown(session) === game ? withMove(game, cell) : undefined;
  if (!next) return session;
  const ended = session.mode === "play" && view(next).outcome !== null;
  return { ...showing(session, next), counted: session.counted || ended };
}

/** Undoes (-1) or redoes (1) moves, up to the next turn of a person; `undefined` if there is none to go to. */
export function step(session: Session, direction: -1 | 1): Session | undefined {
  const game = shown(session);
  for (let played = game.played + direction; played >= 0 && played <= game.moves.length; played += direction) {
    const player = view(game).players[played];
    if (session.mode === "analyse" || !player || isPerson(session.side, player)) {
      return showing(session, after(game, played));
    }
  }
  return undefined;
}

/** Plays on from a position, as the side to move. It is practice, so it stays out of the tally. */
export function playFrom(session: Session, game: Game): Session {
  const side = session.side === "both" ? "both" : view(game).toMove === "O" ? "o" : "x";
  return { ...sessionOf(cutShort(game), side, session.level), counted: true };
}
