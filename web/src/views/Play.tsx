import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { view } from "../engine/rules";
import { other, type Game } from "../engine/types";
import type { Texts } from "../i18n";
import { THINK_MS } from "../state/computer";
import { isPerson, move, newSession, setupOf, type Session } from "../state/session";
import { NO_GAMES } from "../state/storage";
import { Board } from "./Board";
import { ANALYSE_MS, usePage, useSearch, useSlow } from "./context";
import { Card, Stage, Tool, UndoRedo } from "./parts";
import { SetupDialog } from "./SetupDialog";

function headline(t: Texts, { game, side }: Session): string {
  const { outcome, toMove } = view(game);
  if (toMove) return side === "both" ? t.toMove(toMove) : t.yourMove;
  if (!outcome || outcome === "draw" || side === "both") return t.ended(outcome ?? "draw");
  return isPerson(side, outcome) ? t.youWin : t.youLose;
}

/** The computer replies too quickly for a screen reader to announce one move at a time, so it hears both. */
function latestMoves(t: Texts, { game, side }: Session): string[] {
  const { players, toMove } = view(game);
  const said = players.slice(0, game.played).map((player, place) => t.played(player, game.moves[place] ?? ""));
  if (said.length > 0 || !toMove) return said.slice(side === "both" ? -1 : -2);
  if (side === "both") return [t.chooseCell];
  return isPerson(side, toMove) ? [t.youAre(toMove)] : [];
}

export function Play(): VNode {
  const { store, session, saved, t } = usePage();
  const { game, side } = session;
  const { toMove, outcome } = view(game);
  const mine = toMove !== null && isPerson(side, toMove);
  const waiting = toMove !== null && !mine;
  const thinking = useSlow(waiting);

  const [hintAt, setHintAt] = useState<Game>();
  const hinting = mine && hintAt === game;
  const hint = useSearch(hinting ? { kind: "reply", game, level: "perfect", seed: 0, ms: THINK_MS } : undefined).answer;
  const values = useSearch(mine && saved.values ? { kind: "analyse", game, ms: ANALYSE_MS } : undefined);
  const analysis = values.answer ?? values.partial;
  const slowValues = useSlow(mine && saved.values && !analysis);
  const restart = (): void => store.change((session) => newSession(setupOf(session)));
  // A quick reply leaves the headline as it was, so that nothing blinks.
  const turn = waiting && !thinking ? other(toMove) : toMove;

  return (
    <Stage
      mark={side === "both" || outcome === "draw" ? null : (outcome ?? turn)}
      headline={thinking ? t.thinking : headline(t, session)}
      details={[...latestMoves(t, session), session.unproven === game && t.unprovenReply]}
      working={thinking}
      board={
        <Board
          game={game}
          values={analysis?.lessons ?? (slowValues ? [] : undefined)}
          lesson={hint?.lesson}
          busy={waiting}
          onPick={mine ? (cell) => store.change((session) => move(session, game, cell)) : undefined}
        />
      }
      tools={
        <>
          <UndoRedo />
          <Tool icon="hint" label={t.hint} onUse={mine ? () => setHintAt(hinting ? undefined : game) : undefined} />
          <Tool
            icon="values"
            label={t.values}
            pressed={saved.values}
            onUse={() => store.remember({ values: !saved.values })}
          />
          <Tool icon="restart" label={t.newGame} onUse={restart} />
        </>
      }
    >
      <div class="live" aria-live="polite">
        {hinting && (
          <Card title={t.hint}>
            <p class="lesson">
              {!hint && t.thinking}
              {hint && hint.lesson.why.kind !== "unproven" && t.lesson(hint.lesson) + t.gap}
              {hint?.unproven && t.unprovenHint(hint.lesson.cell)}
            </p>
          </Card>
        )}
      </div>
      {outcome && (
        <div class="actions">
          <button class="button" onClick={() => store.change((session) => ({ ...session, mode: "review" }))}>
            {t.reviewGame}
          </button>
          <button class="button primary" onClick={restart}>
            {t.playAgain}
          </button>
        </div>
      )}
      <GameCard />
      <TallyCard />
      {saved.values && toMove && <p class="note">{t.legend(side === "both" ? toMove : side === "x" ? "X" : "O")}</p>}
    </Stage>
  );
}

function GameCard(): VNode {
  const { session, t } = usePage();
  const { width, height } = view(session.game);
  const [changing, setChanging] = useState(false);
  const change = (
    <button class="text" onClick={() => setChanging(true)}>
      {t.change}
    </button>
  );
  return (
    <Card title={t.game} action={change}>
      <p class="facts">
        <span>{t.rules(width, height, session.game.k)}</span>
        <span>{session.side === "both" ? t.sides.both : t.versus(t.levels[session.level])}</span>
      </p>
      {changing && <SetupDialog onClose={() => setChanging(false)} />}
    </Card>
  );
}

function TallyCard(): VNode {
  const { store, session, saved, t } = usePage();
  const name = session.side === "both" ? "people" : "computer";
  const results = ["won", "drawn", "lost"] as const;
  const reset = results.some((result) => saved[name][result] > 0) && (
    <button class="text" onClick={() => store.remember({ [name]: NO_GAMES })}>
      {t.reset}
    </button>
  );
  return (
    <Card title={t.tally} action={reset}>
      <dl class="tally">
        {results.map((result) => (
          <div>
            <dt>{t.tallies[name][result]}</dt>
            <dd>{saved[name][result]}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
