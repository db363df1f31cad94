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
