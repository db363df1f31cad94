import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { view } from "../engine/rules";
import type { Cell, Game, Review as Graded, Side, Winners } from "../engine/types";
import { after, withLine } from "../state/game";
import { shown, shownSide } from "../state/session";
import { adviceText, winnerBy } from "./advice";
import { useArrows } from "./keys";
import { usePage } from "./context";
import { forcingSteps, Line } from "./Line";
import { saysNothing } from "./move-value";
import { moveName } from "./names";
import { Card, SearchProgress, TextButton, Tool } from "./parts";
import { attemptHeadline, attemptText, question, usePuzzle } from "./puzzle";
import { ReviewSummary, verdictOn } from "./ReviewSummary";
import { useReview } from "./searches";
import { PlayFromHere } from "./SetupDialog";
import { Stage } from "./Stage";
import { Bar, Graph, percent, type Standing } from "./Standing";

/** Where the walk through a game stands. A player's own mistake is a puzzle until it is solved or its answer is shown. */
interface Stop {
  place: number;
  tried?: Cell;
  revealed?: boolean;
  /** As much of the move's forcing line as has been stepped through. */
  line?: Cell[];
}

/** The review opens on what the player can learn most from. It stays on a puzzle for as long as that is one. */
function useStop(game: Game, review: Graded | undefined): [Stop, (stop: Stop) => void] {
  const [chosen, choose] = useState<{ game: Game; stop: Stop }>();
  const opening = useRef({ game, place: 0, isPuzzle: false });
  if (opening.current.game !== game || !opening.current.isPuzzle || !review?.puzzles[opening.current.place]) {
    const place = review?.firstStop ?? 0;
    opening.current = { game, place, isPuzzle: review?.puzzles[place] ?? false };
  }
  return [chosen?.game === game ? chosen.stop : { place: opening.current.place }, (stop) => choose({ game, stop })];
}

/** How the game stood before its first move, and after each. */
function standingsOf({ lessons, chances }: Graded): (Standing | undefined)[] {
  const later = lessons.map(({ after }, place) => after.result ?? chances[place] ?? undefined);
  return [lessons[0]?.before.result ?? undefined, ...later];
}

function winnersIn({ lessons }: Graded): Winners {
  const results = lessons.map(({ before }) => before.result);
  return Object.fromEntries(results.flatMap((result, at) => (result && result !== "draw" ? [[at, result]] : [])));
}

export function Review(): VNode {
  const { store, session, t } = usePage();
  const game = shown(session);
  // The check of advice may prove a position that the review could not, and so move the game's turning point.
  const [learnt, learn] = useState<{ game: Game; winners: Winners }>();
  const winners = learnt?.game === game ? learnt.winners : {};
  const search = useReview(game.played > 0 ? game : undefined, shownSide(session), winners);
  const review = search.found;
  const [{ place, tried, revealed, line }, goTo] = useStop(game, review);
  const before = useMemo(() => after(game, place), [game, place]);
  const along = useMemo(() => line && withLine(before, line), [before, line]);
  const played = review?.lessons[place];
  const { attempt: verdict, isChecking, advice, isBusy } = usePuzzle(before, played, review?.answers[place], tried);
  const winner = played && winnerBy(advice, played.mover);
  useLayoutEffect(() => {
    if (review && winner && !winners[place])
      learn({ game, winners: { ...winners, ...winnersIn(review), [place]: winner } });
  });
  const neighbour = (place: number): (() => void) | undefined => review?.lessons[place] && (() => goTo({ place }));
  useArrows(neighbour(place - 1), neighbour(place + 1));
  useLayoutEffect(() => {
    store.reviewed = played && (along ?? before);
  });

  if (!review || !played) {
    const busy = game.played > 0;
    return (
      <Stage
        headline={busy ? t.reviewing : t.modes.review}
        caption={[!busy && t.nothingToReview]}
        working={busy}
        board={{ game, busy, footing: busy ? <Bar standing={undefined} /> : undefined }}
        tools={<Tools />}
      />
    );
  }

  const isPuzzle = review.puzzles[place] && advice?.state !== "hopeless";
  const attempt = isPuzzle ? verdict : undefined;
  const hidden = isPuzzle && !revealed;
  const asking = hidden && !attempt?.passes;
  const onward = along ?? withLine(before, attempt?.passes ? [attempt.lesson.cell] : []);
  const steps = hidden ? undefined : forcingSteps(played);
  const step = line && steps?.[line.length - 1];

  let headline = t.grades[verdictOn(review, place)];
  let words = advice
    ? t.headline(played, view(game)) + t.gap + adviceText(t, before, advice)
    : t.lesson(played, view(game));
  const [from, to] = [review.chances[place - 1], review.chances[place]];
  if (from && to && saysNothing(played)) words += t.gap + t.swing(percent(from), percent(to));
  if (hidden) [headline, words] = [t.tryAgain, question(t, game, played)];
  if (attempt) [headline, words] = [attemptHeadline(t, attempt), attemptText(t, game, attempt)];
  if (attempt && isChecking) words += t.gap + t.stillChecking;
  const advised = advice ? { ...played, why: { ...played.why, instead: advice.cell } } : played;
  const standings = standingsOf(review).map((standing, at) => winners[at] ?? standing);
  const mistakes = review.lessons.flatMap((_, at) =>
    ["blunder", "lost", "missed", "costly"].includes(verdictOn(review, at)) ? [at] : [],
  );

  return (
    <Stage
      mark={played.mover}
      headline={headline}
      caption={[
        t.fullStop(t.goTo(place + 1, played.mover, moveName(t, game, played.cell))),
        asking && !attempt && t.findMove(played.mover),
        step && t.inLine(step.player, moveName(t, game, step.cell), t.deed(step)),
      ]}
      lesson={!step && words}
      working={search.searching || isBusy}
      board={{
        game: along ?? before,
        lesson: along ? undefined : (attempt?.lesson ?? advised),
        conceal: asking ? (attempt ? "answer" : "reason") : undefined,
        footing: <Bar standing={standings[along ? place + 1 : place]} />,
        busy: tried !== undefined && !verdict,
        onPick: asking ? (tried) => goTo({ place, tried }) : undefined,
      }}
      tools={
        <Tools
          previous={neighbour(place - 1)}
          next={neighbour(place + 1)}
          onward={onward}
          as={played.mover === "O" ? "o" : "x"}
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
          game={game}
          steps={steps}
          taken={line?.length ?? 0}
          onGo={(cells) => goTo({ place, revealed, line: cells.length === line?.length ? undefined : cells })}
        />
      )}
      <Graph standings={standings} mistakes={mistakes} place={place} onGo={(place) => goTo({ place })} />
      <SearchProgress search={search} count={(proven) => t.provenMoves(proven, game.played)} />
      <ReviewSummary game={game} review={review} place={place} onGo={(place) => goTo({ place })} />
    </Stage>
  );
}

interface ToolsProps {
  previous?: () => void;
  next?: () => void;
  /** The position to play on from, and the side to offer. */
  onward?: Game;
  as?: Side;
}

function Tools({ previous, next, onward, as }: ToolsProps): VNode {
  const { store, t } = usePage();
  return (
    <>
      <Tool icon="previous" label={t.previous} onUse={previous} />
      <Tool icon="next" label={t.next} onUse={next} />
      <Tool icon="search" label={t.analyseThis} onUse={onward && (() => store.switchTo("analyse"))} />
      <PlayFromHere game={onward} as={as} />
    </>
  );
}
