import { Component, type VNode } from "preact";
import type { Cell, Mark } from "../engine/types";
import { MarkIcon } from "./icons";

/** Only plain values, so that they can be compared. The grid takes the events. */
interface Props {
  cell: Cell;
  classes: string;
  label: string;
  /** How many rows a disc falls to land here. */
  fall: number | undefined;
  isTabStop: boolean;
  mark: Mark | null;
  /** Who plays here in a line of play, and as which move of it. */
  ghost: Mark | undefined;
  order: number | undefined;
  /** Who would complete a line here. */
  target: Mark | undefined;
  value: string | undefined;
  briefValue: string | undefined;
}

/** A cell of the board. A move changes few of a large board's hundreds, so the others are not drawn again. */
export class CellButton extends Component<Props> {
  override shouldComponentUpdate(next: Props): boolean {
    return (Object.keys(next) as (keyof Props)[]).some((name) => next[name] !== this.props[name]);
  }

  override render(): VNode {
    const { cell, classes, label, fall, isTabStop, mark } = this.props;
    // No cell is ever aria-disabled. Each turn would change them all, and Orca then drops the news of the reply.
    return (
      <div role="gridcell">
        <button
          name={cell}
          class={classes}
          aria-label={label}
          style={fall ? { "--fall": fall } : undefined}
          tabIndex={isTabStop ? 0 : -1}
        >
          {mark ? <MarkIcon key={mark} mark={mark} /> : annotation(this.props)}
        </button>
      </div>
    );
  }
}

/** What is drawn in an empty cell: a move of a line, a threat, or a value. */
function annotation({ ghost, order, target, value, briefValue }: Props): (VNode | undefined | "")[] {
  return [
    ghost && (
      <span class={`ghost ${ghost}`}>
        <MarkIcon mark={ghost} />
        {order && <span class="order" data-text={order} />}
      </span>
    ),
    target && <span class={`target ${target}`} />,
    value && <span class="value" data-full={value} data-brief={briefValue} />,
  ];
}
