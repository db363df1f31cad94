// All that the page says. The tutor's sentences and the causes of problems come from the engine.

import type { Cell, Lesson, Mark, Outcome, Problem, Shape, Step, Value, Warning } from "../engine/types";
import { other } from "../engine/types";
import { fill } from "./fill";

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;
const sentence = (text: string): string => text.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase()) + ".";

const list = (cells: Cell[]): string => cells.join(", ").replace(/, (?=\w+$)/, " and ");

const SHAPES: Record<Shape, string> = {
  five: "five",
  open_four: "open four",
  double_four: "double four",
  four_three: "four-three",
  four: "four",
  double_three: "double three",
  open_three: "open three",
};

/** The engine's words for these name k or the command's flags, where the page has fields. */
const PROBLEMS: Partial<Record<Problem["kind"], string>> = {
  k: "{0} in a row is impossible on {1}; use 1 to {2}",
  other_k: "the text has {0} in a row, but “In a row” is {1}; empty that field, or correct the text",
  other_first: "by the text {0} started, but “Who started” says otherwise; set it to Auto",
};

function problem({ kind, details, move, english }: Problem): string {
  const cause = fill(PROBLEMS[kind] ?? "", details) || english;
  return sentence(move ? `Move ${move}: ${cause}` : cause);
}

function warning(it: Warning): string {
  switch (it.kind) {
    case "turn":
      return `The text gives the turn to ${it.stated}, but by the marks and the starter ${other(it.stated)} moves.`;
    case "size":
      return "Nothing gives the size, so the moves were played on 15x15.";
    case "row":
    case "column":
      return `Your ${it.kind} ${it.theirs} is our ${it.kind} ${it.ours}.`;
    case "other":
      return sentence(it.english);
  }
}

