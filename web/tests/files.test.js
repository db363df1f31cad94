// Games in and out.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { pageTest } from "./page.js";

const QUICK = { analyse: 100, review: 100, opinion: 20 };
const SGF = "(;GM[4]FF[4]SZ[15]RU[renju];B[hh];W[ii];B[hi])";
const PSQ = "Piskvorky 20x20, 11:11, 0\r\n10,10,0\r\n11,11,15\r\n-1\r\n";

/** The game in the address, without what is not the game's own. */
async function game(you) {
  await you.settle();
  return (await you.hash()).replace(/^#v=2&rules=|&as=.*mode=\w+/g, "");
}

async function openFile(you, buffer) {
  await you.button("Paste or open").click();
  await you.page.getByLabel("Open a file").setInputFiles({ name: "game", mimeType: "text/plain", buffer });
  await you.page.waitForFunction(() => !document.querySelector("dialog") || document.querySelector(".problem"));
}

pageTest(
  "move lists, SGF, .psq and links are pasted, and take the game on the board only if they fit it",
  async (you) => {
    await you.setTimes(QUICK);
    await you.open("#v=2&rules=gravity");
    for (const [text, expected] of [
      ["4453", "gravity&board=7x6&k=4&moves=d6,d5,e6,c6"],
      ["1. h8 i9 2. h9", "freestyle&board=15x15&k=5&moves=h8,i9,h9"],
      [SGF, "renju&board=15x15&k=5&moves=h8,i9,h9"],
      ["h8i9", "renju&board=15x15&k=5&moves=h8,i9"],
      [PSQ, "freestyle&board=20x20&k=5&moves=j10,k11"],
      ["https://example.org/noughts/#v=1&moves=b2", "freestyle&board=3x3&k=3&moves=b2"],
    ]) {
      await you.paste(text);
      assert.equal(await game(you), expected);
    }
  },
);

pageTest("a file is opened in the character set that it states, and straight into Review", async (you) => {
  await you.setTimes(QUICK);
  await you.open("#v=1&mode=review");
  // In Shift JIS, this character's second byte is a backslash, which would swallow the bracket after it.
  const japanese = Buffer.from(SGF.replace(";B", "CA[Shift_JIS]C[\x95\x5c];B"), "latin1");
  for (const buffer of [japanese, Buffer.from(`\ufeff${SGF}`, "utf16le")]) {
    await openFile(you, buffer);
    assert.equal(await game(you), "renju&board=15x15&k=5&moves=h8,i9,h9");
    await you.page.getByRole("button", { name: /^Move 3: X h9,/ }).waitFor();
  }
  await openFile(you, Buffer.alloc(2 ** 20 + 1));
  assert.match(await you.alert(), /over 1 MiB/);
});

pageTest("a file of several games asks which, and digits ask for their rules", async (you) => {
  await you.setTimes(QUICK);
  await you.open();
  await openFile(you, Buffer.from(`${SGF}\n(;GM[4]SZ[15];B[aa])`));
  assert.match(await you.alert(), /^There are 2 games here/);
  await you.page.getByLabel("Game number").fill("2");
  await you.confirm("Analyse");
  assert.equal(await game(you), "freestyle&board=15x15&k=5&moves=a1");
  await you.paste("4453");
  assert.match(await you.alert(), /set “Rules” to Connect Four/);
  await you.radio("Rules", "Connect Four").check();
  await you.confirm("Analyse");
  assert.equal(await game(you), "gravity&board=7x6&k=4&moves=d6,d5,e6,c6");
});

pageTest("a paste onto the page that can't be read keeps the text and the board, and says why", async (you) => {
  await you.open("#v=1&moves=a1,b2");
  for (const [text, english, chinese] of [
    ["h8 i9 h8", /^Move 3: h8 is taken by X/, /^第 3 手：h8 已经有 X 了/],
    ["(;GM[4]SZ[15];B[hh];B[ii])", /^Move 2: X moves out of turn/, /^第 2 手不该轮到 X/],
    ["(;GM[4]SZ[15];B[hh]", /a closing \)/, /^棋谱.*不合格式/],
  ]) {
    for (const [cause, language] of [
      [english, "中文"],
      [chinese, "EN"],
    ]) {
      await you.pasteOnPage(text);
      assert.match(await you.alert(), cause);
      assert.equal(await you.page.locator("textarea").inputValue(), text);
      await you.page.keyboard.press("Escape");
      await you.press(language);
    }
  }
  assert.deepEqual([await you.board(), await you.headline()], ["X../.O./...", "Your move"]);
});

pageTest(
  "a game is copied or saved in each format, and comes back the same",
  async (you) => {
    await you.setTimes(QUICK);
    for (const format of ["Moves", "SGF", ".psq", "JSON"]) {
      await you.open("#v=2&rules=exact&as=both&moves=h8,i9,a15");
      await you.button("Copy or save").click();
      await you.radio("Format", format).check();
      await you.button("Copy").click();
      await you.button("Copied").waitFor();
      const [download] = await Promise.all([you.page.waitForEvent("download"), you.button("Save").click()]);
      const saved = await readFile(await download.path());
      assert.match(download.suggestedFilename(), /^noughts-exact-[\d-]{10}\.(txt|sgf|psq|json)$/);
      assert.equal(await you.page.evaluate(() => navigator.clipboard.readText()), saved.toString());
      await you.open("#v=1");
      await openFile(you, saved);
      assert.equal(await game(you), "exact&board=15x15&k=5&moves=h8,i9,a15");
    }
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest("a link is found among other words, unless it is a record's comment or another site's", async (you) => {
  const link = `${you.site.url}#v=2&rules=gravity&board=4x4&k=3&moves=a4,b4`;
  await you.setTimes({ analyse: 50, opinion: 50 });
  await you.open();
  for (const text of [
    `<${link}>`,
    `Look at this: ${link} (I was X)`,
    `[${link}](${link})`,
    `看这局：${link}，你觉得呢？`,
  ]) {
    await you.paste(text);
    assert.equal(await you.board(), "..../..../..../XO..", text);
    await you.paste("XO./.../...");
  }
  await you.paste(`# from ${you.site.url}#v=1&moves=c3\nb2 a1`);
  assert.equal(await you.board(), "O../.X./...");
  await you.paste(`(;GM[4]SZ[15]C[${link} ];B[hh])`);
  assert.equal(await you.rules(), "15×15, 5 in a row");
  await you.paste("https://example.org/?pos=4453");
  assert.match(await you.alert(), /^This link holds no game/);
});
