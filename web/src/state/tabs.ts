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

/**
 * A tab can't always sign off: a phone may kill it, and Firefox may drop its last write. So each holds a lock, and the
 * others strike it off when that comes free.
 */
export function forgetDeadTabs(onLocked: () => void): void {
  // Plain http has no locks.
  if (!("locks" in navigator)) return;
  // Locks are refused where storage is blocked, and then no tab is listed.
  const ignore = (): void => undefined;
  const watched = new Set<string>();
  function watch(): void {
    for (const { tab } of otherTabs()) {
      if (typeof tab !== "string" || watched.has(tab)) continue;
      watched.add(tab);
      const strikeOff = (): void => {
        watched.delete(tab);
        writeStored(TABS_KEY, { tabs: allTabs().filter((other) => other.tab !== tab) });
      };
      navigator.locks.request(tab, { mode: "shared" }, strikeOff).catch(ignore);
    }
  }
  // Until it has its lock, this tab may be struck off too.
  navigator.locks
    .request(thisTab, () => {
      onLocked();
      return new Promise(ignore);
    })
    .catch(ignore);
  addEventListener("storage", watch);
  watch();
}
