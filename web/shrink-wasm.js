// Shrinks and compresses the engine that wasm-bindgen made. scripts/web runs it.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

/** A panic ends in a trap, and its message has nowhere to go. So these trap at once, and their arguments fall away. */
const PANICS =
  /^core::panicking::|^core::(option|result)::(unwrap|expect)_failed|^core::(slice|str)::.*_fail|^core::cell::panic_|^alloc::.*(handle_alloc_error|handle_error|capacity_overflow)/;
/** Where a panic would have happened: the address and length of a file's path, a line and a column. */
const LOCATION_BYTES = 16;
/** The page's decoder takes this check, and allocates the whole dictionary. */
const XZ = ["--check=crc32", "--lzma2=preset=9e,dict=1MiB,lc=4,pb=0"];

const file = (name) => new URL(`src/wasm/${name}`, import.meta.url);

function trapAtPanics(program) {
  for (let index = 0; index < program.getNumFunctions(); index++) {
    const func = program.getFunctionByIndex(index);
    const name = binaryen.Function.getName(func).replace(/\\5b\w+\\5d|\[\w+\]/g, "");
    if (PANICS.test(name)) binaryen.Function.setBody(func, program.unreachable());
  }
}

/** Only panics read these. They compress badly, and their paths name the folders of whoever built the page. */
function blankLocations(bytes) {
  const program = binaryen.readBinary(bytes);
  const { offset, data } = program.getDataSegmentInfo(program.getDataSegment(".rodata"));
  const constants = Buffer.from(data);
  const start = bytes.indexOf(constants);
  for (let at = 0; at + LOCATION_BYTES <= constants.length; at += 4) {
    const [from, length] = [constants.readUInt32LE(at) - offset, constants.readUInt32LE(at + 4)];
    const isPath = from >= 0 && length < 1000 && constants.toString("utf8", from, from + length + 1).endsWith(".rs\0");
    if (isPath) bytes.fill(0, start + at, start + at + LOCATION_BYTES).fill(0, start + from, start + from + length);
  }
  return bytes;
}

const program = binaryen.readBinary(blankLocations(readFileSync(file("engine_bg.wasm"))));
trapAtPanics(program);
binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(2);
// These make the file smaller, but it then compresses worse.
for (const pass of ["inlining-optimizing", "merge-similar-functions"]) binaryen.addPassToSkip(pass);
// The second round removes what the first has left unused.
program.optimize();
program.optimize();
// Copies of one generic function compress best side by side.
program.runPasses(["reorder-functions-by-name", "strip-producers"]);
if (!program.validate()) throw new Error("the shrunken engine is not valid WebAssembly");
// Many static hosts would send WebAssembly as it is, and xz is a fifth smaller than their gzip.
writeFileSync(file("engine.wasm.xz"), execFileSync("xz", XZ, { input: program.emitBinary() }));
