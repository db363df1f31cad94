// The page's one state, kept in step with the address and with storage.

import { endingOf } from "../engine/rules";
import type { Cell, Game, Warning } from "../engine/types";
import { addEntry, markEntry, readEntry, rewriteEntry } from "./address";
import { bookmarkOf, reopen } from "./bookmark";
import { GAMES_KEY, isAnalysed, isWorthKeeping, Library, reopenRecent, type RecentGame } from "./library";
import type { LinkFault } from "./link";
import { analysing, inMode, newSession, shown, shownSide, step, type Mode, type Session } from "./session";
import { loadSettings, NO_GAMES, SETTINGS_KEY, tallyName, type Settings, type TallyName } from "./settings";
import { writeStored, type StorageFault } from "./storage";
import { forgetDeadTabs, tellOtherTabs } from "./tabs";

export type Notice =
  | { kind: "link"; fault: LinkFault }
  | { kind: "storage"; fault: StorageFault }
  | { kind: "assumed"; warnings: Warning[] }
  | { kind: "worker" };

/** The ways in which one game takes the place of another. */
export type Replacement = "new" | "clear" | "paste" | "starter" | "practice" | "open";

/** The last thing that a person did, unless it was a move. */
export type Action =
  | { kind: "undo" | "redo"; cells: Cell[] }
  | { kind: Replacement; replaced?: Session }
  | { kind: "restore"; replaced?: undefined };

export interface State {
  session: Session;
  action?: Action;
  settings: Settings;
  recent: RecentGame[];
  /** The tally that was just reset, and how to bring it back. */
  reset?: { name: TallyName; restore: () => void };
  notices: Notice[];
  /** What the dialog that brings a game opens with, while it is open. */
  bringing?: { text?: string; file?: File };
  toast?: "copied" | "notCopied";
  readyOffline?: boolean;
}

/** These are about a board that has since changed. */
const PASSING_NOTICES: Notice["kind"][] = ["link", "assumed"];

export class Store {
  state: State;
  onChange: (() => void) | undefined;
  /** The position that the review is showing. */
  reviewed: Game | undefined;
  readonly #reported = new Set<StorageFault>();
  readonly #library: Library;

  constructor() {
    const { settings, fault } = loadSettings();
    this.state = { session: newSession(settings.setup), settings, recent: [], notices: [] };
    this.#reportStorage(fault);
    if (fault === "damaged") this.remember({});
    this.#library = new Library((fault) => this.#reportStorage(fault));
    this.set({ session: this.#library.current() ?? this.state.session, recent: this.#library.games });
    forgetDeadTabs(() => tellOtherTabs(this.state.session));
    this.#followAddress();
    tellOtherTabs(this.state.session);
    addEventListener("popstate", () => this.#followAddress());
    addEventListener("storage", ({ key }) => {
      if (key === SETTINGS_KEY || key === GAMES_KEY) this.#catchUp();
    });
    addEventListener("pagehide", () => tellOtherTabs(undefined));
    // A page that the browser has kept for Back heard of no changes meanwhile.
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted) return;
      tellOtherTabs(this.state.session);
      this.#catchUp();
    });
  }

  /** Goes on with the games on the page, from where they are now and not from what was last drawn. */
  change(change: (session: Session) => Session, action?: Action): void {
    const before = this.state.session;
    const changed = change(before);
    if (changed === before) return;
    this.#library.refresh();
    const session = this.#library.branch(before, changed);
    this.#library.keep(session, before);
    if (session.inPlay !== before.inPlay) this.#count(session);
    rewriteEntry(session);
    this.#show(session, action);
  }

  /** Puts another game on the page. The one that it replaces stays in the list, and Undo or Back returns to it. */
  replace(kind: Replacement, replace: (session: Session) => Session): void {
    const { session, action } = this.state;
    const hasSubstance = isWorthKeeping(shown(session), shownSide(session));
    const earlier = action && "replaced" in action ? action.replaced : undefined;
    this.#go(replace(session), { kind, replaced: hasSubstance ? session : earlier });
  }

  switchTo(mode: Mode): void {
    const { session } = this.state;
    if (mode === session.mode) return;
    const position = session.mode === "review" && mode === "analyse" && this.reviewed;
    this.#go(position ? analysing(session, position) : inMode(session, mode));
  }

