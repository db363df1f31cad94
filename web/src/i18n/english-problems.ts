// The reader's errors and warnings in English.

import { other, type Problem, type Warning } from "../engine/types";
import { fill } from "./fill";

/** A cell's name stays in lower case. */
export const sentence = (text: string): string => text.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase()) + ".";

/** The engine's words for these name k or the command's flags, where the page has fields. */
const PROBLEMS: Partial<Record<Problem["kind"], string>> = {
  k: "{0} in a row is impossible on {1}; use 1 to {2}",
  other_k: "the text has {0} in a row, but “In a row” is {1}; empty that field, or correct the text",
  other_first: "by the text {0} started, but “Who started” says otherwise; set it to Auto",
  other_rules: "the text's rules are {0}, but “Rules” says otherwise; set it to Auto",
  fixed_k: "these rules are {0} in a row, not {1}",
  stacked: "the marks of this 7x6 board are stacked as in Connect Four; choose its “Rules”",
  numbered:
    "{0} is a number; for columns, which count from 1, set “Rules” to Connect Four, and otherwise write cells such as b2",
  falls_past: "a disc would fall past {0} to {1}, as row 1 is the top here; write the columns alone, such as 4 4 5",
  off_board: "{0} is off the {1} board",
  many_games: "there are {0} games here; say which under “Game number”",
};

export function problem({ kind, details, move, english }: Problem): string {
  const cause = fill(PROBLEMS[kind] ?? "", details) || english;
  return sentence(move ? `Move ${move}: ${cause}` : cause);
}

export function warning(it: Warning): string {
  switch (it.kind) {
    case "turn":
      return `The text gives the turn to ${it.stated}, but by the marks and the starter ${other(it.stated)} moves.`;
    case "size":
      return "Nothing gives the size, so the moves were played on 15x15.";
    case "set_up":
      return `No game reaches these marks, so they were read as a set-up position with ${it.turn} to move.`;
    case "result":
      return "The record states another result than its moves reach. It may follow other rules.";
    case "row":
    case "column":
      return `Your ${it.kind} ${it.theirs} is our ${it.kind} ${it.ours}.`;
    case "other":
      return sentence(it.english);
  }
}
