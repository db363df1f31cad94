//! English names for what is on the board.

use std::fmt::{self, Display, Formatter};

use super::{Shape, Step, Threat};
use crate::Cell;

impl Display for Shape {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.as_str().replace('_', if *self == Self::FourThree { "-" } else { " " }))
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.mover(), self.cell())?;
        match (self.blocks(), self.makes()) {
            (None, Some(shape)) | (_, Some(shape @ Shape::Five)) => write!(f, " ({shape})"),
            (Some(_), Some(shape)) => write!(f, " (block and {shape})"),
            (Some(_), None) => f.write_str(" (block)"),
            (None, None) => Ok(()),
        }
    }
}

/// A shape with its article: "an open three".
pub(super) struct A(pub(super) Shape);

impl Display for A {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if matches!(self.0, Shape::OpenFour | Shape::OpenThree) { "an" } else { "a" }, self.0)
    }
}

/// A line by its ends: "a1-c3".
pub(super) struct Span<'a>(pub(super) &'a Threat);

impl Display for Span<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0.line() {
            [first, .., last] => write!(f, "{first}-{last}"),
            _ => f.write_str("a line of one"),
        }
    }
}

/// "two threats, a2 and b3".
pub(super) struct Threats<'a>(pub(super) &'a [Threat]);

impl Display for Threats<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let cells: Vec<Cell> = self.0.iter().map(Threat::cell).collect();
        match cells.len() {
            2 => f.write_str("two")?,
            3 => f.write_str("three")?,
            count => write!(f, "{count}")?,
        }
        write!(f, " threats, {}", list(&cells, "and"))
    }
}

/// "a1, b2 and c3".
pub(super) fn list(cells: &[Cell], conjunction: &str) -> String {
    let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => names.concat(),
    }
}
