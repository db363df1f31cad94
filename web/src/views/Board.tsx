import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { view } from "../engine/rules";
import { columnOf, type Cell, type Game, type Lesson, type Square, type View } from "../engine/types";
import { CellButton } from "./CellButton";
import { usePage } from "./context";
import { draw } from "./drawing";
import { useKeys } from "./keys";
import { MOST_UNPROVEN, moveValue } from "./move-value";
import { rulesText } from "./names";
import { Strokes } from "./Strokes";

/** In a cell narrower than this many pixels, one tap aims and a second plays. */
const SMALL_CELL = { mouse: 24, finger: 32 };
/** From this many cells on a side, the board is drawn as ruled paper. */
const RULED_FROM = 10;

export interface BoardProps {
  game: Game;
  /** Shows a value on every legal move; one that has no lesson here is unproven. */
  values?: Lesson[];
  /** A move to draw, with its reason. */
  lesson?: Lesson;
  /** What to leave out of the drawing, in a puzzle: the better move, or the reason as well. */
  conceal?: "answer" | "reason";
  /** A move to ring, where there is no lesson. */
  suggested?: Cell;
  /** A cell to scroll into view. */
  reveal?: Cell;
  /** Whether the engine has yet to answer. */
  busy?: boolean;
  /** What goes right under the board, as wide as it. */
  footing?: VNode;
  /** Absent while no move may be made. */
  onPick?: (cell: Cell) => void;
}

interface Props extends BoardProps {
  /** The cell that was tapped and not played: a move that waits for its second tap, or a forbidden one. */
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

export function Board({
  game,
  values,
  lesson,
  conceal,
  suggested,
  reveal,
  busy,
  footing,
  onPick,
  aimed,
  onAim,
}: Props): VNode {
  const { t, session } = usePage();
  const position = view(game);
  const { width, height, squares, toMove, byColumn, moves } = position;
  const indexOf = (name?: Cell): number => squares.findIndex(({ cell }) => cell === name);
  const [focused, setFocused] = useState<Cell>();
  const [pointed, setPointed] = useState<number>();
  const stop = Math.max(0, indexOf(focused));
  const grid = useRef<HTMLDivElement>(null);
  const pointer = useRef("mouse");
  const button = (index: number): HTMLElement | undefined => grid.current?.querySelectorAll("button")[index];
  useEffect(() => button(indexOf(reveal))?.scrollIntoView({ block: "nearest" }), [reveal]);

  const drawing = draw(lesson, conceal !== "reason", byColumn);
  const rows = Array.from({ length: height }, (_, row) => squares.slice(row * width, (row + 1) * width));
  const ruled = !byColumn && Math.max(width, height) >= RULED_FROM;
  const lessons = new Map(values?.map((it) => [it.cell, it]));
  const unproven = moves.filter((cell) => !lessons.get(cell)?.after.result).length;
  const alternative = lesson?.why.better ?? lesson?.why.instead;
  const winning = position.winningLines.flat();
  const [aimedColumn, aimedRow] = aimed ? [indexOf(aimed) % width, Math.floor(indexOf(aimed) / width)] : [];

  function pressKey(event: KeyboardEvent): void {
    const index = event.altKey || event.ctrlKey || event.metaKey ? undefined : destination(event.key, stop, position);
    if (index === undefined) return;
    event.preventDefault();
    button(index)?.focus();
  }

  useKeys((event) => {
    const dropped = moves.find((cell) => columnOf(position, cell) === Number(event.key));
    if (dropped && !event.repeat) onPick?.(dropped);
  });

  function tap(event: MouseEvent): void {
    const square = squareOf(event);
    if (!square) return;
    const { cell, plays, foul } = square;
    // None for a key or a screen reader, which can't miss.
    const clicks = event.detail;
    const cellPx = (grid.current?.clientWidth ?? 0) / width;
    const mustAim = clicks > 0 && cellPx < SMALL_CELL[pointer.current === "mouse" ? "mouse" : "finger"];
    const aims = mustAim && plays !== null && plays !== aimed;
    onAim(aims ? plays : !plays && foul ? cell : undefined);
    // The second tap of a double tap may land on a neighbour, after the reply but before it was seen.
    const isMeant = mustAim || clicks < 2 || (byColumn && session.mode === "analyse");
    if (plays && !aims && isMeant) onPick?.(plays);
    // After a move by mouse, the arrow keys step through the game.
    if (clicks > 0 && pointer.current === "mouse" && session.mode !== "play") button(indexOf(cell))?.blur();
  }

  /** The square that an event on the grid is about. */
  const squareOf = ({ target }: Event): Square | undefined =>
    squares[indexOf((target as Element).closest("button")?.name)];

  function point(event: PointerEvent): void {
    const square = byColumn && event.pointerType === "mouse" && squareOf(event);
    if (square) setPointed(indexOf(square.cell) % width);
  }

  function square({ cell, mark, plays, foul }: Square, column: number, row: number): VNode {
    const isAimed = cell === aimed && plays === cell;
    const value = values && plays === cell ? moveValue(t, lessons.get(cell)) : undefined;
    // A wall of question marks would hide the few cells that say something.
    const drawn = ruled && value?.result === "unknown" && unproven > MOST_UNPROVEN ? undefined : value;
    const ghost = drawing.ghosts.get(cell);
    const classes = classNames({
      cell: true,
      playable: onPick && plays,
      landing: byColumn && plays === cell,
      pointed: byColumn && onPick && plays && column === pointed,
      forbidden: foul,
      [drawn?.result ?? ""]: drawn,
      last: cell === game.moves[game.played - 1],
      [mark ?? ""]: mark,
      winning: winning.includes(cell),
      chosen: cell === (lesson?.cell ?? suggested),
      better: !conceal && cell === alternative,
      mistake: cell === lesson?.cell && alternative,
      sighted: column === aimedColumn || (row === aimedRow && !byColumn),
      aimed: isAimed,
    });
    const notes = [byColumn && !mark && t.column(column + 1), foul && t.forbiddenCell(foul), value?.full];
    return (
      <CellButton
        key={cell}
        cell={cell}
        classes={classes}
        label={t.cellName([cell, mark ?? t.empty, ...notes.filter((note) => typeof note === "string")])}
        fall={byColumn ? row + 1 : undefined}
        isTabStop={cell === squares[stop]?.cell}
        mark={isAimed ? toMove : mark}
        ghost={ghost?.mark}
        order={drawing.ghosts.size > 1 ? ghost?.order : undefined}
        target={drawing.targets.get(cell)}
        value={drawn?.full}
        briefValue={drawn?.brief}
      />
    );
  }

  return (
    <div class="frame">
      <div
        class={classNames({ board: true, ruled, discs: byColumn })}
        data-turn={toMove}
        style={{ "--columns": width, "--rows": height }}
      >
        {byColumn && (
          <div class="letters columns" aria-hidden="true">
            {rows[0]?.map((_, column) => (
              <span>{column + 1}</span>
            ))}
          </div>
        )}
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
          aria-label={`${t.board}: ${rulesText(t, game)}`}
          aria-busy={busy ?? false}
          onClick={tap}
          onKeyDown={pressKey}
          onFocusIn={(event) => setFocused(squareOf(event)?.cell)}
          onPointerOver={point}
          onPointerLeave={() => setPointed(undefined)}
          onPointerDown={({ pointerType }) => (pointer.current = pointerType)}
        >
          {rows.map((cells, row) => (
            <div role="row">{cells.map((it, column) => square(it, column, row))}</div>
          ))}
        </div>
        <Strokes position={position} strokes={drawing.strokes} />
        {footing}
      </div>
    </div>
  );
}
