// All that the page says. The tutor's sentences and the causes of problems come from the engine.

import type { Cell, Foul, Lesson, Mark, Outcome, Rules, Shape, Step, Value, View } from "../engine/types";
import { problem, sentence, warning } from "./english-problems";

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;

const list = (moves: string[]): string => moves.join(", ").replace(/, (?=[\w ]+$)/, " and ");

const FOULS: Record<Foul, string> = { overline: "six in a row", double_four: "two fours", double_three: "two threes" };

function rules(rules: Rules, size: string, k: number): string {
  if (rules === "renju") return `Renju, ${size}`;
  if (rules === "exact") return k === 5 ? `Exactly five, ${size}` : `${size}, exactly ${k} in a row`;
  if (rules === "gravity") return k === 4 ? `Connect Four, ${size}` : `${size}, ${k} in a row, falling discs`;
  return `${size}, ${k} in a row`;
}

const lead = (xPercent: number): string => (xPercent < 50 ? `O ${100 - xPercent}%` : `X ${xPercent}%`);

/** Words for a lesson. The position tells how its moves are named. */
type Tutor = (lesson: Lesson, position: View) => string;

const SHAPES: Record<Shape, string> = {
  five: "five",
  open_four: "open four",
  double_four: "double four",
  four_three: "four-three",
  four: "four",
  double_three: "double three",
  open_three: "open three",
};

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
  },
  readyOffline: "Ready to work offline",
  dismiss: "Dismiss",
  cancel: "Cancel",
  undo: "Undo",
  redo: "Redo",
  hint: "Hint",
  values: "Values",
  newGame: "New game",
  playFromHere: "Play from here",
  stepped: {
    undo: (moves: string[]): string => `Undid ${list(moves)}.`,
    redo: (moves: string[]): string => `Redid ${list(moves)}.`,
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
  rules,
  column: (number: number): string => `column ${number}`,
  forbiddenCell: (foul: Foul): string => `forbidden to X: ${FOULS[foul]}`,
  forbidden: (cell: Cell, foul: Foul): string => `X may not play ${cell}: it makes ${FOULS[foul]}.`,
  results: { win: "Win", draw: "Draw", loss: "Loss", unknown: "Unproven" },
  resultsInBrief: { win: "W", draw: "=", loss: "L", unknown: "?" },
  resultIn: (result: string, moves: number): string => `${result} in ${moves}`,
  legend: (mark: Mark): string =>
    `Values are for ${mark}. A number counts the winner's moves; a cell with ? or no value is not proven.`,
  aimed: (move: string): string => `Tap ${move} again to play it.`,

  yourMove: "Your move",
  thinking: "Thinking…",
  toMove: (mark: Mark): string => `${mark} to move`,
  youWin: "You win!",
  youLose: "The computer wins",
  ended: (outcome: Outcome): string => (outcome === "draw" ? "It's a draw" : `${outcome} wins`),
  youAre: (mark: Mark): string => `You are ${mark}.`,
  chooseCell: "Choose a cell.",
  chooseColumn: "Choose a column.",
  played: (mark: Mark, move: string): string => `${mark} played ${move}.`,
  guessedReply: "That is its best guess.",
  unprovenHint: (move: string): string => sentence(`${move} looks the most promising, but is not proven best`),
  maybeFaster: "There may be a faster win.",
  reviewGame: "Review the game",
  playAgain: "Play again",

  game: "Game",
  gameKind: "Game",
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
  show: "Show",
  kinds: { played: "Played", analysed: "Analysed" },
  showFewer: "Show fewer",
  standings: { won: "You won", drawn: "Drawn", lost: "You lost", unfinished: "Unfinished", analysed: "Analysed" },
  markWon: (mark: Mark): string => `${mark} won`,
  moveCount: (moves: number): string => count(moves, "move"),

  games: { tictactoe: "Tic-tac-toe", gravity: "Connect Four", gomoku: "Gomoku", exact: "Exactly five", renju: "Renju" },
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
  /** Of the moves to choose from, and of those that were played. */
  provenChoices: (done: number, all: number): string => `${done} of ${count(all, "move")} proven.`,
  provenMoves: (done: number, all: number): string => `${done} of ${count(all, "move")} proven.`,
  whoIsAhead: "Who is ahead",
  lead,
  estimate: (xPercent: number): string => `Estimate: ${lead(xPercent)}`,
  swing: (from: number, to: number): string => `The estimate goes from ${lead(from)} to ${lead(to)}.`,
  provenResult: (result: Outcome): string => `Proven: ${result === "draw" ? "a draw" : `${result} wins`}`,
  graph: "A graph of who was ahead after each move",
  graphKey: "A solid line is proven, and a dotted one is an estimate.",
  bestLines: "Best lines, estimated",
  gameMoves: "This game",
  stillSearching: "Still searching.",
  onlySurvivors: (moves: string[]): string =>
    `Only ${list(moves)} ${moves.length === 1 ? "is" : "are"} not found to lose.`,
  survivors: (some: number, all: number): string => `${some} of ${all} moves are not found to lose.`,
  searchLonger: "Search longer",
  bestLine: "Best line",
  winningLine: "Winning line",
  deed: ({ makes, blocks }: Step): string => {
    if (!makes) return blocks ? "block" : "";
    return (blocks && makes !== "five" ? "block and " : "") + SHAPES[makes];
  },
  inLine: (mark: Mark, move: string, deed: string): string =>
    `In its line, ${mark} plays ${move}${deed && ` (${deed})`}.`,
  goTo: (number: number, mark: Mark, move: string): string => `Move ${number}: ${mark} ${move}`,
  moves: "Moves",
  why: "Why",
  chooseMove: "Choose a move to see why it is good or bad.",
  clear: "Clear",
  paste: "Paste",
  bring: "Paste or open",
  bringTitle: "Bring a game",
  bringHelp: "A list of moves, SGF, .psq, a link, or a board in rows of X, O and dots.",
  openFile: "Open a file",
  gameNumber: "Game number",
  rulesLabel: "Rules",
  ruleNames: { freestyle: "Freestyle", gravity: "Connect Four", exact: "Exactly five", renju: "Renju" },
  refusals: {
    noGameInLink: "This link holds no game that the page can read. Copy the moves of the game, and paste those.",
    unreadableFile: "The file can't be read as text. Save it as UTF-8, and try again.",
    largeFile: "The file is over 1 MiB. Save the game that you want in a file of its own.",
  },
  copyOrSave: "Copy or save",
  gameText: "The game as text",
  format: "Format",
  formats: { txt: "Moves", sgf: "SGF", psq: ".psq", json: "JSON" },
  copy: "Copy",
  copied: "Copied",
  copyByHand: "This browser won't let the page copy. Select the text, and copy it yourself.",
  save: "Save",
  detect: "Auto",
  whoStarted: "Who started",

  reviewing: "Reviewing…",
  nothingToReview: "Play a few moves, and the review will grade them.",
  grades: {
    best: "Best",
    inaccurate: "Inaccurate",
    blunder: "Blunder",
    lost: "Lost by here",
    missed: "A win was there",
    costly: "Looks costly",
    win: "Winning",
    draw: "Drawing",
    loss: "Losing",
    unknown: "Unproven",
  },
  analyseThis: "Analyse this",
  result: (outcome: Outcome): string => (outcome === "draw" ? "The game was a draw." : `${outcome} won.`),
  unfinished: (result: Outcome | null): string => {
    if (!result) return "The game is unfinished.";
    return `The game is unfinished: with best play, ${result === "draw" ? "it is a draw" : `${result} wins`}.`;
  },
  lostBy: (number: number, mark: Mark, move: string): string =>
    `${mark} was lost by move ${number}, ${move}, at the latest.`,
  lostFromStart: (mark: Mark): string => `${mark} was lost from the start.`,
  provenFrom: (number: number): string => `That result is proven after move ${number}, but not before.`,
  decidedBy: (number: number, mark: Mark, move: string): string =>
    `Move ${number} decided the game: ${mark}'s ${move}.`,
  noBlunders: "Neither side blundered.",
  partlyUnproven: "Its result is not proven.",
  tryAgain: "Try again",
  findBetter: (mark: Mark, move: string): string =>
    `${sentence(`${move} was a mistake`)} Find a better move for ${mark}.`,
  findDefence: (mark: Mark, move: string): string =>
    `${sentence(`${move} loses by force`)} Find a move for ${mark} that may hold.`,
  findMove: (mark: Mark): string => `Try another move for ${mark}.`,
  mayHold: (move: string): string => sentence(`${move} is not found to lose, but is not proven to hold`),
  stillChecking: "It is still being checked.",
  unprovenAdvice: (move: string): string => `Try ${move} instead, which is not found to lose.`,
  provenAdvice: (move: string): string => `Try ${move} instead.`,
  noAdvice: {
    seeking: "Looking for a move that may hold…",
    notFound: "No move that may hold was found.",
    hopeless: "Every other move loses too, so the game was lost before it.",
  },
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

  lesson: ((lesson) => lesson.english) as Tutor,
  headline: ((lesson) => lesson.headline) as Tutor,
  problem,
  warning,

  damagedLink: "This link is damaged, so its game was not opened.",
  newerLink: "This link is from a newer version of Noughts. Go online and reload to open it.",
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
