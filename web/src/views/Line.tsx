import type { VNode } from "preact";
import { other, type Cell, type Game, type Lesson, type Mark, type Step } from "../engine/types";
import { usePage } from "./context";
import { MarkIcon } from "./icons";
import { MoveChips } from "./MoveChips";
import { moveName, shortName } from "./names";
import { Card } from "./parts";

/** Cells as the moves of two sides in turn. */
export const inTurn = (cells: Cell[], mover: Mark): Step[] =>
  cells.map((cell, place) => ({ cell, player: place % 2 ? other(mover) : mover }));

/** A move, and the proven win that follows it, if that is known move by move. */
export function forcingSteps({ cell, mover, why: { makes, blocks, forcing_line } }: Lesson): Step[] | undefined {
  return forcing_line && [{ cell, player: mover, makes, blocks }, ...forcing_line];
}

interface Props {
  title: string;
  game: Game;
  action?: VNode;
  steps: Step[];
  /** How many of the steps are on the board. */
  taken?: number;
  /** Told of the line's cells, up to the one that was chosen. */
  onGo: (cells: Cell[]) => void;
}

/** A line of play, with what each move makes or blocks. */
export function Line({ title, game, action, steps, taken, onGo }: Props): VNode {
  const { t } = usePage();
  return (
    <Card title={title} action={action}>
      <MoveChips pressed={taken}>
        {steps.map((step, place) => (
          <button
            key={step.cell}
            class="chip step"
            aria-label={t.cellName(
              [t.goTo(place + 1, step.player, moveName(t, game, step.cell)), t.deed(step)].filter(Boolean),
            )}
            aria-pressed={taken === undefined ? undefined : taken === place + 1}
            onClick={() => onGo(steps.slice(0, place + 1).map(({ cell }) => cell))}
          >
            <MarkIcon mark={step.player} />
            {shortName(game, step.cell)}
            <small data-text={t.deed(step)} />
          </button>
        ))}
      </MoveChips>
    </Card>
  );
}
