import assert from "node:assert/strict";
import { pageTest } from "./page.js";

const isWorker = (name) => name.startsWith("assets/worker");

/** Analyses a game on 11x11 with no time limit, so that only cancelling can end the search. */
async function searchEndlessly(you, moves) {
  await you.page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.workers = new Set();
    Worker.prototype.postMessage = function (request) {
      const analyses = request.job.kind === "analyse";
      if (analyses) window.workers.add(this);
      post.call(this, analyses ? { ...request, job: { ...request.job, ms: 1e9 } } : request);
    };
  });
  await you.arrive(`#v=1&mode=analyse&board=11x11&moves=${moves}`);
  await you.page.waitForFunction(() => window.workers.size === 1);
}

pageTest("moves fill in while the search goes on, and the rest look unproven", async (you) => {
  await searchEndlessly(you, "a1,k1,a2,k11,a3,f11,a4");
  await you.button("f6, empty, Loss in 1").waitFor();
  assert.equal(await you.cell("a5").getAttribute("aria-label"), "a5, empty, Unproven");
  assert.equal(await you.headline(), "Searching…");
});

/** Returns how many workers it took to get from an endless search to a quick one. */
async function interruptEndlessSearch(you) {
  await searchEndlessly(you, "a1,k1");
  await you.cell("f6").click();
  await you.paste("XX./OO./...");
  await you.sees("X wins in 1 move");
  return you.page.evaluate(() => window.workers.size);
}

pageTest("a new position cancels the old search, and the worker lives on", async (you) => {
  // With no long timers, a slow machine can't lead the page to give up on the worker.
  await you.page.addInitScript(() => {
    const set = window.setTimeout;
    window.setTimeout = (action, ms) => (ms >= 500 ? set(() => {}) : set(action, ms));
  });
  assert.equal(await interruptEndlessSearch(you), 1);
});

pageTest("a worker that can't be told to stop is replaced", async (you) => {
  you.site.edit = (name, content) => (isWorker(name) ? `self.XMLHttpRequest = undefined;${content}` : content);
  assert.ok((await interruptEndlessSearch(you)) > 1);
});

pageTest("a burst of steps through a game leaves the answer for the last position", async (you) => {
  await searchEndlessly(you, "a1,k1,a2,k11,a3,f11,a4,f1&at=0");
  await you.page.evaluate(async () => {
    for (let step = 0; step < 8; step++) {
      document.querySelector('.arrows [aria-label="Next"]').click();
      await new Promise((resolve) => setTimeout(resolve, 5 * step));
    }
  });
  await you.button("a5, empty, Win in 1").waitFor();
  assert.equal(await you.headline(), "X wins in 1 move");
});

const BROKEN_WORKERS = {
  "is missing": undefined,
  "is garbled": "}{",
  "crashes in a search": "onmessage = () => { throw new Error('crash') }; postMessage({ ready: true })",
};

for (const [fault, script] of Object.entries(BROKEN_WORKERS)) {
  pageTest(`a worker that ${fault} leaves a message and a working game`, async (you) => {
    you.site.edit = (name, content) => (isWorker(name) ? script : content);
    await you.open("#v=1&moves=a1,b2");
    await you.play("b1");
    assert.equal(await you.board(), "XXO/.O./...");
    assert.match(await you.alert(), /can't run in the background/);
  });
}

pageTest(
  "an engine that is missing, cut off or damaged leaves a message, and a way to try again",
  async (you) => {
    const faults = [() => undefined, () => "", (file) => file.subarray(0, 99_999), (file) => file.fill(7, 9000, 9009)];
    for (const spoil of faults) {
      you.site.edit = (name, content) => (name.endsWith(".xz") ? spoil(content) : content);
      await you.page.goto(you.site.url);
      assert.match(await you.alert(), /^The engine failed to load/);
    }
    you.site.edit = (_name, content) => content;
    await you.button("Reload").click();
    await you.page.getByRole("grid").waitFor();
    assert.equal(await you.board(), ".../.../...");
  },
  { serviceWorkers: "block" },
);

/** Runs in the worker. Any search with time to spend begins, and never ends. */
function hang() {
  addEventListener("message", (event) => {
    const { game, ms } = event.data.job;
    if (game.k === 3 || ms === 0) return;
    event.stopImmediatePropagation();
    postMessage({ begun: 1 });
  });
}

/** O faces an open four, so every move loses. */
const LOST = "#v=1&board=15x15&moves=h8,a1,i8,o1,j8,a15,k8";

pageTest("a reply or a hint comes even if its search never ends", async (you) => {
  you.site.edit = (name, content) => (isWorker(name) ? `(${hang})();${content}` : content);
  await you.open(LOST);
  assert.match(await you.caption(), /O played [gl]8\./);
  await you.open(`${LOST}&as=o`);
  await you.button("Hint").click();
  assert.match(await you.page.locator(".chosen").getAttribute("aria-label"), /^[gl]8/);
});
