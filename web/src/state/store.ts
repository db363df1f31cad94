// The page's one state, kept in step with the address and with storage.

import { view } from "../engine/rules";
import type { Problem } from "../engine/types";
import { readLink, writeLink, type LinkFault } from "./link";
import { newSession, type Session } from "./session";
import { load, save, STORAGE_KEY, type Saved, type StorageFault, type Tally } from "./storage";

export type Notice =
  | { kind: "link"; fault: LinkFault }
  | { kind: "storage"; fault: StorageFault }
  | { kind: "paste"; problem: Problem }
  | { kind: "worker" };

export interface State {
  session: Session;
  saved: Saved;
  notices: Notice[];
}

/** What outlives a reload, but is no part of a shared link. */
interface Private {
  /** The game in play, while the address holds the analysis board. */
  game?: unknown;
  counted?: unknown;
}

export class Store {
  state: State;
  onChange: (() => void) | undefined;
  #storageFault: StorageFault | undefined;

  constructor() {
    const { saved, fault } = load();
    this.state = { session: newSession(saved.setup), saved, notices: [] };
    this.#reportStorage(fault);
    if (fault === "damaged") this.remember({});
    this.#followAddress();
    addEventListener("hashchange", () => this.#followAddress());
    addEventListener("storage", ({ key }) => {
      if (key === STORAGE_KEY) this.#set({ saved: load().saved });
    });
  }

  /** Changes the session, starting from what it is now and not from what was last drawn. */
  change(change: (session: Session) => Session | undefined): void {
    const before = this.state.session;
    const session = change(before);
    if (!session || session === before) return;
    this.#set({ session, notices: this.state.notices.filter(({ kind }) => kind !== "link" && kind !== "paste") });
    // This is slow in some browsers, and need not hold up the move.
    setTimeout(() => this.#writeAddress());
    if (session.counted && !before.counted) this.#count(session);
  }

  remember(change: Partial<Saved>): void {
    this.#set({ saved: { ...this.state.saved, ...change } });
    this.#reportStorage(save(this.state.saved));
  }

  notify(notice: Notice): void {
    this.#set({ notices: [...this.state.notices.filter(({ kind }) => kind !== notice.kind), notice] });
  }

  dismiss(notice: Notice): void {
    this.#set({ notices: this.state.notices.filter((other) => other !== notice) });
  }

  #set(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    this.onChange?.();
  }

  #reportStorage(fault: StorageFault | undefined): void {
    if (fault && fault !== this.#storageFault) this.notify({ kind: "storage", fault });
    this.#storageFault = fault;
  }

  #count({ game, side }: Session): void {
    const { outcome } = view(game);
    if (!outcome) return;
    const result: keyof Tally = outcome === "draw" ? "drawn" : outcome === (side === "o" ? "O" : "X") ? "won" : "lost";
    const name = side === "both" ? "people" : "computer";
    const tally = this.state.saved[name];
    this.remember({ [name]: { ...tally, [result]: tally[result] + 1 } });
  }

  #followAddress(): void {
    if (location.hash.length <= 1) return;
    const linked = readLink(location.hash);
    if ("Err" in linked) {
      this.notify({ kind: "link", fault: linked.Err });
      return;
    }
    const kept = (history.state ?? {}) as Private;
    const inPlay = typeof kept.game === "string" ? readLink(kept.game) : linked;
    const { game, counted } = "Ok" in inPlay ? inPlay.Ok : linked.Ok;
    this.#set({
      session: { ...linked.Ok, game, counted: counted || kept.counted === true },
      notices: this.state.notices.filter(({ kind }) => kind !== "link"),
    });
  }

  #writeAddress(): void {
    const { session } = this.state;
    const game = session.mode === "analyse" ? writeLink({ ...session, mode: "play" }) : undefined;
    try {
      history.replaceState({ game, counted: session.counted } satisfies Private, "", writeLink(session));
    } catch {
      // Safari refuses a long burst of changes. The next move writes the address again.
    }
  }
}
