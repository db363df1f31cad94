import type { VNode } from "preact";
import { view } from "../engine/rules";
import { other, type Game, type Review } from "../engine/types";
import type { Texts } from "../i18n";
import { usePage } from "./context";
import { MarkIcon } from "./icons";
import { Card, TextButton } from "./parts";

/** Mostly the signs of chess annotation, so that no grade rests on colour. */
const SIGNS = { best: "", blunder: "??", inaccurate: "?!", lost: "↓", unknown: "…" };

/** What settled the result. */
function turningPoint(t: Texts, { lessons, deciding, lostBy, settledFrom }: Review): string {
  const [decider, loser, result] = [lessons[deciding ?? -1], lessons[lostBy ?? -1], lessons.at(-1)?.after.result];
  if (deciding !== null && decider) return t.decidedBy(deciding + 1, decider.mover, decider.cell);
  if (lostBy !== null && loser) return t.lostBy(lostBy + 1, loser.mover, loser.cell);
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
  const signOf = (at: number): keyof typeof SIGNS => lessons[at]?.grade ?? (at === lostBy ? "lost" : "unknown");
  const names = { ...t.grades, lost: t.lostHere };
  const keyed = new Set(["blunder", "inaccurate", ...lessons.map((_, at) => signOf(at))] as const);
  const retry = lostBy !== null && puzzles[lostBy] && (
    <TextButton label={t.retry(lostBy + 1)} onUse={() => onGo(lostBy)} />
  );
  return (
    <Card title={t.moves} action={retry}>
      <p class="summary">{result + t.gap + turningPoint(t, review)}</p>
      <div class="chips">
        {lessons.map(({ mover, cell }, at) => (
          <button
            class={`chip ${signOf(at)}`}
            aria-label={t.cellName([t.goTo(at + 1, mover, cell), names[signOf(at)]])}
            aria-pressed={at === place}
            onClick={() => onGo(at)}
          >
            <MarkIcon mark={mover} />
            {cell}
            <small data-text={SIGNS[signOf(at)]} />
          </button>
        ))}
      </div>
      <ul class="key" aria-label={t.key}>
        {[...keyed].map((sign) => SIGNS[sign] && <Sign tone={sign} sign={SIGNS[sign]} name={names[sign]} />)}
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
