import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { view } from "../engine/rules";
import type { Cell, Game, Lesson, Mark, View } from "../engine/types";
import { usePage } from "./context";
import { draw, type Drawing, type Stroke } from "./drawing";
import { MarkIcon } from "./icons";
import { moveValue, type MoveValue } from "./move-value";

interface Props {
  game: Game;
  /** Shows a value in every empty cell; one that has no lesson here is unproven. */
  values?: Lesson[];
  /** A move to draw, with its reason. */
  lesson?: Lesson;
  /** What to leave out of the drawing, in a puzzle: the better move, or the reason as well. */
  conceal?: "answer" | "reason";
  /** Whether the engine has yet to answer. */
  busy?: boolean;
  /** Absent while no move may be made. */
  onPick?: (cell: Cell) => void;
}

/** Where a key takes the focus, as an index. */
function destination(key: string, index: number, { width, height }: View): number | undefined {
  const [column, row] = [index % width, Math.floor(index / width)];
  const destinations: Record<string, number> = {
    ArrowLeft: column > 0 ? index - 1 : index,
    ArrowRight: column < width - 1 ? index + 1 : index,
    ArrowUp: row > 0 ? index - width : index,
    ArrowDown: row < height - 1 ? index + width : index,
    Home: index - column,
    End: index - column + width - 1,
  };
  return destinations[key];
}

export function Board({ game, values, lesson, conceal, busy, onPick }: Props): VNode {
  const { t } = usePage();
  const position = view(game);
  const { width, height, squares, toMove } = position;
  const [focused, setFocused] = useState<Cell>();
  const stop = Math.max(
    0,
    squares.findIndex(({ cell }) => cell === focused),
  );
  const drawing = draw(lesson, conceal !== "reason");
  const rows = Array.from({ length: height }, (_, row) => squares.slice(row * width, (row + 1) * width));

  function moveFocus(event: KeyboardEvent): void {
    const index = destination(event.key, stop, position);
    if (index === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    (event.currentTarget as Element).querySelectorAll("button")[index]?.focus();
  }

  function square(cell: Cell, mark: Mark | null): VNode {
    const value =
      values && toMove && !mark
        ? moveValue(
            t,
            values.find((it) => it.cell === cell),
          )
        : undefined;
    const classes = {
      last: cell === game.moves[game.played - 1],
      [`winning ${mark ?? ""}`]: position.winning.includes(cell),
      chosen: cell === lesson?.cell,
      better: !conceal && cell === lesson?.better?.cell,
      mistake: cell === lesson?.cell && lesson.better !== null,
    };
    return (
      <div role="gridcell" key={cell}>
        <button
          class={["cell", value?.result, ...Object.keys(classes).filter((name) => classes[name])].join(" ")}
          aria-label={t.cellName([cell, mark ?? t.empty, ...(value ? [value.full] : [])])}
          aria-disabled={!onPick || !toMove || mark !== null}
          tabIndex={cell === squares[stop]?.cell ? 0 : -1}
          onFocus={() => setFocused(cell)}
          // The second tap of a double tap may land on a neighbour, after the reply but before it was seen.
          onClick={({ detail }) => !mark && detail < 2 && onPick?.(cell)}
        >
          {mark ? <MarkIcon key={mark} mark={mark} /> : <Annotation cell={cell} drawing={drawing} value={value} />}
        </button>
      </div>
    );
  }

  return (
    <div class="frame">
      <div class="board" style={{ "--columns": width, "--rows": height }}>
        <div class="letters" aria-hidden="true">
          {rows[0]?.map(({ cell }) => (
            <span>{cell[0]}</span>
          ))}
        </div>
        <div class="numbers" aria-hidden="true">
          {rows.map((_, row) => (
            <span>{row + 1}</span>
          ))}
        </div>
        <div
          role="grid"
          aria-label={`${t.board}: ${t.rules(width, height, game.k)}`}
          aria-busy={busy ?? false}
          onKeyDown={moveFocus}
        >
          {rows.map((row) => (
            <div role="row">{row.map(({ cell, mark }) => square(cell, mark))}</div>
          ))}
        </div>
        <Strokes position={position} strokes={drawing.strokes} />
      </div>
    </div>
  );
}

function Annotation({ cell, drawing, value }: { cell: Cell; drawing: Drawing; value?: MoveValue }): VNode {
  const ghost = drawing.ghosts.get(cell);
  const target = drawing.targets.get(cell);
  return (
    <>
      {ghost && (
        <span class="ghost">
          <MarkIcon mark={ghost.mark} />
          {drawing.ghosts.size > 1 && <span class="order" data-text={ghost.order} />}
        </span>
      )}
      {target && <span class={`target ${target}`} />}
      {value && <span class="value" data-full={value.full} data-brief={value.brief} />}
    </>
  );
}

function Strokes({ position, strokes }: { position: View; strokes: Stroke[] }): VNode {
  const { width, height, squares, outcome, winning } = position;

  /** A path from the first cell's centre to the last's, unless the cells are not in one straight line. */
  function through(cells: Cell[], overshoot = 0): string | undefined {
    const centres = cells.map((name) => {
      const index = squares.findIndex(({ cell }) => cell === name);
      return { x: (index % width) + 0.5, y: Math.floor(index / width) + 0.5 };
    });
    const [from, to] = [centres[0], centres.at(-1)];
    if (!from || !to) return undefined;
    const straight = centres.every(({ x, y }) => (x - from.x) * (to.y - from.y) === (y - from.y) * (to.x - from.x));
    const [dx, dy] = [Math.sign(to.x - from.x) * overshoot, Math.sign(to.y - from.y) * overshoot];
    return straight ? `M${from.x - dx} ${from.y - dy}L${to.x + dx} ${to.y + dy}` : undefined;
  }

  return (
    <svg class="strokes" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      {strokes.map(({ mark, cells }) => (
        <path key={cells.join()} class={`threat ${mark}`} d={through(cells)} />
      ))}
      {outcome && <path class={`victory ${outcome}`} d={through(winning, 0.34)} pathLength={1} />}
    </svg>
  );
}
