// The thread that searches.

import { Engine, initSync } from "../wasm/engine";
import { bookOf } from "./books";
import { perform } from "./perform";
import { watchCancelToken } from "./cancel-token";
import type { Analysis, Answer, Job } from "./types";

export interface Request {
  module: WebAssembly.Module;
  job: Job;
  cancelToken: string;
}

export type Report = { ready: true } | { begun: Job["ms"] } | { partial: Analysis } | { answer: Answer };

let engine: Engine | undefined;

function send(report: Report): void {
  postMessage(report);
}

async function answer({ module, job, cancelToken }: Request): Promise<void> {
  initSync({ module });
  engine ??= new Engine();
  const book = job.kind === "reply" && job.level === "perfect" ? await bookOf(job.game) : undefined;
  send({ begun: job.ms });
  send({ answer: perform(engine, job, watchCancelToken(cancelToken), (partial) => send({ partial }), book) });
}

let answered = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<Request>) => {
  // The page must hear of a crash, and it hears of no rejected promise.
  answered = answered.then(() => answer(data)).catch(reportError);
});
send({ ready: true });
