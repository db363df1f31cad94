import assert from "node:assert/strict";
import { LOST_AS_O, pageTest } from "./page.js";

const summary = (you) => you.page.locator(".summary").textContent();

pageTest("a review sets the mistake as a puzzle before it explains it", async (you) => {
  await you.open(LOST_AS_O);
  assert.equal(await you.tally(), "0 0 0");
  await you.press("Review the game");
  await you.sees("Move 4 decided the game: O's c1.");
  assert.equal(await you.board(), "X../.O./..X");
  assert.equal(await you.lesson(), "c1 was a mistake. Find a better move for O.");
  assert.equal(await you.page.locator(".better, .threat").count(), 0);

  await you.play("a3");
  assert.equal(await you.headline(), "Not that one");
  assert.equal(await you.lesson(), "a3 loses: X must block at c1, and that makes two threats, b1 and c2.");
  assert.equal(await you.page.locator(".better").count(), 0);
  await you.play("c2");
  assert.equal(await you.headline(), "That's it!");

  await you.press("Show the answer");
  assert.match(await you.lesson(), /^c1 loses: X must block at a3.* Any edge holds the draw\.$/);
  await you.press("Next");
  assert.match(await you.lesson(), /^a3 wins with a fork/);
  await you.press("Move 4: O c1, Blunder");
  await you.playFromHere();
  await you.play("b1");
  assert.equal(await you.board(), "XO./.O./.XX");
});

pageTest("Play from here keeps the move that solved the puzzle", async (you) => {
  await you.open(`${LOST_AS_O}&mode=review`);
  await you.play("b1");
  await you.playFromHere();
  assert.equal(await you.board(), "XO./.O./.XX");
  assert.equal(await you.headline(), "Your move");
});

pageTest("a slower win solves a puzzle, and the faster one is named", async (you) => {
  await you.open("#v=1&as=both&moves=a1,b1,b2,a2,b3,c3&mode=review");
  await you.play("c1");
  assert.equal(await you.headline(), "That wins too!");
  assert.match(await you.lesson(), /there is a faster way\. c3 wins at once\./);
});

const SUMMARIES = {
  [LOST_AS_O]: "X won. Move 4 decided the game: O's c1.",
  "#v=1&as=both&moves=b2,a1,c1,a3,a2,c2,b1,b3,c3": "The game was a draw. Neither side blundered.",
  "#v=1&as=both&moves=a1,b2": "The game is unfinished: with best play, it is a draw. Neither side blundered.",
  "#v=1&as=both&moves=a1,b1": "The game is unfinished: with best play, X wins. Move 2 decided the game: O's b1.",
  "#v=1&as=both&board=4x4&k=3&moves=b2,a1,c2,a2,d2": "X won. O was lost from the start.",
};

pageTest("a review gives the result, what settled it, and a key", async (you) => {
  for (const [link, expected] of Object.entries(SUMMARIES)) {
    await you.open(`${link}&mode=review`);
    assert.equal(await summary(you), expected);
  }
  const key = await you.page.getByRole("list", { name: "Key" }).getByRole("listitem").allTextContents();
  assert.deepEqual(key, ["?? Blunder", "?! Inaccurate", "! The mistake", "✓ A move to try instead"]);
});

/** Runs in the page. The first review knows only that move 4 loses, and advises a3, which loses too. */
function adviseBadly() {
  const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
  Object.defineProperty(Worker.prototype, "onmessage", {
    set(receive) {
      set.call(this, ({ data }) => {
        const lesson = data.answer?.puzzles && data.answer.lessons[3];
        if (lesson && window.reviewed) return void (window.reviewAgain = () => receive({ data }));
        if (lesson) Object.assign(lesson, { english: "Try a3 instead.", why: { kind: "allows_win", instead: "a3" } });
        window.reviewed ||= Boolean(lesson);
        receive({ data });
      });
    },
  });
}

pageTest("advice that a try proves to lose is withdrawn, and the review runs again", async (you) => {
  await you.page.addInitScript(adviseBadly);
  await you.open(`${LOST_AS_O}&mode=review`);
  await you.play("a3");
  assert.equal(await you.headline(), "Not that one");
  await you.press("Show the answer");
  assert.doesNotMatch(await you.lesson(), /Try a3/);
  assert.equal(await you.page.locator(".better").count(), 0);
  await you.page.waitForFunction(() => window.reviewAgain);
  await you.page.evaluate(() => window.reviewAgain());
  await you.sees("Any edge holds the draw.");
});
