import type { Problem } from "../engine/types";
import { headline, lesson } from "./chinese-tutor";
import type { Texts } from "./english";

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

function problem({ kind, details, move }: Problem): string {
  const cause = (PROBLEMS[kind] ?? UNREADABLE).replace(/\{(\d)\}/g, (_, place: string) => details[+place] ?? "");
  return move ? `第 ${move} 手：${cause}` : cause;
}

export const chinese: Texts = {
  tag: "zh-Hans",
  title: "Noughts：会讲道理的井字棋",
  gap: "",
  ownName: "中文",
  switchTo: "切换到中文",

  modes: { play: "对弈", analyse: "分析", review: "复盘" },
  modesLabel: "模式",
  share: "复制本局链接",
  copied: "链接已复制",
  notCopied: "请从地址栏复制链接",
  dismiss: "关闭",
  cancel: "取消",
  undo: "悔棋",
  redo: "重做",
  hint: "提示",
  values: "胜负",
  newGame: "新对局",
  playFromHere: "从这里下",

  board: "棋盘",
  empty: "空",
  cellName: (parts) => parts.join(", "),
  rules: (width, height, k) => `${width}×${height}，${k} 子连线`,
  results: { win: "胜", draw: "和", loss: "负", unknown: "未证明" },
  resultsInBrief: { win: "胜", draw: "和", loss: "负", unknown: "?" },
  resultIn: (result, moves) => `${moves} 步${result}`,
  legend: (mark) => `胜负以 ${mark} 方为准。数字是胜方还要走的步数，? 表示尚未证明。`,

  yourMove: "轮到你了",
  thinking: "思考中…",
  toMove: (mark) => `轮到 ${mark}`,
  youWin: "你赢了！",
  youLose: "电脑获胜",
  ended: (outcome) => (outcome === "draw" ? "和棋" : `${outcome} 获胜`),
  youAre: (mark) => `你执 ${mark}，请选一格落子。`,
  chooseCell: "请选一格落子。",
  played: (mark, cell) => `${mark} 下在 ${cell}。`,
  unprovenReply: "时间用完，这一步未经证明。",
  unprovenHint: (cell) => `${cell} 看起来最有希望，但未能证明是最佳着法。`,
  reviewGame: "复盘这一局",
  playAgain: "再来一局",

  game: "对局",
  change: "更改",
  versus: (level) => `电脑：${level}`,
  tally: "战绩",
  reset: "清零",
  tallies: {
    computer: { won: "胜", drawn: "和", lost: "负" },
    people: { won: "X 胜", drawn: "和", lost: "O 胜" },
  },

  columns: "列数",
  rows: "行数",
  inARow: "连子数",
  youPlay: "你执",
  sides: { x: "X 先手", o: "O 后手", both: "双人对弈" },
  level: "难度",
  levels: { easy: "简单", medium: "中等", hard: "困难", perfect: "完美" },
  start: "开始",

  verdict: ({ result, moves }) => {
    if (!result) return "未能证明";
    if (result === "draw") return "双方走对即和棋";
    return moves ? `${result} 在 ${moves} 步内获胜` : `${result} 必胜`;
  },
  searching: "搜索中…",
  started: (mark) => `${mark} 先手。`,
  turn: (mark) => `轮到 ${mark}。`,
  proven: (done, all) => `${all} 种着法中已证明 ${done} 种。`,
  searchLonger: "继续搜索",
  bestLine: "最佳变化",
  goTo: (number, mark, cell) => `第 ${number} 手：${mark} ${cell}`,
  moves: "着法",
  why: "讲解",
  chooseMove: "在下面选一种着法，看看它好在哪里、错在哪里。",
  clear: "清空",
  paste: "粘贴",
  pasteTitle: "粘贴局面",
  pasteHelp: "可以是由 X、O 和点组成的几行、画出的方格、程序输出的列表，或 5x5 这样的尺寸。",
  usual: "默认",
  detect: "自动",
  whoStarted: "先手",

  reviewing: "复盘中…",
  nothingToReview: "先下几步，复盘会逐步点评。",
  grades: { best: "最佳", inaccurate: "缓着", blunder: "败着", unknown: "未证明" },
  decidedBy: (number, mark, cell) => `第 ${number} 手决定了结果：${mark} 下在 ${cell}。`,
  noBlunders: "双方都没有败着。",
  partlyUnproven: "有些着法未能在限时内证明。",
  tryAgain: "再试一次",
  findBetter: (mark, cell) => `${cell} 是失误。请为 ${mark} 找出更好的一步。`,
  right: "就是这步！",
  wrong: "不是这步",
  showAnswer: "查看答案",
  previous: "上一手",
  next: "下一手",

  lesson,
  headline,
  problem,

  damagedLink: "链接已损坏，无法打开其中的对局。",
  newerLink: "这个链接来自更新版本的 Noughts。请联网并刷新后再打开。",
  badField: (name, value) => `其中的“${name}”不能是“${value}”。`,
  missingField: (name) => `其中缺少“${name}”。`,
  storage: {
    blocked: "浏览器不允许本页保存数据，设置和战绩只在本次访问中有效。",
    damaged: "部分已保存的设置损坏，已恢复默认。",
    newer: "已保存的设置来自更新版本的 Noughts，将原样保留；本次的更改不会保存。",
  },
  noWorker: "引擎无法在后台运行，只能做短暂的思考。可刷新页面重试。",
  noEngine: "引擎加载失败。请检查网络，并确认浏览器允许使用 WebAssembly。",
  reload: "刷新",
};
