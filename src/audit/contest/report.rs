//! The findings on a contest solution, as text and as JSON.

use indicatif::HumanCount;
use noughts_audit::contest::{self, Case, ContestFindings, FailingRun, Pattern, Ruling, Trial};
use noughts_core::{Cell, Outcome, Solver, Unlimited};
use serde_json::{Value, json};

use super::patterns;
use crate::audit::conclusion::{Conclusion, NOT_AUDITED, RAN_ALONE};
use crate::audit::page::Page;
use crate::audit::program::Failure;
use crate::limits::interrupted;
use crate::output::count;
use crate::output::grid;
use crate::output::why::names;
use crate::status::Status;

pub struct Report(pub ContestFindings<Failure>);

impl Report {
    pub fn conclusion(&self, solver: &mut Solver) -> Conclusion {
        let (mut page, json) = (self.text(solver), self.json(solver));
        if self.0.ran_alone {
            page.paragraph(RAN_ALONE);
        }
        Conclusion { status: self.status(), page, json, usage_error: self.usage_error() }
    }

    fn status(&self) -> Status {
        match self.0.ruling() {
            _ if self.usage_error().is_some() => Status::BadInput,
            Some(Ruling::Accepted) => Status::Done,
            Some(_) => Status::Fault,
            None => Status::Limit,
        }
    }

    /// The message, if the fault lies in how the audit was called.
    fn usage_error(&self) -> Option<String> {
        match &self.0.example.as_ref()?.trial.reply.failure {
            Some(Failure::NotStarted(message)) => Some(message.clone()),
            None if self.is_mute() => Some(
                "it ended with no answer and no error, as a module with no main does; a solution reads standard input \
                 and prints its scores"
                    .to_owned(),
            ),
            _ => None,
        }
    }

    fn is_mute(&self) -> bool {
        self.0.marked().all(|trial| trial.reply.stdout.trim().is_empty())
    }

    fn verdict(&self) -> (&'static str, &'static str) {
        match self.0.ruling() {
            _ if self.usage_error().is_some() => NOT_AUDITED,
            None => ("inconclusive", "Inconclusive"),
            Some(Ruling::Accepted) => ("accepted", "Accepted"),
            Some(Ruling::WrongAnswer) => ("wrong_answer", "Wrong answer"),
            Some(Ruling::RuntimeError) => ("runtime_error", "Runtime error"),
            Some(Ruling::TimeLimit) => ("time_limit", "Time limit"),
        }
    }

    fn json(&self, solver: &mut Solver) -> Value {
        let example = self.0.example.as_ref().map(|FailingRun { trial, confirmed }| {
            let case = culprit(trial);
            json!({
                "input": contest::input(&trial.cases),
                "expected": contest::output(&trial.cases),
                "got": trial.reply.stdout,
                "confirmed": confirmed,
                "board": case.map(|case| case.position.to_string()),
                "k": 3,
                "first": "X",
                "line": case.map(|case| names(&line(case, solver))),
                "problem": trial.reply.failure.as_ref().map(Failure::to_string),
                "stderr": trial.reply.stderr,
            })
        });
        json!({
            "verdict": self.verdict().0,
            "boards": self.0.boards(),
            "wrong": self.0.wrong().len(),
            "shared": self.0.patterns().into_iter().map(Pattern::as_str).collect::<Vec<_>>(),
            "example": example,
            "too_slow": self.0.ruling() == Some(Ruling::TimeLimit) && self.0.failed().next().is_none(),
            "error": self.usage_error(),
        })
    }

