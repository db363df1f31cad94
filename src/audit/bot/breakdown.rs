//! What went wrong with a bot that gave no legal move, and what to do about it.

use std::fmt;

use noughts_audit::bot::Breakdown;
use noughts_core::notation::CellError;
use noughts_core::{Cell, MoveError, Position};

use super::player::{Fault, Problem, question};
use super::{Protocol, Report};
use crate::args::NOTATION_HINT;
use crate::audit::console::looks_interactive;
use crate::audit::page::Page;
use crate::audit::program::Failure;
use crate::output::count;
use crate::output::grid;
use crate::output::why::names;

const PROMPT_LOOP: &str = "It seems to be a game for a person at the keyboard. To audit it unchanged, say which side it plays and how a move \
    is typed, as in: --as o --type '{index1}'. Add a --say for each question that it asks before the game.";

impl Report {
    /// The message, if the fault lies in how the audit was called.
    pub fn usage_error(&self) -> Option<String> {
        match &self.findings.breakdown.as_ref()?.fault.problem {
            Problem::Failed(Failure::NotStarted(message)) => Some(message.clone()),
            Problem::Unreadable(error @ CellError::NoNumbering(_)) => Some(format!("{error}; {NOTATION_HINT}")),
            Problem::Misunderstood { advice, .. } => Some(format!("the flags don't seem to fit this game: {advice}")),
            _ => None,
        }
    }

    pub(super) fn show_breakdown(&self, page: &mut Page, Breakdown { path, fault }: &Breakdown<Fault>) {
        let position = path.position();
        let way =
            if path.moves().is_empty() { String::new() } else { format!(", after {}", names(path.moves()).join(" ")) };
        page.paragraph(format_args!("It was asked to play {} on {position}{way}:", path.bot()));
        page.figure(&grid::board(position));
        self.show_output(page, fault);
        if let Some(advice) = self.advice(fault) {
            page.paragraph(advice);
        }
        self.show_question(page, position, path.moves());
        if self.findings.positions > 0 {
            let earlier = count(self.findings.positions, "other position");
            page.paragraph(format_args!("The audit stopped there. The bot had made legal moves in {earlier}."));
        }
    }

    pub(super) fn show_output(&self, page: &mut Page, fault: &Fault) {
        match self.protocol {
            Protocol::Console(_) => page.whole("The end of the talk, with «what the audit typed»:", &fault.stdout),
            _ => page.quote("It printed:", &fault.stdout),
        }
        page.stderr(&fault.stderr);
    }

    /// What the program is sent, to ask for its move in the position after some moves.
    pub(super) fn input(&self, position: &Position, moves: &[Cell]) -> String {
        match &self.protocol {
            Protocol::Console(dialogue) => dialogue.input(moves, position.size()),
            _ => question(position),
        }
    }

    pub(super) fn show_question(&self, page: &mut Page, position: &Position, moves: &[Cell]) {
        let (input, command) = (self.input(position, moves), &self.command);
        match self.protocol {
            Protocol::Console(_) if input.is_empty() => page.whole("To see it again, run:", command),
            Protocol::Console(_) => {
                let lines: Vec<String> = input.lines().map(|line| format!("«{line}»")).collect();
                page.whole("To see it again, run it and type these lines:", &format!("{command}\n{}", lines.join(" ")));
            }
            _ => page.whole("To ask it again:", &format!("echo '{}' | {command}", input.trim_end())),
        }
    }

    pub(super) fn advice(&self, fault: &Fault) -> Option<&'static str> {
        let is_prompt_loop =
            self.findings.positions == 0 && looks_interactive(&fault.stdout, &fault.stderr, self.findings.start.size());
        match &self.protocol {
            _ if self.usage_error().is_some() => None,
            Protocol::Console(dialogue) => console_advice(&fault.problem, dialogue.read.is_some()),
            _ if is_prompt_loop => Some(PROMPT_LOOP),
            protocol => line_advice(fault, matches!(protocol, Protocol::KeptAlive)),
        }
    }
}

/// It prints as the rest of a sentence that begins "The bot".
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(failure) => failure.fmt(f),
            Self::Silent => write!(f, "ended without printing a move"),
            Self::Unreadable(CellError::NoNumbering(text)) => write!(f, "answered {text}, in numbers"),
            Self::Unreadable(error) => write!(f, "gave no move that can be played: {error}"),
            Self::Illegal(MoveError::Taken(cell, mark)) => write!(f, "played {cell}, which is taken by {mark}"),
            Self::Illegal(error) => write!(f, "made an illegal move: {error}"),
            Self::NoMoveShown => write!(f, "waited for input without showing a legal move"),
            Self::OutOfTurn => write!(f, "moved first"),
            Self::Misunderstood { problem, .. } => problem.fmt(f),
        }
    }
}

fn console_advice(problem: &Problem, is_announced: bool) -> Option<&'static str> {
    Some(match problem {
        Problem::Failed(Failure::TimedOut(_)) => "If the bot is only slow, raise --timeout.",
        Problem::Failed(_) => return None,
        _ if is_announced => "If that is not what happened, check that --type and --read count the cells as it does.",
        Problem::Illegal(_) => "Check that it chooses among the empty cells.",
        _ => {
            "After each of our moves, a board must show that move and exactly one more. If it announces its moves \
              instead of drawing them, add --read."
        }
    })
}

fn line_advice(fault: &Fault, keep_alive: bool) -> Option<&'static str> {
    let has_printed = !fault.stdout.trim().is_empty();
    Some(match (&fault.problem, keep_alive) {
        (Problem::Failed(Failure::TimedOut(_)), true) => {
            "With --keep-alive, a bot must answer each line as it comes, end its move with a newline, and flush its \
             output. If it is only slow, raise --timeout."
        }
        (Problem::Failed(Failure::Crashed(_) | Failure::TimedOut(_) | Failure::Flooded), false) if has_printed => {
            "After one line the bot's input is closed, and it should end with exit code 0. If it reads in a loop, \
             make it stop at the end of its input, or add --keep-alive."
        }
        (Problem::Failed(Failure::TimedOut(_)), false) => "If the bot is only slow, raise --timeout.",
        (Problem::Silent, true) => {
            "With --keep-alive, a bot must go on reading lines. If it answers only one, leave that flag out."
        }
        (Problem::Silent, false) => "A bot reads a board and a mark from standard input, and prints a cell such as b2.",
        (Problem::Unreadable(CellError::NotACell(_)), true) => {
            "Print only the move to stdout, and any notes to stderr."
        }
        (Problem::Unreadable(CellError::NotACell(_)), false) => {
            "The last line that a bot prints must be its move alone."
        }
        (Problem::Illegal(_), true) => {
            "Check that it chooses among the empty cells, and that in a cell's name the letter is the column. With \
             --keep-alive, it must also print just one line for each board, and keep no marks from the last. If \
             it prints numbers, check --notation."
        }
        (Problem::Illegal(_), false) => {
            "Check that it chooses among the empty cells, and that rows and columns are not swapped: in a cell's name \
             the letter is the column and the number is the row. If it prints numbers, check --notation."
        }
        (Problem::Unreadable(_), _) => {
            "In a cell's name the letter is the column and the number is the row, with a1 at the top left. If the \
             bot prints numbers, check that --notation counts as it does."
        }
        _ => return None,
    })
}
