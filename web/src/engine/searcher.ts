// Runs searches in the worker, one at a time, and on the page's own thread if there is no worker to be had.

import { Engine } from "../wasm/engine";
import { perform } from "./perform";
import { issueCancelToken, revokeCancelToken } from "./cancel-token";
import type { Analysis, Answers, Job } from "./types";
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

/** A task gives way to those of an earlier kind, and starts again after them. */
const PRIORITIES = ["urgent", "soon", "background"] as const;
export type Priority = (typeof PRIORITIES)[number];

const rank = ({ priority = "urgent" }: Task): number => PRIORITIES.indexOf(priority);

export interface Task<K extends Job["kind"] = Job["kind"]> {
  job: Job & { kind: K };
  priority?: Priority;
  onPartial?(partial: Analysis): void;
  onAnswer(answer: Answers[K]): void;
}

type Timer = ReturnType<typeof setTimeout>;

interface Running {
  task: Task;
  deadline?: Timer;
}

export class Searcher {
  #queue: Task[] = [];
  #running: Running | undefined;
  /** The end of the grace of each search that was told to stop, and has yet to. The worker answers in order. */
  #stopping: Timer[] = [];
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
    if (running && rank(task) < rank(running.task)) {
      this.#queue.push(running.task);
      this.#interrupt();
    }
    this.#advance();
    return () => {
      this.#queue = this.#queue.filter((other) => other !== task);
      if (this.#running?.task === task) this.#interrupt();
      // Not at once, since the tasks in the queue may be about to be cancelled too.
      queueMicrotask(() => this.#advance());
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
    this.#dropWorker();
    this.#fallback = new Engine();
    this.onWorkerFailure();
    this.#advance();
  }

  #receive(report: Report): void {
    if ("ready" in report) this.#ready = true;
    else if (this.#stopping.length > 0) clearTimeout("answer" in report ? this.#stopping.shift() : undefined);
    else if ("begun" in report) this.#watch(report.begun);
    else if ("answer" in report) this.#finish()?.onAnswer(report.answer);
    else this.#running?.task.onPartial?.(report.partial);
    this.#advance();
  }

  /** A search stops itself when its time is up. If one ever fails to, the game must still go on. */
  #watch(ms: number): void {
    const running = this.#running;
    if (running?.task.job.kind !== "reply" || ms === 0) return;
    running.deadline = setTimeout(() => {
      running.task.job = { ...running.task.job, ms: 0 };
      this.#replaceWorker();
    }, ms + OVERDUE_MS);
  }

  /** Ends the worker, and puts the task that it owes back in the queue. */
  #dropWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const grace of this.#stopping.splice(0)) clearTimeout(grace);
    const unanswered = this.#finish();
    if (unanswered) this.#queue.unshift(unanswered);
  }

  #replaceWorker(): void {
    this.#dropWorker();
    this.#startWorker();
  }

  /** Stops waiting for the running search, and returns its task. */
  #finish(): Task | undefined {
    const running = this.#running;
    this.#running = undefined;
    clearTimeout(running?.deadline);
    return running?.task;
  }

  #interrupt(): void {
    this.#finish();
    revokeCancelToken(this.#cancelToken);
    this.#cancelToken = issueCancelToken();
    this.#stopping.push(setTimeout(() => this.#replaceWorker(), GRACE_MS));
  }

  #advance(): void {
    if (this.#fallback) {
      setTimeout(this.#runHere.bind(this, this.#fallback));
    } else if (this.#ready && !this.#running && this.#stopping.length <= 1) {
      // A job waits in the worker behind a search that is stopping, since this thread may be busy drawing by then.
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
    return this.#queue.sort((one, other) => rank(one) - rank(other)).shift();
  }
}
