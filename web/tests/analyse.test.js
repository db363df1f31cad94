import assert from "node:assert/strict";
import { pageTest } from "./page.js";

pageTest("tapping builds a position, with its values, line and drawn reason", async (you) => {
  await you.open("#v=1&mode=analyse");
  await you.play("a1", "b2", "c3");
  assert.equal(await you.headline(), "A draw with best play");
  assert.equal(await you.cell("c1").getAttribute("aria-label"), "c1, empty, Loss in 2");
  await you.press("c1 Loss in 2");
  assert.equal(
    await you.lesson(),
    "c1 loses: X must block at a3, and that makes two threats, a2 and b3. Any edge holds the draw.",
  );
  const lines = await you.page.locator(".threat").evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
  assert.deepEqual(lines, ["M0.5 0.5L0.5 2.5", "M0.5 2.5L2.5 2.5"]);

  await you.play("c1");
  assert.equal(await you.headline(), "X wins in 2 moves");
  await you.page
    .getByRole("region", { name: "Best line" })
    .getByRole("button", { name: /^Move 3: X/ })
    .click();
  assert.equal(await you.headline(), "X wins");
});

pageTest("analysis leaves the game in play alone, even over a reload", async (you) => {
  await you.open("#v=1&moves=a1,b2");
  await you.press("Analyse");
  await you.play("c3");
  await you.reload();
  assert.equal(await you.board(), "X../.O./..X");
  await you.press("Play");
  assert.equal(await you.board(), "X../.O./...");
});

pageTest("a pasted board is read, with the side that must have started", async (you) => {
  await you.open("#v=1&mode=analyse");
  await you.paste("OO./X../...");
  await you.sees("O started. X to move.");
  await you.settle();
  assert.equal(await you.board(), "OO./X../...");
  assert.equal(await you.hash(), "#v=2&rules=freestyle&board=OO./X../...&k=3&first=o&as=x&level=perfect&mode=analyse");
});

pageTest("a board can be pasted straight onto the page, as other programs write it", async (you) => {
  await you.open("#v=1&mode=analyse");
  await you.pasteOnPage("[[1, 0, 0],\r\n [0, -1, 0],\r\n [0, 0, 0]]");
  await you.sees("Pasted.");
  assert.equal(await you.board(), "X../.O./...");
});

pageTest("a pasted board of another size has its own k, and one of the same size keeps the k in use", async (you) => {
  await you.open("#v=1&board=5x5&k=4");
  const pastes = {
    "XXX../OOO../...../...../.....": "5×5, 4 in a row",
    "6x6": "6×6, 5 in a row",
    '{"board": "XX..../OO..../....../....../....../......", "k": 3}': "6×6, 3 in a row",
    "2x2": "2×2, 2 in a row",
  };
  for (const [text, rules] of Object.entries(pastes)) {
    await you.paste(text);
    assert.equal(await you.rules(), rules);
  }
});

pageTest("tic-tac-toe's three in a row is not forced on a larger board", async (you) => {
  await you.open("#v=1&mode=analyse");
  await you.paste("15x15");
  assert.equal(await you.rules(), "15×15, 5 in a row");
});

pageTest("who starts can be changed, unless the marks settle it", async (you) => {
  await you.open("#v=1&mode=analyse&board=XX./OO./...");
  await you.radio("Who starts", "O").check();
  await you.sees("O wins in 1 move");
  await you.press("Clear");
  await you.play("a1");
  assert.equal(await you.board(), "O../.../...");
  await you.paste("X../.../...");
  assert.ok(await you.radio("Who starts", "O").isDisabled());
});

pageTest("after a move by mouse, the left arrow takes it back", async (you) => {
  await you.open("#v=1&mode=analyse&moves=a1");
  await you.play("b2");
  await you.page.keyboard.press("ArrowLeft");
  await you.settle();
  assert.equal(await you.board(), "X../.../...");
});
