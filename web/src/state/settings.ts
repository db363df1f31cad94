// Settings and the tally. docs/web.md defines the format, and every later release must read it.

import { startAt } from "../engine/rules";
import type { Ending, Side } from "../engine/types";
import { LANGUAGES, type Language } from "../i18n";
import { LEVELS, RULES, SIDES, type Setup } from "./session";
import { isCount, isOneOf, isRecord } from "./shapes";
import { readStored, type StorageFault } from "./storage";

export const SETTINGS_KEY = "noughts";
export const ENDINGS = ["won", "drawn", "lost"] as const satisfies Ending[];

export type Tally = Record<Ending, number>;
export type TallyName = "computer" | "people";

export interface Settings {
  /** `null` follows the browser. */
  language: Language | null;
  values: boolean;
  setup: Setup;
  /** Games against the computer, from the person's side. */
  computer: Tally;
  /** Games between two people, from X's side. */
  people: Tally;
}

export const NO_GAMES: Tally = { won: 0, drawn: 0, lost: 0 };

export const tallyName = (side: Side): TallyName => (side === "both" ? "people" : "computer");

export const DEFAULTS: Settings = {
  language: null,
  values: false,
  setup: { size: "3x3", k: 3, side: "x", level: "perfect" },
  computer: NO_GAMES,
  people: NO_GAMES,
};

const isTally = (value: unknown): boolean => isRecord(value) && ENDINGS.every((ending) => isCount(value[ending]));

function isSetup(value: unknown): boolean {
  if (!isRecord(value) || !isOneOf(SIDES, value.side) || !isOneOf(LEVELS, value.level)) return false;
  const { size, rules, k, first } = value;
  if (!isOneOf([undefined, "o"], first) || !isOneOf([undefined, ...RULES], rules)) return false;
  if (typeof size !== "string" || !/^\d+x\d+$/.test(size) || !isCount(k) || k >= 100) return false;
  return "Ok" in startAt({ board: size, rules, k });
}

const IS_VALID: Record<keyof Settings, (value: unknown) => boolean> = {
  language: (value) => value === null || isOneOf(LANGUAGES, value),
  values: (value) => typeof value === "boolean",
  setup: isSetup,
  computer: isTally,
  people: isTally,
};

/** What is stored. A damaged field takes its default, and the others are kept. */
export function loadSettings(): { settings: Settings; fault?: StorageFault } {
  const { fields, fault } = readStored(SETTINGS_KEY);
  const damaged = Object.entries(IS_VALID).filter(([name, isValid]) => name in fields && !isValid(fields[name]));
  const repairs = Object.fromEntries(damaged.map(([name]) => [name, DEFAULTS[name as keyof Settings]]));
  return { settings: { ...DEFAULTS, ...fields, ...repairs }, fault: damaged.length > 0 ? "damaged" : fault };
}
