// The questions that the engine answers. The types of its answers are generated from the Rust that writes them.

import type { Analysis, Cell, Lesson, Mark, Reply, Review } from "../wasm/noughts";

export type * from "../wasm/noughts";

export type Level = "easy" | "medium" | "hard" | "perfect";
export type Result<T, E> = { Ok: T } | { Err: E };

export interface Game {
  /** Where the game began. */
  board: string;
  k: number;
  first: Mark;
  moves: Cell[];
  /** How many of `moves` stand; the rest can be redone. */
  played: number;
}

/** A search of the game where it stands, for at most `ms` milliseconds. */
export type Job = { game: Game; ms: number } & (
  | { kind: "reply"; level: Level; seed: number }
  | { kind: "explain"; cell: Cell }
  | { kind: "analyse" }
  | { kind: "review" }
);

export interface Answers {
  reply: Reply;
  explain: Lesson;
  analyse: Analysis;
  review: Review;
}

export type Answer = Answers[Job["kind"]];

export const other = (mark: Mark): Mark => (mark === "X" ? "O" : "X");
