import assert from "node:assert/strict";
import { test } from "node:test";
import { BUDGET_KIB, gzippedKib } from "./harness.js";

test("the whole site is within its budget", () => {
  const size = gzippedKib();
  assert.ok(size <= BUDGET_KIB, `the site is ${size.toFixed(1)} KiB gzipped`);
});
