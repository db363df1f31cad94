import assert from "node:assert/strict";
import axe from "axe-core";
import { LOST_AS_O, pageTest } from "./page.js";

const click = (selector) => (you) => you.page.locator(selector).first().click();

const SCREENS = [
  ["", click(".card .text")],
  [
    "#v=1&moves=a1,b1",
    (you) =>
      you.page
        .locator(".tool")
        .nth(2)
        .click()
        .then(() => you.page.locator(".chosen").waitFor()),
  ],
  ["#v=1&moves=a1,a1"],
  ["#v=1&board=15x15&as=both&moves=h8,g7"],
  ["#v=1&board=26x2&as=both"],
  ["#v=1&mode=analyse&moves=a1,a2,b1,b2", click('[role="group"] button')],
  [
    "#v=1&mode=analyse",
    (you) =>
      you.page
        .locator(".tool")
        .nth(2)
        .click()
        .then(() => click("dialog .primary")(you)),
  ],
  ["#v=2&rules=gravity&as=both&moves=d6,d5", click(".files button + button")],
  ["#v=2&rules=renju&as=both&moves=f8,a1,g8,o1,h6,a15,h7,o15"],
  [LOST_AS_O],
  [`${LOST_AS_O}&mode=review`, click(".card .text")],
];

/** Runs in the page: whatever sticks out of the window, or of its dialog or card. */
function overflowing() {
  const sticksOut = (element) => {
    const { left, right, width } = element.getBoundingClientRect();
    const holder = element.matches("dialog") ? null : element.parentElement.closest("dialog, .card");
    const frame = (holder ?? document.documentElement).getBoundingClientRect();
    return width > 0 && (left < frame.left - 1 || right > frame.right + 1);
  };
  const found = [...document.querySelectorAll("#app *")].filter(sticksOut).map((it) => it.cloneNode().outerHTML);
  return document.documentElement.scrollWidth > window.innerWidth ? ["the page", ...found] : found;
}

const SETTINGS = {
  "a light phone in English": { colorScheme: "light" },
  "a dark desktop in Chinese": { colorScheme: "dark", locale: "zh-CN", viewport: { width: 1280, height: 800 } },
};

for (const [name, options] of Object.entries(SETTINGS)) {
  pageTest(
    `axe finds no violation, and nothing overflows, on ${name}`,
    async (you) => {
      for (const [hash, act] of SCREENS) {
        await you.open(hash);
        await act?.(you);
        await you.page.evaluate(axe.source);
        // A large board's cells can't be large. They take two taps instead.
        const { violations } = await you.page.evaluate(() =>
          window.axe.run({ rules: { "target-size": { enabled: !document.querySelector(".ruled") } } }),
        );
        const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
        assert.deepEqual({ hash, found }, { hash, found: [] });
        assert.deepEqual({ hash, overflowing: await you.page.evaluate(overflowing) }, { hash, overflowing: [] });
      }
    },
    options,
  );
}

for (const size of ["100%", "150%"]) {
  pageTest(
    `nothing overflows 320 px, with text at ${size}`,
    async (you) => {
      for (const [hash, act] of SCREENS) {
        await you.open(hash);
        await you.page.evaluate((size) => (document.documentElement.style.fontSize = size), size);
        await act?.(you);
        assert.deepEqual({ hash, overflowing: await you.page.evaluate(overflowing) }, { hash, overflowing: [] });
      }
    },
    { viewport: { width: 320, height: 568 } },
  );
}

/** Runs in the page: whether all of an element is in the window, with nothing over it. */
function isInSight(element) {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  return (
    top >= 0 && bottom <= innerHeight && element.contains(document.elementFromPoint((left + right) / 2, bottom - 2))
  );
}

for (const [width, height] of [
  [360, 560],
  [320, 480],
  [640, 320],
  [568, 320],
]) {
  pageTest(
    `the board, the hint and Start are in sight at ${width}x${height}`,
    async (you) => {
      for (const game of [
        "moves=a1,b1",
        "board=15x15&moves=a1,h8,a2,h9,a3,h10,a4,h11",
        "rules=gravity&moves=a6,g6,a5,g5,a4,g4",
      ]) {
        await you.open(`#v=2&${game}`);
        await you.button("Hint").click();
        await you.sees(/wins/);
        for (const part of [".caption", ".tools", '[role="grid"]']) {
          assert.ok(await you.page.locator(part).evaluate(isInSight), `${part} with ${game}`);
        }
      }
      await you.button("Change").click();
      assert.ok(await you.button("Start").evaluate(isInSight));
    },
    { viewport: { width, height } },
  );
}
