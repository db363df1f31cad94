// What the tests do with a page. They wait for states, never for times.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { IN_FIREFOX, launch, serve } from "./harness.js";

const PATIENCE_MS = 60_000;

/** A finished game, which O lost by playing c1 into the fork at a3. */
export const LOST_AS_O = "#v=1&as=o&moves=a1,b2,c3,c1,a3,a2,b3";

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

/** Runs in the page. However starved the machine, no search of 3x3 runs out of time. */
function allowTime(ms) {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function ({ job, ...request }) {
    post.call(this, { ...request, job: job.game.k === 3 ? { ...job, ms } : job });
  };
}

/** Runs in the page. However fast the machine, only a true double click counts as a double tap. */
function spaceClicks() {
  let now = 0;
  addEventListener("click", (tap) => Object.defineProperty(tap, "timeStamp", { value: (now += 1000) }), true);
}

/** A test with its own site and profile. It fails on any uncaught error, or any request beyond the site. */
export function pageTest(name, body, options = {}) {
  test(name, { timeout: 5 * PATIENCE_MS }, async () => {
    const site = await serve();
    const phone = { viewport: { width: 360, height: 740 }, locale: "en-GB" };
    // A stock Firefox can't be told what media features to have.
    const media = IN_FIREFOX ? {} : { reducedMotion: "reduce" };
    const context = await browser.newContext({ ...phone, ...media, ...options });
    const faults = [];
    context.setDefaultTimeout(PATIENCE_MS);
    await context.addInitScript(allowTime, PATIENCE_MS);
    await context.addInitScript(spaceClicks);
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("request", (request) => {
      if (!request.url().startsWith(site.url) && !request.url().startsWith("blob:")) faults.push(request.url());
    });
    try {
      await body(new Visitor(await context.newPage(), site));
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
      site.close();
    }
  });
}

export class Visitor {
  constructor(page, site) {
    this.page = page;
    this.site = site;
  }

  /** Loads the page afresh, and waits for the board but not for the engine. */
  async arrive(hash = "") {
    await this.page.goto("about:blank");
    await this.page.goto(this.site.url + hash);
    await this.page.getByRole("grid").waitFor();
  }

  async open(hash) {
    await this.arrive(hash);
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  /** Waits until the engine owes no answer. */
  async settle() {
    // Timers fire in order, so these follow the ones that draw a move and write the address.
    const timer = (ms) => this.page.evaluate((ms) => new Promise((resolve) => setTimeout(resolve, ms)), ms);
    await timer(60);
    await this.page.locator('[role="grid"][aria-busy="false"]').waitFor();
    await timer(5);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  cell(name) {
    return this.page.getByRole("grid").getByRole("button", { name: new RegExp(`^${name},`) });
  }

  async press(name) {
    await this.button(name).first().click();
    await this.settle();
  }

  async play(...cells) {
    for (const cell of cells) {
      await this.cell(cell).click();
      await this.settle();
    }
  }

  /** Takes the first empty cell until the game ends. */
  async playOut() {
    const open = this.page.locator(".cell.playable");
    while ((await open.count()) > 0) {
      await open.first().click();
      await this.settle();
    }
  }

  /** Pastes a text in the dialog, and waits until it is taken or refused. */
  async paste(text, names = { open: "Paste or open", confirm: "Analyse" }) {
    await this.button(names.open).click();
    await this.page.locator("textarea").fill(text);
    await this.confirm(names.confirm);
  }

  async confirm(name) {
    await this.page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
    await this.page.waitForFunction(() => !document.querySelector("dialog") || document.querySelector(".problem"));
  }

  pasteOnPage(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      document.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
    }, text);
  }

  async playFromHere() {
    await this.button("Play from here").click();
    await this.press("Start");
  }

  /** The name of the game on the board. */
  rules() {
    return this.page.locator(".status p").textContent();
  }

  /** Gives each kind of search a time of the test's choosing, from the next load on. */
  setTimes(times) {
    return this.page.addInitScript((times) => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function ({ job, ...request }) {
        post.call(this, { ...request, job: { ...job, ms: times[job.kind] ?? job.ms } });
      };
    }, times);
  }

  /** Another tab of the same browser. */
  async newTab() {
    return new Visitor(await this.page.context().newPage(), this.site);
  }

  /** Lists the recent games of one kind, where there are both. */
  async list(kind) {
    await this.radio("Show", kind).check();
    return this.recent();
  }

  /** The marks that a screen reader finds, as `X../.O./...`. */
  board() {
    return this.page.getByRole("row").evaluateAll((rows) => {
      const mark = (button) => /^\w+, ([XO])$/.exec(button.ariaLabel)?.[1] ?? ".";
      return rows.map((row) => [...row.querySelectorAll("button")].map(mark).join("")).join("/");
    });
  }

  headline() {
    return this.page.locator(".status h2").textContent();
  }

  caption() {
    return this.page.locator(".caption").textContent();
  }

  /** What the live region says. */
  heard() {
    return this.page.getByRole("status").textContent();
  }

  focused() {
    return this.page.evaluate(() => {
      const element = document.activeElement;
      return element === document.body ? "nothing" : (element.ariaLabel ?? element.textContent);
    });
  }

  /** The titles of the recent games. */
  recent() {
    return this.page.locator(".recent b").allTextContents();
  }

  radio(group, name) {
    return this.page.getByRole("group", { name: group }).last().getByRole("radio", { name, exact: true });
  }

  /** Goes Back (-1) or Forward (1). */
  async travel(steps) {
    await this.page.evaluate((steps) => {
      history.go(steps);
      return new Promise((resolve) => addEventListener("popstate", () => resolve(), { once: true }));
    }, steps);
    await this.settle();
  }

  alert() {
    return this.page.getByRole("alert").textContent();
  }

  lesson() {
    return this.page.locator('.lesson:not([aria-busy="true"])').textContent();
  }

  async tally() {
    return (await this.page.locator(".tally dd").allTextContents()).join(" ");
  }

  async sees(text) {
    await this.page.locator("#app").getByText(text).first().waitFor();
  }

  hash() {
    return this.page.evaluate(() => location.hash);
  }

  stored() {
    return this.page.evaluate(() => localStorage.getItem("noughts"));
  }

  async store(text, key = "noughts") {
    await this.open();
    await this.page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, text]);
    await this.open();
  }
}

export const count = (board, mark) => board.split(mark).length - 1;
