// Runs searches in the worker, one at a time, and on the page's own thread if there is no worker to be had.

import { Engine } from "../wasm/engine";
import { perform } from "./perform";
import { issueCancelToken, revokeCancelToken } from "./cancel-token";
import type { Analysis, Answer, Answers, Job } from "./types";
import type { Report, Request } from "./worker";

/** How long a worker may take to start. */
const START_MS = 20_000;
/** How long a cancelled search may run on before its worker is replaced. */
const GRACE_MS = 500;
/** How long a move may be overdue before its worker is replaced, and the move is made with no search. */
const OVERDUE_MS = 600;
/** How long a search may hold the page's own thread. */
const FALLBACK_MS = 80;

/** Browsers compile each function when it is first called, which would otherwise delay the first reply. */
const WARM_UP: Job = {
  kind: "reply",
  game: { board: "3x3", rules: "freestyle", k: 3, first: "X", isSetUp: false, moves: ["b1"], played: 1 },
  level: "perfect",
  seed: 0,
  ms: 500,
};

export interface Task<K extends Job["kind"] = Job["kind"]> {
  job: Job & { kind: K };
  /** Gives way to other tasks, and starts again after them. */
  background?: boolean;
  onPartial?(partial: Analysis): void;
  onAnswer(answer: Answers[K]): void;
}

interface Running {
  task: Task;
  /** Set once the search has been told to stop; its answer is then dropped. */
  grace?: ReturnType<typeof setTimeout>;
  deadline?: ReturnType<typeof setTimeout>;
}

export class Searcher {
  #queue: Task[] = [];
  #running: Running | undefined;
  #worker: Worker | undefined;
  #ready = false;
  /** Issuing one waits on the browser, so it serves every search until one is cancelled. */
  #cancelToken = issueCancelToken();
  #fallback: Engine | undefined;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly onWorkerFailure: () => void,
  ) {
    this.#startWorker();
    this.run({ job: WARM_UP, onAnswer: () => undefined });
  }

  /** Queues a task, and returns the function that cancels it. */
  run<K extends Job["kind"]>(typed: Task<K>): () => void {
    const task: Task = typed;
    this.#queue.push(task);
    const running = this.#running;
    if (running?.task.background && !task.background && !running.grace) {
      this.#queue.push(running.task);
      this.#interrupt();
    }
    this.#advance();
    return () => {
      this.#queue = this.#queue.filter((other) => other !== task);
      if (this.#running?.task === task) this.#interrupt();
    };
  }

  #startWorker(): void {
    this.#ready = false;
    try {
      const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      const fail = (): void => {
        if (this.#worker === worker) this.#fallBack();
      };
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if (this.#worker === worker) this.#receive(data);
      };
      worker.onerror = fail;
      setTimeout(() => {
        if (!this.#ready) fail();
      }, START_MS);
      this.#worker = worker;
    } catch {
      this.#fallBack();
    }
  }

  #fallBack(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#fallback = new Engine();
    const unanswered = this.#finish();
    if (unanswered) this.#queue.unshift(unanswered);
    this.onWorkerFailure();
    this.#advance();
  }

  #receive(report: Report): void {
    if ("ready" in report) this.#ready = true;
    else if ("begun" in report) this.#watch(report.begun);
    else if ("answer" in report) this.#answer(report.answer);
    else if (!this.#running?.grace) this.#running?.task.onPartial?.(report.partial);
    this.#advance();
  }

  /** A search stops itself when its time is up. If one ever fails to, the game must still go on. */
  #watch(ms: number): void {
    const running = this.#running;
    if (running?.task.job.kind !== "reply" || ms === 0) return;
    running.deadline = setTimeout(() => {
      const task = this.#finish();
      if (task) this.#queue.unshift(Object.assign(task, { job: { ...task.job, ms: 0 } }));
      this.#replaceWorker();
    }, ms + OVERDUE_MS);
  }

  #replaceWorker(): void {
    this.#worker?.terminate();
    this.#startWorker();
  }

  #answer(answer: Answer): void {
    this.#finish()?.onAnswer(answer);
  }

  /** Ends the running search, and returns its task unless that was interrupted. */
  #finish(): Task | undefined {
    const running = this.#running;
    if (!running) return undefined;
    this.#running = undefined;
    clearTimeout(running.grace);
    clearTimeout(running.deadline);
    return running.grace ? undefined : running.task;
  }

  #interrupt(): void {
    if (!this.#running || this.#running.grace) return;
    revokeCancelToken(this.#cancelToken);
    this.#cancelToken = issueCancelToken();
    this.#running.grace = setTimeout(() => {
      this.#finish();
      this.#replaceWorker();
    }, GRACE_MS);
  }

  #advance(): void {
    if (this.#fallback) {
      setTimeout(this.#runHere.bind(this, this.#fallback));
    } else if (this.#ready && !this.#running) {
      const task = this.#take();
      if (!task) return;
      this.#running = { task };
      this.#worker?.postMessage({
        module: this.module,
        job: task.job,
        cancelToken: this.#cancelToken,
      } satisfies Request);
    }
  }

  #runHere(engine: Engine): void {
    const task = this.#take();
    if (!task) return;
    const never = (): boolean => false;
    task.onAnswer(perform(engine, { ...task.job, ms: FALLBACK_MS }, never, never));
    this.#advance();
  }

  #take(): Task | undefined {
    const urgent = this.#queue.findIndex((task) => !task.background);
    return this.#queue.splice(Math.max(urgent, 0), 1)[0];
  }
}
