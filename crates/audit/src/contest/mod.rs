//! Audits a solution of CCF CSP 201803-4.

mod cases;
mod patterns;
mod trial;

use noughts_core::Solver;

use crate::{Observer, Stage};
use cases::BOARDS_A_RUN;
pub use cases::{Case, input, output};
pub use patterns::Pattern;
pub use trial::{Failure, Reply, Ruling, Trial, Wrong};

/// How many boards that were wrong after others are run alone, before the others are taken to be the cause.
const TRIED_ALONE: usize = 50;
/// How many failing runs are searched for the fewest boards that fail together.
const RUNS_SHRUNK: usize = 8;

/// A program for the contest.
pub trait Solution {
    /// How a run can fail.
    type Failure: Failure;

    /// Runs it on the [`input`] of each list of boards, in order or side by side.
    ///
    /// The trials come in order, up to the first that `is_last`. They end sooner if `observer` stops the audit.
    /// Each is one step for `observer`.
    fn run(
        &mut self,
        inputs: &[Vec<Case>],
        is_last: &(dyn Fn(&Trial<Self::Failure>) -> bool + Sync),
        observer: &dyn Observer,
    ) -> Vec<Trial<Self::Failure>>;

    /// Whether it runs several inputs side by side. Then a fault counts only if it comes back in a run by itself.
    fn is_parallel(&self) -> bool {
        false
    }
}

/// What an audit found.
#[derive(Clone, Debug)]
pub struct ContestFindings<F> {
    /// How many legal boards there are.
    pub total: usize,
    /// The simplest input found that has the worst ruling, unless all were accepted.
    pub example: Option<FailingRun<F>>,
    /// Whether these are the findings of a second audit, one run at a time, since a fault did not come back so.
    pub ran_alone: bool,
    /// The runs of the sweep, which ends early at a failure or a stop.
    trials: Vec<Trial<F>>,
}

/// A run that went wrong.
#[derive(Clone, Debug)]
pub struct FailingRun<F> {
    /// The run.
    pub trial: Trial<F>,
    /// Whether the fault came back when it was looked for again.
    pub confirmed: bool,
}

/// Runs a solution on every legal board, and looks for the simplest input that it fails.
pub fn audit<S: Solution>(
    solution: &mut S,
    solver: &mut Solver,
    observer: &dyn Observer,
) -> ContestFindings<S::Failure> {
    let mut judge = Judge { solution, observer, cases: cases::all(solver), is_alone: false };
    let findings = judge.sweep();
    judge.is_alone = judge.solution.is_parallel()
        && findings.example.as_ref().is_some_and(|example| judge.passes_alone(&example.trial));
    if judge.is_alone { judge.sweep() } else { findings }
}

impl<F: Failure> ContestFindings<F> {
    /// The worst ruling; `None` if the audit was stopped before it had found a fault or tried every board.
    pub fn ruling(&self) -> Option<Ruling> {
        let accepted = (self.boards() == self.total).then_some(Ruling::Accepted);
        self.example.as_ref().map(|example| example.trial.ruling).or(accepted)
    }

    /// The runs that ended well, and so were marked board by board.
    pub fn marked(&self) -> impl Iterator<Item = &Trial<F>> {
        self.trials.iter().filter(|trial| trial.reply.failure.is_none())
    }

    /// The marked runs with a wrong output.
    pub fn failed(&self) -> impl Iterator<Item = &Trial<F>> {
        self.marked().filter(|trial| trial.ruling != Ruling::Accepted)
    }

    /// How many boards were marked.
    pub fn boards(&self) -> usize {
        self.marked().map(|trial| trial.cases.len()).sum()
    }

    /// The wrong answers.
    pub fn wrong(&self) -> Vec<Wrong<'_>> {
        self.trials.iter().flat_map(Trial::wrong).collect()
    }

    /// What all the wrong answers have in common.
    pub fn patterns(&self) -> Vec<Pattern> {
        patterns::shared(self)
    }
}

struct Judge<'a, S> {
    solution: &'a mut S,
    observer: &'a dyn Observer,
    cases: Vec<Case>,
    /// Whether the solution gets one input at a time.
    is_alone: bool,
}

