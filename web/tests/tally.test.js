import assert from "node:assert/strict";
import { pageTest } from "./page.js";

/** X wins at c1. If X plays c3 instead, O wins at c2. */
const EITHER_CAN_WIN = "#v=1&as=both&moves=a1,a2,b1,b2";

pageTest("a win counts once, whatever is undone or reloaded", async (you) => {
  await you.open("#v=1&moves=a1,b1,b2,c3,a3,a2");
  await you.play("c1");
  assert.equal(await you.headline(), "You win!");
  await you.press("Undo");
  await you.reload();
  await you.play("c1");
  assert.equal(await you.tally(), "1 0 0");
  await you.press("Play again");
  await you.playOut();
  assert.equal(await you.tally(), "1 0 1");
  await you.press("Reset");
  assert.equal(await you.tally(), "0 0 0");
});

pageTest("a game counts as it stands", async (you) => {
  await you.open(EITHER_CAN_WIN);
  await you.play("c1");
  assert.equal(await you.tally(), "1 0 0");
  await you.press("Undo");
  assert.equal(await you.tally(), "0 0 0");
  await you.play("c3", "c2");
  assert.equal(await you.tally(), "0 0 1");
  await you.press("New game");
  await you.travel(-1);
  await you.open();
  assert.equal(await you.tally(), "0 0 1");
  await you.press("Undo");
  assert.equal(await you.tally(), "0 0 0");
});

pageTest("a game that the computer wins before a person has moved adds no loss", async (you) => {
  for (const link of ["#v=1&moves=a1,a2,b1,b2,c3", "#v=1&k=1&as=o"]) {
    await you.open(link);
    assert.equal(await you.headline(), "The computer wins");
    assert.equal(await you.tally(), "0 0 0");
  }
  await you.press("Play again");
  assert.equal(await you.tally(), "0 0 0");
});

pageTest("Reset can be taken back, and a result from before it is not taken off the new tally", async (you) => {
  await you.open(EITHER_CAN_WIN);
  await you.play("c1");
  await you.press("Reset");
  await you.press("Restore");
  assert.equal(await you.tally(), "1 0 0");
  await you.press("Reset");
  await you.press("Play again");
  await you.play("a1", "a2", "b1", "b2", "c1");
  await you.travel(-1);
  await you.press("Undo");
  assert.equal(await you.tally(), "1 0 0");
});

pageTest("a game that is open in two tabs counts once", async (you) => {
  await you.open(EITHER_CAN_WIN);
  await you.play("c1");
  const twin = await you.newTab();
  await twin.open(await you.hash());
  await twin.press("Undo");
  await twin.press("Redo");
  assert.equal(await twin.tally(), "1 0 0");
});

const keptMoves = (you) =>
  you.page.evaluate(() =>
    JSON.parse(localStorage.getItem("noughts.games")).games.map(({ link }) => link.split("moves=")[1]),
  );

/** A game that X has won, open in two tabs. */
async function inTwoTabs(you) {
  await you.open(EITHER_CAN_WIN);
  await you.play("c1");
  const twin = await you.newTab();
  await twin.open();
  return twin;
}

pageTest("undoing in a second tab keeps both games, and each counts once", async (you) => {
  const twin = await inTwoTabs(you);
  await twin.press("Undo");
  await twin.press("Undo");
  assert.equal(await twin.tally(), "1 0 0");
  await twin.play("c1", "c3", "b2", "b3", "c2");
  assert.equal(await twin.tally(), "1 0 1");
  await you.reload();
  assert.equal(await you.board(), "XXX/OO./...");
  assert.deepEqual(await keptMoves(you), ["a1,a2,b1,c1,c3,b2,b3,c2", "a1,a2,b1,b2,c1"]);
  await you.press("Undo");
  await you.press("Redo");
  assert.equal(await you.tally(), "1 0 1");
});

pageTest("a game that a second tab plays to the same end again is still one game", async (you) => {
  const twin = await inTwoTabs(you);
  await twin.press("Undo");
  await twin.press("Undo");
  await twin.play("b2", "c1");
  assert.deepEqual([await twin.tally(), await keptMoves(twin)], ["1 0 0", ["a1,a2,b1,b2,c1"]]);
});

pageTest("once the other tab has left, undoing the end takes the result back", async (you) => {
  const twin = await inTwoTabs(you);
  await you.page.goto("about:blank");
  await twin.page.waitForFunction(() => JSON.parse(localStorage.getItem("noughts.tabs")).tabs.length === 1);
  await twin.press("Undo");
  assert.equal(await twin.tally(), "0 0 0");
});

pageTest("a tab that was killed holds no game open", async (you) => {
  await you.open(EITHER_CAN_WIN);
  await you.play("c1");
  // A tab that is killed hears of no pagehide.
  await you.page.evaluate(() => (Storage.prototype.setItem = () => undefined));
  const later = await you.newTab();
  await you.page.close();
  await later.open();
  await later.page.waitForFunction(() => JSON.parse(localStorage.getItem("noughts.tabs")).tabs.length === 1);
  await later.press("Undo");
  assert.equal(await later.tally(), "0 0 0");
});

pageTest("a game that one tab has just replaced is kept when another tab undoes in it", async (you) => {
  const twin = await inTwoTabs(you);
  await you.press("New game");
  await twin.press("Undo");
  await twin.press("Undo");
  await you.press("Undo");
  assert.deepEqual([await you.board(), await you.tally()], ["XXX/OO./...", "1 0 0"]);
});

pageTest("a tab that opened on a link to another game does not hold this one open", async (you) => {
  await you.open(EITHER_CAN_WIN);
  await (await you.newTab()).open("#v=2&rules=gravity&as=both&moves=d6");
  await you.play("c1");
  await you.press("Undo");
  assert.equal(await you.tally(), "0 0 0");
});
