// The move to try in place of one that loses, where the position itself is unproven. A review has little time for
// each such move, so the one on the screen gets a long check, and is replaced if it loses too.

import { useLayoutEffect, useState } from "preact/hooks";
import { view } from "../engine/rules";
import { lineOf, other, type Cell, type Game, type Lesson, type Mark } from "../engine/types";
import type { Texts } from "../i18n";
import { resultOf } from "./move-value";
import { moveName } from "./names";
import { useSearch } from "./searches";

/** The most time for finding a move, and for checking it. */
const DEFEND_MS = 12_000;
const CHECK_MS = 12_000;

export type Advice =
  | { state: "seeking" | "notFound" | "hopeless"; cell?: undefined }
  | { state: "checking"; cell: Cell }
  | { state: "checked"; cell: Cell; lesson: Lesson };

interface Advising {
  /** Absent where the review has proven its own advice, or the move needs none. */
  advice?: Advice;
  /** The moves of the position that have had their long check, or are proven to lose. */
  checked: Lesson[];
  isBusy: boolean;
}

const loses = (lesson: Lesson): boolean => resultOf(lesson) === "loss";

/** `tried` is a person's own move in the position, which is checked first. */
export function useAdvice(game: Game, played: Lesson | undefined, tried: Lesson | undefined): Advising {
  const key = JSON.stringify(game);
  const [notes, setNotes] = useState<Record<string, Lesson[]>>({});
  const checked = notes[key] ?? [];
  const isNew = (lesson?: Lesson): lesson is Lesson =>
    !!lesson && !checked.some(({ cell, after }) => cell === lesson.cell && (after.result ?? !lesson.after.result));
  const isWanted = played !== undefined && loses(played) && !played.before.result;

  const lost = isWanted ? [played, ...checked.filter(loses)].map(({ cell }) => cell) : [];
  const isHopeless = isWanted && checked.some(({ before }) => before.result === other(played.mover));
  const survivor = checked.find((lesson) => !loses(lesson));
  const known = [survivor?.cell, played?.why.instead].find((cell) => cell && !lost.includes(cell));
  const defence = useSearch(
    isWanted && !isHopeless && !known
      ? { kind: "defend", game, lost, refutation: lineOf(played.why), ms: DEFEND_MS }
      : undefined,
    "soon",
  ).answer;
  const cell = known ?? defence?.cell;

  const doubted = isNew(tried) && !tried.after.result ? tried.cell : undefined;
  const subject = isWanted && !isHopeless ? (doubted ?? (survivor ? undefined : cell)) : undefined;
  const job = subject ? ({ kind: "check", game, cell: subject, ms: CHECK_MS } as const) : undefined;
  const verdict = useSearch(job, "soon").answer;
  const news = isWanted ? [verdict, tried?.after.result ? tried : undefined].find(isNew) : undefined;
  useLayoutEffect(
    () => news && setNotes({ ...notes, [key]: [...checked.filter(({ cell }) => cell !== news.cell), news] }),
    [news],
  );

  if (!isWanted) return { checked, isBusy: false };
  if (isHopeless) return { advice: { state: "hopeless" }, checked, isBusy: false };
  let advice: Advice = { state: !defence ? "seeking" : defence.hopeless ? "hopeless" : "notFound" };
  if (cell) advice = survivor ? { state: "checked", cell, lesson: survivor } : { state: "checking", cell };
  return { advice, checked, isBusy: !!doubted || ["seeking", "checking"].includes(advice.state) };
}

/** Who wins the position, if the search for advice has proven that. */
export function winnerBy(advice: Advice | undefined, mover: Mark): Mark | undefined {
  if (advice?.state === "hopeless") return other(mover);
  return advice?.state === "checked" && resultOf(advice.lesson) === "win" ? mover : undefined;
}

export function adviceText(t: Texts, game: Game, advice: Advice): string {
  if (advice.cell === undefined) return t.noAdvice[advice.state];
  const move = moveName(t, game, advice.cell);
  if (advice.state === "checking") return t.unprovenAdvice(move) + t.gap + t.stillChecking;
  return advice.lesson.after.result
    ? t.provenAdvice(move) + t.gap + t.headline(advice.lesson, view(game))
    : t.unprovenAdvice(move);
}
