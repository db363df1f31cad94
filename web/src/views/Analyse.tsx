import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { view } from "../engine/rules";
import { other, type Analysis, type Cell, type Game, type Lesson, type Value } from "../engine/types";
import type { Texts } from "../i18n";
import { THINK_MS } from "../state/computer";
import { emptyCells, startedBy, withLine } from "../state/game";
import { move, newGame, playFrom, setupOf, showing, shown, studying } from "../state/session";
import { usePage } from "./context";
import { Choice } from "./forms";
import { forcingSteps, inTurn, Line } from "./Line";
import { advise, bestFirst, MOST_UNPROVEN, moveValue, provenBest, resultOf, saysNothing } from "./move-value";
import { Card, SearchProgress, Tool, UndoRedo } from "./parts";
import { PasteDialog, usePastedBoard } from "./PasteDialog";
import { hintText } from "./Play";
import { useAnalysis, useQuickHint, useSearch, useSlow } from "./searches";
import { ChangeButton, MARKS } from "./SetupDialog";
import { Stage } from "./Stage";

/** More survivors than this are counted, and not named. */
const MOST_NAMED = 6;

/** The lesson of a move. An analysis leaves out the lines of most moves, so that one is searched for. */
function useLesson(game: Game, analysis?: Analysis, cell?: Cell): { lesson: Lesson | undefined; growing: boolean } {
  const known = analysis?.lessons.find((lesson) => lesson.cell === cell);
  const lacksLine =
    known?.after.result &&
    !known.why.line &&
    !known.why.forcing_line &&
    (analysis?.complete || known.after.result !== "draw");
  const searched = useSearch(lacksLine ? { kind: "explain", game, cell: known.cell, ms: THINK_MS } : undefined).answer;
  const addsLine =
    (searched?.why.line ?? searched?.why.forcing_line) && searched.after.result && (searched.best ?? !known?.best);
  return { lesson: addsLine ? searched : known, growing: Boolean(lacksLine) && searched === undefined };
}

/** One winning move settles a position, though the search may not have come back to it yet. */
function valueOf({ value, lessons }: Analysis): Value {
  const winning = lessons.find((lesson) => resultOf(lesson) === "win");
  return !value.result && winning ? { result: winning.mover, moves: null } : value;
}

/** What is known of a position that is not proven, when some of its moves are proven to lose. */
function survivors(t: Texts, analysis: Analysis): string | undefined {
  const { lessons } = analysis;
  const cells = lessons.filter((lesson) => resultOf(lesson) !== "loss").map(({ cell }) => cell);
  if (valueOf(analysis).result || cells.length === lessons.length || cells.length === 0) return undefined;
  return cells.length <= MOST_NAMED ? t.onlySurvivors(cells) : t.survivors(cells.length, lessons.length);
}

export function Analyse(): VNode {
  const { store, session, action, t } = usePage();
  const game = shown(session);
  const { players, toMove, outcome } = view(game);
  const [pasting, setPasting] = useState(false);
  usePastedBoard();

  const search = useAnalysis(toMove ? game : undefined);
  const analysis = search.found;
  const slow = useSlow(search.searching);
  const best = analysis?.line?.[0] ?? provenBest(analysis)?.cell;
  const guess = useQuickHint((slow || search.searchLonger) && !best ? game : undefined);
  const hint = guess && advise(guess, analysis);

  const [selected, select] = useState<{ game: Game; cell: Cell }>();
  const { lesson, growing } = useLesson(game, analysis, selected?.game === game ? selected.cell : best);
  const words = lesson ? t.lesson(lesson) : hint && hintText(t, hint);
  const forcing = lesson && forcingSteps(lesson);
  const steps = forcing ?? (toMove && analysis?.line && inTurn(analysis.line, toMove));
  const isBestPlay = !forcing || (lesson.grade === "best" && lesson.why.line !== undefined);
  const [lastPlayer, lastCell] = [players[game.played - 1], game.moves[game.played - 1]];
  const value = analysis && valueOf(analysis);
  const verdict = value && (value.result ?? !search.searching) ? t.verdict(value) : t.searching;
  const clear = (): void => store.replace("clear", (session) => studying(session, newGame(setupOf(session))));

  return (
    <Stage
      headline={outcome ? t.ended(outcome) : verdict}
      caption={[
        game.first === "O" && t.started("O"),
        !(action && "cells" in action) && lastPlayer && lastCell && t.played(lastPlayer, lastCell),
        toMove && t.turn(toMove),
        analysis && survivors(t, analysis),
      ]}
      lesson={!growing && words}
      working={slow}
      board={{
        game,
        values: analysis?.lessons ?? (slow ? [] : undefined),
        lesson: lesson ?? hint?.lesson,
        busy: search.searching,
        onPick: (cell) => store.change((session) => move(session, game, cell)),
      }}
      tools={
        <>
          <UndoRedo />
          <Tool icon="paste" label={t.paste} onUse={() => setPasting(true)} />
          <Tool icon="restart" label={t.clear} onUse={clear} />
          <Tool
            icon="play"
            label={t.playFromHere}
            onUse={toMove ? () => store.replace("practice", (session) => playFrom(session, game, toMove)) : undefined}
          />
        </>
      }
    >
      <SearchProgress search={search} moves={emptyCells(game)} />
      {toMove && (analysis ?? words) && (
        <Card title={t.why}>
          <p class="lesson" aria-busy={growing}>
            {words ?? t.chooseMove}
          </p>
          <Moves lessons={analysis?.lessons ?? []} pressed={lesson?.cell} onPress={(cell) => select({ game, cell })} />
        </Card>
      )}
      {steps && (
        <Line
          title={isBestPlay ? t.bestLine : t.winningLine}
          steps={steps}
          onGo={(line) => store.change((session) => showing(session, withLine(game, line)))}
        />
      )}
      {toMove && <p class="note">{t.legend(toMove)}</p>}
      <BoardCard game={game} />
      {pasting && <PasteDialog onClose={() => setPasting(false)} />}
    </Stage>
  );
}

interface MovesProps {
  lessons: Lesson[];
  pressed: Cell | undefined;
  onPress: (cell: Cell) => void;
}

/** The moves, best first. Where many are unproven, only those with something to tell are listed. */
function Moves({ lessons, pressed, onPress }: MovesProps): VNode | null {
  const { t } = usePage();
  const telling = lessons.filter((lesson) => !saysNothing(lesson));
  const listed = lessons.length - telling.length > MOST_UNPROVEN ? telling : lessons;
  if (listed.length === 0) return null;
  return (
    <div class="chips" role="group" aria-label={t.moves}>
      {bestFirst(listed).map((lesson) => {
        const { cell } = lesson;
        const { result, full } = moveValue(t, lesson);
        return (
          <button key={cell} class={`chip ${result}`} aria-pressed={cell === pressed} onClick={() => onPress(cell)}>
            {cell} <small>{full}</small>
          </button>
        );
      })}
    </div>
  );
}

function BoardCard({ game }: { game: Game }): VNode {
  const { store, t } = usePage();
  const switched = startedBy(game, other(game.first));
  return (
    <Card title={t.board} action={<ChangeButton />}>
      <Choice
        label={t.whoStarts}
        options={MARKS}
        chosen={game.first}
        disabled={!switched}
        onChoose={() => switched && store.replace("starter", (session) => studying(session, switched))}
      />
    </Card>
  );
}
