// The tutor in Chinese, worded from the same data as the core's English.

import { other, type Lesson, type Threat, type Value } from "../engine/types";

const LONGEST_DRAWN_LINE = 8;
const LONGEST_LIST = 4;

const soon = ({ moves }: Value): string => (moves ? `在 ${moves} 步内获胜` : "强制获胜");
const span = ({ line }: Threat): string => [...new Set([line[0], line.at(-1)])].join("-");
const cellsOf = (threats: Threat[]): string => threats.map(({ cell }) => cell).join("、");
const double = (threats: Threat[]): string =>
  `${cellsOf(threats)} ${threats.length === 2 ? "两" : `共 ${threats.length} `}处威胁`;

/** Chinese text keeps a space before a number or a Latin letter, but not after its own punctuation. */
const spaced = (text: string): string => text.replace(/(\p{Script=Han})(\w)/gu, "$1 $2");

/** Until the position is proven, a drawing move may yet have missed a win. */
const draws = ({ grade }: Lesson): string => (grade ? "守住和棋" : "会走成和棋");

function andSo(lesson: Lesson): string {
  const { after } = lesson;
  if (!after.result) return "";
  return after.result === "draw" ? `，${draws(lesson)}` : `，并且${soon(after)}`;
}

function alreadyLost({ cell, mover, why: { threats = [] }, after, grade }: Lesson): string {
  const them = other(mover);
  if (threats.length > 1) return `${cell} 已无法挽回：${them} 已有${double(threats)}。`;
  if (threats[0]?.cell === cell) return `${cell} 挡住了一处，但败局已定：${them} ${soon(after)}。`;
  return grade ? `${cell} 已是最顽强的抵抗，但败局已定：${them} ${soon(after)}。` : `${cell} 已无法挽回：败局已定。`;
}

function firstSentence(lesson: Lesson): string {
  const { cell, after } = lesson;
  const { kind, threats = [], fork = "", refutation } = lesson.why;
  const them = other(lesson.mover);
  const lines = threats.map(span).join("、");
  const loses = lesson.grade === "inaccurate" ? "输得更快" : "会输";
  switch (kind) {
    case "wins":
      return `${cell} 连成 ${lines}，获胜。`;
    case "forks":
      return `${cell} 以双杀取胜：同时形成${double(threats)}。`;
    case "blocks":
      return `${cell} 挡住 ${them} 的 ${lines} 一线${andSo(lesson)}。`;
    case "stops_fork":
      return `${cell} 化解 ${them} 在 ${fork} 的双杀${andSo(lesson)}。`;
    case "forces":
      return `${cell} 迫使 ${them} 挡在 ${cellsOf(threats)}${andSo(lesson)}。`;
    case "keeps_win":
      return `下 ${cell} 可${soon(after)}。`;
    case "holds_draw":
      return `${cell} ${draws(lesson)}。`;
    case "fills_board":
      return `${cell} 填满棋盘，和棋。`;
    case "already_lost":
      return alreadyLost(lesson);
    case "wins_slowly":
      return `${cell} 仍可${soon(after)}，但有更快的赢法。`;
    case "misses_win":
      if (!after.result) return `${cell} 错失胜机。`;
      return refutation ? `${cell} 错失胜机：${them} 下 ${refutation} 即可守和。` : `${cell} 错失胜机，只能和棋。`;
    case "misses_block":
      return `${cell} ${loses}：${them} 下 ${cellsOf(threats)} 即连成 ${lines}。`;
    case "allows_fork":
      return `${cell} ${loses}：${them} ${lesson.forced ? "必须挡在" : "下在"} ${fork}，同时形成${double(threats)}。`;
    case "allows_win":
      return `${cell} ${loses}：${them} ${soon(after)}。`;
    case "unproven":
      return `${cell} 尚未证明。`;
  }
}

/** The line of play, where no pattern accounts for the result. */
function continuation({ cell, after, why: { kind, line } }: Lesson): string {
  const forcing = (kind === "blocks" || kind === "forces") && after.result !== "draw";
  if (!line?.length || !(forcing || ["holds_draw", "keeps_win", "allows_win", "wins_slowly"].includes(kind))) return "";
  const shown = kind === "holds_draw" ? line.slice(0, LONGEST_DRAWN_LINE) : line;
  return `${cell} 之后的最佳着法是 ${shown.join(" ")}${shown.length < line.length ? " 等" : ""}。`;
}

function betterMove({ better, before, best }: Lesson): string {
  if (!better) return "";
  const { cell } = better;
  if (better.why.kind === "wins") return `改下 ${cell} 立即获胜。`;
  if (better.why.kind === "forks") return `改下 ${cell} 可形成${double(better.why.threats ?? [])}而获胜。`;
  if (better.why.kind === "already_lost") return `改下 ${cell} 能坚持更久。`;
  if (before.result !== "draw") return `改下 ${cell} 可${soon(before)}。`;
  if (best?.length === 1) return `只有 ${cell} 能守住和棋。`;
  return best && best.length <= LONGEST_LIST ? `${best.join("、")} 都能守住和棋。` : `${cell} 等着法能守住和棋。`;
}

export const headline = (lesson: Lesson): string => spaced(firstSentence(lesson));

export const lesson = (lesson: Lesson): string =>
  spaced(firstSentence(lesson) + betterMove(lesson) + continuation(lesson));
