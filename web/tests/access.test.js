import assert from "node:assert/strict";
import axe from "axe-core";
import { LOST_AS_O, pageTest } from "./page.js";

const click = (selector) => (you) => you.page.locator(selector).last().click();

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
  ["#v=1&board=11x11&as=both&moves=f6,e5"],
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
        const { violations } = await you.page.evaluate(() =>
          window.axe.run({ rules: { "target-size": { enabled: true } } }),
        );
        const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
        assert.deepEqual({ hash, found }, { hash, found: [] });
        assert.ok(await you.page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth), hash);
      }
    },
    options,
  );
}
