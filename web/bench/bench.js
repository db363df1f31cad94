// Size, reply time and memory of the built site. It asserts the engine's answers, and fails on a missed budget.

import assert from "node:assert/strict";
import { BUDGET_KIB, firstVisitKib, launch, serve } from "../tests/harness.js";

const SLOWDOWN = 4;
const COLD_STARTS = 3;
const BAR = ".bar:not(.waiting)";
/** How long the player looks at a page before acting. */
const LOOK_MS = 1000;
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
    `${name.padEnd(60)}${value.toFixed(1).padStart(7)} ${unit.padEnd(4)} budget ${budget}${missed ? "  MISSED" : ""}`,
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
    document.querySelector(`.cell[name="${cell}"]`).click();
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
    assert.doesNotMatch(await page.locator(".caption").textContent(), /best guess/);
    times.push(ms);
    await page.close();
  }
  return times.sort((a, b) => a - b);
}

function reportReplies(name, times) {
  report(`${name}, median`, times[times.length >> 1], 50, "ms");
  console.log(`${"  slowest".padEnd(60)}${times.at(-1).toFixed(1).padStart(7)} ms`);
}

/** Games up to a move of X's. In the lost ones, O can then only choose how to lose. */
const LARGE_GAMES = {
  "15x15, open": ["board=15x15&moves=h8,h9,j10,i9", "g9"],
  "15x15, lost to two threes": ["board=15x15&moves=f8,a1,g8,o1,h6,a15,h7,o15", "h8"],
  "15x15, lost in many moves": ["board=15x15&moves=h8,a1,i9,o1", "i7"],
  "20x20, lost": ["board=20x20&moves=j10,a1,k11,t1", "k9"],
  renju: ["rules=renju&moves=h8,h9,j10,i9", "g9"],
  "exactly five": ["rules=exact&moves=h8,a1,i9,o1", "i7"],
  "Connect Four": ["rules=gravity&moves=d6,a6,d5,a5,c6,g6,b6,e6,c5,c4", "b5"],
};

/** Runs in the worker, which Chromium can't slow. It waits as it reads the clock or answers, for the work done since. */
function slowDown(factor) {
  const [now, post] = [performance.now.bind(performance), postMessage];
  let since = now();
  performance.now = () => {
    for (const until = since + factor * (now() - since); now() < until;);
    return (since = now());
  };
  addEventListener("message", () => (since = now()));
  self.postMessage = (report) => {
    performance.now();
    post(report);
  };
}

/** Runs in the page: presses a button, and waits until something is on the page so many times. */
function timeUntil([button, wanted, count]) {
  return new Promise((resolve) => {
    const started = performance.now();
    new MutationObserver(() => {
      if (document.querySelectorAll(wanted).length >= count) resolve(performance.now() - started);
    }).observe(document.body, { subtree: true, attributes: true, childList: true });
    document.querySelector(button).click();
  });
}

/** The times of a reply, a hint and a first opinion in each large game, each on a newly loaded page. */
async function largeGames(browser, site) {
  site.edit = (name, content) => (isWorker(name) ? `(${slowDown})(${SLOWDOWN});${content}` : content);
  async function time(link, ...step) {
    const page = await browser.newPage({ serviceWorkers: "block", locale: "en" });
    await page.goto(`${site.url}#v=2&${link}`);
    await page.getByRole("grid").waitFor();
    await page.waitForTimeout(LOOK_MS);
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
    const ms = await page.evaluate(timeUntil, step);
    assert.equal(await page.getByRole("alert").count(), 0, `${link} was not opened`);
    await page.close();
    return ms;
  }
  const times = { reply: [], hint: [], opinion: [] };
  for (const [name, [game, move]] of Object.entries(LARGE_GAMES)) {
    const marks = game.split(",").length + 2;
    const cell = `.cell[name="${move}"]`;
    times.reply.push([await time(game, cell, ".cell:is(.X, .O)", marks), name]);
    times.hint.push([await time(`as=o&${game},${move}`, ".tool:nth-child(3)", ".chosen", 1), name]);
    times.opinion.push([await time(`as=o&${game},${move}`, "nav button:nth-child(2)", BAR, 1), name]);
    times.opinion.push([await time(`mode=analyse&${game}`, cell, BAR, 1), `${name}, after a move`]);
  }
  return times;
}

function reportSlowest(work, times, budget) {
  const sorted = times.toSorted(([a], [b]) => a - b);
  report(`${work}, slowed ${SLOWDOWN}x, median`, sorted[sorted.length >> 1][0], budget, "ms");
  report(`  slowest (${sorted.at(-1)[1]})`, sorted.at(-1)[0], budget, "ms");
}

/** Runs before the page's and the worker's own scripts, to get hold of the engine's memory. */
function exposeMemory() {
  const { Instance, instantiate } = WebAssembly;
  const expose = (instance) => ((self.engineMemory = instance.exports.memory), instance);
  // The decompressor comes as bytes, and the engine already compiled.
  WebAssembly.instantiate = (code, imports) =>
    instantiate(code, imports).then((made) => (code instanceof WebAssembly.Module ? expose(made) : made));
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
  const newcomer = await browser.newPage({ locale: "en" });
  const { page, books } = await firstVisitKib(newcomer, site);
  await newcomer.close();
  report("First visit, compressed", page, BUDGET_KIB, "KiB");
  console.log(`${"  books, loaded later".padEnd(60)}${books.toFixed(1).padStart(7)} KiB`);
  const { reply, hint, opinion } = await largeGames(browser, site);
  reportSlowest("Reply on a large board", reply, 2000);
  reportSlowest("Hint on a large board", hint, 2000);
  reportSlowest("First opinion", opinion, 500);
  site.edit = (_name, content) => content;
  reportReplies(`First 3x3 reply, page slowed ${SLOWDOWN}x`, await firstReplies(browser, site));
  // Chromium can't slow a worker. Without one, the search runs on the page's thread and is slowed with it.
  site.edit = (name, content) => (isWorker(name) ? undefined : content);
  reportReplies(`First 3x3 reply, page and search slowed ${SLOWDOWN}x`, await firstReplies(browser, site));
  report("Engine memory after 80 s on 9x9", await memoryMib(browser, site), 128, "MiB");
} finally {
  await browser.close();
  site.close();
}
