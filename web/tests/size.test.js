import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { BUDGET_KIB, firstVisitKib } from "./harness.js";
import { pageTest } from "./page.js";

pageTest("all that a first visit downloads, but for the books, is within its budget", async (you) => {
  const { page } = await firstVisitKib(you.page, you.site);
  assert.ok(page <= BUDGET_KIB, `a first visit is ${page.toFixed(1)} KiB`);
});

test("the engine names no file of the machine that built it", () => {
  const input = readFileSync(new URL("../src/wasm/engine.wasm.xz", import.meta.url));
  const engine = execFileSync("xz", ["--decompress"], { input, encoding: "latin1", maxBuffer: 2 ** 24 });
  assert.equal(/[\w/.-]+\.rs\0/.exec(engine)?.[0], undefined);
});
