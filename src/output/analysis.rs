//! An analysis for people. It holds colour codes, so print it through `anstream`.

use std::cmp::Reverse;

use anstyle::{AnsiColor, Style};
use noughts_core::{Analysis, Cell, Lesson, Mark, Outcome, Reason, Value};

use super::grid::{self, Label};
use super::list;
use super::review::wrapping;
use super::why::names;

const COLUMNS: usize = 80;
/// Wider boards would pass 80 columns with outcomes in words.
const WIDEST_IN_WORDS: usize = 7;
const MOST_CELLS_LISTED: usize = 9;
const MOST_REASONS: usize = 9;

/// The board with the outcome of each move, the verdict, and the reasons.
pub fn text(analysis: &Analysis, lessons: &[Lesson]) -> String {
    let position = analysis.position();
    let (bold, dim) = (Style::new().bold(), Style::new().dimmed());
    let compact = position.size().width() > WIDEST_IN_WORDS;
    let winning = position.winning_cells();
    let board = grid::labelled(position, |cell| match analysis.value_of(cell) {
        Some(value) => outcome_label(analysis, cell, value, compact),
        None => {
            let Label { text, style } = Label::of_mark(position.board().get(cell));
            Label { text: if winning.contains(&cell) { format!("[{text}]") } else { text }, style }
        }
    });
    let mut out = format!("{}\n\n{board}", grid::heading(position));
    if let Some(mover) = position.to_move() {
        out += &format!("{dim}{}{dim:#}\n", wrap(&legend(analysis, mover, compact)));
    }
    out += &format!("\n{bold}{}{bold:#}\n", wrap(&verdict(analysis)));
    if let Some(line @ [_, _, ..]) = analysis.line() {
        out += &format!("{}\n", wrap(&format!("Best line: {}.", names(line).join(" "))));
    }
    let reasons = reasons(lessons);
    if !reasons.is_empty() {
        out.push('\n');
    }
    reasons.iter().fold(out, |out, reason| out + &wrap(reason) + "\n")
}

/// A move is best if it is proven to have the position's score, even if other moves are still open.
fn is_best(analysis: &Analysis, value: Value) -> bool {
    value.score().is_some() && value == analysis.value()
}

fn outcome_label(analysis: &Analysis, cell: Cell, value: Value, compact: bool) -> Label {
    let position = analysis.position();
    let (word, letter, style) = match value.outcome() {
        None => ("?", "?", Style::new().dimmed()),
        Some(Outcome::Draw) => ("draw", "D", AnsiColor::Yellow.on_default()),
        Some(Outcome::Win(winner)) if position.to_move() == Some(winner) => ("win", "W", AnsiColor::Green.on_default()),
        Some(Outcome::Win(_)) => ("loss", "L", AnsiColor::Red.on_default()),
    };
    let text = match value.score().and_then(|score| score.moves_from(position)) {
        Some(moves) if compact => format!("{letter}{moves}"),
        Some(moves) => format!("{word} {moves}"),
        None => if compact { letter } else { word }.to_owned(),
    };
    if is_best(analysis, value) || analysis.best().is_some_and(|best| best.contains(&cell)) {
        Label { text: format!("*{text}"), style: style.bold() }
    } else {
        Label { text, style }
    }
}

fn legend(analysis: &Analysis, mover: Mark, compact: bool) -> String {
    let any = |test: &dyn Fn(Value) -> bool| analysis.moves().iter().any(|&(_, value)| test(value));
    let parts = [
        (true, format!("Cells show {mover}'s result")),
        (compact && any(&|value| value.outcome().is_some()), " (W, D, L)".to_owned()),
        (
            any(&|value| value.score().is_some_and(|score| score.get() != 0)),
            " and the winner's number of moves".to_owned(),
        ),
        (any(&|value| is_best(analysis, value)), "; * is best".to_owned()),
        (any(&|value| value == Value::Unknown), "; ? is unknown".to_owned()),
    ];
    parts.into_iter().filter_map(|(applies, part)| applies.then_some(part)).collect::<String>() + "."
}

