// A mistake of a review as a puzzle: its question, and the verdict on a try.

import { useRef } from "preact/hooks";
import { view } from "../engine/rules";
import type { Attempt, Cell, Game, Lesson } from "../engine/types";
import type { Texts } from "../i18n";
import { THINK_MS } from "../state/computer";
import { useAdvice, type Advice } from "./advice";
import { resultOf, saysNothing } from "./move-value";
import { moveName } from "./names";
import { useSearch } from "./searches";

interface Puzzle {
  attempt: Attempt | undefined;
  /** Whether the verdict on the try may still change. */
  isChecking: boolean;
  advice: Advice | undefined;
  isBusy: boolean;
}

/** `game` is the position in which a move was `played`, and `answer` the move that is proven better. */
export function usePuzzle(game: Game, played?: Lesson, answer?: Cell | null, tried?: Cell): Puzzle {
  const latest = useSearch(
    tried && played && tried !== played.cell
      ? { kind: "attempt", game, cell: tried, grade: played.grade, answer: answer ?? undefined, ms: THINK_MS }
      : undefined,
  ).answer;
  // A longer review has the try judged again, and the verdict stands meanwhile.
  const last = useRef<{ game?: Game; tried?: Cell; judged?: Attempt }>({});
  if (latest || last.current.game !== game || last.current.tried !== tried)
    last.current = { game, tried, judged: latest };
  const { judged } = last.current;
  const { advice, checked, isBusy } = useAdvice(game, played, judged?.lesson);
  const surest = [played, ...checked].find((it) => it?.cell === tried);
  const attempt = surest ? corrected(judged, surest, surest === played) : judged;
  return { attempt, isChecking: Boolean(advice && judged && !judged.lesson.after.result && !surest), advice, isBusy };
}

/** A try that can't be graded may still have a proven result. */
export function attemptHeadline(t: Texts, { lesson, verdict }: Attempt): string {
  return lesson.after.result && ["unproven", "may_hold"].includes(verdict)
    ? t.grades[resultOf(lesson)]
    : t.verdicts[verdict];
}

/** A try's short search may not prove what a longer one has. */
function corrected(judged: Attempt | undefined, lesson: Lesson, wasPlayed: boolean): Attempt | undefined {
  if (wasPlayed || resultOf(lesson) === "loss") return { lesson, verdict: "missed", passes: false };
  return judged && !judged.lesson.after.result ? { ...judged, lesson } : judged;
}

export function attemptText(t: Texts, game: Game, { lesson, verdict, passes }: Attempt): string {
  const headline = t.headline(lesson, view(game));
  if (verdict !== "may_hold" || lesson.after.result) return passes ? t.lesson(lesson, view(game)) : headline;
  return (saysNothing(lesson) ? "" : headline + t.gap) + t.mayHold(moveName(t, game, lesson.cell));
}

export function question(t: Texts, game: Game, { mover, cell, better, grade }: Lesson): string {
  return ((better ?? grade) ? t.findBetter : t.findDefence)(mover, moveName(t, game, cell));
}
