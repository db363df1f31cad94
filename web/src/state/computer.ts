// The computer's side of the game.

import { view } from "../engine/rules";
import type { Searcher } from "../engine/searcher";
import { isPerson, move, type Session } from "./session";
import type { Store } from "./store";

/** The time for one move, or for one move's lesson. With the work around it, a slow phone then answers within a second. */
export const THINK_MS = 800;

export class Computer {
  #session: Session | undefined;
  #cancel: (() => void) | undefined;

  constructor(
    private readonly store: Store,
    private readonly searcher: Searcher,
  ) {}

  /** Drops a search that the session has left behind, and starts one if a move is due. Returns whether it did. */
  follow(): boolean {
    const { session } = this.store.state;
    if (session === this.#session) return false;
    this.#session = session;
    this.#cancel?.();
    const { mode, side, level } = session;
    const { game } = session.inPlay;
    const { toMove } = view(game);
    if (mode !== "play" || !toMove || isPerson(side, toMove)) return false;
    this.#cancel = this.searcher.run<"reply">({
      job: { kind: "reply", game, level, seed: Math.floor(Math.random() * 2 ** 32), ms: THINK_MS },
      onAnswer: ({ lesson, unproven }) => {
        const play = (session: Session): Session => {
          const next = move(session, game, lesson.cell);
          return unproven && !lesson.after.result ? { ...next, guessed: next.inPlay.game } : next;
        };
        // A new game can still be undone after the computer has opened it.
        const { action } = this.store.state;
        this.store.change(play, action && "replaced" in action ? action : undefined);
      },
    });
    return true;
  }
}
