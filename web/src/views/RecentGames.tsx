import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { view } from "../engine/rules";
import type { Mark, View } from "../engine/types";
import type { Texts } from "../i18n";
import { isAnalysed, reopenRecent, type RecentGame } from "../state/library";
import { withoutRepeats } from "../state/recent";
import { isPerson, shownId, type Session } from "../state/session";
import { usePage } from "./context";
import { Choice } from "./forms";
import { gameName } from "./names";
import { Card, TextButton } from "./parts";

const SHOWN_AT_FIRST = 3;

export function RecentGames(): VNode | null {
  const { session, recent, t } = usePage();
  const [showsAll, showAll] = useState(false);
  const [wanted, want] = useState<keyof Texts["kinds"]>(session.mode === "analyse" ? "analysed" : "played");
  const all = useMemo(() => withoutRepeats(recent.filter(({ id }) => id !== shownId(session))), [recent, session]);
  // A browser's first date takes a slow phone 0.1 s, which must not come between a move and its answer.
  useEffect(() => void when(t.tag, Date.now()), [t]);
  if (all.length === 0) return null;
  const hasBoth = all.some(isAnalysed) && !all.every(isAnalysed);
  const others = hasBoth ? all.filter((game) => isAnalysed(game) === (wanted === "analysed")) : all;
  const action = others.length > SHOWN_AT_FIRST && (
    <TextButton label={showsAll ? t.showFewer : t.showAll(others.length)} onUse={() => showAll(!showsAll)} />
  );
  return (
    <Card title={t.recentGames} action={action}>
      {hasBoth && <Choice label={t.show} options={t.kinds} chosen={wanted} onChoose={want} />}
      <ul class="recent">
        {others.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((game) => (
          <Row key={game.id} recent={game} />
        ))}
      </ul>
    </Card>
  );
}

function standing(t: Texts, { inPlay, side }: Session): string {
  const { outcome } = view(inPlay.game);
  if (!outcome) return t.standings.unfinished;
  if (outcome === "draw") return t.standings.drawn;
  if (side === "both") return t.markWon(outcome);
  return isPerson(side, outcome) ? t.standings.won : t.standings.lost;
}

const dateFormats = new Map<string, Intl.DateTimeFormat>();

/** The time of day for today, and otherwise the date. Making a format is slow, so each is kept. */
function when(language: string, time: number): string {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  // The browser's own tag has the region, and so the local way of writing a date.
  const locale = navigator.languages.find((tag) => tag.startsWith(language.slice(0, 2))) ?? language;
  const key = locale + String(isToday);
  const format =
    dateFormats.get(key) ?? new Intl.DateTimeFormat(locale, isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
  dateFormats.set(key, format);
  return format.format(time);
}

function Row({ recent }: { recent: RecentGame }): VNode | null {
  const { store, t } = usePage();
  const session = useMemo(() => reopenRecent(recent), [recent.link]);
  if (!session) return null;
  const { game } = session.inPlay;
  const position = view(game);
  const name = game.rules === "freestyle" ? `${position.width}×${position.height}` : t.games[gameName(game)];
  const title = isAnalysed(recent) ? t.standings.analysed : standing(t, session);
  const facts = [name, game.played > 0 && t.moveCount(game.played), when(t.tag, recent.time)]
    .filter(Boolean)
    .join(" · ");
  return (
    <li>
      <button class="open" onClick={() => store.open(recent, false)}>
        <Thumbnail position={position} />
        <span>
          <b>{title}</b> <small>{facts}</small>
        </span>
      </button>
      {position.outcome && game.played > 0 && (
        <button
          class="text"
          aria-label={t.cellName([t.modes.review, title, facts])}
          onClick={() => store.open(recent, true)}
        >
          {t.modes.review}
        </button>
      )}
    </li>
  );
}

/** Each mark, as a path from the top left corner of its cell. */
const SHAPES = { X: "m.25.25.5.5m0-.5-.5.5", O: "m.5.22a.28.28 0 1 0 .01 0" };

function Thumbnail({ position: { width, height, squares } }: { position: View }): VNode {
  const shapes = (side: Mark): string =>
    squares
      .map(({ mark }, at) => (mark === side ? `M${at % width} ${Math.floor(at / width)}${SHAPES[side]}` : ""))
      .join("");
  return (
    <svg class="thumbnail" viewBox={`0 0 ${width} ${height}`} stroke-width={width > 6 ? 0.4 : 0.16} aria-hidden="true">
      <path class="X" d={shapes("X")} />
      <path class="O" d={shapes("O")} />
    </svg>
  );
}
