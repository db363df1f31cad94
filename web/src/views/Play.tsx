import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { view } from "../engine/rules";
import { other, type Game, type Reply } from "../engine/types";
import type { Texts } from "../i18n";
import { isPerson, move, newSession, setupOf, type Session } from "../state/session";
import { ENDINGS, tallyName } from "../state/settings";
import { usePage } from "./context";
import { saysNothing } from "./move-value";
import { moveName } from "./names";
import { Card, SearchProgress, TextButton, Tool, UndoRedo } from "./parts";
import { useHint, useSlow } from "./searches";
import { ChangeButton } from "./SetupDialog";
import { Stage } from "./Stage";

function headline(t: Texts, { inPlay, side }: Session): string {
  const { outcome, toMove } = view(inPlay.game);
  if (toMove) return side === "both" ? t.toMove(toMove) : t.yourMove;
  if (!outcome || outcome === "draw" || side === "both") return t.ended(outcome ?? "draw");
  return isPerson(side, outcome) ? t.youWin : t.youLose;
}

/** The computer replies too quickly for a screen reader to announce one move at a time, so it hears both. */
function latestMoves(t: Texts, { inPlay: { game }, side }: Session): string[] {
  const { players, toMove, byColumn } = view(game);
  const choose = byColumn ? t.chooseColumn : t.chooseCell;
  const said = players
    .slice(0, game.played)
    .map((player, place) => t.played(player, moveName(t, game, game.moves[place] ?? "")));
  if (said.length > 0 || !toMove) return said.slice(side === "both" ? -1 : -2);
  if (side === "both") return [choose];
  return isPerson(side, toMove) ? [t.youAre(toMove), choose] : [];
}

/** A hint's reason, in the words of `say`, and what is left unproven of it. */
export function hintText(t: Texts, game: Game, { lesson, unproven }: Reply, say = t.lesson): string {
  const reason = saysNothing(lesson) ? [] : [say(lesson, view(game))];
  const { result } = lesson.after;
  const doubt = result === lesson.mover ? t.maybeFaster : t.unprovenHint(moveName(t, game, lesson.cell));
  // Of a move that is proven to lose, the reason has said all there is.
  return [...reason, ...(unproven && result !== other(lesson.mover) ? [doubt] : [])].join(t.gap);
}

export function Play(): VNode {
  const { store, session, action, settings, t } = usePage();
  const { side } = session;
  const { game } = session.inPlay;
  const { toMove, outcome, players, moves } = view(game);
  const mine = toMove !== null && isPerson(side, toMove);
  const waiting = toMove !== null && !mine;
  const thinking = useSlow(waiting);

  const [hintAt, setHintAt] = useState<Game>();
  const hinting = mine && hintAt === game;
  const valuing = mine && settings.values;
  const { hint, values } = useHint(game, hinting, valuing);
  const [brief, whole] = hint ? [hintText(t, game, hint, t.headline), hintText(t, game, hint)] : [];
  const slowValues = useSlow(values.searching);
  const restart = (): void => store.replace("new", (session) => newSession(setupOf(session)));
  // A quick reply leaves the headline as it was, so that nothing blinks.
  const turn = waiting && !thinking ? other(toMove) : toMove;
  const stepped = action && "cells" in action;
  const lastPlayer = players[game.played - 1];
  const replied = lastPlayer && !isPerson(side, lastPlayer) && !stepped;

  return (
    <Stage
      mark={side === "both" || outcome === "draw" ? null : (outcome ?? turn)}
      headline={thinking ? t.thinking : headline(t, session)}
      caption={[...(stepped ? [] : latestMoves(t, session)), session.guessed === game && t.guessedReply]}
      urgent={hinting ? (brief ?? t.thinking) : undefined}
      silent={waiting || (hinting && !hint)}
      working={thinking || slowValues}
      board={{
        game,
        values: valuing ? (values.found?.lessons ?? (slowValues ? [] : undefined)) : undefined,
        lesson: hint?.lesson,
        reveal: hint?.lesson.cell ?? (replied ? game.moves[game.played - 1] : undefined),
        busy: waiting,
        onPick: mine ? (cell) => store.change((session) => move(session, game, cell)) : undefined,
      }}
      tools={
        <>
          <UndoRedo />
          <Tool icon="hint" label={t.hint} onUse={mine ? () => setHintAt(hinting ? undefined : game) : undefined} />
          <Tool
            icon="values"
            label={t.values}
            pressed={settings.values}
            onUse={() => store.remember({ values: !settings.values })}
          />
          <Tool icon="restart" label={t.newGame} onUse={restart} />
        </>
      }
    >
      <SearchProgress search={values} count={(proven) => t.provenChoices(proven, moves.length)} />
      {whole !== brief && (
        <Card title={t.hint}>
          <p class="lesson">{whole}</p>
        </Card>
      )}
      {outcome && (
        <div class="actions">
          <button class="button" onClick={() => store.switchTo("review")}>
            {t.reviewGame}
          </button>
          <button class="button primary" onClick={restart}>
            {t.playAgain}
          </button>
        </div>
      )}
      {settings.values && toMove && <p class="note">{t.legend(side === "both" ? toMove : side === "x" ? "X" : "O")}</p>}
      <GameCard />
      <TallyCard />
    </Stage>
  );
}

function GameCard(): VNode {
  const { session, t } = usePage();
  return (
    <Card title={t.game} action={<ChangeButton />}>
      <p class="facts">
        <span>{session.side === "both" ? t.sides.both : t.versus(t.levels[session.level])}</span>
        <span>{t.starts(session.inPlay.game.first)}</span>
      </p>
    </Card>
  );
}

function TallyCard(): VNode {
  const { store, session, settings, reset, t } = usePage();
  const name = tallyName(session.side);
  const isEmpty = ENDINGS.every((ending) => settings[name][ending] === 0);
  const restore = isEmpty && reset?.name === name ? reset.restore : undefined;
  const action = (!isEmpty || restore !== undefined) && (
    <TextButton label={restore ? t.restore : t.reset} onUse={restore ?? (() => store.resetTally(name))} />
  );
  return (
    <Card title={t.tally} action={action}>
      <dl class="tally">
        {ENDINGS.map((ending) => (
          <div>
            <dt>{t.tallies[name][ending]}</dt>
            <dd>{settings[name][ending]}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
