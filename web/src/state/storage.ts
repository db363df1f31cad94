// Versioned JSON in localStorage.

import { isCount, isRecord } from "./shapes";

export type StorageFault = "blocked" | "damaged" | "newer";

/** Version 2 may name rules, which a page that knows only version 1 would take for freestyle. */
const VERSION = 2;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The fields under a key, which the caller has yet to check. There are none if there is a fault. */
export function readStored(key: string): { fields: Record<string, unknown>; fault?: StorageFault } {
  let text;
  try {
    text = localStorage.getItem(key);
  } catch {
    return { fields: {}, fault: "blocked" };
  }
  if (text === null) return { fields: {} };
  const stored = parse(text);
  const { v: version, ...fields } = isRecord(stored) ? stored : {};
  if (!isCount(version) || version === 0) return { fields: {}, fault: "damaged" };
  return version > VERSION ? { fields: {}, fault: "newer" } : { fields };
}

/** Stores fields under a key, unless a newer release has stored its own there. */
export function writeStored(key: string, fields: object): StorageFault | undefined {
  if (readStored(key).fault === "newer") return "newer";
  try {
    localStorage.setItem(key, JSON.stringify({ v: VERSION, ...fields }));
    return undefined;
  } catch {
    return "blocked";
  }
}
