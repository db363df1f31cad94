import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Attempt, Cell, Game, Lesson, Review as Graded } from "../engine/types";
import type { Texts } from "../i18n";
import { THINK_MS } from "../state/computer";
import { after, withLine } from "../state/game";
import { playFrom, shown, shownSide } from "../state/session";
import { usePage } from "./context";
import { forcingSteps, Line } from "./Line";
import { saysNothing } from "./move-value";
import { Card, SearchProgress, TextButton, Tool } from "./parts";
import { ReviewSummary } from "./ReviewSummary";
import { useReview, useSearch } from "./searches";
import { Stage } from "./Stage";

/** Where the walk through a game stands. A player's own mistake is a puzzle until it is solved or its answer is shown. */
interface Stop {
  place: number;
  tried?: Cell;
  revealed?: boolean;
  /** As much of the move's forcing line as has been stepped through. */
  line?: Cell[];
}

/** The review opens on what the player can learn most from. A longer search doesn't take a puzzle away. */
function useStop(game: Game, review: Graded | undefined): [Stop, (stop: Stop) => void] {
  const [chosen, choose] = useState<{ game: Game; stop: Stop }>();
  const opening = useRef({ game, place: 0, isPuzzle: false });
  if (opening.current.game !== game || !opening.current.isPuzzle) {
    const place = review?.firstStop ?? 0;
    opening.current = { game, place, isPuzzle: review?.puzzles[place] ?? false };
  }
  return [chosen?.game === game ? chosen.stop : { place: opening.current.place }, (stop) => choose({ game, stop })];
}

function attemptText(t: Texts, { lesson, verdict, passes }: Attempt): string {
  if (verdict !== "may_hold") return passes ? t.lesson(lesson) : t.headline(lesson);
  return (saysNothing(lesson) ? "" : t.headline(lesson) + t.gap) + t.mayHold(lesson.cell);
}

function question(t: Texts, { mover, cell, better, grade }: Lesson): string {
  return (better ?? grade) ? t.findBetter(mover, cell) : t.findDefence(mover, cell);
}

export function Review(): VNode {
  const { store, session, t } = usePage();
  const game = shown(session);
  const search = useReview(game.played > 0 ? game : undefined, shownSide(session));
  const review = search.found;
  const [{ place, tried, revealed, line }, goTo] = useStop(game, review);
  const before = useMemo(() => after(game, place), [game, place]);
  const along = useMemo(() => line && withLine(before, line), [before, line]);
  const played = review?.lessons[place];
  const attempt = useSearch(
    tried && played
      ? { kind: "attempt", game: before, cell: tried, grade: played.grade, answer: played.why.better, ms: THINK_MS }
      : undefined,
  ).answer;

  if (!review || !played) {
    const busy = game.played > 0;
    return (
      <Stage
        headline={busy ? t.reviewing : t.modes.review}
        caption={[!busy && t.nothingToReview]}
        working={busy}
        board={{ game, busy }}
        tools={<Tools />}
      />
    );
  }

  const isPuzzle = review.puzzles[place];
  const hidden = isPuzzle && !revealed;
  const asking = hidden && !attempt?.passes;
  const neighbour = (place: number): (() => void) | undefined => review.lessons[place] && (() => goTo({ place }));
  const onward = along ?? withLine(before, attempt?.passes ? [attempt.lesson.cell] : []);
  const steps = hidden ? undefined : forcingSteps(played);
  const step = line && steps?.[line.length - 1];

  let headline = review.lostBy === place && !played.grade ? t.lostHere : t.grades[played.grade ?? "unknown"];
  let words = t.lesson(played);
  if (hidden) [headline, words] = [t.tryAgain, question(t, played)];
  if (attempt) [headline, words] = [t.verdicts[attempt.verdict], attemptText(t, attempt)];

  return (
    <Stage
      mark={played.mover}
      headline={headline}
      caption={[
        t.fullStop(t.goTo(place + 1, played.mover, played.cell)),
        step && t.inLine(step.player, step.cell, t.deed(step)),
      ]}
      lesson={!step && words}
      working={search.searching}
      board={{
        game: along ?? before,
        lesson: along ? undefined : (attempt?.lesson ?? played),
        conceal: asking ? (attempt ? "answer" : "reason") : undefined,
        busy: tried !== undefined && !attempt,
        onPick: asking ? (tried) => goTo({ place, tried }) : undefined,
      }}
      tools={
        <Tools
          previous={neighbour(place - 1)}
          next={neighbour(place + 1)}
          play={() => store.replace("practice", (session) => playFrom(session, onward, played.mover))}
        />
      }
    >
      <Card
        title={t.why}
        action={
          isPuzzle && (
            <TextButton label={hidden ? t.showAnswer : t.tryAgain} onUse={() => goTo({ place, revealed: hidden })} />
          )
        }
      >
        <p class="lesson">{words}</p>
      </Card>
      {steps && (
        <Line
          title={t.winningLine}
          steps={steps}
          taken={line?.length ?? 0}
          onGo={(cells) => goTo({ place, revealed, line: cells.length === line?.length ? undefined : cells })}
        />
      )}
      <SearchProgress search={search} moves={game.played} />
      <ReviewSummary game={game} review={review} place={place} onGo={(place) => goTo({ place })} />
    </Stage>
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
