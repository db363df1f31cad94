import type { VNode } from "preact";
import { view } from "../engine/rules";
import { other, type Game, type Review } from "../engine/types";
import type { Texts } from "../i18n";
import { usePage } from "./context";
import { MarkIcon } from "./icons";
import { resultOf } from "./move-value";
import { MoveChips } from "./MoveChips";
import { moveName, shortName } from "./names";
import { Card, TextButton } from "./parts";

/** Mostly the signs of chess annotation, so that no grade rests on colour. */
const SIGNS = {
  best: "",
  blunder: "??",
  inaccurate: "?!",
  lost: "↓",
  missed: "?",
  costly: "↘",
  win: "+",
  draw: "=",
  loss: "−",
  unknown: "…",
};

type Verdict = keyof typeof SIGNS;

/** A move's grade or, where that is unproven, as much as is proven of the move. */
export function verdictOn({ lessons, lostBy, missedWins, biggestSwing }: Review, place: number): Verdict {
  const lesson = lessons[place];
  if (!lesson || lesson.grade) return lesson?.grade ?? "unknown";
  if (place === lostBy) return "lost";
  if (missedWins.includes(place)) return "missed";
  return place === biggestSwing ? "costly" : resultOf(lesson);
}

/** What settled the result. */
function turningPoint(t: Texts, game: Game, { lessons, deciding, lostBy, settledFrom }: Review): string {
  const [decider, loser, result] = [lessons[deciding ?? -1], lessons[lostBy ?? -1], lessons.at(-1)?.after.result];
  if (deciding !== null && decider) return t.decidedBy(deciding + 1, decider.mover, moveName(t, game, decider.cell));
  if (lostBy !== null && loser) return t.lostBy(lostBy + 1, loser.mover, moveName(t, game, loser.cell));
  if (!result) return t.partlyUnproven;
  if (settledFrom > 0) return t.provenFrom(settledFrom);
  return result === "draw" ? t.noBlunders : t.lostFromStart(other(result));
}

interface Props {
  game: Game;
  review: Review;
  place: number;
  onGo: (place: number) => void;
}

/** The result, what settled it, and every move with its grade. */
export function ReviewSummary({ game, review, place, onGo }: Props): VNode {
  const { t } = usePage();
  const { lessons, lostBy, puzzles } = review;
  const { outcome } = view(game);
  const result = outcome ? t.result(outcome) : t.unfinished(lessons.at(-1)?.after.result ?? null);
  const signOf = (at: number): Verdict => verdictOn(review, at);
  const keyed = new Set(["blunder", "inaccurate", ...lessons.map((_, at) => signOf(at))] as const);
  const retry = lostBy !== null && puzzles[lostBy] && (
    <TextButton label={t.retry(lostBy + 1)} onUse={() => onGo(lostBy)} />
  );
  return (
    <Card title={t.moves} action={retry}>
      <p class="summary">{result + t.gap + turningPoint(t, game, review)}</p>
      <MoveChips pressed={place}>
        {lessons.map(({ mover, cell }, at) => (
          <button
            class={`chip ${signOf(at)}`}
            aria-label={t.cellName([t.goTo(at + 1, mover, moveName(t, game, cell)), t.grades[signOf(at)]])}
            aria-pressed={at === place}
            onClick={() => onGo(at)}
          >
            <MarkIcon mark={mover} />
            {shortName(game, cell)}
            <small data-text={SIGNS[signOf(at)]} />
          </button>
        ))}
      </MoveChips>
      <ul class="key" aria-label={t.key}>
        {[...keyed].map((sign) => SIGNS[sign] && <Sign tone={sign} sign={SIGNS[sign]} name={t.grades[sign]} />)}
        <Sign tone="loss" sign="!" name={t.keyMistake} />
        <Sign tone="win" sign="✓" name={t.keyBetter} />
      </ul>
    </Card>
  );
}

function Sign({ tone, sign, name }: { tone: string; sign: string; name: string }): VNode {
  return (
    <li class={tone}>
      <b>{sign}</b> {name}
    </li>
  );
}
