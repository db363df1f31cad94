// Nothing is lost to one tap.

import assert from "node:assert/strict";
import { LOST_AS_O, pageTest } from "./page.js";

const EMPTY = ".../.../...";
const mode = (you) => you.page.locator("nav [aria-current]").textContent();

const REPLACEMENTS = {
  "New game": ["#v=1&moves=a1,b2", (you) => you.press("New game")],
  "New game, twice": ["#v=1&moves=a1,b2", (you) => you.press("New game").then(() => you.press("New game"))],
  "a new game that the computer opens": ["#v=1&as=o&moves=a1,b2,c3", (you) => you.press("New game")],
  Clear: ["#v=1&mode=analyse&moves=a1,b2", (you) => you.press("Clear")],
  Paste: ["#v=1&mode=analyse&moves=a1,b2", (you) => you.paste("XO./.../...").then(() => you.settle())],
  "Play from here in Analyse": ["#v=1&mode=analyse&moves=a1,b2,c3,b1&at=2", (you) => you.playFromHere()],
  "Play from here in Review": [`${LOST_AS_O}&mode=review`, (you) => you.playFromHere()],
};

for (const [name, [link, replace]] of Object.entries(REPLACEMENTS)) {
  pageTest(`Undo takes back ${name}`, async (you) => {
    await you.open(link);
    const before = await you.hash();
    await replace(you);
    assert.notEqual(await you.hash(), before);
    assert.match(await you.caption(), /Undo brings back the last one/);
    await you.press("Undo");
    assert.equal(await you.hash(), before);
  });
}

pageTest("the plain address opens the game that was on the page last", async (you) => {
  await you.open();
  await you.play("a1");
  await you.press("Analyse");
  await you.play("c3");
  await you.open();
  assert.equal(await you.board(), "X../.O./..X");
  await you.press("Play");
  assert.equal(await you.board(), "X../.O./...");
  await you.press("New game");
  await you.open();
  assert.equal(await you.board(), EMPTY);
  assert.deepEqual([await you.recent(), await you.list("Analysed")], [["Unfinished"], ["Analysed"]]);
});

pageTest("recent games open where they stood, or for review", async (you) => {
  await you.open();
  await you.play("a1", "b1", "a2");
  await you.press("Play again");
  await you.play("c3");
  await you.open("#v=1&board=4x4");
  assert.deepEqual(await you.recent(), ["Unfinished", "You lost"]);
  await you.page.getByRole("button", { name: /^Review, You lost/ }).click();
  await you.sees("O won. Move 5 decided the game: X's a2.");
  await you.page.getByRole("button", { name: /^Unfinished/ }).click();
  await you.settle();
  assert.deepEqual([await mode(you), await you.board()], ["Play", ".../.O./..X"]);
  assert.equal(await you.tally(), "0 0 1");
});

pageTest("a game tapped into Analyse can be reviewed, at once or later", async (you) => {
  await you.open("#v=1&mode=analyse");
  await you.play("a1", "b1", "b2");
  await you.press("Review");
  await you.sees("Move 2 decided the game: O's b1.");
  await you.press("Play");
  await you.play("c3");
  await you.page.getByRole("button", { name: /^Analysed/ }).click();
  await you.press("Review");
  await you.sees("Move 2 decided the game: O's b1.");
  await you.press("Play");
  assert.equal(await you.board(), ".../.O./..X");
});

pageTest("trying another move early in an analysed game keeps the game", async (you) => {
  await you.open("#v=1&mode=analyse");
  await you.play("a1", "b1", "b2", "c3");
  for (let undos = 0; undos < 4; undos++) await you.press("Undo");
  await you.play("a1", "c1");
  await you.page.getByRole("button", { name: /^Analysed/ }).click();
  assert.equal(await you.board(), "XO./.X./..O");
});

pageTest("Back and Forward go through modes and games, and find each game as it now stands", async (you) => {
  const where = async () => `${await mode(you)} ${await you.board()}`;
  await you.open();
  await you.play("a1");
  await you.press("Analyse");
  await you.press("Play");
  await you.play("b1");
  await you.press("New game");
  await you.travel(-1);
  assert.equal(await where(), "Play XXO/.O./...");
  await you.travel(-1);
  assert.equal(await where(), "Analyse XXO/.O./...");
  await you.travel(-1);
  assert.equal(await where(), "Play XXO/.O./...");
  await you.travel(3);
  assert.equal(await where(), `Play ${EMPTY}`);
});

pageTest("two tabs that play on from one game keep both versions", async (you) => {
  await you.open("#v=1&as=both&moves=a1");
  const twin = await you.newTab();
  await twin.open();
  await twin.play("b1");
  await you.page.waitForFunction(() => localStorage.getItem("noughts.games").includes("a1,b1"));
  await you.play("c1");
  await you.page.getByRole("button", { name: /^Unfinished/ }).click();
  assert.equal(await you.board(), "XO./.../...");
  assert.deepEqual(await you.recent(), ["Unfinished"]);
});