  open(recent: RecentGame, toReview: boolean): void {
    const opened = reopenRecent(recent);
    if (!opened) return;
    const mode = toReview ? "review" : opened.mode;
    this.replace("open", (session) =>
      isAnalysed(recent)
        ? { ...session, mode, study: opened.inPlay, reviewsStudy: true, reviewedSide: undefined }
        : { ...opened, mode },
    );
  }

  canStep(direction: "undo" | "redo"): boolean {
    return (this.#replaced(direction) ?? step(this.state.session, direction)) !== undefined;
  }

  /** Undoes or redoes a turn. Straight after one game has replaced another, it is that which is undone. */
  step(direction: "undo" | "redo"): void {
    const { session } = this.state;
    const replaced = this.#replaced(direction);
    const stepped = step(session, direction);
    if (replaced) {
      this.#go(this.#library.resume(bookmarkOf(replaced)) ?? replaced, { kind: "restore" });
    } else if (stepped) {
      const ends = [shown(session).played, shown(stepped).played];
      const cells = shown(session).moves.slice(Math.min(...ends), Math.max(...ends));
      this.change(() => stepped, { kind: direction, cells });
    }
  }

  /** Empties the tally. It can be restored until the next result. */
  resetTally(name: TallyName): void {
    const tally = this.state.settings[name];
    const credited = this.#library.games.filter((game) => game.ending && tallyName(reopen(game)?.side ?? "x") === name);
    const restore = (): void => {
      for (const { id, ending } of credited) this.#library.credit(id, ending);
      this.remember({ [name]: tally });
      this.set({ reset: undefined });
    };
    for (const { id } of credited) this.#library.credit(id, undefined);
    this.set({ reset: { name, restore } });
    this.remember({ [name]: NO_GAMES });
  }

  remember(change: Partial<Settings>): void {
    this.set({ settings: { ...this.state.settings, ...change } });
    this.#reportStorage(writeStored(SETTINGS_KEY, this.state.settings));
  }

  notify(notice: Notice): void {
    this.set({ notices: [...this.state.notices.filter(({ kind }) => kind !== notice.kind), notice] });
  }

  dismiss(notice: Notice): void {
    this.set({ notices: this.state.notices.filter((other) => other !== notice) });
  }

  set(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    this.onChange?.();
  }

  #replaced(direction: "undo" | "redo"): Session | undefined {
    const { action } = this.state;
    return direction === "undo" && action && "replaced" in action ? action.replaced : undefined;
  }

  /** Goes where Back can return from. */
  #go(next: Session, action?: Action): void {
    this.#library.refresh();
    const session = this.#library.branch(this.state.session, next);
    addEntry(this.state.session, session);
    this.#library.keep(session, this.state.session);
    this.#show(session, action);
  }

  #show(session: Session, action?: Action): void {
    const notices = this.state.notices.filter(({ kind }) => !PASSING_NOTICES.includes(kind));
    tellOtherTabs(session);
    this.set({ session, action, notices, recent: this.#library.games });
  }

  /** Takes in what other tabs have stored. */
  #catchUp(): void {
    const { settings, fault } = loadSettings();
    this.#library.refresh();
    this.set({ settings: fault ? this.state.settings : settings, recent: this.#library.games });
  }

  #reportStorage(fault: StorageFault | undefined): void {
    if (!fault || this.#reported.has(fault)) return;
    this.#reported.add(fault);
    this.notify({ kind: "storage", fault });
  }

  /** The tally counts each game as it stands, so undoing the end of a game takes its result back. */
  #count({ inPlay, side, stakes }: Session): void {
    const ending = stakes === "counted" ? endingOf(inPlay.game, side) : undefined;
    const earlier = this.#library.credit(inPlay.id, ending);
    if (ending === earlier) return;
    const name = tallyName(side);
    const tally = { ...this.state.settings[name] };
    if (earlier) tally[earlier] = Math.max(0, tally[earlier] - 1);
    if (ending) tally[ending] += 1;
    this.state = { ...this.state, reset: undefined };
    this.remember({ [name]: tally });
  }

  #followAddress(): void {
    this.#library.refresh();
    const entry = readEntry(this.#library, this.state.session);
    if (!entry) {
      markEntry(this.state.session);
    } else if ("Err" in entry) {
      this.notify({ kind: "link", fault: entry.Err });
    } else {
      this.#library.keep(entry.Ok);
      rewriteEntry(entry.Ok);
      this.#show(entry.Ok);
    }
  }
}
