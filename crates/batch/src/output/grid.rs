//! A labelled board. It holds colour codes, so print it through `anstream`.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use clap::ValueEnum;
use noughts_core::{Cell, Mark, Position};

use super::list;

const RULE: Style = Style::new().dimmed();
/// The width of a usual terminal.
pub const COLUMNS: usize = 80;

/// Where row 1 is drawn. Cells keep their names either way.
#[derive(ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FirstRow {
    /// As everywhere else in Noughts
    #[default]
    Top,
    /// As gomoku books and programs draw it
    Bottom,
}

/// What a cell shows.
pub struct Label {
    pub text: String,
    pub style: Style,
}

impl Label {
    /// The mark in a cell, or a blank.
    pub fn of_mark(mark: Option<Mark>) -> Self {
        let colour = if mark == Some(Mark::X) { AnsiColor::Cyan } else { AnsiColor::Magenta };
        Self { text: mark.map_or(" ", Mark::as_str).to_owned(), style: colour.on_default().bold() }
    }
}

/// The rules and whose turn it is: `3x3, 3 in a row, X started, O to move`.
pub fn heading(position: &Position) -> String {
    let origin = if position.is_set_up() { "set up".to_owned() } else { format!("{} started", position.first()) };
    let turn = position.to_move().map_or("game over".to_owned(), |mover| format!("{mover} to move"));
    format!("{}, {origin}, {turn}", position.rules())
}

/// Which cells renju forbids to X and why, if it forbids any and the game goes on.
pub fn fouls(position: &Position) -> Option<String> {
    let fouls: Vec<String> = position.forbidden().iter().map(|(cell, foul)| format!("{cell} ({foul})")).collect();
    (!fouls.is_empty() && position.outcome().is_none()).then(|| format!("X may not play {}.", list(&fouls, "or")))
}

/// The marks alone.
pub fn board(position: &Position) -> String {
    board_from(FirstRow::Top, position)
}

pub fn board_from(first_row: FirstRow, position: &Position) -> String {
    draw(position, first_row, |cell| Label::of_mark(position.board().get(cell)))
}

/// A label in each cell, with a newline after every row.
pub fn labelled(position: &Position, label: impl FnMut(Cell) -> Label) -> String {
    draw(position, FirstRow::Top, label)
}

/// The same, with row 1 where it is asked for.
pub fn draw(position: &Position, first_row: FirstRow, label: impl FnMut(Cell) -> Label) -> String {
    let size = position.size();
    let labels: Vec<Label> = size.cells().map(label).collect();
    // An odd width centres a lone mark.
    let width = labels.iter().map(|label| label.text.chars().count()).max().unwrap_or(1) | 1;
    let margin = size.height().to_string().len();
    // A board that would be too wide loses the spaces around its labels.
    let is_too_wide = margin + 2 + size.width() * (width + 3) > COLUMNS;
    let width = if is_too_wide { width } else { width + 2 };
    let rule = |left: char, joint: &str, right: char| {
        let spans = vec!["─".repeat(width); size.width()].join(joint);
        format!("{:margin$} {RULE}{left}{spans}{right}{RULE:#}\n", "")
    };
    let columns = |name: &dyn Fn(Cell) -> String| {
        let names: Vec<String> =
            size.cells().take(size.width()).map(|cell| format!("{:^width$}", name(cell))).collect();
        format!("{:margin$}  {}\n", "", names.join(" ").trim_end())
    };
    let mut out = columns(&|cell| cell.letter().into());
    let mut rows: Vec<(usize, &[Label])> = (1..).zip(labels.chunks(size.width())).collect();
    if first_row == FirstRow::Bottom {
        rows.reverse();
    }
    for (drawn, (number, labels)) in rows.into_iter().enumerate() {
        out += &if drawn == 0 { rule('┌', "┬", '┐') } else { rule('├', "┼", '┤') };
        let _ = write!(out, "{number:margin$} {RULE}│{RULE:#}");
        for Label { text, style } in labels {
            let _ = write!(out, "{style}{text:^width$}{style:#}{RULE}│{RULE:#}");
        }
        out.push('\n');
    }
    out += &rule('└', "┴", '┘');
    if position.rules().is_by_column() {
        out += &columns(&|cell| format!("{:#}", position.rules().move_name(cell)));
    }
    out
}
