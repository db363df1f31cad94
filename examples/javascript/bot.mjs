// Lets `noughts audit bot -- node bot.mjs` talk to a `bestMove(cells, mark)` function.
import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";
import { bestMove } from "./minimax.mjs";

for await (const line of createInterface({ input: stdin })) {
  const [rows, mark] = line.split(" ");
  const cells = [...rows.replaceAll("/", "")].map((cell) => (cell === "." ? null : cell));
  const index = bestMove(cells, mark);
  stdout.write(`${"abc"[index % 3]}${Math.floor(index / 3) + 1}\n`);
}
