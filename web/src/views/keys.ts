// The keys that work wherever the focus is.

import { useLayoutEffect } from "preact/hooks";

/** Hears each key that is no shortcut of the browser's, and that the board, a field or a dialog has not taken. */
export function useKeys(onKey: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      const { target, altKey, ctrlKey, metaKey, defaultPrevented } = event;
      const isTaken = defaultPrevented || (target instanceof Element && target.closest("dialog, input") !== null);
      if (!(isTaken || altKey || ctrlKey || metaKey)) onKey(event);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

/** Has the left and right arrow keys step through a game. */
export function useArrows(previous: (() => void) | undefined, next: (() => void) | undefined): void {
  const steps: Partial<Record<string, () => void>> = { ArrowLeft: previous, ArrowRight: next };
  useKeys(({ key, shiftKey }) => (shiftKey ? undefined : steps[key]?.()));
}
