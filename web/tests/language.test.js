import assert from "node:assert/strict";
import { LOST_AS_O, pageTest } from "./page.js";

const CHINESE = { locale: "zh-CN" };

pageTest(
  "it follows the browser's language, until the switch is used",
  async (you) => {
    await you.open(`${LOST_AS_O}&mode=review`);
    assert.equal(await you.page.locator("html").getAttribute("lang"), "zh-Hans");
    await you.press("查看答案");
    assert.equal(await you.lesson(), "c1 会输：X 必须挡在 a3，同时形成 a2、b3 两处威胁。b1、a2、c2、b3 都能守住和棋。");
    await you.press("EN");
    assert.match(await you.lesson(), /^c1 loses/);
    await you.open("#v=1");
    assert.equal(await you.headline(), "Your move");
  },
  CHINESE,
);

pageTest(
  "problems are explained in Chinese",
  async (you) => {
    await you.open("#v=1&moves=a1,a1");
    assert.equal(await you.alert(), "链接已损坏，无法打开其中的对局。第 2 手：a1 已经有 X 了，请选一个空格。");
    await you.press("分析");
    await you.paste("XXX/X../O..", { open: "粘贴或打开", confirm: "分析" });
    assert.equal(await you.alert(), "X 连走了两步：X 有 4 子，O 只有 1 子；双方必须轮流落子。");
  },
  CHINESE,
);

// Between them, these positions have every kind of reason that 3x3 has.
const GAMES = [
  "a1",
  "a1,b1,c1",
  "a1,b1,a2,c1",
  "a1,b1",
  "a1,b2,c3",
  "a1,b1,b2",
  "a1,b1,b2,c3",
  "a1,a2,b1,b2",
  "a1,b1,b2,c3,a3",
  "a1,b2,b1",
  "b2,a1,c1,a3,a2,c2,b1,b3",
];

pageTest("the Chinese tutor names the same cells, sides and counts as the English", async (you) => {
  async function lessons() {
    const said = [];
    for (const chip of await you.page.locator('.chips[role="group"] button').all()) {
      await chip.click();
      said.push(await you.lesson());
    }
    return said;
  }
  // Only first sentences are compared, since English has "any edge" where Chinese lists the edges.
  const facts = (text) => text.match(/\b([a-c]?\d|X|O)\b/g);
  const headline = (text) => text.split(/\. |。/)[0];
  for (const moves of GAMES) {
    await you.open(`#v=1&mode=analyse&moves=${moves}`);
    const english = await lessons();
    await you.press("中文");
    const chinese = await lessons();
    await you.press("EN");
    assert.ok(english.length > 0);
    assert.deepEqual(chinese.map(headline).map(facts).map(sorted), english.map(headline).map(facts).map(sorted));
    assert.doesNotMatch(chinese.join(), /[a-z]{2}/);
  }
});

const sorted = (items) => items.toSorted();

const FROM_ZERO = "  a b c\n0 X . .\n1 . O .\n2 . . .\nO to move";

pageTest("what the reader assumed is said, in both languages", async (you) => {
  await you.open("#v=1&mode=analyse");
  await you.paste(FROM_ZERO);
  await you.sees("Your row 0 is our row 1.");
  assert.equal(await you.board(), "X../.O./...");
  await you.press("中文");
  assert.match(await you.alert(), /你的第 0 行是这里的第 1 行。/);
  await you.sees("O 先手。轮到 O。");
});

pageTest(
  "each of the reader's refusals has its own cause in Chinese, and a forced win is 必胜",
  async (you) => {
    await you.open("#v=1&mode=analyse");
    const causes = {
      "[[[1,0,0],[0,0,0],[0,0,0]],[[0,0,0],[0,1,0],[0,0,0]]]": /平面|不止一个/,
      '{"board": "XO./.../...", "board": "X../.../..."}': /两个名为 board 的字段/,
      "XO./..../...": /第 2 行却有 4 格/,
      "XO........": /10 格排不成正方形/,
    };
    await you.button("粘贴或打开").click();
    for (const [text, cause] of Object.entries(causes)) {
      await you.page.locator("textarea").fill(text);
      await you.confirm("分析");
      assert.match(await you.alert(), cause);
    }
    await you.open("#v=1&as=both&moves=a1,b1&mode=review");
    await you.sees("本局尚未下完：X 必胜。");
  },
  CHINESE,
);

/** Runs in the page. The review has a lost win that no search graded, as on an open board. */
function leaveUngraded() {
  const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
  Object.defineProperty(Worker.prototype, "onmessage", {
    set(receive) {
      set.call(this, ({ data }) => {
        const lesson = data.answer?.puzzles && data.answer.lessons[2];
        if (lesson) Object.assign(lesson, { instead: lesson.better, better: null });
        if (lesson) data.answer.lessons[0].grade = null;
        receive({ data });
      });
    },
  });
}

pageTest(
  "the Chinese tutor offers another move without a doubled verb, and counts played moves in 手",
  async (you) => {
    await you.page.addInitScript(leaveUngraded);
    await you.open("#v=1&as=o&mode=review&moves=a1,b1,c1");
    await you.page.getByRole("button", { name: /^第 3 手/ }).click();
    assert.match(await you.lesson(), /。改下 [a-c]\d /);
    assert.doesNotMatch(await you.lesson(), /下 ?下/);
    await you.sees("3 手棋中已证明 3 手。");
  },
  CHINESE,
);
