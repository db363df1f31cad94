// Connect Four, exactly five and renju.

import assert from "node:assert/strict";
import { count, pageTest } from "./page.js";

const label = (you, cell) => you.cell(cell).getAttribute("aria-label");
const lowRows = async (you, rows) => (await you.board()).split("/").slice(-rows).join("/");
const QUICK = { reply: 200, analyse: 300, review: 400, opinion: 50 };

pageTest("each game is picked by its name, and is still there after New game and on the next visit", async (you) => {
  await you.open("#v=1&as=both");
  const games = { "Exactly five": "Exactly five, 15×15", Renju: "Renju, 15×15", "Connect Four": "Connect Four, 7×6" };
  for (const [name, rules] of Object.entries(games)) {
    await you.press("Change");
    await you.radio("Game", name).check();
    await you.press("Start");
    await you.press("New game");
    await you.open();
    assert.equal(await you.rules(), rules);
  }
});

pageTest("a disc falls from anywhere in its column, by a tap or a key, until the column is full", async (you) => {
  await you.open("#v=2&rules=connect4&as=both");
  await you.play("d1", "d6");
  assert.equal(await lowRows(you, 2), "...O.../...X...");
  assert.equal(await you.caption(), "O played column 4.");
  await you.cell("c2").press("Enter");
  for (const key of "444444") await you.page.keyboard.press(key);
  await you.settle();
  assert.equal(await you.board(), "...X.../...O.../...X.../...O.../...O.../..XX...");
  assert.equal(await you.headline(), "O to move");
});

pageTest("a column's number drops a disc wherever the focus is, but not in a dialog", async (you) => {
  await you.open("#v=2&rules=connect4&as=both");
  await you.page.keyboard.press("4");
  await you.button("Undo").focus();
  await you.page.keyboard.press("5");
  await you.press("Change");
  await you.page.keyboard.press("6");
  await you.button("Cancel").click();
  assert.equal(await lowRows(you, 1), "...XO..");
});

pageTest("the computer plays Connect Four, and its hint names a column", async (you) => {
  await you.setTimes(QUICK);
  await you.open("#v=2&rules=gravity&board=7x6&k=4&as=o&moves=a6,g6,a5,g5,a4");
  await you.button("Hint").click();
  await you.sees(/^Column 1 blocks X's line a3-a6/);
  await you.play("g1");
  assert.equal(await you.headline(), "The computer wins");
  assert.equal(await label(you, "a3"), "a3, X");
});

pageTest("only the start of a long line is drawn on the discs' board", async (you) => {
  await you.setTimes({ analyse: 1e9, explain: 60_000 });
  await you.arrive("#v=2&rules=gravity&mode=analyse&moves=d6,d5,c6,e6,e5,c5");
  await you.sees(/^Column 4 wins in 17 moves\. After column 4/);
  assert.equal(await you.page.locator(".ghost").count(), 7);
});

pageTest("Connect Four is analysed and reviewed by columns, in both languages", async (you) => {
  await you.setTimes({ ...QUICK, analyse: 1e9, review: 1000 });
  await you.arrive("#v=2&rules=gravity&mode=analyse&moves=d6,d5,c6,c5,e6,b6,f6&at=4");
  await you.sees("X wins in 2 moves");
  await you.button("e6, empty, column 5, Win in 2").waitFor();
  assert.equal(await label(you, "e5"), "e5, empty, column 5");
  await you.press("Review");
  await you.page.getByRole("button", { name: /^Move 5: X column 5/ }).click();
  assert.equal(await you.lesson(), "Column 5 wins with a double threat: it makes two threats, in columns 2 and 6.");
  await you.press("中文");
  assert.equal(await you.lesson(), "下第 5 列以双杀取胜：同时形成第 2、6 列两处威胁。");
});

/** h8 would give X two open threes. */
const TWO_THREES = "#v=2&rules=renju&as=both&moves=f8,a1,g8,o1,h6,a15,h7,o15";

pageTest("a forbidden cell is marked, can't be played, and says why in both languages", async (you) => {
  await you.open(TWO_THREES);
  assert.deepEqual(await you.page.locator(".forbidden").evaluateAll((cells) => cells.map((it) => it.ariaLabel)), [
    "h8, empty, forbidden to X: two threes",
  ]);
  await you.play("h8", "h8");
  assert.equal(await you.caption(), "X may not play h8: it makes two threes.");
  await you.press("中文");
  assert.equal(await you.caption(), "h8 是三三禁手，X 不能下。");
  assert.equal(count(await you.board(), "X"), 4);
  await you.play("b2", "b2", "h8", "h8");
  assert.equal(await label(you, "h8"), "h8, O");
});

pageTest("a record's forbidden move loses, and the review says so", async (you) => {
  await you.setTimes(QUICK);
  await you.open(`${TWO_THREES.replace("both", "o")},h8&mode=review`);
  await you.sees(/^O won\./);
  await you.page.getByRole("button", { name: /^Move 9: X h8/ }).click();
  await you.sees(/^h8 loses at once: it makes .*forbidden to X\./);
  await you.button("中文").click();
  await you.sees(/^h8 是 X 的三三禁手，当即判负。/);
});

pageTest("six in a row wins at gomoku, but not at exactly five", async (you) => {
  for (const [rules, headline] of Object.entries({ freestyle: "X wins", exact: "O to move" })) {
    await you.open(`#v=2&rules=${rules}&board=15x15&as=both&moves=a8,a1,b8,c1,c8,e1,e8,g1,f8,i1,d8`);
    assert.equal(await you.headline(), headline);
  }
});
