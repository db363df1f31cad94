// A move's value from the side of the one who makes it.

import type { Lesson } from "../engine/types";
import type { Texts } from "../i18n";

export type Worth = keyof Texts["worth"];

export interface Appraisal {
  worth: Worth;
  /** "Win in 2". */
  full: string;
  /** "W2", for small cells. */
  brief: string;
}

function worthOf({ after: { result }, mover }: Lesson): Worth {
  if (!result) return "unknown";
  if (result === "draw") return "draw";
  return result === mover ? "win" : "loss";
}

/** A move with no lesson yet is unproven. */
export function appraise(t: Texts, lesson: Lesson | undefined): Appraisal {
  const worth = lesson ? worthOf(lesson) : "unknown";
  const moves = lesson?.after.moves;
  return {
    worth,
    full: moves ? t.worthIn(t.worth[worth], moves) : t.worth[worth],
    brief: `${t.worthInBrief[worth]}${moves ?? ""}`,
  };
}

/** Quick wins first and quick losses last, with unproven moves between the draws and the losses. */
export function bestFirst(lessons: Lesson[]): Lesson[] {
  const rank = (lesson: Lesson): number => {
    const moves = lesson.after.moves ?? 99;
    return { win: moves, draw: 100, unknown: 101, loss: 300 - moves }[worthOf(lesson)];
  };
  return [...lessons].sort((a, b) => rank(a) - rank(b));
}
