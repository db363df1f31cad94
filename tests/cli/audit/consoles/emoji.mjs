// It thinks on a timer, and loses any line that is typed before it asks. The bot takes the first free cell.
import { createInterface } from "node:readline/promises";
import { setTimeout } from "node:timers/promises";

const terminal = createInterface({ input: process.stdin, output: process.stdout });
const board = Array(9).fill("⬜");
const draw = () => {
  console.clear();
  for (const start of [0, 3, 6]) console.log(board.slice(start, start + 3).join(" "));
};

for (;;) {
  await setTimeout(30);
  board[board.indexOf("⬜")] = "⭕";
  draw();
  await setTimeout(30);
  const row = await terminal.question("row> ");
  const column = await terminal.question("column> ");
  board[3 * Number(row) + Number(column)] = "❌";
  draw();
}
