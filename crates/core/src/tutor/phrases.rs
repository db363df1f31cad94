//! English names for what is on the board.

use std::fmt::{self, Display, Formatter};

use super::reason::Threat;
use super::shape::{Shape, Step};
use crate::{Cell, Rules};

impl Display for Shape {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.as_str().replace('_', if *self == Self::FourThree { "-" } else { " " }))
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.mover(), self.name)?;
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

/// Where a move goes: "at b2", or "in column 4".
pub(super) struct At(pub(super) Rules, pub(super) Cell);

impl Display for At {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(rules, cell) = *self;
        write!(f, "{} {}", if rules.column(cell).is_some() { "in" } else { "at" }, rules.move_name(cell))
    }
}

/// "two threats, a2 and b3", or "two threats, in columns 3 and 7".
pub(super) struct Threats<'a>(pub(super) Rules, pub(super) &'a [Threat]);

impl Display for Threats<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (rules, cells) = (self.0, Vec::from_iter(self.1.iter().map(Threat::cell)));
        match cells.len() {
            2 => f.write_str("two")?,
            3 => f.write_str("three")?,
            count => write!(f, "{count}")?,
        }
        match Vec::from_iter(cells.iter().filter_map(|&cell| rules.column(cell)))[..] {
            [] => write!(f, " threats, {}", list(rules, &cells, "and")),
            [lower, upper] if lower == upper => write!(f, " threats, one above the other in column {lower}"),
            _ => write!(f, " threats, in columns {}", list(rules, &cells, "and")),
        }
    }
}

/// "a1, b2 and c3" or, under gravity, "2, 3 and 7".
pub(super) fn list(rules: Rules, cells: &[Cell], conjunction: &str) -> String {
    let mut cells = cells.to_vec();
    crate::sorting::sort_short_list(&mut cells, |&cell| rules.column(cell));
    let names: Vec<String> = cells.iter().map(|&cell| format!("{:#}", rules.move_name(cell))).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => names.concat(),
    }
}
