// The thread that searches.

import { Engine, initSync } from "../wasm/engine";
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

addEventListener("message", ({ data: { module, job, cancelToken } }: MessageEvent<Request>) => {
  initSync({ module });
  engine ??= new Engine();
  send({ begun: job.ms });
  send({ answer: perform(engine, job, watchCancelToken(cancelToken), (partial) => send({ partial })) });
});
send({ ready: true });
