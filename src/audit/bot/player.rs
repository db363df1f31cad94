//! Asks a bot for its moves.

use std::num::NonZeroUsize;

use noughts_audit::Observer;
use noughts_audit::bot::{Bot, GamePath};
use noughts_core::notation::{CellError, Numbering, read_cell};
use noughts_core::{Cell, Mark, MoveError, Position};

use crate::audit::page::cut;
use crate::audit::parallel;
use crate::audit::program::{Failure, Process, Program, Reply};

const KEPT_CHARS: usize = 1000;

/// A program that is started afresh for each question, so many at once.
pub struct Restarted<'a> {
    pub program: &'a Program,
    pub numbering: Option<Numbering>,
    pub threads: NonZeroUsize,
}

/// A program that is started at the first question, and answers them all.
pub struct KeptAlive<'a> {
    program: &'a Program,
    numbering: Option<Numbering>,
    process: Option<Process>,
}

/// Why there is no move.
#[derive(Clone, Debug)]
pub struct Fault {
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
    /// A console game asked for input again, though no reply had appeared.
    NoMoveShown,
    /// A console game moved first, though it was to move second.
    OutOfTurn,
    /// The flags don't fit a console game.
    Misunderstood {
        problem: Box<Problem>,
        advice: String,
    },
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl From<MoveError> for Problem {
    fn from(error: MoveError) -> Self {
        Self::Illegal(error)
    }
}

type Answer = Result<Cell, Fault>;

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self { problem, stdout: String::new(), stderr: String::new() }
    }
}

impl From<MoveError> for Fault {
    fn from(error: MoveError) -> Self {
        Problem::Illegal(error).into()
    }
}

impl Restarted<'_> {
    fn ask(&self, game: &GamePath) -> Answer {
        answer(game.position(), self.program.run(&question(game.position())), self.numbering)
    }
}

impl Bot for Restarted<'_> {
    type Fault = Fault;

    fn choose(&mut self, game: &GamePath) -> Answer {
        self.ask(game)
    }

    fn choose_all(&mut self, games: &[&GamePath], observer: &dyn Observer) -> Vec<Answer> {
        let work = |game: &&GamePath| Some(self.ask(game)).inspect(|_| observer.stepped());
        parallel::until(games, self.threads, work, Result::is_err)
    }

    fn parallelism(&self) -> NonZeroUsize {
        self.threads
    }
}

impl<'a> KeptAlive<'a> {
    pub fn new(program: &'a Program, numbering: Option<Numbering>) -> Self {
        Self { program, numbering, process: None }
    }
}

impl Bot for KeptAlive<'_> {
    type Fault = Fault;

    fn choose(&mut self, game: &GamePath) -> Answer {
        let reply = match self.process.take().map_or_else(|| self.program.start(), Ok) {
            Ok(running) => self.process.insert(running).ask(&question(game.position())),
            Err(failure) => Some(failure.into()),
        };
        answer(game.position(), reply, self.numbering)
    }
}

impl Drop for KeptAlive<'_> {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.dismiss();
        }
    }
}

/// The line that a bot reads.
pub fn question(position: &Position) -> String {
    format!("{position} {}\n", position.to_move().map_or("", Mark::as_str))
}

fn answer(position: &Position, reply: Option<Reply>, numbering: Option<Numbering>) -> Answer {
    // There is no reply after Ctrl-C, and then the audit ignores the fault.
    let Reply { stdout, stderr, failure } = reply.ok_or(Problem::Silent)?;
    // PowerShell and .NET may begin their output with a byte-order mark.
    let last_line = stdout.trim_start_matches('\u{feff}').trim_end().lines().next_back().unwrap_or_default();
    let cell = match failure {
        Some(failure) => Err(Problem::Failed(failure)),
        None if last_line.is_empty() => Err(Problem::Silent),
        None => read_cell(last_line, position.size(), numbering).map_err(Problem::Unreadable),
    };
    let legal = cell.and_then(|cell| position.play(cell).map(|_| cell).map_err(Problem::Illegal));
    legal.map_err(|problem| Fault { problem, stdout: cut(&stdout, KEPT_CHARS), stderr })
}
