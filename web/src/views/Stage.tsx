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
import { GameFiles } from "./GameFiles";
import { MarkIcon } from "./icons";
import { moveName, rulesText } from "./names";
import { RecentGames } from "./RecentGames";

type Sentence = string | false | null | undefined;

interface Props {
  /** The side that the headline is about. */
  mark?: Mark | null;
  headline: string;
  /** What goes under the board. */
  caption: Sentence[];
  /** What takes the caption's place, since a card may be off a short screen. */
  urgent?: string;
  /** What a screen reader hears after the caption, and others read in a card. */
  lesson?: Sentence;
  /** Whether news is just about to come. A screen reader that is told of the wait says the news twice. */
  silent?: boolean;
  working?: boolean;
  board: BoardProps;
  tools: ComponentChildren;
  children?: ComponentChildren;
}

function aimText(t: Texts, game: Game, aimed: Cell): string {
  const { foul, plays } = view(game).squares.find(({ cell }) => cell === aimed) ?? {};
  return foul && !plays ? t.forbidden(aimed, foul) : t.aimed(moveName(t, game, aimed));
}

function describe(t: Texts, game: Game, action: Action): string {
  if ("cells" in action) return t.stepped[action.kind](action.cells.map((cell) => moveName(t, game, cell)));
  return t.replaced[action.kind] + (action.replaced ? t.gap + t.undoBringsBack : "");
}

export function Stage({
  mark,
  headline,
  caption,
  urgent,
  lesson,
  silent,
  working,
  board,
  tools,
  children,
}: Props): VNode {
  const { t, action, session } = usePage();
  const [aim, setAim] = useState<{ game: Game; cell: Cell }>();
  const aimed = board.onPick && aim?.game === board.game ? aim.cell : undefined;
  const join = (sentences: Sentence[]): string => sentences.filter(Boolean).join(t.gap);
  const done = session.mode !== "review" && action && describe(t, board.game, action);
  const said = aimed ? aimText(t, board.game, aimed) : (urgent ?? join([done, ...caption]));
  const spoken = join([t.fullStop(headline), said, lesson]);
  useLayoutEffect(() => (silent ? undefined : announce(spoken)), [spoken, silent]);

  return (
    <div class="stage">
      <div class={working ? "status working" : "status"}>
        <h2 tabIndex={-1}>
          {mark && <MarkIcon mark={mark} />}
          <span>{headline}</span>
        </h2>
        <p>{rulesText(t, board.game)}</p>
      </div>
      <Board {...board} aimed={aimed} onAim={(cell) => setAim(cell ? { game: board.game, cell } : undefined)} />
      <p class={(aimed ?? urgent) ? "caption urgent" : "caption"}>{said}</p>
      <div class="tools">{tools}</div>
      <div class="cards">
        {children}
        <GameFiles />
        <RecentGames />
      </div>
    </div>
  );
}