export const english = {
  tag: "en",
  title: "Noughts: tic-tac-toe that shows you why",
  /** What goes between two sentences. */
  gap: " ",
  fullStop: (text: string): string => (/[.!…]$/.test(text) ? text : `${text}.`),
  ownName: "EN",
  switchTo: "Switch to English",

  modes: { play: "Play", analyse: "Analyse", review: "Review" },
  modesLabel: "Mode",
  share: "Copy a link to this game",
  toasts: {
    copied: "Link copied",
    notCopied: "Copy the address from the address bar",
    offline: "Ready to work offline",
  },
  dismiss: "Dismiss",
  cancel: "Cancel",
  undo: "Undo",
  redo: "Redo",
  hint: "Hint",
  values: "Values",
  newGame: "New game",
  playFromHere: "Play from here",
  stepped: {
    undo: (cells: Cell[]): string => `Undid ${list(cells)}.`,
    redo: (cells: Cell[]): string => `Redid ${list(cells)}.`,
  },
  replaced: {
    new: "New game.",
    clear: "New board.",
    paste: "Pasted.",
    starter: "The other side starts.",
    practice: "Practice, outside the tally.",
    open: "Opened.",
    restore: "The game is back.",
  },
  undoBringsBack: "Undo brings back the last one.",

  board: "Board",
  empty: "empty",
  cellName: (parts: string[]): string => parts.join(", "),
  rules: (width: number, height: number, k: number): string => `${width}×${height}, ${k} in a row`,
  results: { win: "Win", draw: "Draw", loss: "Loss", unknown: "Unproven" },
  resultsInBrief: { win: "W", draw: "=", loss: "L", unknown: "?" },
  resultIn: (result: string, moves: number): string => `${result} in ${moves}`,
  legend: (mark: Mark): string =>
    `Values are for ${mark}. A number counts the winner's moves; a cell with ? or no value is not proven.`,
  aimed: (cell: Cell): string => `Tap ${cell} again to play it.`,

  yourMove: "Your move",
  thinking: "Thinking…",
  toMove: (mark: Mark): string => `${mark} to move`,
  youWin: "You win!",
  youLose: "The computer wins",
  ended: (outcome: Outcome): string => (outcome === "draw" ? "It's a draw" : `${outcome} wins`),
  youAre: (mark: Mark): string => `You are ${mark}. Choose a cell.`,
  chooseCell: "Choose a cell.",
  played: (mark: Mark, cell: Cell): string => `${mark} played ${cell}.`,
  unprovenReply: "Time ran out, so that move is unproven.",
  unprovenHint: (cell: Cell): string => `${cell} looks the most promising, but is not proven best.`,
  maybeFaster: "There may be a faster win.",
  reviewGame: "Review the game",
  playAgain: "Play again",

  game: "Game",
  change: "Change",
  versus: (level: string): string => `${level} computer`,
  starts: (mark: Mark): string => `${mark} starts`,
  tally: "Tally",
  reset: "Reset",
  restore: "Restore",
  tallies: {
    computer: { won: "Won", drawn: "Drawn", lost: "Lost" },
    people: { won: "X won", drawn: "Drawn", lost: "O won" },
  },

  recentGames: "Recent games",
  showAll: (games: number): string => `Show all ${games}`,
  showFewer: "Show fewer",
  standings: { won: "You won", drawn: "Drawn", lost: "You lost", unfinished: "Unfinished", analysed: "Analysed" },
  markWon: (mark: Mark): string => `${mark} won`,
  moveCount: (moves: number): string => count(moves, "move"),

  newBoard: "New board",
  columns: "Columns",
  rows: "Rows",
  inARow: "In a row",
  youPlay: "You play",
  sides: { x: "X", o: "O", both: "Two people" },
  whoStarts: "Who starts",
  level: "Level",
  levels: { easy: "Easy", medium: "Medium", hard: "Hard", perfect: "Perfect" },
  start: "Start",
  inField: (field: string, problem: string): string => `“${field}”: ${problem}`,

  verdict: ({ result, moves }: Value): string => {
    if (!result) return "Not proven";
    if (result === "draw") return "A draw with best play";
    return moves ? `${result} wins in ${count(moves, "move")}` : `${result} wins by force`;
  },
  searching: "Searching…",
  started: (mark: Mark): string => `${mark} started.`,
  turn: (mark: Mark): string => `${mark} to move.`,
  proven: (done: number, all: number): string => `${done} of ${count(all, "move")} proven.`,
  stillSearching: "Still searching.",
  onlySurvivors: (cells: Cell[]): string =>
    `Only ${list(cells)} ${cells.length === 1 ? "is" : "are"} not found to lose.`,
  survivors: (some: number, all: number): string => `${some} of ${all} moves are not found to lose.`,
  searchLonger: "Search longer",
  bestLine: "Best line",
  winningLine: "Winning line",
  deed: ({ makes, blocks }: Step): string => {
    if (!makes) return blocks ? "block" : "";
    return (blocks && makes !== "five" ? "block and " : "") + SHAPES[makes];
  },
  inLine: (mark: Mark, cell: Cell, deed: string): string =>
    `In its line, ${mark} plays ${cell}${deed && ` (${deed})`}.`,
  goTo: (number: number, mark: Mark, cell: Cell): string => `Move ${number}: ${mark} ${cell}`,
  moves: "Moves",
  why: "Why",
  chooseMove: "Choose a move to see why it is good or bad.",
  clear: "Clear",
  paste: "Paste",
  pasteTitle: "Paste a position",
  pasteHelp: "Rows of X, O and dots, a drawn grid, a list from your program, or a size such as 5x5.",
  usual: "Usual",
  detect: "Auto",
  whoStarted: "Who started",

  reviewing: "Reviewing…",
  nothingToReview: "Play a few moves, and the review will grade them.",
  grades: { best: "Best", inaccurate: "Inaccurate", blunder: "Blunder", unknown: "Unproven" },
  lostHere: "Lost by here",
  result: (outcome: Outcome): string => (outcome === "draw" ? "The game was a draw." : `${outcome} won.`),
  unfinished: (result: Outcome | null): string => {
    if (!result) return "The game is unfinished.";
    return `The game is unfinished: with best play, ${result === "draw" ? "it is a draw" : `${result} wins`}.`;
  },
  lostBy: (number: number, mark: Mark, cell: Cell): string =>
    `${mark} was lost by move ${number}, ${cell}, at the latest.`,
  lostFromStart: (mark: Mark): string => `${mark} was lost from the start.`,
  provenFrom: (number: number): string => `That result is proven after move ${number}, but not before.`,
  decidedBy: (number: number, mark: Mark, cell: Cell): string => `Move ${number} decided the game: ${mark}'s ${cell}.`,
  noBlunders: "Neither side blundered.",
  partlyUnproven: "Some moves could not be proven in time.",
  tryAgain: "Try again",
  findBetter: (mark: Mark, cell: Cell): string => `${cell} was a mistake. Find a better move for ${mark}.`,
  findDefence: (mark: Mark, cell: Cell): string => `${cell} loses by force. Find a move for ${mark} that may hold.`,
  mayHold: (cell: Cell): string => `${cell} is not found to lose, but is not proven to hold.`,
  retry: (number: number): string => `Retry move ${number}`,
  verdicts: {
    solved: "That's it!",
    solved_slowly: "That wins too!",
    may_hold: "That may hold",
    missed: "Not that one",
    unproven: "Unproven",
  },
  key: "Key",
  keyMistake: "The mistake",
  keyBetter: "A move to try instead",
  showAnswer: "Show the answer",
  previous: "Previous",
  next: "Next",

  lesson: (lesson: Lesson): string => lesson.english,
  headline: (lesson: Lesson): string => lesson.headline,
  problem,
  warning,

  damagedLink: "This link is damaged, so its game was not opened.",
  newerLink: "This link is from a newer version of Noughts. Go online and reload to open it.",
  otherRulesLink: (rules: string): string =>
    `This link is to a game under the rules “${rules}”, and the page plays only freestyle. The noughts command plays it.`,
  badField: (name: string, value: string): string => `Its “${name}” can't be “${value}”.`,
  missingField: (name: string): string => `Its “${name}” is missing.`,
  storage: {
    blocked:
      "This browser won't let the page store anything, so games, settings and the tally last only for this visit.",
    damaged: "Some stored settings or games were damaged, and have been reset.",
    newer:
      "The stored settings or games are from a newer version of Noughts. They are left alone, and changes are not kept.",
  },
  noWorker: "The engine can't run in the background, so it thinks only briefly. Reload to try again.",
  noEngine: "The engine failed to load. Check your connection, and that this browser allows WebAssembly.",
  reload: "Reload",
};

export type Texts = typeof english;
