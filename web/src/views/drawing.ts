// Turns a lesson into shapes on the board that the move was made on.

import { lineOf, other, type Cell, type Lesson, type Mark, type ReasonKind, type Why } from "../engine/types";

export interface Ghost {
  mark: Mark;
  /** Its place in the line of play, from 1. */
  order: number;
}

export interface Stroke {
  mark: Mark;
  cells: Cell[];
}

export interface Drawing {
  ghosts: Map<Cell, Ghost>;
  strokes: Stroke[];
  /** The cells that would complete a line. */
  targets: Map<Cell, Mark>;
}

/** Best play under gravity often fills the board, and drawn whole it would hide the position. */
const MOST_DISCS = 7;

const OWN_LINES: ReasonKind[] = ["wins", "forks", "forces", "stacks_threats", "forces_foul"];
const FORKED: ReasonKind[] = ["allows_fork", "allows_stacked_threats"];
const SHOWN_BY_PLAY: ReasonKind[] = ["keeps_win", "wins_slowly", "allows_win"];

function replies(why: Why): Cell[] {
  const { kind, fork, refutation } = why;
  if (SHOWN_BY_PLAY.includes(kind)) return lineOf(why);
  const reply = FORKED.includes(kind) ? fork : refutation;
  return reply ? [reply] : [];
}

export function draw(lesson: Lesson | undefined, withReason: boolean, byColumn: boolean): Drawing {
  if (!lesson) return { ghosts: new Map(), strokes: [], targets: new Map() };
  const { mover } = lesson;
  const threats = withReason ? (lesson.why.threats ?? []) : [];
  const owner = OWN_LINES.includes(lesson.why.kind) ? mover : other(mover);
  const play = [lesson.cell, ...(withReason ? replies(lesson.why) : [])].slice(0, byColumn ? MOST_DISCS : undefined);
  return {
    ghosts: new Map(play.map((cell, place) => [cell, { mark: place % 2 ? other(mover) : mover, order: place + 1 }])),
    strokes: threats.map(({ line }) => ({ mark: owner, cells: line })),
    targets: new Map(threats.filter(({ cell }) => !play.includes(cell)).map(({ cell }) => [cell, owner])),
  };
}
