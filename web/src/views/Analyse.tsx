import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { readBoard, view } from "../engine/rules";
import { other, type Analysis, type Cell, type Game, type Lesson, type Mark } from "../engine/types";
import { THINK_MS } from "../state/computer";
import { withMove } from "../state/game";
import { move, newSession, playFrom, setupOf, showing } from "../state/session";
import { Board } from "./Board";
import { ANALYSE_MS, provenMoves, usePage, useSearch, useSlow } from "./context";
import { MarkIcon } from "./icons";
import { Card, Stage, Tool, UndoRedo } from "./parts";
import { PasteDialog } from "./PasteDialog";
import { moveValue, bestFirst } from "./move-value";

/** Reads a board that is pasted anywhere on the page. */
function usePastedBoard(onRead: (game: Game) => void): void {
  const { store } = usePage();
  useEffect(() => {
    function read({ clipboardData }: ClipboardEvent): void {
      if (document.querySelector("dialog[open]")) return;
      const game = readBoard(clipboardData?.getData("text") ?? "");
      if ("Ok" in game) onRead(game.Ok);
      else store.notify({ kind: "paste", problem: game.Err });
    }
    document.addEventListener("paste", read);
    return () => document.removeEventListener("paste", read);
  }, []);
}

/** The lesson of a move. An analysis leaves out the lines of most moves, so that one is searched for. */
function useLesson(game: Game, analysis?: Analysis, cell?: Cell): { lesson: Lesson | undefined; growing: boolean } {
  const known = analysis?.lessons.find((lesson) => lesson.cell === cell);
  const lacksLine = cell && analysis?.complete && known && !known.why.line;
  const searched = useSearch(lacksLine ? { kind: "explain", game, cell, ms: THINK_MS } : undefined).answer;
  const lesson = searched?.why.line && searched.best ? searched : known;
  return { lesson, growing: Boolean(lacksLine) && searched === undefined };
}

export function Analyse(): VNode {
  const { store, session, t } = usePage();
  const game = session.study;
  const { width, height, squares, players, toMove, outcome } = view(game);
  const show = (game: Game): void => store.change((session) => showing(session, game));
  const [pasting, setPasting] = useState(false);
  usePastedBoard(show);

  const [longer, setLonger] = useState<{ game: Game; ms: number; soFar: Analysis }>();
  const extended = longer?.game === game ? longer : undefined;
  const ms = extended?.ms ?? ANALYSE_MS;
  const { answer, partial } = useSearch(toMove ? { kind: "analyse", game, ms } : undefined);
  const latest = answer ?? partial;
  const analysis = extended && provenMoves(latest) <= provenMoves(extended.soFar) && !answer ? extended.soFar : latest;
  const searching = toMove !== null && !answer;
  const slow = useSlow(searching);

  const [selected, select] = useState<{ game: Game; cell: Cell }>();
  const best = analysis?.line?.[0] ?? analysis?.lessons.find(({ grade }) => grade === "best")?.cell;
  const { lesson, growing } = useLesson(game, analysis, selected?.game === game ? selected.cell : best);
  const [lastPlayer, lastCell] = [players[game.played - 1], game.moves[game.played - 1]];
  const open = squares.filter(({ mark }) => !mark).length;
  const verdict = analysis && (analysis.value.result ?? answer) ? t.verdict(analysis.value) : t.searching;

  return (
    <Stage
      headline={outcome ? t.ended(outcome) : verdict}
      details={[
        game.first === "O" && t.started("O"),
        lastPlayer && lastCell && t.played(lastPlayer, lastCell),
        toMove && t.turn(toMove),
      ]}
      working={slow}
      board={
        <Board
          game={game}
          values={analysis?.lessons ?? (slow ? [] : undefined)}
          lesson={lesson}
          busy={searching}
          onPick={(cell) => store.change((session) => move(session, game, cell))}
        />
      }
      tools={
        <>
          <UndoRedo />
          <Tool icon="paste" label={t.paste} onUse={() => setPasting(true)} />
          <Tool icon="restart" label={t.clear} onUse={() => show(newSession(setupOf({ ...session, game })).game)} />
          <Tool
            icon="play"
            label={t.playFromHere}
            onUse={toMove ? () => store.change((session) => playFrom(session, game)) : undefined}
          />
        </>
      }
    >
      {(slow || answer?.complete === false) && (
        <p class="progress">
          {t.proven(provenMoves(analysis), open)}
          {answer && (
            <button class="text" onClick={() => setLonger({ game, ms: ms * 3, soFar: answer })}>
              {t.searchLonger}
            </button>
          )}
        </p>
      )}
      {analysis && toMove && (
        <Card title={t.why}>
          <p class="lesson" aria-live="polite" aria-busy={growing}>
            {lesson ? t.lesson(lesson) : t.chooseMove}
          </p>
          <div class="chips" role="group" aria-label={t.moves}>
            {bestFirst(analysis.lessons).map((it) => (
              <MoveChip
                key={it.cell}
                lesson={it}
                pressed={it.cell === lesson?.cell}
                onPress={() => select({ game, cell: it.cell })}
              />
            ))}
          </div>
        </Card>
      )}
      {toMove && analysis?.line && <BestLine game={game} line={analysis.line} mover={toMove} onGo={show} />}
      <p class="note">
        {t.rules(width, height, game.k)}
        <br />
        {toMove && t.legend(toMove)}
      </p>
      {pasting && <PasteDialog onRead={show} onClose={() => setPasting(false)} />}
    </Stage>
  );
}

function MoveChip({ lesson, pressed, onPress }: { lesson: Lesson; pressed: boolean; onPress: () => void }): VNode {
  const { result, full } = moveValue(usePage().t, lesson);
  return (
    <button class={`chip ${result}`} aria-pressed={pressed} onClick={onPress}>
      {lesson.cell} <small>{full}</small>
    </button>
  );
}

function BestLine({
  game,
  line,
  mover,
  onGo,
}: {
  game: Game;
  line: Cell[];
  mover: Mark;
  onGo: (game: Game) => void;
}): VNode {
  const { t } = usePage();
  const follow = (moves: Cell[]): Game => moves.reduce((game, cell) => withMove(game, cell) ?? game, game);
  return (
    <Card title={t.bestLine}>
      <div class="chips">
        {line.map((cell, place) => {
          const mark = place % 2 ? other(mover) : mover;
          return (
            <button
              class="chip"
              aria-label={t.goTo(place + 1, mark, cell)}
              onClick={() => onGo(follow(line.slice(0, place + 1)))}
            >
              <MarkIcon mark={mark} />
              {cell}
            </button>
          );
        })}
      </div>
    </Card>
  );
}
