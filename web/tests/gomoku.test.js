// Large boards, on a phone.

import assert from "node:assert/strict";
import { count, pageTest } from "./page.js";

const TOUCH = { hasTouch: true };
const GOMOKU = "#v=1&board=15x15";
const gridBox = (you) => you.page.getByRole("grid").boundingBox();

pageTest(
  "15x15 is on offer and fits the screen; one tap aims and a second plays",
  async (you) => {
    await you.open();
    await you.press("Change");
    await you.radio("Game", "Gomoku").check();
    await you.press("Start");
    const { x, y, width, height } = await gridBox(you);
    assert.ok(x >= 0 && x + width <= 360 && width > 290 && y >= 0 && y + height <= 740);

    await you.cell("h7").tap();
    await you.cell("h8").tap();
    assert.equal(await you.caption(), "Tap h8 again to play it.");
    assert.equal(count(await you.board(), "X"), 0);
    await you.cell("h8").tap();
    await you.settle();
    assert.equal(await you.cell("h8").getAttribute("aria-label"), "h8, X");
    assert.equal(count(await you.board(), "O"), 1);

    await you.cell("a1").press("Enter");
    await you.settle();
    assert.equal(count(await you.board(), "X"), 2);
  },
  TOUCH,
);

for (const [width, locale] of [
  [390, "en-GB"],
  [320, "zh-CN"],
]) {
  pageTest(
    `the board never moves, at ${width} px in ${locale}`,
    async (you) => {
      await you.setTimes({ reply: 400, analyse: 400 });
      await you.open(GOMOKU);
      await you.page.evaluate(() => {
        const grid = () => document.querySelector('[role="grid"]').getBoundingClientRect();
        window.places = new Set();
        const note = () => window.places.add(`${grid().x + scrollX} ${grid().y + scrollY} ${grid().width}`);
        new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
        note();
      });
      await you.play("h8", "h8");
      assert.match(await you.caption(), /best guess|未经证明/);
      for (const button of [".tool >> nth=2", ".tool >> nth=3", ".tool >> nth=4", "nav button >> nth=1"]) {
        await you.page.locator(button).click();
        await you.settle();
      }
      assert.equal(await you.page.evaluate(() => window.places.size), 1);
    },
    { viewport: { width, height: 800 }, locale },
  );
}

pageTest(
  "a reply that is off the screen is scrolled into view",
  async (you) => {
    await you.open("#v=1&board=3x26&k=3&moves=a1,a26,c9,b26");
    await you.page.evaluate(() => scrollTo(0, 0));
    await you.cell("c1").press("Enter");
    await you.sees("O played c26.");
    await you.page.waitForFunction(() => {
      const { top, bottom } = document.querySelector(".last").getBoundingClientRect();
      return scrollY > 0 && top >= 0 && bottom <= innerHeight;
    });
  },
  { viewport: { width: 360, height: 480 } },
);

pageTest("Values says when it is still searching", async (you) => {
  await you.setTimes({ analyse: 1e9 });
  await you.open(`${GOMOKU}&moves=h8,h9`);
  await you.button("Values").click();
  await you.sees(/^Still searching\. \d+ of 223 moves proven\.$/);
});

pageTest("Values says when it has stopped", async (you) => {
  await you.setTimes({ analyse: 500 });
  await you.open(`${GOMOKU}&moves=h8,h9`);
  await you.button("Values").click();
  await you.button("Search longer").waitFor();
  await you.sees(/^\d+ of 223 moves proven\.$/);
});

/** Runs in the page. The hint is c1, as if time had run out, and the analysis waits for `window.analyse`. */
function guessAndWait() {
  const post = Worker.prototype.postMessage;
  const unknown = { result: null, moves: null };
  const guess = { cell: "c1", mover: "O", before: unknown, after: unknown, why: { kind: "unproven" } };
  Worker.prototype.postMessage = function (request) {
    const { kind, game } = request.job;
    if (kind === "analyse") window.analyse = () => post.call(this, request);
    else if (game.played < 3) post.call(this, request);
    else setTimeout(() => this.onmessage({ data: { answer: { lesson: guess, unproven: true } } }));
  };
}

pageTest("a hint follows what is later proven", async (you) => {
  await you.page.addInitScript(guessAndWait);
  await you.open("#v=1&as=o&moves=a1,b2,c3");
  await you.press("Hint");
  await you.sees("c1 looks the most promising, but is not proven best.");
  await you.page.waitForFunction(() => window.analyse);
  await you.page.evaluate(() => window.analyse());
  await you.sees(/^b1 forces X to block at b3, and holds the draw\.$/);
  assert.equal(await you.page.locator(".chosen").getAttribute("aria-label"), "b1, empty");
});

/** X makes an open three with move 5, and O looks away with move 6. */
const LOOKED_AWAY = `${GOMOKU}&as=o&mode=review&moves=h8,a1,i8,o15,j8,a15,g8,f8,k8`;

pageTest("the review offers a retry where the game was lost, and a longer search", async (you) => {
  await you.open(LOOKED_AWAY);
  await you.button("Search longer").waitFor();
  const summary = await you.page.locator(".summary").textContent();
  const [, number] = /^X won\. O was lost by move ([246]), \w+, at the latest\.$/.exec(summary) ?? assert.fail(summary);
  await you.press(`Retry move ${number}`);
  assert.equal(await you.headline(), "Try again");
  assert.match(await you.lesson(), /loses by force\. Find a move for O that may hold\./);
  await you.press("Search longer");
  await you.sees("Still searching.");
});

/** X has three on row 8, closed on the left, and two on column k. So k8 makes a four-three. */
const FOUR_THREE = `${GOMOKU}&mode=analyse&moves=h8,g8,i8,a1,j8,o1,k6,a15,k7,o15`;

pageTest("the tutor names shapes and shows a forcing line move by move, in both languages", async (you) => {
  await you.setTimes({ analyse: 1e9, explain: 60_000 });
  await you.arrive(FOUR_THREE);
  await you.page.getByRole("button", { name: /^k8 Win/ }).click();
  await you.sees(/^k8 makes a four-three that O must block at l8, and wins/);
  await you.button("Move 2: O l8, block").waitFor();
  await you.button("中文").click();
  await you.sees(/^k8 形成四三，迫使 O 挡在 l8，并且.*O l8（挡）、X k[59]（活四）.*（连五）。$/);
  await you.button("第 2 手：O l8, 挡").click();
  assert.equal(await you.cell("l8").getAttribute("aria-label"), "l8, O");
});

pageTest("an open board's analysis leads with the moves that are not found to lose", async (you) => {
  await you.setTimes({ analyse: 1e9 });
  // After the block, the board is as open as the empty one, so no proof comes to replace the sentence.
  await you.arrive(`${GOMOKU}&mode=analyse&moves=a1,h8,b1,o15,c1,a15,d1`);
  await you.sees("Only e1 is not found to lose.");
});