fn verdict(analysis: &Analysis) -> String {
    let (position, value) = (analysis.position(), analysis.value());
    let Some(outcome) = value.outcome() else {
        return "Unknown: the search stopped before it had a proof.".to_owned();
    };
    let Some(mover) = position.to_move() else {
        return if outcome == Outcome::Draw { "The game is a draw.".to_owned() } else { format!("{outcome} has won.") };
    };
    let keeping: Vec<Cell> =
        analysis.moves().iter().filter(|(_, after)| *after == value).map(|&(cell, _)| cell).collect();
    let soon = match value.score().and_then(|score| score.moves_from(position)) {
        Some(1) => "in 1 move".to_owned(),
        Some(moves) => format!("in {moves} moves"),
        None => "with best play".to_owned(),
    };
    let any_move = keeping.len() == analysis.moves().len() && keeping.len() > 1;
    let play = match keeping.len() {
        0 => ", but no move is proven yet".to_owned(),
        _ if any_move && value.score().is_some() => ": play any cell".to_owned(),
        count if count > MOST_CELLS_LISTED && value.score().is_some() => ": play any cell marked *".to_owned(),
        _ => format!(": play {}", list(&keeping[..keeping.len().min(MOST_CELLS_LISTED)], "or")),
    };
    match outcome {
        Outcome::Draw if any_move => format!("It is a draw with best play, whichever cell {mover} takes."),
        Outcome::Draw => format!("{mover} can hold the draw{play}."),
        Outcome::Win(winner) if winner == mover => format!("{winner} wins {soon}{play}."),
        Outcome::Win(winner) if any_move || keeping.is_empty() || value.score().is_none() => {
            format!("{winner} wins {soon}, whatever {mover} does.")
        }
        Outcome::Win(winner) => {
            format!("{winner} wins {soon}; for {mover} to hold out longest{}.", play.replacen(':', ",", 1))
        }
    }
}

/// A sentence for each reason, best first, naming all the moves that share it.
fn reasons(lessons: &[Lesson]) -> Vec<String> {
    let mut proven: Vec<&Lesson> =
        lessons.iter().filter(|lesson| !matches!(lesson.reason(), Reason::Unproven)).collect();
    proven.sort_by_key(|lesson| {
        let wins =
            lesson.after().outcome().map(|outcome| (outcome == Outcome::Win(lesson.mover()), outcome == Outcome::Draw));
        Reverse((wins, lesson.after().score().map(|score| score.seen_by(lesson.mover()))))
    });
    let mut groups: Vec<(String, Vec<&Lesson>)> = Vec::new();
    for lesson in proven {
        let predicate = lesson.headline().split_once(' ').map_or_else(String::new, |(_, rest)| rest.to_owned());
        match groups.iter_mut().find(|(other, _)| *other == predicate) {
            Some((_, group)) => group.push(lesson),
            None => groups.push((predicate, vec![lesson])),
        }
    }
    let mut sentences: Vec<String> =
        groups.iter().take(MOST_REASONS).map(|(predicate, group)| sentence(predicate, group)).collect();
    if groups.len() > MOST_REASONS {
        sentences.push("For the reason of every move, add --format json.".to_owned());
    }
    sentences
}

fn sentence(predicate: &str, group: &[&Lesson]) -> String {
    let cells: Vec<Cell> = group.iter().map(|lesson| lesson.cell()).collect();
    let subject = match cells.len() {
        ..=MOST_CELLS_LISTED => list(&cells, "or"),
        count => format!("Each of {} and {} more", names(&cells[..3]).join(", "), count - 3),
    };
    let shown =
        group.iter().filter(|lesson| needs_line(lesson)).find_map(|lesson| Some((lesson.cell(), lesson.line()?)));
    match shown {
        Some((cell, line)) => format!("{subject} {predicate} For example: {cell} {}.", names(line).join(" ")),
        None => format!("{subject} {predicate}"),
    }
}

/// Whether no pattern explains why a move wins or loses, so that only the line can show it.
pub fn needs_line(lesson: &Lesson) -> bool {
    matches!(lesson.reason(), Reason::KeepsWin | Reason::AllowsWin | Reason::WinsSlowly)
}

/// The indent also tells the reader of boards that a line of cell names goes on a sentence.
fn wrap(sentence: &str) -> String {
    textwrap::fill(sentence, wrapping(COLUMNS).subsequent_indent("  "))
}
