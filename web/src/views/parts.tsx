// The pieces that the three modes are made of.

import type { ComponentChildren, VNode } from "preact";
import { usePage } from "./context";
import { Icon, type IconName } from "./icons";
import { useSlow, type Progress } from "./searches";

interface ToolProps {
  icon: IconName;
  label: string;
  pressed?: boolean;
  /** Absent while the tool can't be used. It stays focusable, so that a keyboard never loses its place. */
  onUse: (() => void) | undefined;
}

export function Tool({ icon, label, pressed, onUse }: ToolProps): VNode {
  return (
    <button class="tool" aria-pressed={pressed} aria-disabled={!onUse} onClick={onUse}>
      <Icon name={icon} />
      {label}
    </button>
  );
}

export function UndoRedo(): VNode {
  const { store, t } = usePage();
  return (
    <>
      {(["undo", "redo"] as const).map((way) => (
        <Tool icon={way} label={t[way]} onUse={store.canStep(way) ? () => store.step(way) : undefined} />
      ))}
    </>
  );
}

export function TextButton({ label, onUse }: { label: string; onUse: (() => void) | undefined }): VNode {
  return (
    <button class="text" aria-disabled={!onUse} onClick={onUse}>
      {label}
    </button>
  );
}

interface CardProps {
  title: string;
  action?: VNode | false;
  children: ComponentChildren;
}

export function Card({ title, action, children }: CardProps): VNode {
  return (
    <section class="card" aria-label={title}>
      <div class="card-head">
        <h3>{title}</h3>
        {action}
      </div>
      {children}
    </section>
  );
}

/** How far a search has got, while it is slow or unfinished. */
export function SearchProgress({
  search,
  count,
}: {
  search: Progress<unknown>;
  count: (proven: number) => string;
}): VNode | null {
  const { t } = usePage();
  const { proven, searching, searchLonger, extended } = search;
  if (!useSlow(searching) && !searchLonger && !(searching && extended)) return null;
  return (
    <p class="progress">
      <span>{(searching ? t.stillSearching + t.gap : "") + count(proven)}</span>
      {(!searching || extended) && <TextButton label={t.searchLonger} onUse={searchLonger} />}
    </p>
  );
}
