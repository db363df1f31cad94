//! A program that reads a board as a line, and prints its move.

use std::num::NonZeroUsize;

use noughts_audit::Observer;
use noughts_audit::bot::{Bot, GamePath};
use noughts_core::notation::{CellError, Numbering, read_move};
use noughts_core::{Cell, Mark, Position};

use super::fault::{Fault, Problem};
use super::page::cut;
use super::parallel;
use super::program::{Failure, Process, Program, Reply};

const KEPT_CHARS: usize = 1000;
/// What a function that returns no move prints as.
const NOTHING: [&str; 6] = ["None", "null", "nil", "undefined", "NaN", "-1"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    /// It is started afresh for each question, so many at once.
    Restarted,
    /// One process answers them all.
    KeptAlive,
}

pub struct LineBot<'a> {
    program: &'a Program,
    numbering: Option<Numbering>,
    threads: NonZeroUsize,
    pub lifetime: Lifetime,
    /// Whether the program turned out to be written for the other lifetime than the one asked for.
    pub has_switched: bool,
    process: Option<Process<'a>>,
}

type Answer = Result<Cell, Fault>;

impl<'a> LineBot<'a> {
    pub fn new(program: &'a Program, lifetime: Lifetime, numbering: Option<Numbering>, threads: NonZeroUsize) -> Self {
        Self { program, numbering, threads, lifetime, has_switched: false, process: None }
    }

    pub fn ask(&mut self, position: &Position) -> Answer {
        let answer = match self.lifetime {
            Lifetime::Restarted => ask_afresh(self.program, position, self.numbering),
            Lifetime::KeptAlive => self.ask_kept_alive(position),
        };
        answer.or_else(|fault| self.switch(position, fault))
    }

    fn ask_kept_alive(&mut self, position: &Position) -> Answer {
        let reply = match self.process.take().map_or_else(|| self.program.start(), Ok) {
            Ok(running) => self.process.insert(running).ask(&question(position)),
            Err(failure) => Some(failure.into()),
        };
        answer(position, reply, self.numbering).inspect_err(|_| self.process = None)
    }

    /// The move under the other lifetime, if that mends a fault. Then it holds for the rest of the audit.
    fn switch(&mut self, position: &Position, fault: Fault) -> Answer {
        let (other, mended) = match (self.lifetime, &fault.problem) {
            _ if self.has_switched => return Err(fault),
            // It answers one line only, never flushes, or prints notes before its move.
            (
                Lifetime::KeptAlive,
                Problem::Silent
                | Problem::Failed(Failure::Waiting)
                | Problem::Unreadable(CellError::NotACell(_) | CellError::NoNumbering(_)),
            ) => (Lifetime::Restarted, ask_afresh(self.program, position, self.numbering)),
            // It reads in a loop, and never expects its input to end. Such a bot can answer twice.
            (Lifetime::Restarted, Problem::Failed(_)) if !fault.stdout.trim().is_empty() => {
                (Lifetime::KeptAlive, self.ask_kept_alive(position).and_then(|_| self.ask_kept_alive(position)))
            }
            _ => return Err(fault),
        };
        mended.inspect(|_| (self.lifetime, self.has_switched) = (other, true)).or(Err(fault))
    }
}

impl Bot for LineBot<'_> {
    type Fault = Fault;

    fn choose(&mut self, game: &GamePath) -> Answer {
        self.ask(game.position())
    }

    fn choose_all(&mut self, games: &[&GamePath], observer: &dyn Observer) -> Vec<Answer> {
        let mut answers: Vec<Answer> = Vec::new();
        while let rest @ [game, ..] = &games[answers.len()..]
            && answers.last().is_none_or(Result::is_ok)
            && !observer.should_stop()
        {
            if self.lifetime == Lifetime::KeptAlive {
                answers.push(self.choose(game));
                observer.stepped();
                continue;
            }
            let (program, numbering) = (self.program, self.numbering);
            let work = |game: &&GamePath| {
                Some(ask_afresh(program, game.position(), numbering)).inspect(|_| observer.stepped())
            };
            for (answer, game) in parallel::until(rest, self.threads, work, Result::is_err).into_iter().zip(rest) {
                answers.push(answer.or_else(|fault| self.switch(game.position(), fault)));
            }
        }
        answers
    }

    fn parallelism(&self) -> NonZeroUsize {
        if self.lifetime == Lifetime::Restarted { self.threads } else { NonZeroUsize::MIN }
    }

    fn may_be_a_clash(fault: &Fault) -> bool {
        fault.problem.may_be_a_clash()
    }
}

impl Drop for LineBot<'_> {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.dismiss("");
        }
    }
}

/// The line that a bot reads.
pub fn question(position: &Position) -> String {
    format!("{position} {}\n", position.to_move().map_or("", Mark::as_str))
}

fn ask_afresh(program: &Program, position: &Position, numbering: Option<Numbering>) -> Answer {
    answer(position, program.run(&question(position)), numbering)
}

fn answer(position: &Position, reply: Option<Reply>, numbering: Option<Numbering>) -> Answer {
    // There is no reply after Ctrl-C, and then the audit ignores the fault.
    let Reply { stdout, stderr, failure } = reply.ok_or(Problem::Silent)?;
    // PowerShell and .NET may begin their output with a byte-order mark.
    let last_line = stdout.trim_start_matches('\u{feff}').trim_end().lines().next_back().unwrap_or_default().trim();
    let cell = match failure {
        Some(failure) => Err(Problem::Failed(failure)),
        None if last_line.is_empty() => Err(Problem::Silent),
        None if NOTHING.contains(&last_line) => Err(Problem::Nothing(last_line.to_owned())),
        None if last_line == "0" && numbering.is_none() && position.rules().is_by_column() => {
            Err(Problem::CountsFromZero)
        }
        None => read_move(last_line, position, numbering).map_err(Problem::Unreadable),
    };
    let legal = cell.and_then(|cell| position.play(cell).map(|_| cell).map_err(Problem::Illegal));
    legal.map_err(|problem| Fault { problem, stdout: cut(&stdout, KEPT_CHARS), stderr })
}
