// Who is ahead: the bar under the board, the graph of a game, and the engine's lines.

import type { VNode } from "preact";
import { view } from "../engine/rules";
import type { Cell, Game, Opinion, Outcome } from "../engine/types";
import { usePage } from "./context";
import { moveName, shortName } from "./names";
import { Card } from "./parts";

/** A proven result, or else an estimate of X's expected points. */
export type Standing = Outcome | number;

const POINTS = { X: 1, draw: 0.5, O: 0 };
/** How many moves of each line are shown. */
const LINE_LENGTH = 6;

const points = (standing: Standing): number => (typeof standing === "number" ? standing : POINTS[standing]);

/** An estimate never reads 0 or 100, which would pass for a result. */
export const percent = (chance: number): number => Math.min(99, Math.max(1, Math.round(100 * chance)));

export function Bar({ standing }: { standing: Standing | undefined }): VNode {
  const { t } = usePage();
  const isEstimate = typeof standing === "number";
  const words = isEstimate ? t.estimate(percent(standing)) : standing && t.provenResult(standing);
  const share = isEstimate ? percent(standing) : 100 * points(standing ?? "draw");
  return (
    <div
      class={`bar ${isEstimate ? "estimate" : standing ? "proven" : "waiting"}`}
      role="meter"
      aria-label={t.whoIsAhead}
      aria-valuenow={share}
      aria-valuetext={words ?? t.results.unknown}
      style={{ "--share": `${share}%` }}
    >
      <span>{words}</span>
    </div>
  );
}

interface GraphProps {
  /** Before the first move, and after each. */
  standings: (Standing | undefined)[];
  /** The places of the moves to mark. */
  mistakes: number[];
  place: number;
  onGo: (place: number) => void;
}

/** X's share of the game, move by move. The list of moves says the same to a keyboard and a screen reader. */
export function Graph({ standings, mistakes, place, onGo }: GraphProps): VNode {
  const { t } = usePage();
  const moves = standings.length - 1;
  const known = standings.flatMap((it, at) => (it === undefined ? [] : [{ at, y: 1 - points(it), it }]));
  const line = known.map(({ at, y }) => `${at} ${y}`).join("L");
  const proven = known.flatMap(({ at, y, it }, index) => {
    const next = known[index + 1];
    return typeof it === "string" && typeof next?.it === "string" ? [`M${at} ${y}L${next.at} ${next.y}`] : [];
  });
  function go({ clientX, currentTarget }: MouseEvent & { currentTarget: Element }): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    onGo(Math.max(0, Math.min(moves - 1, Math.floor(((clientX - left) / width) * moves))));
  }
  return (
    <Card title={t.whoIsAhead}>
      <div class="graph">
        <b class="X">X</b>
        <b class="O">O</b>
        <svg role="img" aria-label={t.graph} viewBox={`0 0 ${moves} 1`} preserveAspectRatio="none" onClick={go}>
          <rect class="here" x={place} width={1} height={1} />
          {(["X", "O"] as const).map((side) => (
            <svg
              class={side}
              y={side === "X" ? 0 : 0.5}
              width={moves}
              height={0.5}
              viewBox={`0 ${side === "X" ? 0 : 0.5} ${moves} 0.5`}
              preserveAspectRatio="none"
            >
              {line && <path class="area" d={`M${known[0]?.at ?? 0} .5L${line}V.5Z`} />}
            </svg>
          ))}
          <path class="level" d={`M0 .5H${moves}`} />
          {line && <path class="estimated" d={`M${line}`} />}
          <path class="certain" d={proven.join("")} />
          {known.map(({ at, y }) => mistakes.includes(at - 1) && <path class="slip" d={`M${at} ${y}h0`} />)}
        </svg>
      </div>
      <p class="note">{t.graphKey}</p>
    </Card>
  );
}

interface LinesProps {
  game: Game;
  lines: Opinion["moves"];
  /** Told of a line's cells, up to the one that was chosen. */
  onGo: (cells: Cell[]) => void;
}

/** The moves that the engine likes best, each with its estimate and the play that it expects. */
export function BestLines({ game, lines, onGo }: LinesProps): VNode {
  const { t } = usePage();
  const sides = view(game).toMove === "X" ? ["X", "O"] : ["O", "X"];
  return (
    <Card title={t.bestLines}>
      <ol class="lines">
        {lines.map(({ x_chance, line }) => (
          <li>
            <b>{t.lead(percent(x_chance))}</b>
            {line.slice(0, LINE_LENGTH).map((cell, place) => (
              <button
                class={sides[place % 2]}
                aria-label={line
                  .slice(0, place + 1)
                  .map((cell) => moveName(t, game, cell))
                  .join(" ")}
                onClick={() => onGo(line.slice(0, place + 1))}
              >
                {shortName(game, cell)}
              </button>
            ))}
          </li>
        ))}
      </ol>
    </Card>
  );
}
