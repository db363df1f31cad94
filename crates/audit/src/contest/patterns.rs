//! What wrong answers have in common.

use super::ContestFindings;
use super::trial::{Failure, Trial, Wrong};

/// Fewer wrong answers than this may share a trait by chance.
const FEWEST: usize = 3;

/// Something that is true of every wrong answer of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// No failing run printed anything.
    NoOutput,
    /// The scores are right, but not the way they are printed.
    Layout,
    /// No failing run printed one line for each board.
    LineCount,
    /// The first board of a run is never wrong.
    CarriedOver,
    /// O has won already on every failing board.
    Finished,
    /// X wins every failing board with the last cell.
    LastCell,
    /// Every failing board has at least so many empty cells.
    Early(usize),
    /// Every failing board is a draw.
    Draws,
    /// Every failing board is a win for X.
    XWins,
    /// Every failing board is a win for O.
    OWins,
    /// Every wrong answer is this number.
    SameAnswer(i64),
    /// Every wrong answer has the wrong sign.
    WrongSign,
    /// Every wrong answer is off by one.
    OffByOne,
    /// Every wrong answer names the right winner.
    RightWinner,
}

impl Pattern {
    /// Its name in snake case.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::NoOutput => "no_output",
            Self::Layout => "layout",
            Self::LineCount => "line_count",
            Self::CarriedOver => "carried_over",
            Self::Finished => "finished",
            Self::LastCell => "last_cell",
            Self::Early(_) => "early",
            Self::Draws => "draws",
            Self::XWins => "x_wins",
            Self::OWins => "o_wins",
            Self::SameAnswer(_) => "same_answer",
            Self::WrongSign => "wrong_sign",
            Self::OffByOne => "off_by_one",
            Self::RightWinner => "right_winner",
        }
    }

    /// Whether it is about how the output is laid out, and so about whole runs and not boards.
    pub const fn is_about_layout(self) -> bool {
        matches!(self, Self::NoOutput | Self::Layout | Self::LineCount)
    }
}

pub fn shared(findings: &ContestFindings<impl Failure>) -> Vec<Pattern> {
    let wrong = findings.wrong();
    match in_layout(findings) {
        Some(pattern) => vec![pattern],
        None if wrong.len() < FEWEST => Vec::new(),
        None => [in_places(&wrong), in_boards(&wrong), in_answers(&wrong)].into_iter().flatten().collect(),
    }
}

fn in_layout<F: Failure>(findings: &ContestFindings<F>) -> Option<Pattern> {
    let failed: Vec<&Trial<F>> = findings.failed().collect();
    let all = |holds: fn(&str, &[i32]) -> bool| {
        let scores = |trial: &Trial<F>| trial.cases.iter().map(|case| case.score).collect::<Vec<_>>();
        failed.iter().all(|trial| holds(&trial.reply.stdout, &scores(trial)))
    };
    if failed.is_empty() {
        None
    } else if all(|text, _| text.trim().is_empty()) {
        Some(Pattern::NoOutput)
    } else if all(|text, scores| {
        let numbers =
            text.split(|c: char| !c.is_ascii_digit() && !"-.".contains(c)).filter_map(|word| word.parse().ok());
        let unbroken: String = scores.iter().map(i32::to_string).collect();
        text.trim() == unbroken || scores.iter().map(|&score| f64::from(score)).eq(numbers.collect::<Vec<f64>>())
    }) {
        Some(Pattern::Layout)
    } else if all(|text, scores| text.trim_end().lines().count() != scores.len()) {
        Some(Pattern::LineCount)
    } else {
        None
    }
}

fn in_places(wrong: &[Wrong]) -> Option<Pattern> {
    // A fault of the board alone would strike the first of five places about once in five.
    const BEYOND_CHANCE: usize = 30;
    (wrong.len() >= BEYOND_CHANCE && wrong.iter().all(|it| it.place > 0)).then_some(Pattern::CarriedOver)
}

fn in_boards(wrong: &[Wrong]) -> Option<Pattern> {
    let all_scores = |holds: fn(i32) -> bool| wrong.iter().all(|it| holds(it.case.score));
    if wrong.iter().all(|it| it.case.position.outcome().is_some()) {
        Some(Pattern::Finished)
    } else if all_scores(|score| score == 1) {
        Some(Pattern::LastCell)
    } else if let Some(fewest @ 5..) = wrong.iter().map(|it| it.case.position.board().empty_count()).min() {
        Some(Pattern::Early(fewest))
    } else if all_scores(|score| score == 0) {
        Some(Pattern::Draws)
    } else if all_scores(|score| score > 0) {
        Some(Pattern::XWins)
    } else if all_scores(|score| score < 0) {
        Some(Pattern::OWins)
    } else {
        None
    }
}

fn in_answers(wrong: &[Wrong]) -> Option<Pattern> {
    let pairs: Vec<(i64, i64)> = wrong
        .iter()
        .map(|it| Some((it.case.score.into(), it.got.parse::<i32>().ok()?.into())))
        .collect::<Option<_>>()?;
    let all = |holds: &dyn Fn(i64, i64) -> bool| pairs.iter().all(|&(right, got)| holds(right, got));
    if all(&|_, got| got == pairs[0].1) {
        Some(Pattern::SameAnswer(pairs[0].1))
    } else if all(&|right, got| got == -right) {
        Some(Pattern::WrongSign)
    } else if all(&|right, got| (got - right).abs() == 1) {
        Some(Pattern::OffByOne)
    } else if all(&|right, got| got.signum() == right.signum()) {
        Some(Pattern::RightWinner)
    } else {
        None
    }
}
