import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Cell, Game, Lesson, Review as Graded } from "../engine/types";
import type { Texts } from "../i18n";
import { THINK_MS } from "../state/computer";
import { after } from "../state/game";
import { isPerson, playFrom, type Side } from "../state/session";
import { Board } from "./Board";
import { usePage, useSearch } from "./context";
import { MarkIcon } from "./icons";
import { Card, Stage, Tool } from "./parts";

const REVIEW_MS = 6000;
/** The signs of chess annotation, so that no grade rests on colour. */
const SIGNS = { best: "", inaccurate: "?!", blunder: "??", unknown: "…" };

const isOwnMistake = (lesson: Lesson, side: Side): boolean => lesson.better !== null && isPerson(side, lesson.mover);

/** The review opens on what the player can learn most from. */
function opening({ lessons, deciding }: Graded, side: Side): number {
  const own = [...lessons.keys()].filter((place) => lessons[place] && isOwnMistake(lessons[place], side));
  const firstProven = Math.max(
    0,
    lessons.findIndex(({ after }) => after.result),
  );
  if (deciding !== null && own.includes(deciding)) return deciding;
  return own.find((place) => lessons[place]?.grade === "blunder") ?? own[0] ?? deciding ?? firstProven;
}

function summary(t: Texts, { lessons, deciding }: Graded): string {
  const decider = lessons[deciding ?? -1];
  if (deciding !== null && decider) return t.decidedBy(deciding + 1, decider.mover, decider.cell);
  return lessons.every(({ grade }) => grade) ? t.noBlunders : t.partlyUnproven;
}

export function Review(): VNode {
  const { session, t } = usePage();
  const { game } = session;
  const review = useSearch(game.played > 0 ? { kind: "review", game, ms: REVIEW_MS } : undefined).answer;
  if (review) return <Walk key={JSON.stringify(game)} game={game} review={review} />;
  const busy = game.played > 0;
  return (
    <Stage
      headline={busy ? t.reviewing : t.modes.review}
      details={[!busy && t.nothingToReview]}
      working={busy}
      board={<Board game={game} busy={busy} />}
      tools={<Tools />}
    />
  );
}

function Tools({ previous, next, play }: Partial<Record<"previous" | "next" | "play", () => void>>): VNode {
  const { t } = usePage();
  return (
    <>
      <Tool icon="previous" label={t.previous} onUse={previous} />
      <Tool icon="next" label={t.next} onUse={next} />
      <Tool icon="play" label={t.playFromHere} onUse={play} />
    </>
  );
}

/** Where the walk stands. A player's own mistake is a puzzle until it is solved or its answer is shown. */
interface Stop {
  place: number;
  tried?: Cell;
  revealed?: boolean;
}

function Walk({ game, review }: { game: Game; review: Graded }): VNode | null {
  const { store, session, t } = usePage();
  const [{ place, tried, revealed }, goTo] = useState<Stop>({ place: opening(review, session.side) });
  const before = useMemo(() => after(game, place), [game, place]);
  const attempt = useSearch(tried ? { kind: "explain", game: before, cell: tried, ms: THINK_MS } : undefined).answer;
  const played = review.lessons[place];
  if (!played) return null;

  const puzzle = isOwnMistake(played, session.side) && !revealed;
  const solved =
    attempt && (attempt.grade === "best" || attempt.why.kind === "wins" || attempt.cell === played.better?.cell);
  const asking = puzzle && !solved;
  const neighbour = (place: number): (() => void) | undefined => review.lessons[place] && (() => goTo({ place }));

  let headline = puzzle ? t.tryAgain : t.grades[played.grade ?? "unknown"];
  let words = puzzle ? t.findBetter(played.mover, played.cell) : t.lesson(played);
  if (attempt) {
    headline = solved ? t.right : attempt.better ? t.wrong : t.grades.unknown;
    words = solved ? t.lesson(attempt) : t.headline(attempt);
  }

  return (
    <Stage
      mark={played.mover}
      headline={headline}
      details={[t.goTo(place + 1, played.mover, played.cell)]}
      board={
        <Board
          game={before}
          lesson={attempt ?? played}
          conceal={asking ? (attempt ? "answer" : "reason") : undefined}
          busy={tried !== undefined && !attempt}
          onPick={asking ? (tried) => goTo({ place, tried }) : undefined}
        />
      }
      tools={
        <Tools
          previous={neighbour(place - 1)}
          next={neighbour(place + 1)}
          play={() => store.change((session) => playFrom(session, before))}
        />
      }
    >
      <Card
        title={t.why}
        action={
          isOwnMistake(played, session.side) && (
            <button class="text" onClick={() => goTo({ place, revealed: puzzle })}>
              {puzzle ? t.showAnswer : t.tryAgain}
            </button>
          )
        }
      >
        <p class="lesson" aria-live="polite">
          {words}
        </p>
      </Card>
      <Card title={t.moves}>
        <p class="summary">{summary(t, review)}</p>
        <div class="chips">
          {review.lessons.map(({ mover, cell, grade }, at) => (
            <button
              class={`chip ${grade ?? "unknown"}`}
              aria-label={t.cellName([t.goTo(at + 1, mover, cell), t.grades[grade ?? "unknown"]])}
              aria-pressed={at === place}
              onClick={neighbour(at)}
            >
              <MarkIcon mark={mover} />
              {cell}
              <small data-text={SIGNS[grade ?? "unknown"]} />
            </button>
          ))}
        </div>
      </Card>
    </Stage>
  );
}
