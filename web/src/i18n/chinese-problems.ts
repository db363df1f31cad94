// The reader's errors and warnings in Chinese.

import { other, type Problem, type Warning } from "../engine/types";
import { fill } from "./fill";

/** For each kind in crates/wasm/src/problem.rs, a sentence in which {0} is the first detail. */
const PROBLEMS: Record<Problem["kind"], string> = {
  side: "边长不能是 {0}，请用 2 到 26。",
  cells: "{0} 格太多了，棋盘最多 512 格，例如 20x20。",
  k: "{1} 的棋盘上无法连成 {0} 子，请用 1 到 {2}。",
  moved_twice: "{0} 连走了两步：{0} 有 {1} 子，{2} 只有 {3} 子；双方必须轮流落子。",
  two_winners: "X 和 O 都连成了线，但先连成线时对局就已结束；请去掉其中一条。",
  moved_after_win: "{0} 获胜之后 {1} 又落了子；请去掉那一子。",
  separate_lines: "{0} 的几条线不是同一手连成的，说明获胜后还在落子；请去掉后来的棋子。",
  other_started: "{0} 多一子，所以先手一定是 {0}。",
  not_a_mark: "{0} 不是棋子；请用 X、O 和点（或 1、2、0，或 1、-1、0）。",
  mixed_marks: "棋盘里同时出现了 {0} 和 {1}；请只用 X、O 和点（或 1、2、0，或 1、-1、0）。",
  ragged: "第 1 行有 {2} 格，第 {0} 行却有 {1} 格；每个空格都请写成一个点。",
  not_square: "{0} 格排不成正方形棋盘；请检查是否多了或漏了一格，或在各行之间加上 /。",
  wrong_size: "棋盘与注明的尺寸 {0} 不符；请改正其中之一。",
  ambiguous: "这既可以是 {0}，也可以是 {1}；请照这种写法写出你要的那一个。",
  several: "这里可能不止一个棋盘或一局棋；请一次只给一个。",
  no_board: "这条记录里没有棋盘；请把它放在名为 board 的字段里。",
  field: "字段 {0} 不能是 {1}；请改正或删去它。",
  other_k: "记录里的连子数是 {0}，“连子数”一栏却是 {1}；请清空该栏，或改正记录。",
  other_first: "记录里的先手是 {0}，“先手”一栏却是另一方；请把它改为“自动”。",
  wrong_turn: "从棋子看先手不是 {0}，与注明的先手或轮次不符；请改正其中之一。",
  unclosed: "有括号或引号没有配对；请检查内容是否完整。",
  too_large: "内容太长或嵌套太深；请只粘贴一个棋盘。",
  illegal: "按规则走不出这个局面。",
  no_such_cell: "{0} 不是这个棋盘上的格子，请用 a1 到 {1}。",
  game_over: "{0} 落在对局结束之后。",
  taken: "{0} 已经有 {1} 了，请选一个空格。",
  not_a_size: "这不是尺寸；请写成“列数x行数”，例如 4x3。",
  not_a_board: "{0} 不是棋盘；请逐行写出 X、O 和点，例如 XO./.X./...",
  one_or_many: "这既可以是一个 {0} 的棋盘，也可以是几个 {1} 的棋盘；请一次只给一个，并在各行之间加上 /。",
  taken_for_number: "{0} 缺了几格，像是被电子表格当成了数字；请把棋盘存为文本，例如 000/010/002。",
  extra_fields: "这一行有 {0} 个字段，表头却有 {1} 个；含有“{2}”的字段请加上引号。",
  unclosed_quote: "有一个引号没有闭合；请补上。",
  planes: "这像是几层由 0 和 1 组成的平面，而各种工具的排列顺序不同；请只给一个方阵，用 1 表示 X，-1 表示 O。",
  no_header: "这一行里除了棋盘还有别的字段；请在第一行写出字段名，例如 id,board,move。",
  repeated: "记录里有两个名为 {0} 的字段，内容却不同；请删去其中之一，或给它改名。",
  missing_cells: "这一行缺了几格；请在每个空格里写上点或 0。",
  empty_rows: "这些空行既可能是间隔，也可能是棋盘的一行；请在每个空格里写一个点。",
  other_digits: "这里的数字不可能是 1 表示 X、0 表示空格；请改用 X、O 和点。",
  stacked: "这个 7x6 棋盘的棋子像四子棋那样叠放，却没有注明规则；请在“规则”一栏选择。",
  fixed_k: "这种规则要连成 {0} 子，不能是 {1} 子。",
  no_room: "这种规则要连成 {0} 子，{1} 的棋盘放不下；请用更大的棋盘。",
  floating: "{0} 的棋子悬在空格上方；四子棋的每一列都要从底部填起。",
  no_order: "双方轮流落子走不出这个局面；请检查 {0} 附近棋子的颜色。",
  buried: "{0} 连成线之后，{1} 上方又落了子；请去掉后来的棋子。",
  overline: "X 在 {0} 形成长连，这在连珠中是禁手；请去掉一子，或改用其他规则。",
  off_board: "{0} 在 {1} 的棋盘之外。",
  falls_past: "这里第 1 行在最上面，棋子不会停在 {0}，而会落到 {1}；请只写列号，如 4 4 5。",
  full_column: "第 {0} 列已满，请另选一列。",
  not_a_cell: "{0} 不是一个格子；请写成列的字母加行号，例如 b2。",
  numbered: "{0} 是数字；如果指的是列（从 1 数起），请把“规则”选为四子棋，否则请写成 b2 这样的格子。",
  no_moves: "这局棋没有着法；请按顺序写出，例如 b2 a1 c3。",
  out_of_turn: "第 {0} 手不该轮到 {1}；请按顺序写出双方的着法。",
  goes_on: "对局在 {2} 已经结束，却还有第 {0} 手 {1}；这份棋谱可能用的是其他规则。",
  other_result: "棋谱注明的结果与着法不符；请在“规则”一栏选择它所用的规则。",
  one_or_several: "这几行既可以是一局棋，也可以是每行一局；请给着法编号，或用空行隔开各局。",
  damaged: "棋谱在 {0} 处不合格式；请改正那里。",
  many_games: "这里有 {0} 局棋；请在“第几局”一栏填写要打开的那一局。",
  other_rules: "棋谱的规则是 {0}，与“规则”一栏不符；请把它改为“自动”。",
  unknown_rules: "不支持 {0} 这种规则。",
  unreadable: "这段文字读不成棋盘。请逐行写出 X、O 和点，例如 XO./.X./...",
};

export function problem({ kind, details, move }: Problem): string {
  const cause = fill(PROBLEMS[kind], details);
  return move ? `第 ${move} 手：${cause}` : cause;
}

export function warning(it: Warning): string {
  switch (it.kind) {
    case "turn":
      return `文字说轮到 ${it.stated}，但按棋子和先手应轮到 ${other(it.stated)}。`;
    case "size":
      return "没有注明尺寸，所以按 15x15 的棋盘落子。";
    case "set_up":
      return `对局中走不出这个局面，所以按排局读入，轮到 ${it.turn}。`;
    case "result":
      return "棋谱注明的结果与着法不符，它可能用的是其他规则。";
    case "row":
      return `你的第 ${it.theirs} 行是这里的第 ${it.ours} 行。`;
    case "column":
      return `你的 ${it.theirs} 列是这里的 ${it.ours} 列。`;
    case "other":
      return it.english;
  }
}
