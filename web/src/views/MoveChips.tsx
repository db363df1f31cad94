import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** The moves of a game or a line. A long list scrolls by itself, and never the page, to keep `pressed` in sight. */
export function MoveChips({ pressed, children }: { pressed: number | undefined; children: ComponentChildren }): VNode {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const chip = list.current?.querySelector<HTMLElement>('[aria-pressed="true"]');
    if (!chip || !list.current) return;
    const { scrollTop, clientHeight } = list.current;
    const [top, bottom] = [chip.offsetTop - 4, chip.offsetTop + chip.offsetHeight + 4];
    list.current.scrollTop = Math.min(top, Math.max(scrollTop, bottom - clientHeight));
  }, [pressed]);
  return (
    <div ref={list} class="chips moves">
      {children}
    </div>
  );
}