impl<F: Failure, S: Solution<Failure = F>> Judge<'_, S> {
    fn sweep(&mut self) -> ContestFindings<F> {
        // Unlike boards in one run show up whatever a solution carries over from one to the next.
        let mut mixed = self.cases.clone();
        fastrand::Rng::with_seed(0).shuffle(&mut mixed);
        let trials = self.run(Stage::Runs, &in_runs(&mixed), |trial| trial.reply.failure.is_some());
        let example = trials.iter().rev().max_by_key(|trial| (trial.ruling, trial.reply.failure.is_some()));
        let example = example.filter(|worst| worst.ruling != Ruling::Accepted).map(|worst| {
            let smallest = match worst.reply.failure {
                Some(_) => self.shrink_failure(worst),
                None => self.shrink_wrong_answers(&trials),
            };
            FailingRun { confirmed: smallest.is_some(), trial: smallest.unwrap_or_else(|| worst.clone()) }
        });
        ContestFindings { total: mixed.len(), trials, example, ran_alone: self.is_alone }
    }

    /// Whether a failing input passes when no other run could disturb it, as through a scratch file.
    fn passes_alone(&mut self, trial: &Trial<F>) -> bool {
        // Another hang would cost a whole timeout.
        trial.ruling != Ruling::TimeLimit
            && self.first_with(Ruling::Accepted, std::slice::from_ref(&trial.cases)).is_some()
    }

    fn run(&mut self, stage: Stage, inputs: &[Vec<Case>], is_last: impl Fn(&Trial<F>) -> bool + Sync) -> Vec<Trial<F>> {
        self.observer.began(stage, inputs.len());
        let mut trials: Vec<Trial<F>> = Vec::new();
        for batch in inputs.chunks(if self.is_alone { 1 } else { inputs.len().max(1) }) {
            if self.observer.should_stop() || trials.last().is_some_and(&is_last) {
                break;
            }
            trials.extend(self.solution.run(batch, &is_last, self.observer));
        }
        trials
    }

    fn first_with(&mut self, ruling: Ruling, inputs: &[Vec<Case>]) -> Option<Trial<F>> {
        let has_it = |trial: &Trial<F>| trial.ruling == ruling;
        self.run(Stage::Shrinking, inputs, has_it).pop().filter(has_it)
    }

    /// A crash or a hang does not tell its board, and ended the sweep before simpler boards had their turn.
    fn shrink_failure(&mut self, trial: &Trial<F>) -> Option<Trial<F>> {
        let found = self.first_with(trial.ruling, &parts(&[trial]))?;
        // Each further hang would cost a whole timeout.
        let ([case], false) = (&found.cases[..], trial.ruling == Ruling::TimeLimit) else { return Some(found) };
        let fails = |other: &Trial<F>| other.reply.failure.is_some();
        let simpler = self.run(Stage::Shrinking, &in_runs(&self.cases[..case.rank]), fails).pop();
        let alone = |run: Trial<F>| {
            self.first_with(trial.ruling, &run.cases.iter().map(|&case| vec![case]).collect::<Vec<_>>())
        };
        Some(simpler.filter(|run| fails(run) && run.ruling == trial.ruling).and_then(alone).unwrap_or(found))
    }

    fn shrink_wrong_answers(&mut self, trials: &[Trial<F>]) -> Option<Trial<F>> {
        let mut wrong: Vec<Wrong> = trials.iter().flat_map(Trial::wrong).collect();
        wrong.sort_by_key(|wrong| wrong.case.rank);
        let suspects = wrong.iter().enumerate().filter(|&(order, wrong)| order < TRIED_ALONE || wrong.place == 0);
        let alone: Vec<_> = suspects.map(|(_, wrong)| vec![wrong.case]).collect();
        self.first_with(Ruling::WrongAnswer, &alone).or_else(|| {
            let mut failed: Vec<&Trial<F>> =
                trials.iter().filter(|trial| trial.ruling == Ruling::WrongAnswer).collect();
            failed.sort_by_key(|trial| trial.wrong().map(|wrong| wrong.case.rank).min());
            self.first_with(Ruling::WrongAnswer, &parts(&failed[..failed.len().min(RUNS_SHRUNK)]))
        })
    }
}

fn in_runs(cases: &[Case]) -> Vec<Vec<Case>> {
    cases.chunks(BOARDS_A_RUN).map(<[Case]>::to_vec).collect()
}

/// Every input made by leaving boards out of one of the runs: the shortest first, and then the simplest.
fn parts<F>(trials: &[&Trial<F>]) -> Vec<Vec<Case>> {
    let mut parts = Vec::<Vec<Case>>::new();
    for Trial { cases, .. } in trials {
        let part =
            |kept: u32| (0..cases.len()).filter(|place| kept >> place & 1 == 1).map(|place| cases[place]).collect();
        parts.extend((1..1 << cases.len()).map(part));
    }
    parts.sort_by_key(|part| (part.len(), part.iter().map(|case| case.rank).sum::<usize>()));
    parts
}
