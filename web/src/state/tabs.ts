// Which games are open in which tab, so that no tab takes back the moves of a game that another is showing.

import { isRecord } from "./shapes";
import { newId, type Session } from "./session";
import { readStored, writeStored } from "./storage";

const TABS_KEY = "noughts.tabs";
/** A tab that crashes never signs off, so the oldest are forgotten. */
const MOST_TABS = 20;

const thisTab = newId();

function otherTabs(): Record<string, unknown>[] {
  const { tabs } = readStored(TABS_KEY).fields;
  return Array.isArray(tabs) ? tabs.filter(isRecord).filter(({ tab }) => tab !== thisTab) : [];
}

export const isOpenElsewhere = (id: string): boolean =>
  otherTabs().some(({ inPlay, study }) => id === inPlay || id === study);

/** Tells the other tabs what this one shows: nothing, once it is closed. */
export function tellOtherTabs(session: Session | undefined): void {
  const own = session ? [{ tab: thisTab, inPlay: session.inPlay.id, study: session.study?.id }] : [];
  writeStored(TABS_KEY, { tabs: [...own, ...otherTabs()].slice(0, MOST_TABS) });
}
