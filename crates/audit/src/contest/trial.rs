//! One run of a solution, marked as the contest marks it.

use super::cases::{self, Case};

/// Far more than any answer, and little enough to keep for every run.
const KEPT_CHARS: usize = 1000;

/// How the contest judges a run, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ruling {
    /// Every answer is right.
    Accepted,
    /// The output is not the expected one.
    WrongAnswer,
    /// The solution crashed.
    RuntimeError,
    /// It did not end in time.
    TimeLimit,
}

/// A way in which a run can fail, whatever it printed.
pub trait Failure: Clone {
    /// How the contest judges it.
    fn ruling(&self) -> Ruling;
}

/// What a solution did with one input.
#[derive(Clone, Debug)]
pub struct Reply<F> {
    /// Its answers.
    pub stdout: String,
    /// Its notes, which are kept but not judged.
    pub stderr: String,
    /// Why it did not end well.
    pub failure: Option<F>,
}

/// One run of a solution, judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial<F> {
    /// The boards of its input.
    pub cases: Vec<Case>,
    /// What it did, with a long output cut short.
    pub reply: Reply<F>,
    /// How the contest judges that.
    pub ruling: Ruling,
}

/// A board, and the line that was printed for it instead of its score.
#[derive(Clone, Copy, Debug)]
pub struct Wrong<'a> {
    /// The board.
    pub case: Case,
    /// Its place in the input, from 0.
    pub place: usize,
    /// The line.
    pub got: &'a str,
}

impl<F: Failure> Trial<F> {
    /// Judges the reply to the [`input`](super::input) of `cases`.
    pub fn new(cases: &[Case], mut reply: Reply<F>) -> Self {
        let ruling = match &reply.failure {
            Some(failure) => failure.ruling(),
            None if lines(&reply.stdout).eq(lines(&cases::output(cases))) => Ruling::Accepted,
            None => Ruling::WrongAnswer,
        };
        if let Some((end, _)) = reply.stdout.char_indices().nth(KEPT_CHARS) {
            reply.stdout = format!("{}...", &reply.stdout[..end]);
        }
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
