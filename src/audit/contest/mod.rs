//! Audits a program that solves CCF CSP 201803-4.

mod patterns;
mod report;

use std::num::NonZeroUsize;

use noughts_audit::Observer;
use noughts_audit::contest::{self, Case, Ruling, Solution, Trial};

pub use report::Report;

use super::folder::table::Columns;
use super::parallel;
use super::program::{Failure, Program};

pub const COLUMNS: Columns = Columns {
    text: &[("boards", "boards"), ("wrong", "wrong")],
    csv: &["boards", "wrong", "shared"],
    example: "board",
    has_lost_game: false,
};

/// A program that is started afresh for each input, so many at once.
pub struct Runner<'a> {
    pub program: &'a Program,
    pub threads: NonZeroUsize,
}

impl Solution for Runner<'_> {
    type Failure = Failure;

    fn run(
        &mut self,
        inputs: &[Vec<Case>],
        is_last: &(dyn Fn(&Trial<Failure>) -> bool + Sync),
        observer: &dyn Observer,
    ) -> Vec<Trial<Failure>> {
        let work = |cases: &Vec<Case>| {
            let reply = self.program.run(&contest::input(cases))?;
            observer.stepped();
            Some(Trial::new(cases, reply))
        };
        parallel::until(inputs, self.threads, work, is_last)
    }

    fn is_parallel(&self) -> bool {
        self.threads.get() > 1
    }
}

impl contest::Failure for Failure {
    fn ruling(&self) -> Ruling {
        match self {
            Self::NotStarted(_) | Self::Crashed(_) => Ruling::RuntimeError,
            Self::TimedOut(_) | Self::Waiting => Ruling::TimeLimit,
            Self::Flooded => Ruling::WrongAnswer,
        }
    }
}
