// The frame that the three modes fill. Nothing above the board changes height, so the board never moves.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { view } from "../engine/rules";
import type { Cell, Game, Mark } from "../engine/types";
import type { Texts } from "../i18n";
import type { Action } from "../state/store";
import { announce } from "./access";
import { Board, type BoardProps } from "./Board";
import { usePage } from "./context";
import { MarkIcon } from "./icons";
import { RecentGames } from "./RecentGames";

type Sentence = string | false | null | undefined;

interface Props {
  /** The side that the headline is about. */
  mark?: Mark | null;
  headline: string;
  /** What goes under the board. */
  caption: Sentence[];
  /** What a screen reader hears after the caption, and others read in a card. */
  lesson?: Sentence;
  working?: boolean;
  board: BoardProps;
  tools: ComponentChildren;
  children?: ComponentChildren;
}

function describe(t: Texts, action: Action): string {
  if ("cells" in action) return t.stepped[action.kind](action.cells);
  return t.replaced[action.kind] + (action.replaced ? t.gap + t.undoBringsBack : "");
}

export function Stage({ mark, headline, caption, lesson, working, board, tools, children }: Props): VNode {
  const { t, action, session } = usePage();
  const { width, height } = view(board.game);
  const [aim, setAim] = useState<{ game: Game; cell: Cell }>();
  const aimed = board.onPick && aim?.game === board.game ? aim.cell : undefined;
  const join = (sentences: Sentence[]): string => sentences.filter(Boolean).join(t.gap);
  const done = session.mode !== "review" && action && describe(t, action);
  const said = aimed ? t.aimed(aimed) : join([done, ...caption]);
  const spoken = join([t.fullStop(headline), said, lesson]);
  useLayoutEffect(() => announce(spoken), [spoken]);

  return (
    <div class="stage">
      <div class={working ? "status working" : "status"}>
        <h2 tabIndex={-1}>
          {mark && <MarkIcon mark={mark} />}
          <span>{headline}</span>
        </h2>
        <p>{t.rules(width, height, board.game.k)}</p>
      </div>
      <Board {...board} aimed={aimed} onAim={(cell) => setAim(cell ? { game: board.game, cell } : undefined)} />
      <p class={aimed ? "caption aiming" : "caption"}>{said}</p>
      <div class="tools">{tools}</div>
      <div class="cards">
        {children}
        <RecentGames />
      </div>
    </div>
  );
}
