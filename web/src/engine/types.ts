// The questions that the engine answers. The types of its answers are generated from the Rust that writes them.

import type {
  Analysis,
  Attempt,
  Cell,
  Defence,
  Game,
  Grade,
  Lesson,
  Mark,
  Opinion,
  Outcome,
  Reply,
  Review,
  View,
  Why,
} from "../wasm/engine";

export type * from "../wasm/engine";

export type Level = "easy" | "medium" | "hard" | "perfect";
/** Which marks people play. */
export type Side = "x" | "o" | "both";
export type Ending = "won" | "drawn" | "lost";
/** The proven winners of some positions of a game, by the number of moves made. */
export type Winners = Partial<Record<number, Mark>>;
export type Result<T, E> = { Ok: T } | { Err: E };

/** A search of the game where it stands, for at most `ms` milliseconds. */
export type Job = { game: Game; ms: number } & (
  | { kind: "reply"; level: Level; seed: number }
  | { kind: "explain"; cell: Cell }
  /** A try at a puzzle, whose own move has this grade and this better move. */
  | { kind: "attempt"; cell: Cell; grade: Grade | null; answer: Cell | undefined }
  /** A long search for one move's result. */
  | { kind: "check"; cell: Cell }
  /** The search for a move to advise, where some are proven to lose, and a line wins against one of them. */
  | { kind: "defend"; lost: Cell[]; refutation: Cell[] }
  | { kind: "analyse" }
  | { kind: "opinion" }
  | { kind: "review"; side: Side; winners: Winners }
);

export interface Answers {
  reply: Reply;
  explain: Lesson;
  attempt: Attempt;
  check: Lesson;
  defend: Defence;
  analyse: Analysis;
  /** The result, if that was proven on the way. */
  opinion: Opinion | Outcome;
  review: Review;
}

export type Answer = Answers[Job["kind"]];

export const other = (mark: Mark): Mark => (mark === "X" ? "O" : "X");

/** The play after a lesson's move: the best, or else a proven win. */
export const lineOf = ({ line, forcing_line }: Why): Cell[] => line ?? forcing_line?.map(({ cell }) => cell) ?? [];

/** The number of a cell's column, from 1, where that names a move. */
export const columnOf = ({ byColumn, squares, width }: View, name: Cell): number | undefined =>
  byColumn ? (squares.findIndex(({ cell }) => cell === name) % width) + 1 : undefined;
