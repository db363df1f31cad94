import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { view } from "../engine/rules";
import type { Cell, Game, Lesson, Square, View } from "../engine/types";
import { usePage } from "./context";
import { draw, type Drawing } from "./drawing";
import { MarkIcon } from "./icons";
import { MOST_UNPROVEN, moveValue, type MoveValue } from "./move-value";
import { Strokes } from "./Strokes";

/** In a cell narrower than this many pixels, one tap aims and a second plays. */
const SMALL_CELL = { mouse: 24, finger: 32 };
/** From this many cells on a side, the board is drawn as ruled paper. */
const RULED_FROM = 10;

export interface BoardProps {
  game: Game;
  /** Shows a value in every empty cell; one that has no lesson here is unproven. */
  values?: Lesson[];
  /** A move to draw, with its reason. */
  lesson?: Lesson;
  /** What to leave out of the drawing, in a puzzle: the better move, or the reason as well. */
  conceal?: "answer" | "reason";
  /** A cell to scroll into view. */
  reveal?: Cell;
  /** Whether the engine has yet to answer. */
  busy?: boolean;
  /** Absent while no move may be made. */
  onPick?: (cell: Cell) => void;
}

interface Props extends BoardProps {
  aimed: Cell | undefined;
  onAim: (cell: Cell | undefined) => void;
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

const classNames = (classes: Record<string, unknown>): string =>
  Object.keys(classes)
    .filter((name) => classes[name])
    .join(" ");

export function Board({ game, values, lesson, conceal, reveal, busy, onPick, aimed, onAim }: Props): VNode {
  const { t } = usePage();
  const position = view(game);
  const { width, height, squares, toMove } = position;
  const indexOf = (name?: Cell): number => squares.findIndex(({ cell }) => cell === name);
  const [focused, setFocused] = useState<Cell>();
  const stop = Math.max(0, indexOf(focused));
  const grid = useRef<HTMLDivElement>(null);
  const pointer = useRef("mouse");
  const button = (index: number): HTMLElement | undefined => grid.current?.querySelectorAll("button")[index];
  useEffect(() => button(indexOf(reveal))?.scrollIntoView({ block: "nearest" }), [reveal]);

  const drawing = draw(lesson, conceal !== "reason");
  const rows = Array.from({ length: height }, (_, row) => squares.slice(row * width, (row + 1) * width));
  const ruled = Math.max(width, height) >= RULED_FROM;
  const lessons = new Map(values?.map((it) => [it.cell, it]));
  const unproven = squares.filter(({ cell, mark }) => !mark && !lessons.get(cell)?.after.result).length;
  const alternative = lesson?.why.better ?? lesson?.why.instead;
  const winning = position.winningLines.flat();
  const [aimedColumn, aimedRow] = aimed ? [indexOf(aimed) % width, Math.floor(indexOf(aimed) / width)] : [];

  function moveFocus(event: KeyboardEvent): void {
    const index = destination(event.key, stop, position);
    if (index === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    button(index)?.focus();
  }

  /** `clicks` is 0 for a key or a screen reader, which can't miss. */
  function tap({ cell, mark }: Square, clicks: number): void {
    const cellPx = (grid.current?.clientWidth ?? 0) / width;
    const mustAim = clicks > 0 && cellPx < SMALL_CELL[pointer.current === "mouse" ? "mouse" : "finger"];
    const aims = mustAim && !mark && cell !== aimed;
    onAim(aims && onPick ? cell : undefined);
    // The second tap of a double tap may land on a neighbour, after the reply but before it was seen.
    if (!mark && !aims && (mustAim || clicks < 2)) onPick?.(cell);
  }

  function square({ cell, mark }: Square, column: number, row: number): VNode {
    const value = values && toMove && !mark ? moveValue(t, lessons.get(cell)) : undefined;
    // A wall of question marks would hide the few cells that say something.
    const drawn = ruled && value?.result === "unknown" && unproven > MOST_UNPROVEN ? undefined : value;
    const classes = classNames({
      cell: true,
      [drawn?.result ?? ""]: drawn,
      last: cell === game.moves[game.played - 1],
      [mark ?? ""]: mark,
      winning: winning.includes(cell),
      chosen: cell === lesson?.cell,
      better: !conceal && cell === alternative,
      mistake: cell === lesson?.cell && alternative,
      sighted: column === aimedColumn || row === aimedRow,
      aimed: cell === aimed,
    });
    return (
      <div role="gridcell" key={cell}>
        <button
          class={classes}
          aria-label={t.cellName([cell, mark ?? t.empty, ...(value ? [value.full] : [])])}
          aria-disabled={!onPick || !toMove || mark !== null}
          tabIndex={cell === squares[stop]?.cell ? 0 : -1}
          onFocus={() => setFocused(cell)}
          onClick={({ detail }) => tap({ cell, mark }, detail)}
        >
          {mark && <MarkIcon key={mark} mark={mark} />}
          {cell === aimed && toMove && <MarkIcon mark={toMove} />}
          {!mark && cell !== aimed && <Annotation cell={cell} drawing={drawing} value={drawn} />}
        </button>
      </div>
    );
  }

  return (
    <div class="frame">
      <div class={ruled ? "board ruled" : "board"} style={{ "--columns": width, "--rows": height }}>
        <div class="letters" aria-hidden="true">
          {rows[0]?.map(({ cell }, column) => (
            <span class={classNames({ sighted: column === aimedColumn })}>{cell[0]}</span>
          ))}
        </div>
        <div class="numbers" aria-hidden="true">
          {rows.map((_, row) => (
            <span class={classNames({ sighted: row === aimedRow })}>{row + 1}</span>
          ))}
        </div>
        <div
          ref={grid}
          role="grid"
          aria-label={`${t.board}: ${t.rules(width, height, game.k)}`}
          aria-busy={busy ?? false}
          onKeyDown={moveFocus}
          onPointerDown={({ pointerType }) => (pointer.current = pointerType)}
        >
          {rows.map((cells, row) => (
            <div role="row">{cells.map((it, column) => square(it, column, row))}</div>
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
        <span class={`ghost ${ghost.mark}`}>
          <MarkIcon mark={ghost.mark} />
          {drawing.ghosts.size > 1 && <span class="order" data-text={ghost.order} />}
        </span>
      )}
      {target && <span class={`target ${target}`} />}
      {value && <span class="value" data-full={value.full} data-brief={value.brief} />}
    </>
  );
}