    fn text(&self, solver: &mut Solver) -> Page {
        let (boards, total) = (HumanCount(self.0.boards() as u64), HumanCount(self.0.total as u64));
        let wrong = HumanCount(self.0.wrong().len() as u64);
        let failure = self.0.example.as_ref().and_then(|example| example.trial.reply.failure.as_ref());
        let summary = match (&self.0.example, failure) {
            (_, Some(failure)) => format!("the solution {failure}."),
            (None, _) if boards.0 == total.0 => {
                format!("the solution is right on all {total} legal boards.\nIts speed and memory were not judged.")
            }
            (None, _) => format!("no answer was wrong, but only {boards} of the {total} legal boards were tried."),
            (Some(_), _) if self.is_mute() => "the solution printed nothing.".to_owned(),
            (Some(_), _) if self.0.patterns().into_iter().any(Pattern::is_about_layout) => {
                let runs = count(self.0.marked().count() as u64, "run");
                format!("the solution fails {} of {runs}.", HumanCount(self.0.failed().count() as u64))
            }
            (Some(_), _) if boards.0 == total.0 => format!("the solution fails {wrong} of the {total} legal boards."),
            (Some(_), _) => format!("the solution fails {wrong} of the {boards} boards tried, out of {total}."),
        };
        let mut page = Page::new(self.status(), self.verdict().1, summary);
        let Some(example) = self.0.example.as_ref().filter(|_| self.usage_error().is_none()) else { return page };
        let shared: Vec<String> = self.0.patterns().into_iter().map(patterns::sentence).collect();
        if failure.is_none() && !shared.is_empty() {
            page.paragraph(shared.join("\n"));
        }
        show(example, &mut page, solver);
        if let Some(failure) = failure {
            let rest = match boards.0 {
                0 => "No other board was marked.".to_owned(),
                _ => format!("Of the {total} legal boards, {boards} were marked before that, and {wrong} failed."),
            };
            page.paragraph(format_args!("{}This fault ended the audit. {rest}", advice(failure)));
        }
        page
    }
}

fn show(FailingRun { trial, confirmed }: &FailingRun<Failure>, page: &mut Page, solver: &mut Solver) {
    let Trial { cases, reply, .. } = trial;
    let caption = match (confirmed, cases.len()) {
        (true, 1) => "The simplest failing input found, confirmed by running it again:".to_owned(),
        (true, 2) => "This input fails only with both of its boards in one run:".to_owned(),
        (true, boards) => format!("This input fails only with all {boards} of its boards in one run:"),
        (false, _) if interrupted() => "This input failed, and the audit was stopped before a second run:".into(),
        (false, _) => "This input failed once, but not when it was run again. Look for a variable that is never \
                           set, an index out of range, or a race against the clock:"
            .to_owned(),
    };
    page.whole(&caption, &contest::input(cases));
    page.whole("Expected:", &contest::output(cases));
    page.quote("Got:", if reply.stdout.trim().is_empty() { "(nothing)" } else { &reply.stdout });
    page.stderr(&reply.stderr);
    if let Some(case) = culprit(trial) {
        let place = cases.iter().position(|&other| other == case).unwrap_or_default() + 1;
        let which = if cases.len() == 1 { "The board".to_owned() } else { format!("Board {place}") };
        page.paragraph(format_args!("{which} is {} (1 is X, 2 is O):", case.position));
        page.figure(&grid::board(&case.position));
        page.paragraph(working(case, &line(case, solver)));
    }
}

/// The board at fault, if that can be told.
fn culprit(trial: &Trial<Failure>) -> Option<Case> {
    match trial.cases[..] {
        [case] => Some(case),
        _ => trial.wrong().next().map(|wrong| wrong.case),
    }
}

fn line(case: Case, solver: &mut Solver) -> Vec<Cell> {
    solver.line(&case.position, &Unlimited).unwrap_or_default()
}

/// How the score comes about.
fn working(Case { position, score, .. }: Case, line: &[Cell]) -> String {
    let moves: Vec<String> = line
        .iter()
        .scan(position, |now, &cell| {
            let mover = now.to_move()?;
            *now = now.play(cell).ok()?;
            Some(format!("{mover} {cell}"))
        })
        .collect();
    let empty = score.unsigned_abs().saturating_sub(1);
    let left = format!("with {} left", count(empty.into(), "empty cell"));
    let sum = if score > 0 { format!("{empty} + 1 = {score}") } else { format!("-({empty} + 1) = {score}") };
    let play = format!("Best play is {}.\n", moves.join(", "));
    match (position.outcome(), score) {
        (Some(Outcome::Win(winner)), _) => format!("{winner} has won already, {left}, so the score is {sum}."),
        (_, 0) => format!("{play}Nobody wins, so the score is 0."),
        _ => format!("{play}{} wins {left}, so the score is {sum}.", if score > 0 { "X" } else { "O" }),
    }
}

fn advice(failure: &Failure) -> &'static str {
    match failure {
        Failure::TimedOut(_) => "If the solution is only slow, raise --timeout. ",
        Failure::Flooded => "Look for a loop that never ends, and print any notes to stderr. ",
        Failure::NotStarted(_) | Failure::Crashed(_) | Failure::Waiting => "",
    }
}
