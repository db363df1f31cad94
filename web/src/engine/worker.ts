// The thread that searches.

import { Engine, initSync } from "../wasm/noughts";
import { perform } from "./perform";
import { watchTicket } from "./ticket";
import type { Analysis, Answer, Job } from "./types";

export interface Request {
  module: WebAssembly.Module;
  job: Job;
  ticket: string;
}

export type Report = { ready: true } | { partial: Analysis } | { answer: Answer };

let engine: Engine | undefined;

function send(report: Report): void {
  postMessage(report);
}

addEventListener("message", ({ data: { module, job, ticket } }: MessageEvent<Request>) => {
  initSync({ module });
  engine ??= new Engine();
  send({ answer: perform(engine, job, watchTicket(ticket), (partial) => send({ partial })) });
});
send({ ready: true });
