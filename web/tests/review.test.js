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

/**
 * Runs in the page. As on an open board, the review knows only that move 4 loses, and a try's search proves nothing.
 * With `isCheckWeak`, it is the long check of the advice that proves nothing.
 */
function knowLittle({ instead, isCheckWeak }) {
  const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
  const unknown = { result: null, moves: null };
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (request) {
    window.winners = request.job.winners ?? window.winners;
    post.call(this, request);
  };
  Object.defineProperty(Worker.prototype, "onmessage", {
    set(receive) {
      set.call(this, ({ data }) => {
        const { puzzles, lessons, verdict, lesson } = data.answer ?? {};
        if (puzzles) {
          Object.assign(lessons[3], { before: unknown, grade: null, why: { kind: "allows_win", instead } });
          Object.assign(data.answer, { firstStop: 3, answers: [], puzzles: puzzles.with(3, true) });
        } else if (isCheckWeak) {
          if (data.answer?.cell === instead && data.answer.why)
            Object.assign(data.answer, { before: unknown, after: unknown });
        } else if (verdict) {
          Object.assign(lesson, { after: unknown, why: { kind: "unproven" } });
          Object.assign(data.answer, { verdict: "may_hold", passes: true });
        }
        receive({ data });
      });
    },
  });
}

for (const [fault, instead] of Object.entries({ "loses too": "a3", "is missing": undefined })) {
  pageTest(`where a review's advice ${fault}, a sound move takes its place`, async (you) => {
    await you.page.addInitScript(knowLittle, { instead });
    await you.open(`${LOST_AS_O}&mode=review`);
    await you.press("Show the answer");
    await you.sees(/Try (b1|a2|c2|b3) instead\. .*holds the draw\.$/);
    const [, advised] = /Try (\w+)/.exec(await you.lesson());
    assert.equal(await you.page.locator(".better").getAttribute("name"), advised);
  });
}

pageTest("a try that seems to hold fails once it is proven to lose, and the move played never passes", async (you) => {
  await you.page.addInitScript(knowLittle, { instead: "a3" });
  for (const cell of ["a3", "c1"]) {
    await you.open(`${LOST_AS_O}&mode=review`);
    await you.play(cell);
    await you.page.getByRole("heading", { name: "Not that one" }).waitFor();
    assert.match(await you.lesson(), new RegExp(`^${cell} loses`));
  }
});

pageTest("advice that has passed its check is replaced if a try proves that it loses", async (you) => {
  await you.page.addInitScript(knowLittle, { instead: "a3", isCheckWeak: true });
  await you.open(`${LOST_AS_O}&mode=review`);
  await you.press("Show the answer");
  await you.sees(/Try a3 instead, which is not found to lose\.$/);
  await you.press("Try again");
  await you.play("a3");
  await you.press("Show the answer");
  await you.sees(/Try (b1|a2|c2|b3) instead\./);
});

pageTest("a try that proves the position lost ends the puzzle", async (you) => {
  await you.page.addInitScript(knowLittle, { instead: "c3", isCheckWeak: true });
  await you.open("#v=1&as=o&mode=review&moves=a1,b1,b2,c1,c3");
  await you.play("a3");
  await you.sees(/Every other move loses too/);
});

pageTest("a puzzle in which every move loses is withdrawn, and the review is told", async (you) => {
  await you.page.addInitScript(knowLittle, { instead: "c3" });
  await you.open("#v=1&as=o&mode=review&moves=a1,b1,b2,c1,c3");
  await you.page.getByRole("meter").getByText("Proven: X wins").waitFor();
  await you.sees(/Every other move loses too/);
  await you.page.waitForFunction(() => window.winners?.[3] === "X");
  assert.equal(await you.page.locator(".cell.playable, .better").count(), 0);
});
