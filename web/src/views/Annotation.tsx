import type { VNode } from "preact";
import type { Cell } from "../engine/types";
import type { Drawing } from "./drawing";
import { MarkIcon } from "./icons";
import type { MoveValue } from "./move-value";

/** What is drawn in an empty cell: a move of a line, a threat, or a value. */
export function Annotation({ cell, drawing, value }: { cell: Cell; drawing: Drawing; value?: MoveValue }): VNode {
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
