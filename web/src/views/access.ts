// What keeps the page usable by ear, by keyboard and by a hasty finger, whatever is drawn.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 30;

/** Says something to screen readers. The live region is in index.html, so that it outlasts every view. */
export function announce(text: string): void {
  const region = document.getElementById("announcer");
  if (region && region.textContent !== text) region.textContent = text;
}

/** When the control that has the focus is taken off the page, the focus goes to the headline. */
export function keepFocus(root: Element): void {
  let focused: EventTarget | null = null;
  root.addEventListener("focusin", ({ target }) => (focused = target));
  new MutationObserver(() => {
    const isLost = focused instanceof Node && !focused.isConnected && document.activeElement === document.body;
    if (isLost) root.querySelector<HTMLElement>(".status h2")?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}

/** A tap may close a dialog or redraw the page. The second half of a double tap must not press what is there next. */
export function ignoreStrayTaps(): void {
  let last: { tap: MouseEvent; button: Element } | undefined;
  function isStray(tap: MouseEvent): boolean {
    if (!last || last.button.contains(tap.target as Node)) return false;
    const { clientX: x, clientY: y, timeStamp } = last.tap;
    const isSoon = tap.detail > 1 || tap.timeStamp - timeStamp < DOUBLE_TAP_MS;
    const isNear = Math.hypot(tap.clientX - x, tap.clientY - y) < DOUBLE_TAP_PX;
    return isSoon && isNear && !last.button.contains(document.elementFromPoint(x, y));
  }
  function inspect(tap: MouseEvent): void {
    // A click with no count is a key's or a screen reader's.
    if (tap.detail === 0) return;
    if (isStray(tap)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      const button = (tap.target as Element).closest("button");
      last = button ? { tap, button } : undefined;
    }
  }
  addEventListener("click", inspect, { capture: true });
}
