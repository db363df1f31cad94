//! An analysis for people. It holds colour codes, so print it through `anstream`.

use std::cmp::Reverse;

use anstyle::{AnsiColor, Style};
use noughts_core::{Analysis, Cell, Lesson, Mark, Opinion, Outcome, Reason, Step, Value};

use super::grid::{self, COLUMNS, FirstRow, Label};
use super::review::wrapping;
use super::verdict::{MOST_CELLS_LISTED, verdict};
use super::{estimate, moves};

/// Wider boards would pass 80 columns with outcomes in words.
const WIDEST_IN_WORDS: usize = 7;
const MOST_REASONS: usize = 9;

/// The board with the outcome of each move, the verdict, and the reasons.
///
/// On a large board that is not wholly proven, the verdict comes first, and the commonest label is left out.
pub fn text(analysis: &Analysis, lessons: &[Lesson], opinion: Option<&Opinion>, first_row: FirstRow) -> String {
    let position = analysis.position();
    let (bold, dim) = (Style::new().bold(), Style::new().dimmed());
    let compact = position.size().width() > WIDEST_IN_WORDS;
    let winning = position.winning_cells();
    // Under gravity most empty cells are no moves, so a blank can't stand for a value.
    let blank =
        (compact && !analysis.is_complete() && !position.rules().is_by_column()).then(|| Blank::commonest(analysis));
    let forbidden = if position.to_move() == Some(Mark::X) { position.forbidden() } else { Vec::new() };
    let board = grid::draw(position, first_row, |cell| match analysis.value_of(cell) {
        Some(value) if blank.is_some_and(|blank| blank.covers(analysis, value)) => Label::of_mark(None),
        Some(value) => outcome_label(analysis, cell, value, compact),
        None if forbidden.iter().any(|&(foul, _)| foul == cell) => {
            Label { text: if compact { "F" } else { "foul" }.to_owned(), style: AnsiColor::Red.on_default().bold() }
        }
        None => {
            let Label { text, style } = Label::of_mark(position.board().get(cell));
            Label { text: if winning.contains(&cell) { format!("[{text}]") } else { text }, style }
        }
    });
    let verdict = format!("{bold}{}{bold:#}\n", wrap(&verdict(analysis)));
    let mut out = if blank.is_some() { format!("{verdict}\n") } else { String::new() };
    out += &format!("{}\n\n{board}", grid::heading(position));
    if let Some(mover) = position.to_move() {
        out += &format!("{dim}{}{dim:#}\n", wrap(&legend(analysis, mover, compact, blank)));
    }
    if let Some(fouls) = grid::fouls(position) {
        let key = if compact && !forbidden.is_empty() { "F is a foul: " } else { "" };
        out += &format!("{}\n", wrap(&format!("{key}{fouls}")));
    }
    if blank.is_none() {
        out += &format!("\n{verdict}");
    }
    if let Some(line @ [_, _, ..]) = analysis.line() {
        out += &format!("{}\n", wrap(&format!("Best line: {}.", moves::line(position.rules(), line))));
    }
    if let Some(opinion) = opinion {
        out += &format!("\n{}", estimate::opinion(opinion));
    }
    let reasons = reasons(lessons);
    if !reasons.is_empty() {
        out.push('\n');
    }
    reasons.iter().fold(out, |out, reason| out + &wrap(reason) + "\n")
}

/// What an empty cell with no label stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Blank {
    Unknown,
    Loss,
}

impl Blank {
    fn commonest(analysis: &Analysis) -> Self {
        let count = |blank: Self| analysis.moves().iter().filter(|&&(_, value)| blank.covers(analysis, value)).count();
        if count(Self::Loss) > count(Self::Unknown) { Self::Loss } else { Self::Unknown }
    }

    fn covers(self, analysis: &Analysis, value: Value) -> bool {
        let loss = analysis.position().to_move().map(|mover| Outcome::Win(mover.other()));
        value.outcome() == loss.filter(|_| self == Self::Loss) && !is_best(analysis, value)
    }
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

fn legend(analysis: &Analysis, mover: Mark, compact: bool, blank: Option<Blank>) -> String {
    let is_blank = |value| blank.is_some_and(|blank| blank.covers(analysis, value));
    let any = |test: &dyn Fn(Value) -> bool| analysis.moves().iter().any(|&(_, value)| !is_blank(value) && test(value));
    let any_blank = analysis.moves().iter().any(|&(_, value)| is_blank(value));
    let parts = [
        (true, format!("Cells show {mover}'s result")),
        (compact && any(&|value| value.outcome().is_some()), " (W, D, L)".to_owned()),
        (
            any(&|value| value.score().is_some_and(|score| score.get() != 0)),
            " and the winner's number of moves".to_owned(),
        ),
        (any(&|value| is_best(analysis, value)), "; * is best".to_owned()),
        (any(&|value| value == Value::Unknown), "; ? is unknown".to_owned()),
        (any_blank && blank == Some(Blank::Unknown), "; a blank is unknown".to_owned()),
        (any_blank && blank == Some(Blank::Loss), "; a blank loses".to_owned()),
    ];
    parts.into_iter().filter_map(|(applies, part)| applies.then_some(part)).collect::<String>() + "."
}

/// A sentence for each reason, best first, naming all the moves that share it.
fn reasons(lessons: &[Lesson]) -> Vec<String> {
    let mut proven: Vec<&Lesson> =
        lessons.iter().filter(|lesson| !matches!(lesson.reason(), Reason::Unproven)).collect();
    proven.sort_by_key(|lesson| {
        let rank = match lesson.after().outcome() {
            Some(Outcome::Win(winner)) if winner == lesson.mover() => 3,
            Some(Outcome::Draw) => 2,
            None => 1,
            Some(Outcome::Win(_)) => 0,
        };
        Reverse((rank, lesson.after().score().map(|score| score.seen_by(lesson.mover()))))
    });
    let mut groups: Vec<(String, Vec<&Lesson>)> = Vec::new();
    for lesson in proven {
        let predicate = lesson.predicate();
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
    let rules = group[0].position().rules();
    let subject = match cells[..] {
        [a, b, c, ..] if cells.len() > MOST_CELLS_LISTED && !rules.is_by_column() => {
            format!("Each of {a}, {b}, {c} and {} more", cells.len() - 3)
        }
        _ => moves::leading(&moves::choices(rules, &cells, "or")),
    };
    match group.iter().filter(|lesson| needs_line(lesson)).find_map(|lesson| example(lesson)) {
        Some(line) => format!("{subject} {predicate} For example: {line}."),
        None => format!("{subject} {predicate}"),
    }
}

/// The move and the line after it, with their shapes where they have names.
fn example(lesson: &Lesson) -> Option<String> {
    match &lesson.forcing_line()[..] {
        [] => Some(moves::line(lesson.position().rules(), &[&[lesson.cell()], lesson.line()?].concat())),
        steps => Some([lesson.step()].iter().chain(steps).map(Step::to_string).collect::<Vec<_>>().join(", ")),
    }
}

/// Whether no pattern explains why a move wins or loses, so that only the line can show it.
pub fn needs_line(lesson: &Lesson) -> bool {
    matches!(lesson.reason(), Reason::KeepsWin | Reason::AllowsWin | Reason::WinsSlowly)
}

/// The indent also tells the reader of boards that a line of cell names goes on a sentence.
pub fn wrap(sentence: &str) -> String {
    // A line that starts with a bracket would be read as a list of cells.
    let tied = sentence.replace(" (", "\u{a0}(");
    textwrap::fill(&tied, wrapping(COLUMNS).subsequent_indent("  ")).replace('\u{a0}', " ")
}
