// Size, reply time and memory of the built site. It asserts the engine's answers, and fails on a missed budget.

import assert from "node:assert/strict";
import { BUDGET_KIB, gzippedKib, launch, serve } from "../tests/harness.js";

const SLOWDOWN = 4;
const COLD_STARTS = 3;
const MEMORY_SEARCH = "#v=1&mode=analyse&board=9x9&moves=e5,d4";

/** Each opening of 3x3, with all the replies that hold the draw. */
const SAFE_REPLIES = {
  a1: ["b2"],
  b1: ["a1", "c1", "b2", "b3"],
  b2: ["a1", "c1", "a3", "c3"],
};

const isWorker = (name) => name.startsWith("assets/worker");

function report(name, value, budget, unit) {
  const missed = value > budget;
  console.log(
    `${name.padEnd(52)}${value.toFixed(1).padStart(7)} ${unit.padEnd(4)} budget ${budget}${missed ? "  MISSED" : ""}`,
  );
  if (missed) process.exitCode = 1;
}

/** Runs in the page: taps a cell, and waits until the reply is on the board. */
function timeReply(cell) {
  return new Promise((resolve) => {
    const started = performance.now();
    new MutationObserver(() => {
      const reply = document.querySelector('.cell[aria-label$=", O"]');
      if (reply) resolve({ ms: performance.now() - started, reply: reply.ariaLabel.split(",")[0] });
    }).observe(document.body, { subtree: true, attributes: true });
    document.querySelector(`.cell[aria-label^="${cell},"]`).click();
  });
}

/** The first reply of a newly loaded page, which is the slowest of a game against X. */
async function firstReplies(browser, site) {
  const times = [];
  for (const [opening, safe] of Array(COLD_STARTS).fill(Object.entries(SAFE_REPLIES)).flat()) {
    const page = await browser.newPage({ serviceWorkers: "block" });
    await page.goto(site.url, { waitUntil: "networkidle" });
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
    const { ms, reply } = await page.evaluate(timeReply, opening);
    assert.ok(safe.includes(reply), `${reply} loses after ${opening}`);
    assert.doesNotMatch(await page.locator(".caption").textContent(), /unproven/);
    times.push(ms);
    await page.close();
  }
  return times.sort((a, b) => a - b);
}

function reportReplies(name, times) {
  report(`${name}, median`, times[times.length >> 1], 50, "ms");
  console.log(`${"  slowest".padEnd(52)}${times.at(-1).toFixed(1).padStart(7)} ms`);
}

/** Runs before the page's and the worker's own scripts, to get hold of the engine's memory. */
function exposeMemory() {
  const { Instance, instantiate } = WebAssembly;
  const expose = (instance) => ((self.engineMemory = instance.exports.memory), instance);
  WebAssembly.instantiate = (...parts) => instantiate(...parts).then(expose);
  WebAssembly.Instance = new Proxy(Instance, { construct: (_, parts) => expose(new Instance(...parts)) });
}

/** Both threads' memory after a search that fills the table. It never shrinks, so this is its peak. */
async function memoryMib(browser, site) {
  site.edit = (name, content) => (isWorker(name) ? `(${exposeMemory})();${content}` : content);
  const page = await browser.newPage({ locale: "en" });
  await page.addInitScript(exposeMemory);
  await page.goto(site.url + MEMORY_SEARCH);
  await page.getByRole("button", { name: "Search longer" }).click({ timeout: 60_000 });
  await page.getByRole("button", { name: "Search longer" }).waitFor({ timeout: 120_000 });
  await page.evaluate(() => (location.hash = "#v=1&mode=analyse&board=4x4&k=3"));
  await page.getByRole("heading", { name: "X wins in 3 moves" }).waitFor();
  const threads = [page, ...page.workers()];
  assert.equal(threads.length, 2);
  const [own, worker] = await Promise.all(threads.map((it) => it.evaluate(() => self.engineMemory.buffer.byteLength)));
  return (own + worker) / 2 ** 20;
}

const site = await serve();
const browser = await launch();
try {
  report("Whole site, gzipped", gzippedKib(), BUDGET_KIB, "KiB");
  reportReplies(`First 3x3 reply, page slowed ${SLOWDOWN}x`, await firstReplies(browser, site));
  // Chromium can't slow a worker. Without one, the search runs on the page's thread and is slowed with it.
  site.edit = (name, content) => (isWorker(name) ? undefined : content);
  reportReplies(`First 3x3 reply, page and search slowed ${SLOWDOWN}x`, await firstReplies(browser, site));
  report("Engine memory after 80 s on 9x9", await memoryMib(browser, site), 128, "MiB");
} finally {
  await browser.close();
  site.close();
}
