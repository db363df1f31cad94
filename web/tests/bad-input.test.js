import assert from "node:assert/strict";
import { pageTest } from "./page.js";

const MARKUP = "<img src=x><b>hi</b>";

const DAMAGED_LINKS = {
  "#hello": /“v” is missing/,
  "#v=3&moves=a1": /newer version/,
  "#v=2&rules=gravity&moves=d1": /Move 1: a disc would fall past d1 to d6/,
  "#v=2&rules=Renju&k=4": /are 5 in a row, not 4/,
  "#v=2&board=XO./X": /^This link is damaged.* 1 cell/,
  "#v=2&rules=chess": /“rules” can't be “chess”/,
  "#v=1&level=%E0%A4%A": /“level” can't be/,
  "#v=1&k=-3": /“k” can't be “-3”/,
  "#v=1&k=4294967299": /“k” can't be/,
  "#v=1&k=7": /7 in a row is impossible on 3x3/,
  "#v=1&board=99x99": /side of 99 is out of range/,
  "#v=1&board=XXX/XX./...": /X has moved twice/,
  "#v=1&board=O../.../...&first=x": /O must have started/,
  "#v=1&moves=a1,a1": /Move 2: a1 is taken by X/,
  "#v=1&moves=a1,b2,c": /Move 3: "c" is not a cell/,
  "#v=1&moves=a1,d4": /Move 2: d4 is off the 3x3 board/,
  "#v=1&moves=a1,a2,b1,b2,c1,c2": /Move 6: c2 comes after the end/,
  "#v=1&moves=a1&at=2": /“at” can't be “2”/,
  "#v=1&moves=a1&moves=b2": /“moves” can't be/,
  [`#v=1&as=${MARKUP}`]: /“as” can't be “<img src=x><b>hi<\/b>”/,
};

pageTest("a damaged link gets its cause, and a working board", async (you) => {
  for (const [link, cause] of Object.entries(DAMAGED_LINKS)) {
    await you.open(link);
    assert.match(await you.alert(), cause);
    assert.equal(await you.page.locator("main img, main b").count(), 0);
    assert.equal(await you.board(), ".../.../...");
  }
  await you.play("a1");
  assert.equal(await you.board(), "X../.O./...");
  assert.equal(await you.page.getByRole("alert").count(), 0);
});

pageTest("pasted nonsense gets its cause, and costs nothing", async (you) => {
  await you.open("#v=1&mode=analyse&moves=b2");
  const pastes = {
    "": /board/,
    [MARKUP]: /</,
    "XXX/OOO/...": /Both X and O have a line/,
    ["[".repeat(50_000)]: /\w/,
    [`${you.site.url}#v=3&moves=a1`]: /newer version/,
    [`${you.site.url}#v=2&moves=a1,a1`]: /Move 2: a1 is taken/,
    [`${you.site.url}#v=2&level=perf`]: /“level” can't be “perf”/,
  };
  for (const [text, cause] of Object.entries(pastes)) {
    await you.paste(text);
    assert.match(await you.alert(), cause);
    assert.equal(await you.page.locator("main img, main b").count(), 0);
    assert.equal(await you.page.locator("textarea").inputValue(), text);
    await you.press("Cancel");
    await you.page.locator("dialog").waitFor({ state: "detached" });
  }
  assert.equal(await you.board(), ".../.X./...");
});

pageTest("an impossible board is refused in the dialog", async (you) => {
  await you.open();
  await you.press("Change");
  const refusals = {
    "26 26 5": /^676 cells are too many/,
    "3 30 3": /^“Rows”: A side of 30 is out of range/,
    "3 3 7": /^“In a row”: 7 in a row is impossible on 3x3; use 1 to 3\.$/,
  };
  for (const [numbers, refusal] of Object.entries(refusals)) {
    for (const [at, number] of numbers.split(" ").entries()) await you.page.getByRole("textbox").nth(at).fill(number);
    await you.button("Start").click();
    assert.match(await you.alert(), refusal);
  }
});

pageTest("damaged storage is reported once, and what is sound in it is kept", async (you) => {
  const sound = '"computer":{"won":7,"drawn":0,"lost":0}';
  const tallies = {
    "{oops": "0 0 0",
    null: "0 0 0",
    '{"v":1,"computer":{"won":-1,"drawn":"2"}}': "0 0 0",
    [`{"v":1,"language":"xx","setup":{"size":"99x99","k":3,"side":"x","level":"easy"},${sound}}`]: "7 0 0",
  };
  for (const [text, tally] of Object.entries(tallies)) {
    await you.store(text);
    assert.match(await you.alert(), /were damaged/);
    assert.equal(await you.tally(), tally);
  }
  await you.reload();
  assert.equal(await you.page.getByRole("alert").count(), 0);
});

pageTest("a newer version's storage is left alone", async (you) => {
  await you.store('{"v":3}');
  assert.match(await you.alert(), /newer version/);
  await you.playOut();
  assert.equal(await you.tally(), "0 0 1");
  assert.equal(await you.stored(), '{"v":3}');
});

const BLOCKS = {
  blocked: () => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("") }),
  full: () => (Storage.prototype.setItem = () => JSON.parse("")),
};

for (const [state, block] of Object.entries(BLOCKS)) {
  pageTest(`storage that is ${state} leaves a message and a working game`, async (you) => {
    await you.page.addInitScript(block);
    await you.open();
    await you.playOut();
    assert.match(await you.alert(), /won't let the page store/);
    assert.equal(await you.tally(), "0 0 1");
  });
}
