// A move's value from the side of the one who makes it.

import type { Analysis, Lesson, Reply } from "../engine/types";
import type { Texts } from "../i18n";

/** More unproven moves than this are left unmarked and unlisted. */
export const MOST_UNPROVEN = 30;

export type MoveResult = keyof Texts["results"];

export interface MoveValue {
  result: MoveResult;
  /** "Win in 2". */
  full: string;
  /** "W2", for small cells. */
  brief: string;
}

export function resultOf({ after: { result }, mover }: Lesson): MoveResult {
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

/** A move that is proven best, or failing that, proven to win. */
export function provenBest(analysis: Analysis | undefined): Lesson | undefined {
  const lessons = bestFirst(analysis?.lessons ?? []);
  return lessons.find((lesson) => lesson.grade === "best" || resultOf(lesson) === "win");
}

/** An unproven hint, corrected by what an analysis has proven since. */
export function advise(hint: Reply, analysis: Analysis | undefined): Reply {
  if (!hint.unproven || !analysis) return hint;
  const own = analysis.lessons.find(({ cell }) => cell === hint.lesson.cell);
  const best = own?.grade === "best" ? own : provenBest(analysis);
  if (best) return { lesson: best, unproven: best.grade !== "best" };
  if (!own?.after.result) return hint;
  const [alternative = own] = resultOf(own) === "loss" ? bestFirst(analysis.lessons) : [];
  return { lesson: alternative, unproven: true };
}

/** Whether a lesson has no more to tell than that its move is unproven. */
export const saysNothing = ({ why }: Lesson): boolean => why.kind === "unproven" && !why.makes && !why.blocks;
