import assert from "node:assert/strict";
import { count, pageTest } from "./page.js";

pageTest("it opens ready to play, and the computer punishes weak play by X", async (you) => {
  await you.open();
  assert.equal(await you.board(), ".../.../...");
  await you.play("a1");
  assert.equal(await you.board(), "X../.O./...");
  assert.equal(await you.heard(), "Your move. X played a1. O played b2.");
  await you.play("b1", "a2");
  assert.equal(await you.board(), "XXO/XO./O..");
  assert.equal(await you.headline(), "The computer wins");
  assert.deepEqual(await you.page.locator(".winning").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel)), [
    "c1, O",
    "b2, O",
    "a3, O",
  ]);
  assert.equal(await you.tally(), "0 0 1");
});

pageTest("as O, the computer starts, and following its hints draws", async (you) => {
  await you.open();
  await you.press("Change");
  await you.radio("You play", "O").check();
  await you.press("Start");
  assert.equal(count(await you.board(), "X"), 1);
  for (let turn = 0; turn < 4; turn++) {
    await you.press("Hint");
    await you.page.locator(".chosen").click();
    await you.settle();
  }
  assert.equal(await you.headline(), "It's a draw");
  assert.equal(await you.tally(), "0 1 0");
});

pageTest("two people play on a board of their choice", async (you) => {
  await you.open();
  await you.press("Change");
  await you.page.getByLabel("Columns").fill("5");
  await you.page.getByLabel("Rows").fill("2");
  await you.page.getByRole("textbox", { name: "In a row" }).fill("2");
  await you.radio("You play", "Two people").check();
  await you.press("Start");
  await you.play("a1", "e1", "c1", "d2");
  assert.equal(await you.board(), "X.X.O/...O.");
  assert.equal(await you.headline(), "O wins");
  assert.equal(await you.tally(), "0 0 1");
});

pageTest("undo and redo step over the computer's moves", async (you) => {
  await you.open("#v=1&as=o&moves=a1,b2,c3,b1,b3");
  await you.press("Undo");
  assert.equal(await you.board(), "X../.O./..X");
  await you.press("Undo");
  assert.equal(await you.board(), "X../.../...");
  assert.ok(await you.button("Undo").isDisabled());
  await you.press("Redo");
  await you.press("Redo");
  assert.equal(await you.board(), "XO./.O./.XX");
  assert.ok(await you.button("Redo").isDisabled());
});

pageTest("values go on and off", async (you) => {
  await you.open("#v=1&moves=a1,b1");
  await you.press("Values");
  await you.button("b2, empty, Win in 3").waitFor();
  assert.equal(await you.cell("c1").getAttribute("aria-label"), "c1, empty, Draw");
  await you.press("Values");
  assert.equal(await you.cell("b2").getAttribute("aria-label"), "b2, empty");
});

pageTest("a reply that is unproven says so, and not that anyone ran out of time", async (you) => {
  await you.open("#v=1&board=11x11&moves=f6");
  assert.equal(count(await you.board(), "O"), 1);
  assert.match(await you.caption(), /^X played f6\. O played \w+\. That is its best guess\.$/);
});

pageTest("a whole game and its review need only the keyboard", async (you) => {
  async function type(...keys) {
    for (const key of keys) {
      await you.page.keyboard.press(key);
      await you.settle();
    }
  }
  async function tabTo(name) {
    for (let tabs = 0; tabs < 30 && (await you.focused()) !== name; tabs++) await type("Tab");
    assert.equal(await you.focused(), name);
  }
  await you.open();
  await tabTo("a1, empty");
  await type("Enter", "ArrowUp", "ArrowRight", "Space", "ArrowDown");
  assert.equal(await you.focused(), "b2, O");
  await type("Enter", "Home", "Enter");
  assert.equal(await you.board(), "XXO/XO./O..");
  await tabTo("Review the game");
  await type("Enter");
  await tabTo("Show the answer");
  await type("Enter");
  assert.match(await you.lesson(), /^a2 loses: O completes c1-a3 at a3\./);
});

pageTest("fast taps make one move", async (you) => {
  await you.open();
  await you.page.evaluate(() => document.querySelectorAll(".cell").forEach((cell) => cell.click()));
  await you.settle();
  assert.equal(await you.board(), "X../.O./...");
  await you.cell("b1").dispatchEvent("click", { detail: 2 });
  await you.settle();
  assert.equal(await you.board(), "X../.O./...");
});

pageTest("O can start, again after Play again, and again on the next visit", async (you) => {
  await you.open();
  await you.press("Change");
  await you.radio("Who starts", "O").check();
  await you.press("Start");
  await you.playOut();
  await you.press("Play again");
  await you.sees("O starts");
  assert.deepEqual([count(await you.board(), "X"), count(await you.board(), "O")], [0, 1]);
  await you.open();
  assert.deepEqual([count(await you.board(), "X"), count(await you.board(), "O")], [0, 1]);
});

pageTest("a win on two lines strikes both", async (you) => {
  await you.open("#v=1&as=both&moves=a1,b1,c1,a2,a3,c2,c3,b3,b2");
  const strikes = await you.page.locator(".victory").evaluateAll((paths) => paths.map((it) => it.getTotalLength()));
  assert.deepEqual(strikes.map(Math.round), [4, 4]);
});
