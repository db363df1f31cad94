// The tutor in Chinese, worded from the same data as the core's English.

import { columnOf, lineOf, other } from "../engine/types";
import type { Cell, Foul, Lesson, Shape, Step, Threat, Value, View } from "../engine/types";
import { spaced } from "./chinese-spacing";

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

export const FOULS: Record<Foul, string> = { overline: "长连禁手", double_four: "四四禁手", double_three: "三三禁手" };

const soon = ({ moves }: Value): string => (moves ? `在 ${moves} 步内获胜` : "必胜");
const span = ({ line }: Threat): string => [...new Set([line[0], line.at(-1)])].join("-");
const foulOf = ({ why }: Lesson): string => (why.foul ? FOULS[why.foul as Foul] : "禁手");

/** "b2、c3", or "第 3、4 列". */
function names(position: View, cells: Cell[], between = "、"): string {
  return position.byColumn
    ? `第 ${cells.map((cell) => columnOf(position, cell)).join(between)} 列`
    : cells.join(between);
}

function double(position: View, threats: Threat[]): string {
  const cells = threats.map(({ cell }) => cell);
  const isStacked = position.byColumn && new Set(cells.map((cell) => columnOf(position, cell))).size === 1;
  if (isStacked) return `${names(position, cells.slice(0, 1))}上下相叠的两处威胁`;
  return `${names(position, cells)} ${threats.length === 2 ? "两" : `共 ${threats.length} `}处威胁`;
}

/** The trap by which the game is won after the move, as the end of a sentence. */
function trap(lesson: Lesson, position: View): string {
  const { trap, trap_cell: cell = "" } = lesson.why;
  const loser = lesson.after.result === "X" ? "O" : "X";
  if (trap === "zugzwang") return `：${loser} 终将无棋可走，只能在${names(position, [cell])}的威胁下方落子`;
  if (trap === "forbidden_block") return `：最后的冲四要挡在 ${cell}，而那里是 ${loser} 的${foulOf(lesson)}`;
  return trap === "only_fouls" ? `：${loser} 最后只剩禁手点可下` : "";
}

const canWin = (value: Value): string => (value.moves ? `可${soon(value)}` : "必胜");

/** Until the position is proven, a drawing move may yet have missed a win. */
const draws = ({ grade }: Lesson): string => (grade ? "守住和棋" : "会走成和棋");

function andSo(lesson: Lesson, position: View): string {
  const { after } = lesson;
  if (!after.result) return "";
  return after.result === "draw" ? `，${draws(lesson)}` : `，并且${soon(after)}${trap(lesson, position)}`;
}

function alreadyLost(lesson: Lesson, position: View): string {
  const { cell, mover, why, after, grade } = lesson;
  const [them, threats] = [other(mover), why.threats ?? []];
  const how = `${them} ${soon(after)}${trap(lesson, position).replace("：", "，")}`;
  if (threats.length > 1) return `也无法挽回：${them} 已有${double(position, threats)}。`;
  if (threats[0]?.cell === cell) return `挡住了这处威胁，但败局已定：${how}。`;
  return grade ? `已是最顽强的抵抗，但败局已定：${how}。` : `也无法挽回：${how}。`;
}

/** What a move blocks and makes in five in a row, where those names say more than its reason does. */
function deeds({ mover, why: { kind, makes, blocks } }: Lesson): string {
  const closesThree = blocks === "open_three";
  if (!["keeps_win", "holds_draw", "unproven"].includes(kind) && !(closesThree && kind === "stops_fork")) return "";
  return [closesThree && `挡住 ${other(mover)} 的活三`, makes && `形成${SHAPES[makes]}`].filter(Boolean).join("并");
}

