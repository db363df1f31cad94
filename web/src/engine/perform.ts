import type { Engine } from "../wasm/noughts";
import type { Analysis, Answer, Job } from "./types";

const REPORT_EVERY_MS = 100;

/** Runs a job to its end, its time limit, or the first time that `isCancelled` says so. */
export function perform(
  engine: Engine,
  job: Job,
  isCancelled: () => boolean,
  report: (partial: Analysis) => void,
): Answer {
  const started = performance.now();
  let reported = started;
  let unreported: string | undefined;
  const watcher = {
    elapsed(): number {
      return performance.now() - started;
    },
    // Asked about once a millisecond, which makes it the place to pass on progress at a steady rate.
    isCancelled(): boolean {
      const now = performance.now();
      if (unreported !== undefined && now - reported > REPORT_EVERY_MS) {
        report(JSON.parse(unreported) as Analysis);
        [reported, unreported] = [now, undefined];
      }
      return isCancelled();
    },
    settled(partial: string): void {
      unreported = partial;
    },
  };
  return JSON.parse(engine.run(JSON.stringify(job), watcher)) as Answer;
}
