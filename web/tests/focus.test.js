// What a keyboard and a screen reader meet.

import assert from "node:assert/strict";
import { LOST_AS_O, pageTest } from "./page.js";

async function enter(you, name) {
  await you.page.getByRole("button", { name }).first().press("Enter");
  await you.settle();
}

/** Buttons that go away when they are pressed. */
const VANISHING = [
  [LOST_AS_O, "Review the game"],
  [LOST_AS_O, "Play again"],
  [`${LOST_AS_O}&mode=review`, "Analyse this"],
  ["#v=1&mode=analyse&moves=a1,b1", /^Move 5: X/],
  ["#v=1&moves=a1,a1", "Dismiss"],
  ["#v=1", /^You lost/],
];

pageTest("when a button goes away, the focus goes to the headline", async (you) => {
  for (const [link, name] of VANISHING) {
    await you.open(link);
    await enter(you, name);
    assert.deepEqual([name, await you.focused()], [name, await you.headline()]);
  }
});

pageTest("Reset keeps the focus", async (you) => {
  await you.open();
  await you.playOut();
  await enter(you, "Reset");
  assert.equal(await you.focused(), "Restore");
});

pageTest("the focus stays where it is while a review or a longer search ends", async (you) => {
  await you.page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function ({ job, ...request }) {
      const send = () => post.call(this, { ...request, job: job.game.k === 5 ? { ...job, ms: 300 } : job });
      if (job.kind === "review") window.finishReview = send;
      else send();
    };
  });
  await you.arrive(`${LOST_AS_O}&mode=review`);
  await you.cell("b2").focus();
  await you.page.waitForFunction(() => window.finishReview);
  await you.page.evaluate(() => window.finishReview());
  await you.sees("Try again");
  assert.equal(await you.focused(), "b2, O");

  await you.open("#v=1&mode=analyse&board=9x9&moves=e5,d4");
  await enter(you, "Search longer");
  assert.equal(await you.focused(), "Search longer");
});

pageTest("one live region speaks for every mode, and calls an undo an undo", async (you) => {
  await you.open("#v=1&moves=a1,b2,b1,c1");
  const region = await you.page.getByRole("status").elementHandle();
  await you.press("Undo");
  assert.equal(await you.heard(), "Your move. Undid b1 and c1.");
  await you.press("Redo");
  assert.equal(await you.heard(), "Your move. Redid b1 and c1.");
  await you.press("Analyse");
  await you.lesson();
  assert.match(await you.heard(), /^A draw with best play\. O played c1\. X to move\. a3 blocks/);
  await you.press("Review");
  assert.match(await region.textContent(), /^Best\. Move 1: X a1\./);
  assert.equal(await you.page.locator('[aria-live], [role="status"]').count(), 1);
  assert.ok(await region.evaluate((it) => it.isConnected));
});

pageTest("the dialog opens on the checked game, and gives the focus back", async (you) => {
  const focusedField = () => you.page.evaluate(() => document.activeElement.closest("label").textContent);
  await you.open("#v=1&board=5x5&k=4");
  await enter(you, "Change");
  assert.equal(await focusedField(), "Tic-tac-toe");
  await enter(you, "Start");
  assert.equal(await you.focused(), "Change");
});

pageTest("a turn changes no cell but the two that are played, and is announced once", async (you) => {
  await you.setTimes({ reply: 200 });
  for (const rules of ["gravity", "renju"]) {
    await you.open(`#v=2&rules=${rules}`);
    await you.cell("d6").focus();
    await you.page.evaluate(() => {
      window.changes = [];
      const note = ({ attributeName }) => attributeName.startsWith("aria-") && window.changes.push(attributeName);
      const watcher = new MutationObserver((changes) => changes.forEach(note));
      for (const cell of document.querySelectorAll(".cell")) watcher.observe(cell, { attributes: true });
      const news = new MutationObserver(() => window.changes.push("news"));
      news.observe(document.getElementById("announcer"), { childList: true });
    });
    await you.page.keyboard.press("Enter");
    await you.settle();
    assert.deepEqual(await you.page.evaluate(() => window.changes.toSorted()), ["aria-label", "aria-label", "news"]);
    assert.match(await you.heard(), /^Your move\. X played (d6|column 4)\. O played (\w+|column \d)\./);
  }
});
