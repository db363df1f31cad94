import assert from "node:assert/strict";
import { pageTest } from "./page.js";

/** Runs in the worker. However slow the machine, it waits for its book. */
function bePatient() {
  self.setTimeout = () => 0;
}

pageTest("a hint on an empty board is a proven win from its book, offline too", async (you) => {
  await you.setTimes({ reply: 50, analyse: 50 });
  await you.open();
  await you.page.keyboard.press("Shift");
  await you.page.locator("footer p").getByText("Ready to work offline").waitFor();
  you.site.close();
  for (const [game, hint] of [
    ["rules=gravity", /^Column 4 wins by force\./],
    ["board=15x15", /^h8 wins by force\./],
  ]) {
    await you.open(`#v=2&${game}`);
    await (you.page.workers()[0] ?? (await you.page.waitForEvent("worker"))).evaluate(bePatient);
    await you.button("Hint").click();
    await you.sees(hint);
  }
});

pageTest(
  "the computer plays on without a book that is missing or damaged",
  async (you) => {
    await you.setTimes({ reply: 50 });
    for (const book of [undefined, "noughts-book"]) {
      you.site.edit = (name, content) => (name.endsWith(".book") ? book : content);
      await you.open("#v=2&rules=gravity&as=o");
      assert.match(await you.caption(), /^X played column \d\. That is its best guess\.$/);
    }
  },
  { serviceWorkers: "block" },
);
