//! What went wrong with a bot that gave no legal move, and what to do about it.

use noughts_audit::bot::Breakdown;
use noughts_core::notation::CellError;
use noughts_core::{Cell, MoveError, Position};

use super::{Protocol, Report};
use crate::args::NOTATION_HINT;
use crate::audit::console::looks_interactive;
use crate::audit::fault::{Fault, Problem};
use crate::audit::line_bot::{Lifetime, question};
use crate::audit::naming;
use crate::audit::page::Page;
use crate::audit::program::Failure;
use crate::output::count;
use crate::output::grid;

const PROMPT_LOOP: &str = "it seems to be a game for a person at the keyboard; say which side it plays and how a move \
    is typed, as in --as o --type '{index1}', and add a --say for each question that it asks before the game";
const NO_MAIN: &str = "it ended with no move and no error, as a module with no main does; a bot reads a board and a \
    mark from standard input, and prints a cell such as b2";

impl Report<'_> {
    /// The message, if the audit could not run the bot or understand it. That is no fault of the bot's.
    pub fn usage_error(&self) -> Option<String> {
        let Fault { problem, stdout, .. } = &self.findings.breakdown.as_ref()?.fault;
        let (is_first_question, size) = (self.findings.positions == 0, self.findings.start.size());
        Some(match (problem, &self.protocol) {
            (Problem::Failed(Failure::NotStarted(message)) | Problem::Uncallable(message), _) => message.clone(),
            (Problem::Misunderstood { advice, .. }, _) => format!("the flags don't seem to fit this game: {advice}"),
            (Problem::OutOfTurn, _) => "it kept letting the other side start; try the other --as".to_owned(),
            (Problem::NoMoveShown, _) => "its move was not found in what it printed; if it made one, add a --read \
                for each wording in which it announces a move"
                .to_owned(),
            (_, Protocol::Lines { .. }) if is_first_question && looks_interactive(stdout, size) => {
                PROMPT_LOOP.to_owned()
            }
            (Problem::Silent, Protocol::HandIn(_)) if is_first_question => {
                "it ended the program, with no move and no error; the function must return its move".to_owned()
            }
            (Problem::Silent, _) if is_first_question => NO_MAIN.to_owned(),
            (Problem::CountsFromZero, _) => "it seems to count columns from 0; add --notation column".to_owned(),
            (Problem::Unreadable(error @ CellError::NoGravity(_)), _) => format!("{error}; add --rules"),
            (Problem::Unreadable(CellError::OffBoard { .. }), _) => return None,
            (Problem::Unreadable(error @ CellError::NoNumbering(_)), _) => format!("{error}; {NOTATION_HINT}"),
            (Problem::Unreadable(error), _) => format!("{error}, alone on the last line"),
            _ => return None,
        })
    }

    /// Whether running out of time is all that is held against the bot.
    pub(super) fn is_too_slow(&self) -> bool {
        let is_late = self.findings.breakdown.as_ref().is_some_and(|it| it.fault.problem.is_timeout());
        is_late && self.usage_error().is_none() && !self.findings.is_beatable()
    }

    pub(super) fn show_breakdown(&self, page: &mut Page, Breakdown { path, fault }: &Breakdown<Fault>) {
        let position = path.position();
        let way = if path.moves().is_empty() {
            String::new()
        } else {
            format!(", after {}", naming::sequence(self.rules(), path.moves()))
        };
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
            Protocol::Console { .. } => page.whole("The end of the talk, with «what the audit typed»:", &fault.stdout),
            _ => page.quote("It printed:", &fault.stdout),
        }
        page.stderr(&fault.stderr);
    }

    /// What the bot is given, to ask for its move in the position after some moves.
    pub(super) fn input(&self, position: &Position, moves: &[Cell]) -> String {
        match &self.protocol {
            Protocol::Lines { .. } => question(position),
            Protocol::Console { dialogue, .. } => dialogue.input(&self.findings.start, moves, position.turn()),
            Protocol::Function(arguments) => arguments(position),
            Protocol::HandIn(signature) => signature.arguments(position),
        }
    }

    pub(super) fn show_question(&self, page: &mut Page, position: &Position, moves: &[Cell]) {
        let input = self.input(position, moves);
        match &self.protocol {
            Protocol::Lines { command, .. } => {
                page.whole("To ask it again:", &format!("echo '{}' | {command}", input.trim_end()));
            }
            Protocol::Console { command, .. } if input.is_empty() => page.whole("To see it again, run:", command),
            Protocol::Console { command, .. } => {
                let lines: Vec<String> = input.lines().map(|line| format!("«{line}»")).collect();
                page.whole("To see it again, run it and type these lines:", &format!("{command}\n{}", lines.join(" ")));
            }
            Protocol::Function(_) => page.whole("To ask it again:", &format!("bot({input})")),
            Protocol::HandIn(_) if input.is_empty() => {}
            Protocol::HandIn(signature) => page.whole("To ask it again:", &format!("{}({input})", signature.name)),
        }
    }

    pub(super) fn advice(&self, fault: &Fault) -> Option<&'static str> {
        let is_kept_alive = matches!(self.protocol, Protocol::Lines { lifetime: Lifetime::KeptAlive, .. });
        Some(match (&fault.problem, &self.protocol) {
            _ if self.usage_error().is_some() => return None,
            (Problem::Failed(Failure::Waiting | Failure::TimedOut(_)), _) if is_kept_alive => {
                "With --keep-alive, a bot must answer each line as it comes, end its move with a newline, and flush \
                 its output. If it is only slow, raise --timeout."
            }
            (Problem::Failed(Failure::TimedOut(_)), _) => "If the bot is only slow, raise --timeout.",
            (Problem::Silent | Problem::Nothing(_), _) => "Check that it finds a move even where every move loses.",
            (Problem::Illegal(MoveError::Taken(..)), Protocol::HandIn(_)) => {
                "Check that it chooses among the empty cells. It must return (row, column), from 0, unless --notation \
                 says otherwise."
            }
            (_, Protocol::Function(_) | Protocol::HandIn(_)) => return None,
            (Problem::Illegal(MoveError::Forbidden(..)), _) => {
                "Under renju, X may not make an overline, two fours or two threes, unless the move makes five."
            }
            (Problem::Illegal(_) | Problem::Unreadable(_), Protocol::Lines { .. }) if self.rules().is_by_column() => {
                "Check that it chooses among the columns that have room, and that the first row that it is sent is the \
                 top one. Columns count from 1; if it counts from 0, add --notation column."
            }
            (Problem::Illegal(_), Protocol::Console { dialogue, .. }) if dialogue.read.is_empty() => {
                "Check that it chooses among the empty cells."
            }
            (Problem::Illegal(_), Protocol::Console { .. }) => {
                "If that is not what happened, check that --type and --read count the cells as it does."
            }
            (Problem::Illegal(_), _) if is_kept_alive => {
                "Check that it chooses among the empty cells, and that in a cell's name the letter is the column. With \
                 --keep-alive, it must also print just one line for each board, and keep no marks from the last. If \
                 it prints numbers, check --notation."
            }
            (Problem::Illegal(_), _) => {
                "Check that it chooses among the empty cells, and that rows and columns are not swapped: in a cell's \
                 name the letter is the column and the number is the row. If it prints numbers, check --notation."
            }
            (Problem::Unreadable(_), _) => {
                "In a cell's name the letter is the column and the number is the row, with a1 at the top left. If the \
                 bot prints numbers, check that --notation counts as it does."
            }
            _ => return None,
        })
    }
}
