// Who is ahead, and the ways between the modes.

import assert from "node:assert/strict";
import { count, LOST_AS_O, pageTest } from "./page.js";

const bar = (you, text) => you.page.getByRole("meter").filter({ hasText: text }).waitFor();
const lines = (you) => you.page.getByRole("region", { name: "Best lines" }).getByRole("listitem");

pageTest("an open position has an estimate and lines to follow, under every set of rules", async (you) => {
  await you.setTimes({ analyse: 100, opinion: 100 });
  for (const game of ["rules=gravity&moves=d6", "rules=renju&moves=h8,h9", "rules=exact&moves=h8,h9"]) {
    await you.open(`#v=2&mode=analyse&${game}`);
    await bar(you, /^Estimate: [XO] [5-9]\d%$/);
    assert.equal(await lines(you).count(), 3);
    const empty = count(await you.board(), ".");
    await lines(you).getByRole("button").first().click();
    assert.equal(count(await you.board(), "."), empty - 1);
  }
});

pageTest("no line starts with a move that is proven to lose", async (you) => {
  await you.setTimes({ analyse: 1e9 });
  await you.arrive("#v=1&board=15x15&mode=analyse&moves=a1,h8,b1,o15,c1,a15,d1");
  await you.sees("Only e1 is not found to lose.");
  await lines(you).first().waitFor();
  assert.deepEqual(await lines(you).locator("button:first-of-type").allTextContents(), ["e1"]);
});

pageTest("a proven position has its result in the bar, and no estimate", async (you) => {
  await you.open("#v=1&mode=analyse&moves=a1");
  await bar(you, "Proven: a draw");
  await you.play("b1");
  await bar(you, "Proven: X wins");
  assert.equal(await lines(you).count(), 0);
});

pageTest("a result that the first glance proves is shown without waiting for the analysis", async (you) => {
  await you.setTimes({ opinion: 60_000, analyse: 0 });
  await you.open("#v=1&board=11x11&mode=analyse&moves=d6,a1,e6,k1,f6,a11");
  await bar(you, "Proven: X wins");
  assert.match(await you.headline(), /^X wins/);
});

pageTest("the graph follows the game, and a tap on it or an arrow key goes to a move", async (you) => {
  await you.open(`${LOST_AS_O}&mode=review`);
  const graph = you.page.getByRole("img", { name: /^A graph/ });
  assert.equal(await graph.locator(".estimated").getAttribute("d"), "M0 0.5L1 0.5L2 0.5L3 0.5L4 0L5 0L6 0L7 0");
  const { width } = await graph.boundingBox();
  await graph.click({ position: { x: (width * 5.5) / 7, y: 20 } });
  assert.equal(await you.caption(), "Move 6: O a2.");
  await bar(you, "Proven: X wins");
  await you.page.keyboard.press("ArrowLeft");
  assert.equal(await you.caption(), "Move 5: X a3.");
});

pageTest("the graph of an open game has an estimate for every move", async (you) => {
  await you.setTimes({ review: 500 });
  await you.open("#v=1&board=15x15&mode=review&moves=h8,h9,j10,i9");
  const points = (await you.page.locator(".estimated").getAttribute("d")).match(/\d 0\.\d+/g);
  assert.equal(points.length, 4);
});

pageTest("a position of a review opens in Analyse, with the rest of the game to step through", async (you) => {
  for (const way of ["Analyse this", "Analyse"]) {
    await you.open(LOST_AS_O);
    await you.press("Review");
    await you.press(way);
    assert.deepEqual([await you.board(), await you.headline()], ["X../.O./..X", "A draw with best play"]);
    await you.press("Next");
    assert.equal(await you.board(), "X.O/.O./..X");
    await you.press("Play");
    assert.equal(await you.headline(), "The computer wins");
  }
});

pageTest("Play from here lets the player pick a side and a level", async (you) => {
  await you.open("#v=1&mode=analyse&moves=a1");
  await you.button("Play from here").click();
  assert.ok(await you.radio("You play", "O").isChecked());
  await you.radio("You play", "X").check();
  await you.radio("Level", "Easy").check();
  await you.press("Start");
  await you.sees("Easy computer");
  assert.equal(count(await you.board(), "O"), 1);
});

/** Runs in the page. No move is graded, as on an open board, but the results stand. */
function dropGrades() {
  const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
  Object.defineProperty(Worker.prototype, "onmessage", {
    set(receive) {
      set.call(this, ({ data }) => {
        for (const lesson of data.answer?.lessons ?? []) lesson.grade = null;
        if (data.answer?.lesson) data.answer.unproven = true;
        receive({ data });
      });
    },
  });
}

pageTest("a move whose result is proven shows that result, though it has no grade", async (you) => {
  await you.page.addInitScript(dropGrades);
  await you.open(`${LOST_AS_O}&mode=review`);
  for (const [move, result] of [
    ["1: X a1", "Drawing"],
    ["5: X a3", "Winning"],
    ["6: O a2", "Losing"],
  ]) {
    await you.press(`Move ${move}, ${result}`);
    assert.equal(await you.headline(), result);
  }
  await you.open("#v=1&moves=a1,b2,b1,c1,a2");
  assert.equal(await you.caption(), "X played a2. O played a3.");
});
