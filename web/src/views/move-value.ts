// A move's value from the side of the one who makes it.

import type { Lesson } from "../engine/types";
import type { Texts } from "../i18n";

export type MoveResult = keyof Texts["results"];

export interface MoveValue {
  result: MoveResult;
  /** "Win in 2". */
  full: string;
  /** "W2", for small cells. */
  brief: string;
}

function resultOf({ after: { result }, mover }: Lesson): MoveResult {
  if (!result) return "unknown";
  if (result === "draw") return "draw";
  return result === mover ? "win" : "loss";
}

/** A move with no lesson yet is unproven. */
export function moveValue(t: Texts, lesson: Lesson | undefined): MoveValue {
  const result = lesson ? resultOf(lesson) : "unknown";
  const moves = lesson?.after.moves;
  return {
    result,
    full: moves ? t.resultIn(t.results[result], moves) : t.results[result],
    brief: `${t.resultsInBrief[result]}${moves ?? ""}`,
  };
}

/** Quick wins first and quick losses last, with unproven moves between the draws and the losses. */
export function bestFirst(lessons: Lesson[]): Lesson[] {
  const rank = (lesson: Lesson): number => {
    const moves = lesson.after.moves ?? 99;
    return { win: moves, draw: 100, unknown: 101, loss: 300 - moves }[resultOf(lesson)];
  };
  return [...lessons].sort((a, b) => rank(a) - rank(b));
}
