// These links and stored texts are a promise to users. Add cases for a new version; never change these.

import assert from "node:assert/strict";
import { pageTest } from "./page.js";

const LINK_V1 = "#v=1&board=O.../..../....&k=3&first=o&as=both&level=hard&mode=analyse&moves=b2,c2,d3&at=2";
const LINK_V2 =
  "#v=2&rules=freestyle&board=O.../..../....&k=3&first=o&as=both&level=hard&mode=analyse&moves=b2,c2,d3&at=2";
const STORED_V1 =
  '{"v":1,"language":"en","values":true,"setup":{"size":"4x3","k":4,"side":"both","level":"easy"},' +
  '"computer":{"won":1,"drawn":2,"lost":3},"people":{"won":4,"drawn":5,"lost":6}}';

for (const [version, link] of [LINK_V1, LINK_V2].entries()) {
  pageTest(`a version ${version + 1} link is read, and written back as the same game`, async (you) => {
    await you.open(link);
    assert.equal(await you.board(), "O.../.XO./....");
    await you.press("Redo");
    assert.equal(await you.board(), "O.../.XO./...X");
    await you.press("Undo");
    assert.equal(await you.hash(), LINK_V2);
  });
}

pageTest("a link's board may be in any spelling that can be pasted", async (you) => {
  for (const board of ["XO./.X./...", "xo--x----", "120010000", "[[1,-1,0],[0,1,0],[0,0,0]]"]) {
    await you.open(`#v=1&board=${encodeURIComponent(board)}&as=both`);
    assert.equal(await you.board(), "XO./.X./...");
  }
});

pageTest("a link needs only its version, and may be escaped or carry unknown fields", async (you) => {
  await you.open("#v=1&moves=A1%2Cb2&from=chat");
  assert.equal(await you.board(), "X../.O./...");
  await you.page.evaluate(() => (location.hash = "#v=1&board=4x2"));
  await you.cell("d2").waitFor();
  assert.equal(await you.board(), "..../....");
});

pageTest(
  "the address holds the game, for a reload or for someone else",
  async (you) => {
    await you.open();
    await you.play("a1");
    assert.equal(await you.hash(), "#v=2&rules=freestyle&board=3x3&k=3&as=x&level=perfect&moves=a1,b2");
    await you.reload();
    assert.equal(await you.board(), "X../.O./...");
    await Promise.all([you.sees("Link copied"), you.press("Copy a link to this game")]);
    assert.equal(await you.page.evaluate(() => navigator.clipboard.readText()), you.page.url());
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest(
  "version 1 settings are read, and written back whole as version 2",
  async (you) => {
    await you.store(STORED_V1);
    assert.equal(await you.board(), "..../..../....");
    await you.sees("4×3, 4 in a row");
    assert.equal(await you.tally(), "4 5 6");
    await you.press("Values");
    assert.equal(await you.stored(), STORED_V1.replace("true", "false").replace('"v":1', '"v":2'));
    await you.open("#v=1");
    assert.equal(await you.tally(), "1 2 3");
  },
  { locale: "zh-CN" },
);

pageTest("two tabs keep one tally", async (you) => {
  const twin = await you.newTab();
  await you.open();
  await twin.open();
  await twin.playOut();
  await you.button("Reset").waitFor();
  await you.playOut();
  assert.equal(await you.tally(), "0 0 2");
});

const GAMES_V1 =
  '{"v":1,"current":{"mode":"play","inPlay":{"id":"b","link":"#v=1&as=both&moves=b2","stakes":"counted"}},"games":[' +
  '{"id":"b","link":"#v=1&as=both&moves=b2","stakes":"counted","time":1798190000000},' +
  '{"id":"a","link":"#v=1&moves=a1,a2,b1,b2,c1","stakes":"counted","time":1798180000000,"ending":"won"}]}';

pageTest("version 1 games are read", async (you) => {
  await you.store(GAMES_V1, "noughts.games");
  assert.equal(await you.board(), ".../.X./...");
  assert.deepEqual(await you.recent(), ["You won"]);
});

pageTest("a game stored under a version 1 link goes on as the same game", async (you) => {
  const link = "#v=1&board=3x3&k=3&as=both&level=perfect&moves=b2";
  await you.store(GAMES_V1.replaceAll("#v=1&as=both&moves=b2", link), "noughts.games");
  await you.open(link);
  await you.play("a1");
  const { games } = JSON.parse(await you.page.evaluate(() => localStorage.getItem("noughts.games")));
  assert.deepEqual(
    games.map(({ id }) => id),
    ["b", "a"],
  );
  assert.match(games[0].link, /moves=b2,a1$/);
});

const PASSED_ON = [
  ...[".", "。", ")", ").", "）。"].map((end) => `#v=1&as=both&moves=a1,b2${end}`),
  ...["", ".", "。", ".)"].map((end) => `#v=1&as=both&board=X../.O./...${end}`),
  "#v=1&amp;as=both&amp;moves=a1,b2",
];

pageTest("a link survives the end of a sentence, and &amp;", async (you) => {
  for (const link of PASSED_ON) {
    await you.open(link);
    assert.deepEqual([link, await you.board(), await you.headline()], [link, "X../.O./...", "X to move"]);
    await you.page.evaluate(() => localStorage.clear());
  }
});

/** As the first release that kept games wrote them: a game in play, a study, and a board that looks like Connect Four. */
const STACKED = "#v=1&board=......./......./......./......./...O.../...X...&k=4&as=both&level=easy&moves=a1";
const STUDY = "#v=1&board=15x15&k=5&first=o&as=both&level=easy&mode=analyse&moves=h8,i9,j10&at=2";
const SESSION_V1 = JSON.stringify({
  v: 1,
  current: {
    mode: "play",
    inPlay: { id: "a", link: STACKED, stakes: "counted" },
    study: { id: "b", link: STUDY, stakes: "practice" },
  },
  games: [
    { id: "b", link: STUDY, stakes: "practice", time: 2 },
    { id: "a", link: STACKED, stakes: "counted", time: 1 },
  ],
});

pageTest("a version 1 session opens whole, under freestyle rules", async (you) => {
  await you.store(SESSION_V1, "noughts.games");
  assert.equal(await you.rules(), "7×6, 4 in a row");
  assert.equal(await you.board(), "X....../......./......./......./...O.../...X...");
  await you.button("Analyse").click();
  await you.button("Redo").click();
  await you.sees("Redid j10.");
  assert.equal(await you.cell("j10").getAttribute("aria-label"), "j10, O");
  assert.equal(await you.page.getByRole("alert").count(), 0);
});

const STORED_V2 =
  '{"v":2,"language":null,"values":false,"setup":{"size":"7x6","k":4,"side":"both","level":"easy","rules":"gravity"},' +
  '"computer":{"won":1,"drawn":2,"lost":3},"people":{"won":4,"drawn":5,"lost":6}}';

pageTest("version 2 settings and links name their rules", async (you) => {
  await you.store(STORED_V2);
  assert.deepEqual([await you.rules(), await you.tally()], ["Connect Four, 7×6", "4 5 6"]);
  for (const link of [
    "#v=2&rules=gravity&board=7x6&k=4&as=both&level=hard&moves=d6,d5",
    "#v=2&rules=exact&board=XX./.../...&k=3&turn=x&as=both&level=hard&moves=b2",
  ]) {
    await you.open(link);
    assert.equal(await you.hash(), link);
  }
  assert.equal(await you.board(), "XX./.X./...");
});
