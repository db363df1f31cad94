// A perfect player, to stand where yours will.

/** @typedef {(string | null)[]} Cells Nine of "X", "O" or null, along the rows. */

const LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/** @type {(cells: Cells, mark: string) => number} */
export const bestMove = (cells, mark) => search(cells, mark).index;

/**
 * The score is for `mark`, who is to move. Counting the empty cells makes a quick win worth more.
 * @param {Cells} cells
 * @param {string} mark
 * @returns {{ index: number, score: number }}
 */
function search(cells, mark) {
  const empty = [...cells.keys()].filter((index) => cells[index] === null);
  if (LINES.some(([a, b, c]) => cells[a] && cells[a] === cells[b] && cells[a] === cells[c])) {
    return { index: -1, score: -(empty.length + 1) };
  }
  let best = { index: -1, score: 0 };
  for (const index of empty) {
    cells[index] = mark;
    const score = -search(cells, mark === "X" ? "O" : "X").score;
    cells[index] = null;
    if (best.index < 0 || score > best.score) best = { index, score };
  }
  return best;
}
