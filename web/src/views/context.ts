// What every view can reach, and the hooks that run searches for as long as a view wants them.

import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Searcher } from "../engine/searcher";
import type { Analysis, Answers, Job } from "../engine/types";
import type { Texts } from "../i18n";
import type { State, Store } from "../state/store";

/** The time for every move's value. */
export const ANALYSE_MS = 20_000;

export interface Page extends State {
  store: Store;
  searcher: Searcher;
  t: Texts;
}

export const PageContext = createContext<Page | undefined>(undefined);

export function usePage(): Page {
  const page = useContext(PageContext);
  if (!page) throw new Error("a view is outside the App");
  return page;
}

export interface Search<K extends Job["kind"]> {
  answer?: Answers[K];
  /** The analysis so far, until there is an answer. */
  partial?: Analysis;
}

export const provenMoves = (analysis?: Analysis): number =>
  analysis?.lessons.filter(({ after }) => after.result).length ?? 0;

/** Runs a job. Another job, or none, cancels it, and what it found is never returned for another. */
export function useSearch<K extends Job["kind"]>(job: (Job & { kind: K }) | undefined): Search<K> {
  const { searcher } = usePage();
  const key = JSON.stringify(job);
  const [found, setFound] = useState<Search<K> & { key?: string }>({});
  useLayoutEffect(() => {
    if (!job) return undefined;
    let proven = 0;
    return searcher.run<K>({
      job,
      background: job.kind === "analyse",
      onAnswer: (answer) => setFound({ key, answer }),
      onPartial(partial) {
        // A search that gave way to another starts over, and has to catch up first.
        if (provenMoves(partial) >= proven) setFound({ key, partial });
        proven = Math.max(proven, provenMoves(partial));
      },
    });
  }, [key]);
  return job && found.key === key ? found : {};
}

/** Whether a wait has lasted long enough to be worth showing. */
export function useSlow(waiting: boolean): boolean {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = setTimeout(() => setSlow(waiting), 150);
    return () => clearTimeout(timer);
  }, [waiting]);
  return waiting && slow;
}
