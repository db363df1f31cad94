import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { view } from "../engine/rules";
import { other, type Analysis, type Cell, type Game, type Lesson } from "../engine/types";
import type { Texts } from "../i18n";
import { THINK_MS } from "../state/computer";
import { after, startedBy, withLine } from "../state/game";
import { move, newGame, setupOf, showing, shown, studying } from "../state/session";
import { useArrows } from "./keys";
import { usePage } from "./context";
import { Choice } from "./forms";
import { Icon } from "./icons";
import { forcingSteps, inTurn, Line } from "./Line";
import { bestFirst, MOST_UNPROVEN, moveValue, provenBest, resultOf, saysNothing } from "./move-value";
import { moveName, shortName } from "./names";
import { Card, SearchProgress, Tool, UndoRedo } from "./parts";
import { hintText } from "./Play";
import { useSearch, useSlow, useStudy } from "./searches";
import { ChangeButton, MARKS, PlayFromHere } from "./SetupDialog";
import { Stage } from "./Stage";
import { Bar, BestLines } from "./Standing";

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

/** What is known of a position that is not proven, when some of its moves are proven to lose. */
function survivors(t: Texts, game: Game, analysis: Analysis): string | undefined {
  const { lessons } = analysis;
  const cells = lessons.filter((lesson) => resultOf(lesson) !== "loss").map(({ cell }) => cell);
  if (cells.length === lessons.length || cells.length === 0) return undefined;
  return cells.length <= MOST_NAMED
    ? t.onlySurvivors(cells.map((cell) => moveName(t, game, cell)))
    : t.survivors(cells.length, lessons.length);
}

export function Analyse(): VNode {
  const { store, session, action, t } = usePage();
  const game = shown(session);
  const position = view(game);
  const { players, toMove, outcome, moves } = position;

  const { search, value, opinion } = useStudy(toMove ? game : undefined);
  const analysis = search.found;
  const slow = useSlow(search.searching);
  const best = analysis?.line?.[0] ?? provenBest(analysis)?.cell;
  const lessonOf = (cell: Cell): Lesson | undefined => analysis?.lessons.find((lesson) => lesson.cell === cell);
  const holds = ({ cell }: { cell: Cell }): boolean => !toMove || lessonOf(cell)?.after.result !== other(toMove);
  const lines = opinion?.moves.filter(holds) ?? [];
  const favourite = best ? undefined : lines[0]?.cell;
  const guess = favourite === undefined ? undefined : lessonOf(favourite);

  const [selected, select] = useState<{ game: Game; cell: Cell }>();
  const { lesson, growing } = useLesson(game, analysis, selected?.game === game ? selected.cell : best);
  const words = lesson
    ? t.lesson(lesson, position)
    : guess
      ? hintText(t, game, { lesson: guess, unproven: true })
      : favourite && t.unprovenHint(moveName(t, game, favourite));
  const forcing = lesson && forcingSteps(lesson);
  const steps = forcing ?? (toMove && analysis?.line && inTurn(analysis.line, toMove));
  const isBestPlay = !forcing || (lesson.grade === "best" && lesson.why.line !== undefined);
  const [lastPlayer, lastCell] = [players[game.played - 1], game.moves[game.played - 1]];
  const verdict = value && (value.result ?? !search.searching) ? t.verdict(value) : t.searching;
  const follow = (line: Cell[]): void => store.change((session) => showing(session, withLine(game, line)));
  const clear = (): void => store.replace("clear", (session) => studying(session, newGame(setupOf(session))));

  return (
    <Stage
      headline={outcome ? t.ended(outcome) : verdict}
      caption={[
        game.first === "O" && !game.isSetUp && t.started("O"),
        !(action && "cells" in action) && lastPlayer && lastCell && t.played(lastPlayer, moveName(t, game, lastCell)),
        toMove && t.turn(toMove),
        analysis && !value?.result && survivors(t, game, analysis),
      ]}
      lesson={!growing && words}
      working={slow}
      board={{
        game,
        values: analysis?.lessons ?? (slow ? [] : undefined),
        lesson: lesson ?? guess,
        suggested: favourite,
        footing: <Bar standing={outcome ?? value?.result ?? (lines[0] ?? opinion)?.x_chance} />,
        busy: search.searching,
        onPick: (cell) => store.change((session) => move(session, game, cell)),
      }}
      tools={
        <>
          <UndoRedo />
          <Tool icon="paste" label={t.paste} onUse={() => store.set({ bringing: {} })} />
          <Tool icon="restart" label={t.clear} onUse={clear} />
          <PlayFromHere game={game} />
        </>
      }
    >
      {game.moves.length > 0 && <GameMoves game={game} />}
      {lines.length > 0 && <BestLines game={game} lines={lines} onGo={follow} />}
      <SearchProgress search={search} count={(proven) => t.provenChoices(proven, moves.length)} />
      {toMove && (analysis ?? words) && (
        <Card title={t.why}>
          <p class="lesson" aria-busy={growing}>
            {words ?? t.chooseMove}
          </p>
          <Moves
            game={game}
            lessons={analysis?.lessons ?? []}
            pressed={lesson?.cell}
            onPress={(cell) => select({ game, cell })}
          />
        </Card>
      )}
      {steps && <Line title={isBestPlay ? t.bestLine : t.winningLine} game={game} steps={steps} onGo={follow} />}
      {toMove && <p class="note">{t.legend(toMove)}</p>}
      <BoardCard game={game} />
    </Stage>
  );
}

/** The moves of the game on the board, to step through. */
function GameMoves({ game }: { game: Game }): VNode {
  const { store, t } = usePage();
  const goTo = (played: number): void => store.change((session) => showing(session, after(game, played)));
  const previous = game.played > 0 ? () => goTo(game.played - 1) : undefined;
  const next = game.played < game.moves.length ? () => goTo(game.played + 1) : undefined;
  useArrows(previous, next);
  const arrows = Object.entries({ previous, next }) as ["previous" | "next", typeof next][];
  return (
    <Line
      title={t.gameMoves}
      game={game}
      steps={inTurn(game.moves, view(game).opener)}
      taken={game.played}
      action={
        <div class="arrows">
          {arrows.map(([way, go]) => (
            <button class="quiet" aria-label={t[way]} aria-disabled={!go} onClick={go}>
              <Icon name={way} />
            </button>
          ))}
        </div>
      }
      onGo={({ length }) => goTo(length)}
    />
  );
}

interface MovesProps {
  game: Game;
  lessons: Lesson[];
  pressed: Cell | undefined;
  onPress: (cell: Cell) => void;
}

/** The moves, best first. Where many are unproven, only those with something to tell are listed. */
function Moves({ game, lessons, pressed, onPress }: MovesProps): VNode | null {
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
            {shortName(game, cell)} <small>{full}</small>
          </button>
        );
      })}
    </div>
  );
}

function BoardCard({ game }: { game: Game }): VNode {
  const { store, t } = usePage();
  const switched = useMemo(() => startedBy(game, other(game.first)), [game]);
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