/** What a move does, without its name, so that any words may lead up to it. */
function predicate(lesson: Lesson, position: View): string {
  const { after, mover: me } = lesson;
  const { kind, threats = [], fork = "", refutation, makes, blocks, foul, forcing_line } = lesson.why;
  const name = (cell: Cell): string => names(position, [cell]);
  const [them, lines, threat] = [other(me), threats.map(span).join("、"), name(threats[0]?.cell ?? "")];
  const loses = lesson.grade === "inaccurate" ? "输得更快" : "会输";
  const andMakes = makes ? `并形成${SHAPES[makes]}` : "";
  const forkShape = forcing_line?.[0]?.makes;
  const [so, how] = [andSo(lesson, position), trap(lesson, position)];
  if (deeds(lesson)) return `${deeds(lesson)}${so}。`;
  switch (kind) {
    case "wins":
      return `连成 ${lines}，获胜。`;
    case "forks":
      return `以${makes ? SHAPES[makes] : "双杀"}取胜：同时形成${double(position, threats)}。`;
    case "stacks_threats":
      return `以上下相叠的威胁取胜：${them} 必须挡在${threat}，${me} 随即在上方连成 ${threats.slice(1, 2).map(span).join()}。`;
    case "forces_foul":
      return `冲四抓禁手取胜：${threat} 是 ${them} 的${foulOf(lesson)}，不能去挡。`;
    case "leaves_only_fouls":
      return `获胜：剩下的空点全是 ${them} 的禁手。`;
    case "blocks":
      return `挡住 ${them} 的 ${lines} ${blocks ? "冲四" : "一线"}${andMakes}${so}。`;
    case "stops_fork":
      return `化解 ${them} 在 ${name(fork)} 的双杀${andMakes}${so}。`;
    case "forces":
      return `${makes ? `形成${SHAPES[makes]}，` : ""}迫使 ${them} 挡在 ${threat}${so}。`;
    case "keeps_win":
      return `${canWin(after)}${how}。`;
    case "holds_draw":
      return `${draws(lesson)}。`;
    case "fills_board":
      return "填满棋盘，和棋。";
    case "already_lost":
      return alreadyLost(lesson, position);
    case "wins_slowly":
      return `仍然${canWin(after)}，但有更快的赢法。`;
    case "misses_win":
      if (!after.result) return "错失胜机。";
      return refutation ? `错失胜机：${them} 下 ${name(refutation)} 即可守和。` : "错失胜机，只能和棋。";
    case "misses_block":
      return `${loses}：${them} 下 ${threat} 即连成 ${lines}${foul ? `，而那里是 ${me} 的${foulOf(lesson)}` : ""}。`;
    case "plays_under_threat":
      return `${loses}：它垫在 ${them} 的威胁下方，${them} 随即在上方连成 ${lines}。`;
    case "allows_fork":
    case "allows_stacked_threats":
      return `${loses}：${them} ${lesson.forced ? "必须挡在" : "下在"} ${name(fork)}，同时形成${forkShape ? `${SHAPES[forkShape]}，有` : ""}${double(position, threats)}。`;
    case "allows_forced_foul":
      return `${loses}：${them} ${refutation ? `下 ${refutation} ` : ""}冲四，而 ${threat} 是 ${me} 的${foulOf(lesson)}，不能去挡。`;
    case "allows_win":
      return `${loses}：${them} ${soon(after)}${how.replace("：", "，")}。`;
    case "forbidden":
      return `是 ${me} 的${foulOf(lesson)}，当即判负。`;
    case "unproven":
      return "的胜负尚未证明。";
  }
}

function firstSentence(lesson: Lesson, position: View): string {
  const rest = predicate(lesson, position);
  // A column can't block or win as a cell can, and "h8 必胜" would read as a player's name.
  const verb = !/^[的是]/.test(rest) && (position.byColumn || /^(可在|必胜)/.test(rest)) ? "下" : "";
  return `${verb} ${names(position, [lesson.cell])} ${rest}`.trim();
}

/** The line of play, where no pattern accounts for the result. */
function continuation({ cell, after, why }: Lesson, position: View): string {
  const { kind, forcing_line: steps } = why;
  const line = lineOf(why);
  const forcing = (kind === "blocks" || kind === "forces") && after.result !== "draw";
  if (!line.length || !(forcing || ["holds_draw", "keeps_win", "allows_win", "wins_slowly"].includes(kind))) return "";
  const shown = kind === "holds_draw" ? line.slice(0, LONGEST_DRAWN_LINE) : line;
  const listed = names(position, shown, position.byColumn ? "、" : " ") + (shown.length < line.length ? " 等" : "");
  const named = steps?.map((step) => `${step.player} ${step.cell}${deed(step) && `（${deed(step)}）`}`).join("、");
  const moves = named && !position.byColumn ? named : listed;
  return `${names(position, [cell])} 之后的${why.line ? "最佳着法" : "一种取胜变化"}是 ${moves}。`;
}

function betterMove({ better, before, best }: Lesson, position: View): string {
  if (!better) return "";
  const { kind, threats = [] } = better.why;
  const move = names(position, [better.cell]);
  if (kind === "wins" || kind === "leaves_only_fouls") return `改下 ${move} 立即获胜。`;
  if (kind === "forks" || kind === "stacks_threats") return `改下 ${move} 可形成${double(position, threats)}而获胜。`;
  if (kind === "forces_foul") return `改下 ${move} 可${predicate(better, position)}`;
  if (kind === "already_lost") return `改下 ${move} 能坚持更久。`;
  if (before.result !== "draw") return `改下 ${move} ${canWin(before)}。`;
  if (best?.length === 1) return `只有 ${move} 能守住和棋。`;
  return best && best.length <= LONGEST_LIST ? `${names(position, best)} 都能守住和棋。` : `${move} 等着法能守住和棋。`;
}

/** The move to try where none is proven better. */
function moveInstead({ instead, grade }: Lesson, position: View): string {
  if (!instead) return "";
  const move = names(position, [instead.cell]);
  if (!instead.after.result) return `不妨改下 ${move}，尚未发现这一手会输。`;
  if (instead.after.result === "draw") return `改下 ${move} 能守住和棋。`;
  return `${grade ? "改下" : "这里本可取胜：下"} ${move} ${predicate(instead, position).replace(/^(?=形成|挡住|迫使|化解)/, "可")}`;
}

export const headline = (lesson: Lesson, position: View): string => spaced(firstSentence(lesson, position));

export const lesson = (lesson: Lesson, position: View): string =>
  spaced([firstSentence, betterMove, moveInstead, continuation].map((part) => part(lesson, position)).join(""));
