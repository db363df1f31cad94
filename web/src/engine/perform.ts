import type { Engine } from "../wasm/noughts";
import { record } from "./rules";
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
  return JSON.parse(ask(engine, job, watcher)) as Answer;
}

function ask(engine: Engine, job: Job, watcher: Parameters<Engine["analyse"]>[1]): string {
  const game = record(job.game);
  switch (job.kind) {
    case "reply":
      return engine.reply(game, job.level, job.seed, watcher, job.ms);
    case "explain":
      return engine.explain(game, job.cell, watcher, job.ms);
    case "analyse":
      return engine.analyse(game, watcher, job.ms);
    case "review":
      return engine.review(game, watcher, job.ms);
  }
}
