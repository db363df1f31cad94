// All that the page says. The tutor's sentences and the causes of problems come from the engine.

import type { Cell, Lesson, Mark, Outcome, Problem, Value } from "../engine/types";

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;
const sentence = (text: string): string => text.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase()) + ".";

export const english = {
  tag: "en",
  title: "Noughts: tic-tac-toe that shows you why",
  /** What goes between two sentences. */
  gap: " ",
  ownName: "EN",
  switchTo: "Switch to English",

  modes: { play: "Play", analyse: "Analyse", review: "Review" },
  modesLabel: "Mode",
  share: "Copy a link to this game",
  copied: "Link copied",
  notCopied: "Copy the address from the address bar",
  dismiss: "Dismiss",
  cancel: "Cancel",
  undo: "Undo",
  redo: "Redo",
  hint: "Hint",
  values: "Values",
  newGame: "New game",
  playFromHere: "Play from here",

  board: "Board",
  empty: "empty",
  cellName: (parts: string[]): string => parts.join(", "),
  rules: (width: number, height: number, k: number): string => `${width}×${height}, ${k} in a row`,
  results: { win: "Win", draw: "Draw", loss: "Loss", unknown: "Unproven" },
  resultsInBrief: { win: "W", draw: "=", loss: "L", unknown: "?" },
  resultIn: (result: string, moves: number): string => `${result} in ${moves}`,
  legend: (mark: Mark): string => `Values are for ${mark}. A number counts the winner's moves; ? is not proven.`,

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
  reviewGame: "Review the game",
  playAgain: "Play again",

  game: "Game",
  change: "Change",
  versus: (level: string): string => `${level} computer`,
  tally: "Tally",
  reset: "Reset",
  tallies: {
    computer: { won: "Won", drawn: "Drawn", lost: "Lost" },
    people: { won: "X won", drawn: "Drawn", lost: "O won" },
  },

  columns: "Columns",
  rows: "Rows",
  inARow: "In a row",
  youPlay: "You play",
  sides: { x: "X, first", o: "O, second", both: "Two people" },
  level: "Level",
  levels: { easy: "Easy", medium: "Medium", hard: "Hard", perfect: "Perfect" },
  start: "Start",

  verdict: ({ result, moves }: Value): string => {
    if (!result) return "Not proven";
    if (result === "draw") return "A draw with best play";
    return moves ? `${result} wins in ${count(moves, "move")}` : `${result} wins by force`;
  },
  searching: "Searching…",
  started: (mark: Mark): string => `${mark} started.`,
  turn: (mark: Mark): string => `${mark} to move.`,
  proven: (done: number, all: number): string => `${done} of ${count(all, "move")} proven.`,
  searchLonger: "Search longer",
  bestLine: "Best line",
  goTo: (number: number, mark: Mark, cell: Cell): string => `Move ${number}: ${mark} ${cell}`,
  moves: "Moves",
  why: "Why",
  chooseMove: "Choose a move below to see why it is good or bad.",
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
  decidedBy: (number: number, mark: Mark, cell: Cell): string => `Move ${number} decided the game: ${mark}'s ${cell}.`,
  noBlunders: "Neither side blundered.",
  partlyUnproven: "Some moves could not be proven in time.",
  tryAgain: "Try again",
  findBetter: (mark: Mark, cell: Cell): string => `${cell} was a mistake. Find a better move for ${mark}.`,
  right: "That's it!",
  wrong: "Not that one",
  showAnswer: "Show the answer",
  previous: "Previous",
  next: "Next",

  lesson: (lesson: Lesson): string => lesson.english,
  headline: (lesson: Lesson): string => lesson.headline,
  problem: ({ move, english }: Problem): string => sentence(move ? `Move ${move}: ${english}` : english),

  damagedLink: "This link is damaged, so its game was not opened.",
  newerLink: "This link is from a newer version of Noughts. Go online and reload to open it.",
  badField: (name: string, value: string): string => `Its “${name}” can't be “${value}”.`,
  missingField: (name: string): string => `Its “${name}” is missing.`,
  storage: {
    blocked: "This browser won't let the page store anything, so settings and the tally last only for this visit.",
    damaged: "Some stored settings were damaged, and have been reset.",
    newer: "The stored settings are from a newer version of Noughts. They are left alone, and changes are not kept.",
  },
  noWorker: "The engine can't run in the background, so it thinks only briefly. Reload to try again.",
  noEngine: "The engine failed to load. Check your connection, and that this browser allows WebAssembly.",
  reload: "Reload",
};

export type Texts = typeof english;
