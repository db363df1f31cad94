import type { VNode } from "preact";
import type { Mark } from "../engine/types";

const PATHS = {
  undo: "M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "m16 5 4 4-4 4M20 9H10a5.5 5.5 0 0 0 0 11h4",
  hint: "M9.5 17c0-3-3.5-3.8-3.5-8a6 6 0 0 1 12 0c0 4.2-3.5 5-3.5 8zM10 21h4",
  values: "M2.5 12Q6 5.5 12 5.5t9.5 6.5Q18 18.5 12 18.5T2.5 12M9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  restart: "M19.5 9A8 8 0 1 0 20 13M20 4v5h-5",
  paste: "M9 5H6v16h12V5h-3M9 3h6v4H9zM9.5 12h5M9.5 16h5",
  play: "M8 5v14l11-7z",
  previous: "m14.5 5-7 7 7 7",
  next: "m9.5 5 7 7-7 7",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5 20 20",
  link: "m9.5 14.5 5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  close: "m6 6 12 12M18 6 6 18",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function MarkIcon({ mark }: { mark: Mark }): VNode {
  return (
    <svg class={`mark ${mark}`} viewBox="0 0 100 100" aria-hidden="true">
      {mark === "X" ? (
        <>
          <path d="m28 28 44 44" pathLength={1} />
          <path d="M72 28 28 72" pathLength={1} />
        </>
      ) : (
        <path d="M50 25a25 25 0 0 0 0 50 25 25 0 0 0 0-50" pathLength={1} />
      )}
    </svg>
  );
}

export function Logo(): VNode {
  return <img src="icon.svg" alt="" width={32} height={32} />;
}
