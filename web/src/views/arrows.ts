import { useLayoutEffect } from "preact/hooks";
import { isForThePage } from "./access";

/** Has the left and right arrow keys step through a game. */
export function useArrows(previous: (() => void) | undefined, next: (() => void) | undefined): void {
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      const steps: Partial<Record<string, () => void>> = { ArrowLeft: previous, ArrowRight: next };
      if (isForThePage(event)) steps[event.key]?.();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
