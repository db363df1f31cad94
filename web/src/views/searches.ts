// The hooks that run searches for as long as a view wants them.

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { reviewMs } from "../engine/rules";
import type { Priority } from "../engine/searcher";
import type { Analysis, Answers, Game, Job, Opinion, Reply, Review, Side, Value, Winners } from "../engine/types";
import { THINK_MS } from "../state/computer";
import { usePage } from "./context";
import { advise } from "./move-value";

/** The time for every move's value. */
const ANALYSE_MS = 20_000;
/** A review is shown after this long, and then goes on with its full budget. */
const FIRST_LOOK_MS = 3000;
/** The times for the first opinion on a position, and for the one that replaces it. */
const GLANCE_MS = 75;
const LOOK_MS = 1500;
/** Many proofs take less than this, and the longer look would only delay them. */
const LOOK_AFTER_MS = 600;
/** What Search longer multiplies the time by. */
const LONGER = 3;

interface Search<K extends Job["kind"]> {
  answer?: Answers[K];
  /** The analysis so far, until there is an answer. */
  partial?: Analysis;
}

/** Runs a job. Another job, or none, cancels it, and what it found is never returned for another. */
export function useSearch<K extends Job["kind"]>(job: (Job & { kind: K }) | undefined, priority?: Priority): Search<K> {
  const { searcher } = usePage();
  const key = JSON.stringify(job);
  const [found, setFound] = useState<Search<K> & { key?: string }>({});
  const cancel = useRef<() => void>(undefined);
  // Not in an effect, which would wait until the board is drawn.
  useMemo(() => {
    cancel.current?.();
    if (!job || (found.key === key && found.answer)) return;
    cancel.current = searcher.run<K>({
      job,
      priority,
      onAnswer: (answer) => setFound({ key, answer }),
      onPartial: (partial) => setFound({ key, partial }),
    });
  }, [key]);
  useLayoutEffect(() => () => cancel.current?.(), []);
  return job && found.key === key ? found : {};
}

/** A search that shows what it has while it goes on, and can be given more time. */
export interface Progress<T> {
  found: T | undefined;
  /** How many moves have a proven result. */
  proven: number;
  searching: boolean;
  /** Whether it has been given more time. */
  extended: boolean;
  /** Present once the time has run out with something unproven. */
  searchLonger?: () => void;
}

const provenIn = (found?: Analysis | Review): number => found?.lessons.filter(({ after }) => after.result).length ?? 0;

/** A search that starts over, after giving way or with more time, has to catch up before it is shown. */
function useMostProven<T extends Analysis | Review>(game: Game | undefined, latest: T | undefined): T | undefined {
  const most = useRef<{ game?: Game; found?: T }>({});
  if (most.current.game !== game) most.current = { game };
  if (latest && provenIn(latest) >= provenIn(most.current.found)) most.current.found = latest;
  return most.current.found;
}

/** How many times the usual time a game's search may take, and the way to raise that. */
function useEffort(game: Game | undefined): [number, () => void] {
  const [asked, ask] = useState({ game, effort: 1 });
  const effort = asked.game === game ? asked.effort : 1;
  return [effort, () => ask({ game, effort: effort * LONGER })];
}

/** The value of each move of a game, if one is given. */
function useAnalysis(game: Game | undefined): Progress<Analysis> {
  const [effort, raise] = useEffort(game);
  const { answer, partial } = useSearch(game && { kind: "analyse", game, ms: ANALYSE_MS * effort }, "background");
  const found = useMostProven(game, answer ?? partial);
  const searching = game !== undefined && !answer;
  return {
    found,
    proven: provenIn(found),
    searching,
    extended: effort > 1,
    searchLonger: answer?.complete === false ? raise : undefined,
  };
}

/** A first look at a game, and then its full review. Both start again when one more of `winners` is known. */
export function useReview(game: Game | undefined, side: Side, winners: Winners): Progress<Review> {
  const isOpen = (review?: Review): boolean => review?.lessons.some(({ grade }) => !grade) ?? false;
  const [effort, raise] = useEffort(game);
  const first = useSearch(game && { kind: "review", game, side, winners, ms: FIRST_LOOK_MS }).answer;
  const job =
    game && isOpen(first) ? ({ kind: "review", game, side, winners, ms: reviewMs(game) * effort } as const) : undefined;
  const full = useSearch(job, "background").answer;
  const found = useMostProven(game, full ?? first);
  const searching = game !== undefined && !(job ? full : first);
  return {
    found,
    proven: provenIn(found),
    searching,
    extended: effort > 1,
    searchLonger: !searching && isOpen(found) ? raise : undefined,
  };
}

/** The perfect opponent's move in a game, if one is given. */
function useQuickHint(game: Game | undefined): Reply | undefined {
  return useSearch(game && { kind: "reply", game, level: "perfect", seed: 0, ms: THINK_MS }).answer;
}

/** A hint, and the values if they are wanted. While the hint is unproven, the search goes on and the hint follows it. */
export function useHint(game: Game, hinting: boolean, valuing: boolean): { hint?: Reply; values: Progress<Analysis> } {
  const quick = useQuickHint(hinting ? game : undefined);
  const values = useAnalysis(valuing || quick?.unproven ? game : undefined);
  return { hint: quick && advise(quick, values.found), values };
}

/** Whether a wait has lasted long enough to be worth showing. */
export function useSlow(waiting: boolean, ms = 150): boolean {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = setTimeout(() => setSlow(waiting), ms);
    return () => clearTimeout(timer);
  }, [waiting]);
  return waiting && slow;
}

interface Study {
  search: Progress<Analysis>;
  /** What any of the searches has proven of the position. */
  value: Value | undefined;
  opinion: Opinion | undefined;
}

/** An analysis, with an opinion for as long as no result is proven: a glance at once, and a longer look later. */
export function useStudy(game: Game | undefined): Study {
  const glance = useSearch(game && { kind: "opinion", game, ms: GLANCE_MS }).answer;
  const search = useAnalysis(game);
  const value = search.found?.value;
  const isDue = useSlow(typeof glance === "object" && !value?.result, LOOK_AFTER_MS);
  const look = useSearch(game && isDue ? { kind: "opinion", game, ms: LOOK_MS } : undefined).answer;
  const latest = value?.result ? undefined : (look ?? glance);
  if (typeof latest === "string") return { search, value: { result: latest, moves: null }, opinion: undefined };
  return { search, value, opinion: latest };
}
