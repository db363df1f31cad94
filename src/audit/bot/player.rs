//! Asks a bot for its moves.

use std::num::NonZeroUsize;

use noughts_core::notation::{CellError, Numbering, read_cell};
use noughts_core::{Cell, Mark, MoveError, Position};

use crate::audit::page::cut;
use crate::audit::parallel;
use crate::audit::program::{Failure, Process, Program, Reply};
use crate::output::progress::Progress;

const KEPT_CHARS: usize = 1000;

pub struct Player<'a> {
    pub program: &'a Program,
    pub numbering: Option<Numbering>,
    pub mode: Mode,
}

pub enum Mode {
    /// A new process for each question, so many at once.
    Restart(NonZeroUsize),
    /// One process, started at the first question.
    KeepAlive(Option<Process>),
}

/// Why there is no move.
#[derive(Clone, Debug)]
pub struct Breakdown {
    pub problem: Problem,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Clone, Debug)]
pub enum Problem {
    Failed(Failure),
    Silent,
    Unreadable(CellError),
    Illegal(MoveError),
}

pub type Answer = Result<Cell, Breakdown>;

impl Player<'_> {
    /// How many questions can be open at once.
    pub fn width(&self) -> usize {
        if let Mode::Restart(threads) = self.mode { threads.get() } else { 1 }
    }

    /// The answers in order, up to the first breakdown or Ctrl-C.
    pub fn ask(&mut self, positions: &[Position], progress: &Progress) -> Vec<Answer> {
        let (program, numbering) = (self.program, self.numbering);
        let read = |position: &Position, reply| {
            progress.count_records(1);
            answer(position, reply, numbering)
        };
        let process = match &mut self.mode {
            Mode::KeepAlive(process) => process,
            Mode::Restart(threads) => {
                let work = |position: &Position| Some(read(position, program.run(&question(position))?));
                return parallel::until(positions, *threads, work, Result::is_err);
            }
        };
        let mut answers = Vec::new();
        for position in positions {
            let reply = match process.take().map_or_else(|| program.start(), Ok) {
                Ok(running) => process.insert(running).ask(&question(position)),
                Err(failure) => Some(failure.into()),
            };
            answers.extend(reply.map(|reply| read(position, reply)));
            if crate::limits::interrupted() || answers.last().is_some_and(Result::is_err) {
                break;
            }
        }
        answers
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        if let Mode::KeepAlive(process) = &mut self.mode
            && let Some(process) = process.take()
        {
            process.dismiss();
        }
    }
}

/// The line that a bot reads.
pub fn question(position: &Position) -> String {
    format!("{position} {}\n", position.to_move().map_or("", Mark::as_str))
}

fn answer(position: &Position, Reply { stdout, stderr, failure }: Reply, numbering: Option<Numbering>) -> Answer {
    // PowerShell and .NET may begin their output with a byte-order mark.
    let last_line = stdout.trim_start_matches('\u{feff}').trim_end().lines().next_back().unwrap_or_default();
    let cell = match failure {
        Some(failure) => Err(Problem::Failed(failure)),
        None if last_line.is_empty() => Err(Problem::Silent),
        None => read_cell(last_line, position.size(), numbering).map_err(Problem::Unreadable),
    };
    let legal = cell.and_then(|cell| position.play(cell).map(|_| cell).map_err(Problem::Illegal));
    legal.map_err(|problem| Breakdown { problem, stdout: cut(&stdout, KEPT_CHARS), stderr })
}
