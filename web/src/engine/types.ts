// The JSON that crates/wasm writes, and the questions that it answers.

export type Mark = "X" | "O";
export type Outcome = Mark | "draw";
export type Level = "easy" | "medium" | "hard" | "perfect";
export type Grade = "best" | "inaccurate" | "blunder";
/** A name such as `b2`. */
export type Cell = string;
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

export interface View {
  width: number;
  height: number;
  squares: { cell: Cell; mark: Mark | null }[];
  toMove: Mark | null;
  outcome: Outcome | null;
  winning: Cell[];
  /** Who makes each of the game's moves. */
  players: Mark[];
}

export interface Problem {
  kind: string;
  details: string[];
  move: number | null;
  english: string;
}

/** Each part is null until it is proven. */
export interface Value {
  result: Outcome | null;
  /** The winner's own moves to the win. */
  moves: number | null;
}

export interface Threat {
  cell: Cell;
  line: Cell[];
}

export type Reason =
  | "wins"
  | "forks"
  | "blocks"
  | "stops_fork"
  | "forces"
  | "keeps_win"
  | "holds_draw"
  | "fills_board"
  | "already_lost"
  | "wins_slowly"
  | "misses_win"
  | "misses_block"
  | "allows_fork"
  | "allows_win"
  | "unproven";

export interface Lesson {
  cell: Cell;
  mover: Mark;
  before: Value;
  after: Value;
  grade: Grade | null;
  kind: Reason;
  fork: Cell | null;
  forced: boolean;
  threats: Threat[];
  refutation: Cell | null;
  /** Best play after the move. */
  line: Cell[] | null;
  best: Cell[] | null;
  better: Lesson | null;
  headline: string;
  english: string;
}

export interface Analysis {
  value: Value;
  lessons: Lesson[];
  line: Cell[] | null;
  complete: boolean;
}

export interface Review {
  lessons: Lesson[];
  deciding: number | null;
}

/** A search of the game where it stands, for at most `ms` milliseconds. */
export type Job = { game: Game; ms: number } & (
  | { kind: "reply"; level: Level; seed: number }
  | { kind: "explain"; cell: Cell }
  | { kind: "analyse" }
  | { kind: "review" }
);

export interface Answers {
  reply: { lesson: Lesson; unproven: boolean };
  explain: Lesson;
  analyse: Analysis;
  review: Review;
}

export type Answer = Answers[Job["kind"]];

export const other = (mark: Mark): Mark => (mark === "X" ? "O" : "X");