pageTest("the second half of a double tap presses nothing", async (you) => {
  await you.open("#v=1&moves=a1,b1,b2,c3,a3,a2");
  await you.play("c1");
  await you.press("Change");
  // Wherever a font puts it, Reset lies under Start.
  const { x, y, width, height } = await you.button("Start").boundingBox();
  const under = `position:fixed;margin:0;left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
  await you.button("Reset").evaluate((button, css) => (button.style.cssText = css), under);
  await you.page.mouse.dblclick(x + width / 2, y + height / 2);
  await you.settle();
  assert.deepEqual([await you.board(), await you.tally()], [EMPTY, "1 0 0"]);
});

pageTest("analysed boards don't push played games out of the list", async (you) => {
  const kept = (id, link) => ({ id: `${id}`, link, stakes: "practice", time: 1 });
  const analysed = Array.from({ length: 30 }, (_, id) => kept(id, "#v=1&mode=analyse&moves=b2"));
  await you.store(JSON.stringify({ v: 1, games: [...analysed, kept("old", LOST_AS_O)] }), "noughts.games");
  await you.press("Analyse");
  await you.play("a1");
  await you.press("Play");
  assert.deepEqual(await you.recent(), ["You lost"]);
});

pageTest("a damaged game in the list costs only that game", async (you) => {
  const games = [7, { id: "a", link: "#v=1&moves=z9", stakes: "counted", time: 1 }];
  games.push({ id: "b", link: LOST_AS_O, stakes: "counted", time: 1 });
  await you.store(JSON.stringify({ v: 1, current: { mode: "x" }, games }), "noughts.games");
  assert.match(await you.alert(), /were damaged/);
  assert.deepEqual(await you.recent(), ["You lost"]);
});

pageTest("the list leaves out repeats, and analysed lines that only start another", async (you) => {
  const links = [
    "moves=a1",
    "moves=a1",
    "moves=a1,b2",
    ...["b2", "b2,a1", "b2,a1&at=1", "c3"].map((it) => `mode=analyse&moves=${it}`),
  ];
  const games = links.map((link, id) => ({ id: `${id}`, link: `#v=1&${link}`, stakes: "practice", time: 1 }));
  await you.store(JSON.stringify({ v: 1, games }), "noughts.games");
  assert.deepEqual([(await you.recent()).length, (await you.list("Analysed")).length], [2, 2]);
});

const OPENED = {
  "a pasted game": [(you) => you.paste("a1 b1 b2"), /O's b1/],
  "a pasted game that is wound back": [
    (you) => you.paste("a1 b1 b2").then(() => you.page.keyboard.press("ArrowLeft")),
    /O's b1/,
  ],
  "a pasted board": [(you) => you.paste("XO./.../..."), /Play a few moves/],
  "a linked game at its start": [(you) => you.open("#v=1&mode=analyse&moves=a1,b1,b2&at=0"), /O's b1/],
};

for (const [name, [open, expected]] of Object.entries(OPENED)) {
  pageTest(`Review takes ${name} from the screen, and the game in play is kept`, async (you) => {
    await you.open("#v=1&moves=c3,b2");
    await open(you);
    await you.press("Review");
    await you.sees(expected);
    await you.press("Play");
    assert.equal(await you.board(), ".../.O./..X");
  });
}

pageTest("a link to an analysis or a review leaves the game in play, in this tab or a new one", async (you) => {
  await you.open();
  await you.play("c3");
  await you.page.evaluate(() => (location.hash = "#v=1&mode=analyse&board=4x4&k=3&moves=b2"));
  await you.sees("4×4, 3 in a row");
  const twin = await you.newTab();
  await twin.open(`${LOST_AS_O}&mode=review`);
  await twin.reload();
  assert.equal(await twin.lesson(), "c1 was a mistake. Find a better move for O.");
  for (const tab of [you, twin]) {
    await tab.press("Play");
    assert.deepEqual([await tab.board(), await tab.headline()], [".../.O./..X", "Your move"]);
  }
});

pageTest("a linked analysis keeps its whole line when Play goes on from the middle of it", async (you) => {
  await you.open("#v=1&mode=analyse&moves=a1,b2,c3,c1,a3,a2,b3&at=3");
  await you.press("Play");
  assert.deepEqual(await you.recent(), ["Analysed"]);
  await you.travel(-1);
  assert.match(await you.hash(), /moves=a1,b2,c3,c1,a3,a2,b3&at=3$/);
});

pageTest("a linked analysis leaves a game that is set up and not yet begun", async (you) => {
  await you.open();
  await you.press("Change");
  await you.radio("Game", "Connect Four").check();
  await you.press("Start");
  await you.open("#v=1&mode=analyse&moves=a1,b2");
  await you.press("Play");
  assert.equal(await you.rules(), "Connect Four, 7×6");
});
