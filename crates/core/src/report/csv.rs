//! Records as fields of CSV. They hold only our own words, so none needs quotes.
//!
//! Columns keep their places from release to release, so the caller puts `rules` after its own.

use super::append::{Append, plies, result, score};
use crate::{Analysis, Cell, Mark, Opinion, Position};

/// The names of what [`position`] writes.
pub const POSITION_COLUMNS: &str = "board,k,first,to_move";
/// The names of what [`analysis`] writes.
pub const ANALYSIS_COLUMNS: &str = "board,k,first,to_move,result,score,plies,best,line,moves";
/// The names of what [`opinion`] writes.
pub const OPINION_COLUMNS: &str = "x_chance,top";

/// Adds the fields of a position.
pub fn position(out: &mut Vec<u8>, position: &Position) {
    out.board(position).text(",").number(position.rules().k()).text(",").text(position.first().as_str());
    out.text(",").text(position.to_move().map_or("", Mark::as_str));
}

/// Adds the fields of an analysis. What is not proven is left empty.
pub fn analysis(out: &mut Vec<u8>, analysis: &Analysis) {
    let value = analysis.value();
    position(out, analysis.position());
    out.text(",").text(result(value.outcome()));
    out.text(",").number_or(score(value), "").text(",").number_or(plies(value, analysis.position()), "");
    cells(out, analysis.best().unwrap_or_default());
    cells(out, analysis.line().unwrap_or_default());
    list(out, analysis.moves(), |out, (cell, value)| _ = out.cell(cell).text(":").number_or(score(value), "?"));
}

/// Adds a comma before each field of an opinion. Its moves are written as `h9:0.62 i8:0.58`.
pub fn opinion(out: &mut Vec<u8>, opinion: Option<&Opinion>) {
    out.text(",").text(&opinion.map_or_else(String::new, |opinion| opinion.x_chance().get().to_string()));
    let moves: Vec<_> = opinion.iter().flat_map(|opinion| opinion.moves()).collect();
    list(out, &moves, |out, it| _ = out.cell(it.cell()).text(":").text(&it.x_chance().get().to_string()));
}

/// Adds a comma, the field `rules` and a line feed.
pub fn end_with_rules(out: &mut Vec<u8>, position: &Position) {
    out.text(",").text(position.rules().variant().as_str()).text("\n");
}

/// Adds a comma, and then cells with spaces between.
pub fn cells(out: &mut Vec<u8>, cells: &[Cell]) {
    list(out, cells, |out, cell| _ = out.cell(cell));
}

#[inline]
fn list<T: Copy>(out: &mut Vec<u8>, items: &[T], write: impl Fn(&mut Vec<u8>, T)) {
    out.push(b',');
    for (number, &item) in items.iter().enumerate() {
        if number > 0 {
            out.push(b' ');
        }
        write(out, item);
    }
}
