import assert from "node:assert/strict";
import { test } from "node:test";
import { BUDGET_KIB, gzippedKib } from "./harness.js";

test("a first visit is within its budget", () => {
  const size = gzippedKib();
  assert.ok(size <= BUDGET_KIB, `a first visit is ${size.toFixed(1)} KiB gzipped`);
});
