// Shrinks and compresses a program that wasm-bindgen made. scripts/web runs it, with the program's name.

import { readFileSync, writeFileSync } from "node:fs";
import zopfli from "@gfx/zopfli";
import binaryen from "binaryen";

/** A panic ends in a trap, and its message has nowhere to go. So these trap at once, and their arguments fall away. */
const PANICS =
  /^core::panicking::|^core::(option|result)::(unwrap|expect)_failed|^core::(slice|str)::.*_fail|^core::cell::panic_|^alloc::.*(handle_alloc_error|handle_error|capacity_overflow)/;

const file = (ending) => new URL(`src/wasm/${process.argv[2]}${ending}`, import.meta.url);
const program = binaryen.readBinary(readFileSync(file("_bg.wasm")));
for (let index = 0; index < program.getNumFunctions(); index++) {
  const func = program.getFunctionByIndex(index);
  const name = binaryen.Function.getName(func).replace(/\\5b\w+\\5d|\[\w+\]/g, "");
  if (PANICS.test(name)) binaryen.Function.setBody(func, program.unreachable());
}
binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(2);
// These make the file smaller, but it then compresses worse.
for (const pass of ["inlining-optimizing", "merge-similar-functions"]) binaryen.addPassToSkip(pass);
program.optimize();
// Copies of one generic function compress best side by side.
program.runPasses(["reorder-functions-by-name", "strip-producers"]);
if (!program.validate()) throw new Error("the shrunken program is not valid WebAssembly");
// Not .gz, which some hosts have the browser unpack and others don't.
writeFileSync(file(".gzip"), await zopfli.gzipAsync(program.emitBinary(), { numiterations: 5 }));
