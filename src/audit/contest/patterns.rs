//! What wrong answers have in common. Each statement is true of every one of them.

use super::Findings;
use super::trial::{Trial, Wrong};

/// Fewer wrong answers than this may share a trait by chance.
const FEWEST: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub kind: &'static str,
    pub sentence: String,
}

fn pattern(kind: &'static str, sentence: impl Into<String>) -> Option<Pattern> {
    Some(Pattern { kind, sentence: sentence.into() })
}

pub fn shared(findings: &Findings) -> Vec<Pattern> {
    let wrong = findings.wrong();
    match in_layout(findings) {
        Some(pattern) => vec![pattern],
        None if wrong.len() < FEWEST => Vec::new(),
        None => [in_places(&wrong), in_boards(&wrong), in_answers(&wrong)].into_iter().flatten().collect(),
    }
}

/// A fault in how the output is laid out, which belongs to whole runs and not to boards.
pub fn in_layout(findings: &Findings) -> Option<Pattern> {
    let failed: Vec<&Trial> = findings.failed().collect();
    let all = |holds: fn(&str, &[i32]) -> bool| {
        let scores = |trial: &Trial| trial.cases.iter().map(|case| case.score).collect::<Vec<_>>();
        failed.iter().all(|trial| holds(&trial.reply.stdout, &scores(trial)))
    };
    if failed.is_empty() {
        None
    } else if all(|text, _| text.trim().is_empty()) {
        pattern(
            "no_output",
            "No failing run printed anything. Read standard input, and print the scores to standard output.",
        )
    } else if all(|text, scores| {
        let numbers =
            text.split(|c: char| !c.is_ascii_digit() && !"-.".contains(c)).filter_map(|word| word.parse().ok());
        let unbroken: String = scores.iter().map(i32::to_string).collect();
        text.trim() == unbroken || scores.iter().map(|&score| f64::from(score)).eq(numbers.collect::<Vec<f64>>())
    }) {
        pattern(
            "layout",
            "The scores are right, but not the way they are printed. The contest wants one whole number a line and \
             nothing else: no prompt, no 3.0 and no -0.",
        )
    } else if all(|text, scores| text.trim_end().lines().count() != scores.len()) {
        pattern("line_count", "No failing run printed one line for each board. Print the scores, and nothing else.")
    } else {
        None
    }
}

fn in_places(wrong: &[Wrong]) -> Option<Pattern> {
    // A fault of the board alone would strike the first of five places about once in five.
    const BEYOND_CHANCE: usize = 30;
    let sentence = "The first board of a run is never wrong. Is something left over from the board before, such as \
                    a global variable or a cache?";
    pattern("carried_over", sentence).filter(|_| wrong.len() >= BEYOND_CHANCE && wrong.iter().all(|it| it.place > 0))
}

fn in_boards(wrong: &[Wrong]) -> Option<Pattern> {
    let all_scores = |holds: fn(i32) -> bool| wrong.iter().all(|it| holds(it.case.score));
    if wrong.iter().all(|it| it.case.position.outcome().is_some()) {
        pattern("finished", "On every failing board O has won already. Look for a winner before trying any move.")
    } else if all_scores(|score| score == 1) {
        pattern(
            "last_cell",
            "X wins every failing board with the last cell. Look for a winner before calling a full board a draw.",
        )
    } else if let Some(fewest @ 5..) = wrong.iter().map(|it| it.case.position.board().empty_count()).min() {
        let question = "Does the search stop early, or take a shortcut?";
        pattern("early", format!("Every failing board has at least {fewest} empty cells. {question}"))
    } else if all_scores(|score| score == 0) {
        pattern("draws", "Every failing board is a draw.")
    } else if all_scores(|score| score > 0) {
        pattern("x_wins", "Every failing board is a win for X.")
    } else if all_scores(|score| score < 0) {
        pattern("o_wins", "Every failing board is a win for O.")
    } else {
        None
    }
}

fn in_answers(wrong: &[Wrong]) -> Option<Pattern> {
    const RULE: &str = "A win scores the empty cells at the end plus one: positive for X, negative for O.";
    let pairs: Vec<(i64, i64)> = wrong
        .iter()
        .map(|it| Some((it.case.score.into(), it.got.parse::<i32>().ok()?.into())))
        .collect::<Option<_>>()?;
    let all = |holds: &dyn Fn(i64, i64) -> bool| pairs.iter().all(|&(right, got)| holds(right, got));
    if all(&|_, got| got == pairs[0].1) {
        pattern("same_answer", format!("Every wrong answer is {}.", pairs[0].1))
    } else if all(&|right, got| got == -right) {
        pattern("wrong_sign", format!("Every wrong answer has the wrong sign. {RULE}"))
    } else if all(&|right, got| (got - right).abs() == 1) {
        pattern("off_by_one", format!("Every wrong answer is off by one. {RULE}"))
    } else if all(&|right, got| got.signum() == right.signum()) {
        pattern("right_winner", format!("Every wrong answer names the right winner. {RULE} So the winner hurries."))
    } else {
        None
    }
}
