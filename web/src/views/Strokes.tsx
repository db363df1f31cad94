import type { VNode } from "preact";
import type { Cell, View } from "../engine/types";
import type { Stroke } from "./drawing";

/** How far a winning line runs on past the centres of its end cells. */
const OVERSHOOT = 0.34;

/** The lines that are drawn over a board: threats, and each line that won. */
export function Strokes({ position, strokes }: { position: View; strokes: Stroke[] }): VNode {
  const { width, height, squares, outcome, winningLines } = position;

  function centre(name: Cell | undefined): { x: number; y: number } {
    const index = squares.findIndex(({ cell }) => cell === name);
    return { x: (index % width) + 0.5, y: Math.floor(index / width) + 0.5 };
  }

  function through(cells: Cell[], overshoot = 0): string {
    const [from, to] = [centre(cells[0]), centre(cells.at(-1))];
    const [dx, dy] = [Math.sign(to.x - from.x) * overshoot, Math.sign(to.y - from.y) * overshoot];
    return `M${from.x - dx} ${from.y - dy}L${to.x + dx} ${to.y + dy}`;
  }

  return (
    <svg class="strokes" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      {strokes.map(({ mark, cells }) => (
        <path key={cells.join()} class={`threat ${mark}`} d={through(cells)} />
      ))}
      {winningLines.map((cells) => (
        <path
          key={`won ${cells.join()}`}
          class={`victory ${outcome ?? ""}`}
          d={through(cells, OVERSHOOT)}
          pathLength={1}
        />
      ))}
    </svg>
  );
}
