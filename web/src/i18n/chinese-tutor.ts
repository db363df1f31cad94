// The tutor in Chinese, worded from the same data as the core's English.

import { other, type Lesson, type Shape, type Step, type Threat, type Value } from "../engine/types";

const LONGEST_DRAWN_LINE = 8;
const LONGEST_LIST = 4;

const SHAPES: Record<Shape, string> = {
  five: "连五",
  open_four: "活四",
  double_four: "双四",
  four_three: "四三",
  four: "冲四",
  double_three: "双三",
  open_three: "活三",
};

/** What a move of a line makes or blocks. */
export function deed({ makes, blocks }: Step): string {
  if (!makes) return blocks ? "挡" : "";
  return (blocks && makes !== "five" ? "挡并形成" : "") + SHAPES[makes];
}

const soon = ({ moves }: Value): string => (moves ? `在 ${moves} 步内获胜` : "必胜");
const canWin = (value: Value): string => (value.moves ? `可${soon(value)}` : "必胜");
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

/** What a move blocks and makes in five in a row, where those names say more than its reason does. */
function deeds({ mover, why: { kind, makes, blocks } }: Lesson): string {
  const closesThree = blocks === "open_three";
  if (!["keeps_win", "holds_draw", "unproven"].includes(kind) && !(closesThree && kind === "stops_fork")) return "";
  return [closesThree && `挡住 ${other(mover)} 的活三`, makes && `形成${SHAPES[makes]}`].filter(Boolean).join("并");
}

function firstSentence(lesson: Lesson): string {
  const { cell, after } = lesson;
  const { kind, threats = [], fork = "", refutation, makes, blocks, forcing_line } = lesson.why;
  const them = other(lesson.mover);
  const lines = threats.map(span).join("、");
  const loses = lesson.grade === "inaccurate" ? "输得更快" : "会输";
  const andMakes = makes ? `并形成${SHAPES[makes]}` : "";
  const forkShape = forcing_line?.[0]?.makes;
  if (deeds(lesson)) return `${cell} ${deeds(lesson)}${andSo(lesson)}。`;
  switch (kind) {
    case "wins":
      return `${cell} 连成 ${lines}，获胜。`;
    case "forks":
      return `${cell} 以${makes ? SHAPES[makes] : "双杀"}取胜：同时形成${double(threats)}。`;
    case "blocks":
      return `${cell} 挡住 ${them} 的 ${lines} ${blocks ? "冲四" : "一线"}${andMakes}${andSo(lesson)}。`;
    case "stops_fork":
      return `${cell} 化解 ${them} 在 ${fork} 的双杀${andMakes}${andSo(lesson)}。`;
    case "forces":
      return `${cell} ${makes ? `形成${SHAPES[makes]}，` : ""}迫使 ${them} 挡在 ${cellsOf(threats)}${andSo(lesson)}。`;
    case "keeps_win":
      return `下 ${cell} ${canWin(after)}。`;
    case "holds_draw":
      return `${cell} ${draws(lesson)}。`;
    case "fills_board":
      return `${cell} 填满棋盘，和棋。`;
    case "already_lost":
      return alreadyLost(lesson);
    case "wins_slowly":
      return `${cell} 仍然${canWin(after)}，但有更快的赢法。`;
    case "misses_win":
      if (!after.result) return `${cell} 错失胜机。`;
      return refutation ? `${cell} 错失胜机：${them} 下 ${refutation} 即可守和。` : `${cell} 错失胜机，只能和棋。`;
    case "misses_block":
      return `${cell} ${loses}：${them} 下 ${cellsOf(threats)} 即连成 ${lines}。`;
    case "allows_fork":
      return `${cell} ${loses}：${them} ${lesson.forced ? "必须挡在" : "下在"} ${fork}，同时形成${forkShape ? `${SHAPES[forkShape]}，有` : ""}${double(threats)}。`;
    case "allows_win":
      return `${cell} ${loses}：${them} ${soon(after)}。`;
    case "unproven":
      return `${cell} 尚未证明。`;
    // The page plays only freestyle, where these never arise.
    case "stacks_threats":
    case "plays_under_threat":
    case "allows_stacked_threats":
    case "forces_foul":
    case "allows_forced_foul":
    case "leaves_only_fouls":
    case "forbidden":
      return lesson.headline;
  }
}

/** The line of play, where no pattern accounts for the result. */
function continuation({ cell, after, why }: Lesson): string {
  const { kind, forcing_line: steps } = why;
  const line = why.line ?? steps?.map(({ cell }) => cell);
  const forcing = (kind === "blocks" || kind === "forces") && after.result !== "draw";
  if (!line?.length || !(forcing || ["holds_draw", "keeps_win", "allows_win", "wins_slowly"].includes(kind))) return "";
  const shown = kind === "holds_draw" ? line.slice(0, LONGEST_DRAWN_LINE) : line;
  const named = steps?.map((step) => `${step.player} ${step.cell}${deed(step) && `（${deed(step)}）`}`).join("、");
  const moves = named ?? shown.join(" ") + (shown.length < line.length ? " 等" : "");
  return `${cell} 之后的${why.line ? "最佳着法" : "一种取胜变化"}是 ${moves}。`;
}

function betterMove({ better, before, best }: Lesson): string {
  if (!better) return "";
  const { cell } = better;
  if (better.why.kind === "wins") return `改下 ${cell} 立即获胜。`;
  if (better.why.kind === "forks") return `改下 ${cell} 可形成${double(better.why.threats ?? [])}而获胜。`;
  if (better.why.kind === "already_lost") return `改下 ${cell} 能坚持更久。`;
  if (before.result !== "draw") return `改下 ${cell} ${canWin(before)}。`;
  if (best?.length === 1) return `只有 ${cell} 能守住和棋。`;
  return best && best.length <= LONGEST_LIST ? `${best.join("、")} 都能守住和棋。` : `${cell} 等着法能守住和棋。`;
}

/** The move to try where none is proven better. */
function moveInstead({ instead, grade }: Lesson): string {
  if (!instead) return "";
  if (!instead.after.result) return `可以改试 ${instead.cell}，尚未发现它会输。`;
  if (instead.after.result === "draw") return `改下 ${instead.cell} 能守住和棋。`;
  return (grade ? "改下" : "这里本有必胜的下法：") + firstSentence(instead);
}

export const headline = (lesson: Lesson): string => spaced(firstSentence(lesson));

export const lesson = (lesson: Lesson): string =>
  spaced(firstSentence(lesson) + betterMove(lesson) + moveInstead(lesson) + continuation(lesson));
