import type { Engine } from "../wasm/engine";
import { record } from "./rules";
import type { Analysis, Answer, Job } from "./types";

/** Runs a job to its end, its time limit, or the first time that `isCancelled` says so. */
export function perform(
  engine: Engine,
  job: Job,
  isCancelled: () => boolean,
  report: (partial: Analysis) => void,
  book?: Uint8Array,
): Answer {
  const started = performance.now();
  const watcher = {
    elapsed: (): number => performance.now() - started,
    isCancelled,
    settled: (partial: string): void => report(JSON.parse(partial) as Analysis),
  };
  return JSON.parse(ask(engine, job, watcher, book)) as Answer;
}

function ask(engine: Engine, job: Job, watcher: Parameters<Engine["analyse"]>[1], book?: Uint8Array): string {
  const game = record(job.game);
  switch (job.kind) {
    case "reply":
      return engine.reply(game, job.level, job.seed, book, watcher, job.ms);
    case "explain":
      return engine.explain(game, job.cell, watcher, job.ms);
    case "attempt":
      return engine.attempt(game, job.cell, job.grade, job.answer, watcher, job.ms);
    case "check":
      return engine.check(game, job.cell, watcher, job.ms);
    case "defend":
      return engine.defend(game, job.lost, job.refutation, watcher, job.ms);
    case "analyse":
      return engine.analyse(game, watcher, job.ms);
    case "opinion":
      return engine.opinion(game, watcher, job.ms);
    case "review": {
      const winners = job.game.moves.map((_, place) => job.winners[place] ?? "");
      return engine.review(game, job.side, winners, watcher, job.ms);
    }
  }
}
