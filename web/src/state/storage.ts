// Settings and the tally. docs/web.md defines the format, and every later release must read it.

import { readBoard } from "../engine/rules";
import { LANGUAGES, type Language } from "../i18n";
import { LEVELS, SIDES, type Setup } from "./session";

export const STORAGE_KEY = "noughts";
const VERSION = 1;

export interface Tally {
  won: number;
  drawn: number;
  lost: number;
}

export interface Saved {
  /** `null` follows the browser. */
  language: Language | null;
  values: boolean;
  setup: Setup;
  /** Games against the computer, from the person's side. */
  computer: Tally;
  /** Games between two people, from X's side. */
  people: Tally;
}

export type StorageFault = "blocked" | "damaged" | "newer";

export const NO_GAMES: Tally = { won: 0, drawn: 0, lost: 0 };

const DEFAULTS: Saved = {
  language: null,
  values: false,
  setup: { size: "3x3", k: 3, side: "x", level: "perfect" },
  computer: NO_GAMES,
  people: NO_GAMES,
};

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;
const isOneOf = (choices: readonly unknown[], value: unknown): boolean => choices.includes(value);
const isTally = (value: unknown): boolean => isRecord(value) && [value.won, value.drawn, value.lost].every(isCount);

function isSetup(value: unknown): boolean {
  if (!isRecord(value) || !isOneOf(SIDES, value.side) || !isOneOf(LEVELS, value.level)) return false;
  const { size, k } = value;
  return typeof size === "string" && /^\d+x\d+$/.test(size) && isCount(k) && k < 100 && "Ok" in readBoard(size, k);
}

const IS_VALID: Record<keyof Saved, (value: unknown) => boolean> = {
  language: (value) => value === null || isOneOf(LANGUAGES, value),
  values: (value) => typeof value === "boolean",
  setup: isSetup,
  computer: isTally,
  people: isTally,
};

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** What is stored. A damaged field takes its default, and the others are kept. */
export function load(): { saved: Saved; fault?: StorageFault } {
  let text;
  try {
    text = localStorage.getItem(STORAGE_KEY);
  } catch {
    return { saved: DEFAULTS, fault: "blocked" };
  }
  if (text === null) return { saved: DEFAULTS };
  const stored = parse(text);
  if (!isRecord(stored) || !isCount(stored.v) || stored.v === 0) return { saved: DEFAULTS, fault: "damaged" };
  if (stored.v > VERSION) return { saved: DEFAULTS, fault: "newer" };

  const damaged = Object.entries(IS_VALID).filter(([name, isValid]) => name in stored && !isValid(stored[name]));
  const repairs = Object.fromEntries(damaged.map(([name]) => [name, DEFAULTS[name as keyof Saved]]));
  return { saved: { ...DEFAULTS, ...stored, ...repairs }, fault: damaged.length > 0 ? "damaged" : undefined };
}

/** Stores the settings, unless a newer release has stored its own. */
export function save(saved: Saved): StorageFault | undefined {
  if (load().fault === "newer") return "newer";
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ v: VERSION, ...saved }));
    return undefined;
  } catch {
    return "blocked";
  }
}
