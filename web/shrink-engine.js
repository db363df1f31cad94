// Shrinks and compresses the engine that wasm-bindgen made. scripts/web runs it.

import { readFileSync, writeFileSync } from "node:fs";
import zopfli from "@gfx/zopfli";
import binaryen from "binaryen";

/** A panic ends in a trap, and its message has nowhere to go. So these trap at once, and their arguments fall away. */
const PANICS =
  /^core::panicking::|^core::(option|result)::(unwrap|expect)_failed|^core::(slice|str)::.*_fail|^core::cell::panic_|^alloc::.*(handle_alloc_error|handle_error|capacity_overflow)/;

const here = (path) => new URL(path, import.meta.url);
const engine = binaryen.readBinary(readFileSync(here("src/wasm/noughts_bg.wasm")));
for (let index = 0; index < engine.getNumFunctions(); index++) {
  const func = engine.getFunctionByIndex(index);
  const name = binaryen.Function.getName(func).replace(/\\5b\w+\\5d|\[\w+\]/g, "");
  if (PANICS.test(name)) binaryen.Function.setBody(func, engine.unreachable());
}
binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(2);
// These make the file smaller, but it then compresses worse.
for (const pass of ["inlining-optimizing", "merge-similar-functions"]) binaryen.addPassToSkip(pass);
engine.optimize();
// Copies of one generic function compress best side by side.
engine.runPasses(["reorder-functions-by-name", "strip-producers"]);
if (!engine.validate()) throw new Error("the shrunken engine is not valid WebAssembly");
// Not .gz, which some hosts have the browser unpack and others don't.
writeFileSync(here("src/wasm/engine.gzip"), await zopfli.gzipAsync(engine.emitBinary(), { numiterations: 5 }));
