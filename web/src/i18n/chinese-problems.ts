// The reader's errors and warnings in Chinese.

import type { Problem, Warning } from "../engine/types";
import { fill } from "./fill";

/** For each kind in crates/wasm/src/problem.rs, a sentence in which {0} is the first detail. */
const PROBLEMS: Record<string, string> = {
  side: "边长不能是 {0}，请用 2 到 26。",
  cells: "{0} 格太多了，棋盘最多 512 格，例如 20x20。",
  k: "{1} 的棋盘上无法连成 {0} 子，请用 1 到 {2}。",
  moved_twice: "{0} 连走了两步：{0} 有 {1} 子，{2} 只有 {3} 子；双方必须轮流落子。",
  two_winners: "X 和 O 都连成了线，但先连成线时对局就已结束；请去掉其中一条。",
  moved_after_win: "{0} 获胜之后 {1} 又落了子；请去掉那一子。",
  separate_lines: "{0} 的几条线不是同一步连成的，说明获胜后还在落子；请去掉后来的棋子。",
  other_started: "{0} 多一子，所以先手一定是 {0}。",
  not_a_mark: "{0} 不是棋子；请用 X、O 和点（或 1、2、0，或 1、-1、0）。",
  mixed_marks: "棋盘里同时出现了 {0} 和 {1}；请只用 X、O 和点（或 1、2、0，或 1、-1、0）。",
  ragged: "第 1 行有 {2} 格，第 {0} 行却有 {1} 格；每个空格都请写成一个点。",
  not_square: "{0} 格排不成正方形棋盘；请检查是否漏了一格，或在各行之间加上 /。",
  wrong_size: "棋盘与注明的尺寸 {0} 不符；请改正其中之一。",
  ambiguous: "这既可以是 {0}，也可以是 {1}；请照这种写法写出你要的那一个。",
  several: "这里可能不止一个棋盘；请一次只给一个。",
  no_board: "这条记录里没有棋盘；请把它放在名为 board 的字段里。",
  field: "字段 {0} 不能是 {1}；请改正或删去它。",
  other_k: "记录里的连子数是 {0}，指定的却是 {1}；请去掉其中之一。",
  other_first: "记录里的先手是 {0}，指定的却是另一方；请去掉其中之一。",
  wrong_turn: "从棋子看先手不是 {0}，与注明的先手或轮次不符；请改正其中之一。",
  unclosed: "有括号或引号没有配对；请检查内容是否完整。",
  too_large: "内容太长或嵌套太深；请只粘贴一个棋盘。",
  illegal: "按规则走不出这个局面。",
  no_such_cell: "{0} 不是这个棋盘上的格子，请用 a1 到 {1}。",
  game_over: "{0} 落在对局结束之后。",
  taken: "{0} 已经有 {1} 了，请选一个空格。",
};
const UNREADABLE = "这段文字读不成棋盘。请逐行写出 X、O 和点，例如 XO./.X./...";

export function problem({ kind, details, move }: Problem): string {
  const cause = fill(PROBLEMS[kind] ?? UNREADABLE, details);
  return move ? `第 ${move} 手：${cause}` : cause;
}

export const warning = ({ english }: Warning): string => english;
