// The address and the browser's history. A move rewrites the present entry; another mode or game makes a new one.

import type { Result } from "../engine/types";
import { bookmarkOf, isBookmark } from "./bookmark";
import type { Library } from "./library";
import { readLink, writeLink, type LinkFault } from "./link";
import type { Session } from "./session";

let pending: ReturnType<typeof setTimeout> | undefined;

function write(method: "pushState" | "replaceState", session: Session, url?: string): void {
  clearTimeout(pending);
  try {
    history[method](bookmarkOf(session), "", url);
  } catch {
    // Safari refuses a long burst of changes. The next move writes the address again.
  }
}

/** Has Back and Forward return to this session, but leaves the address as it was typed. */
export const markEntry = (session: Session): void => write("replaceState", session);

/** Not at once, since this is slow in some browsers and need not hold up the move. */
export function rewriteEntry(session: Session): void {
  clearTimeout(pending);
  pending = setTimeout(() => write("replaceState", session, writeLink(session)));
}

export function addEntry(left: Session, session: Session): void {
  write("replaceState", left, writeLink(left));
  write("pushState", session, writeLink(session));
}

/** The session of the present entry; `undefined` at the plain address. */
export function readEntry(library: Library, onPage: Session): Result<Session, LinkFault> | undefined {
  clearTimeout(pending);
  const state: unknown = history.state;
  const visited = isBookmark(state) && library.resume(state);
  if (visited) return { Ok: visited };
  if (location.hash.length <= 1) return undefined;
  const linked = readLink(location.hash);
  return "Ok" in linked ? { Ok: library.recognise(linked.Ok, onPage) } : linked;
}
