// Which games are open in which tab, so that no tab takes back the moves of a game that another is showing.

import { isRecord } from "./shapes";
import { newId, type Session } from "./session";
import { readStored, writeStored } from "./storage";

const TABS_KEY = "noughts.tabs";
/** Where there are no locks, a tab that was killed stays listed, so the oldest are forgotten. */
const MOST_TABS = 20;
const MOST_GAMES = 60;

const thisTab = `noughts.${newId()}`;

function allTabs(): Record<string, unknown>[] {
  const { tabs } = readStored(TABS_KEY).fields;
  return Array.isArray(tabs) ? tabs.filter(isRecord) : [];
}

const otherTabs = (): Record<string, unknown>[] => allTabs().filter(({ tab }) => tab !== thisTab);

export const isOpenElsewhere = (id: string): boolean =>
  otherTabs().some(({ games }) => Array.isArray(games) && games.includes(id));

/** Undo and Back return to a game that has been replaced, so it stays open. */
let openHere: string[] = [];

/** Tells the other tabs what this one shows: nothing, once it is closed. */
export function tellOtherTabs(session: Session | undefined): void {
  const shown = [session?.inPlay, session?.study].flatMap((game) => game?.id ?? []);
  openHere = [...new Set([...shown, ...openHere])].slice(0, MOST_GAMES);
  const own = session ? [{ tab: thisTab, games: openHere }] : [];
  writeStored(TABS_KEY, { tabs: [...own, ...otherTabs()].slice(0, MOST_TABS) });
}

/** A phone often kills a tab, which then can't sign off. So each holds a lock, and those without one are struck off. */
export function forgetDeadTabs(): void {
  // Plain http has no locks.
  if (!("locks" in navigator)) return;
  async function strikeOff(): Promise<void> {
    const listed = otherTabs().map(({ tab }) => tab);
    const { held = [], pending = [] } = await navigator.locks.query();
    const dead = listed.filter((tab) => ![...held, ...pending].some(({ name }) => name === tab));
    if (dead.length > 0) writeStored(TABS_KEY, { tabs: allTabs().filter(({ tab }) => !dead.includes(tab)) });
  }
  // Locks are refused where storage is blocked, and then no tab is listed.
  const ignore = (): void => undefined;
  navigator.locks.request(thisTab, () => new Promise(ignore)).catch(ignore);
  document.addEventListener("visibilitychange", () => void strikeOff().catch(ignore));
  strikeOff().catch(ignore);
}
