//! One run of a solution, marked as the contest marks it.

use super::cases::{self, Case};
use crate::audit::page::cut;
use crate::audit::program::{Failure, Reply};

/// Far more than any answer, and little enough to keep for every run.
const KEPT_CHARS: usize = 1000;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ruling {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub cases: Vec<Case>,
    pub reply: Reply,
    pub ruling: Ruling,
}

/// A board, and the line that was printed for it instead of its score.
#[derive(Clone, Copy, Debug)]
pub struct Wrong<'a> {
    pub case: Case,
    pub place: usize,
    pub got: &'a str,
}

impl Trial {
    pub fn new(cases: &[Case], mut reply: Reply) -> Self {
        let ruling = match reply.failure {
            Some(Failure::NotStarted(_) | Failure::Crashed(_)) => Ruling::RuntimeError,
            Some(Failure::TimedOut(_)) => Ruling::TimeLimit,
            None if lines(&reply.stdout).eq(lines(&cases::output(cases))) => Ruling::Accepted,
            None | Some(Failure::Flooded) => Ruling::WrongAnswer,
        };
        reply.stdout = cut(&reply.stdout, KEPT_CHARS);
        Self { cases: cases.to_vec(), reply, ruling }
    }

    /// The wrong answers of a run that ended well. Surplus lines count against the last board.
    pub fn wrong(&self) -> impl Iterator<Item = Wrong<'_>> {
        let is_judged = self.ruling == Ruling::WrongAnswer && self.reply.failure.is_none();
        let mut lines = self.reply.stdout.trim_ascii_end().splitn(self.cases.len(), '\n');
        self.cases.iter().enumerate().filter_map(move |(place, &case)| {
            let got = lines.next().unwrap_or_default().trim_ascii_end();
            (is_judged && got != case.score.to_string()).then_some(Wrong { case, place, got })
        })
    }
}

/// White space at the end of a line or of the output does not count.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_ascii_end().lines().map(str::trim_ascii_end)
}
