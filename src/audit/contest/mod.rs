//! Audits a solution of CCF CSP 201803-4.

mod cases;
mod patterns;
mod report;
mod trial;

use std::num::NonZeroUsize;

use cases::{BOARDS_A_RUN, Case};
use noughts_core::Solver;
use trial::{Ruling, Trial, Wrong};

use super::parallel;
use super::program::Program;
use crate::output::progress::Progress;

/// How many boards that were wrong after others are run alone, before the others are taken to be the cause.
const TRIED_ALONE: usize = 50;
/// How many failing runs are searched for the fewest boards that fail together.
const RUNS_SHRUNK: usize = 8;

/// What an audit found.
pub struct Findings {
    /// How many legal boards there are.
    total: usize,
    /// The runs of the sweep, which ends early at a crash, a hang or Ctrl-C.
    trials: Vec<Trial>,
    example: Option<Example>,
}

struct Example {
    trial: Trial,
    /// Whether the fault came back when it was looked for again.
    confirmed: bool,
}

pub fn audit(program: &Program, solver: &mut Solver, threads: NonZeroUsize, progress: &Progress) -> Findings {
    let examiner = Examiner { program, threads, progress, cases: cases::all(solver) };
    // Unlike boards in one run show up whatever a solution carries over from one to the next.
    let mut mixed = examiner.cases.clone();
    fastrand::Rng::with_seed(0).shuffle(&mut mixed);
    let trials = examiner.run("runs", &in_runs(&mixed), |trial| trial.reply.failure.is_some());
    let example = trials.iter().rev().max_by_key(|trial| (trial.ruling, trial.reply.failure.is_some()));
    let example = example.filter(|worst| worst.ruling != Ruling::Accepted).map(|worst| {
        let smallest = match worst.reply.failure {
            Some(_) => examiner.shrink_failure(worst),
            None => examiner.shrink_wrong_answers(&trials),
        };
        Example { confirmed: smallest.is_some(), trial: smallest.unwrap_or_else(|| worst.clone()) }
    });
    Findings { total: mixed.len(), trials, example }
}

impl Findings {
    /// The runs that ended well, and so were marked board by board.
    fn marked(&self) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(|trial| trial.reply.failure.is_none())
    }

    fn failed(&self) -> impl Iterator<Item = &Trial> {
        self.marked().filter(|trial| trial.ruling != Ruling::Accepted)
    }

    fn boards(&self) -> usize {
        self.marked().map(|trial| trial.cases.len()).sum()
    }

    fn wrong(&self) -> Vec<Wrong<'_>> {
        self.trials.iter().flat_map(Trial::wrong).collect()
    }
}

struct Examiner<'a> {
    program: &'a Program,
    threads: NonZeroUsize,
    progress: &'a Progress,
    cases: Vec<Case>,
}

impl Examiner<'_> {
    fn run(&self, stage: &str, inputs: &[Vec<Case>], is_last: impl Fn(&Trial) -> bool + Sync) -> Vec<Trial> {
        let _stage = self.progress.stage(stage, inputs.len());
        let work = |cases: &Vec<Case>| {
            let reply = self.program.run(&cases::input(cases))?;
            self.progress.count_records(1);
            Some(Trial::new(cases, reply))
        };
        parallel::until(inputs, self.threads, work, is_last)
    }

    fn first_with(&self, ruling: Ruling, inputs: &[Vec<Case>]) -> Option<Trial> {
        let has_it = |trial: &Trial| trial.ruling == ruling;
        self.run("runs to find the simplest fault", inputs, has_it).pop().filter(has_it)
    }

    /// A crash or a hang does not tell its board, and ended the sweep before simpler boards had their turn.
    fn shrink_failure(&self, trial: &Trial) -> Option<Trial> {
        let found = self.first_with(trial.ruling, &parts(&[trial]))?;
        // Each further hang would cost a whole timeout.
        let ([case], false) = (&found.cases[..], trial.ruling == Ruling::TimeLimit) else { return Some(found) };
        let fails = |other: &Trial| other.reply.failure.is_some();
        let simpler = self.run("runs to find the simplest fault", &in_runs(&self.cases[..case.rank]), fails).pop();
        let alone =
            |run: Trial| self.first_with(trial.ruling, &run.cases.iter().map(|&case| vec![case]).collect::<Vec<_>>());
        Some(simpler.filter(|run| fails(run) && run.ruling == trial.ruling).and_then(alone).unwrap_or(found))
    }

    fn shrink_wrong_answers(&self, trials: &[Trial]) -> Option<Trial> {
        let mut wrong: Vec<Wrong> = trials.iter().flat_map(Trial::wrong).collect();
        wrong.sort_by_key(|wrong| wrong.case.rank);
        let suspects = wrong.iter().enumerate().filter(|&(order, wrong)| order < TRIED_ALONE || wrong.place == 0);
        let alone: Vec<_> = suspects.map(|(_, wrong)| vec![wrong.case]).collect();
        self.first_with(Ruling::WrongAnswer, &alone).or_else(|| {
            let mut failed: Vec<&Trial> = trials.iter().filter(|trial| trial.ruling == Ruling::WrongAnswer).collect();
            failed.sort_by_key(|trial| trial.wrong().map(|wrong| wrong.case.rank).min());
            self.first_with(Ruling::WrongAnswer, &parts(&failed[..failed.len().min(RUNS_SHRUNK)]))
        })
    }
}

fn in_runs(cases: &[Case]) -> Vec<Vec<Case>> {
    cases.chunks(BOARDS_A_RUN).map(<[Case]>::to_vec).collect()
}

/// Every input made by leaving boards out of one of the runs: the shortest first, and then the simplest.
fn parts(trials: &[&Trial]) -> Vec<Vec<Case>> {
    let mut parts = Vec::<Vec<Case>>::new();
    for Trial { cases, .. } in trials {
        let part =
            |kept: u32| (0..cases.len()).filter(|place| kept >> place & 1 == 1).map(|place| cases[place]).collect();
        parts.extend((1..1 << cases.len()).map(part));
    }
    parts.sort_by_key(|part| (part.len(), part.iter().map(|case| case.rank).sum::<usize>()));
    parts
}
