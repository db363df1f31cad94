//! What a move and a win are under each variant. The solver has its own copy, on purpose.

use crate::cells::Cells;
use crate::game::{Game, Side, X};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Freestyle,
    Gravity,
    Exact,
    Renju,
}

impl Variant {
    pub const NAMES: &str = "freestyle, gravity, exact or renju";

    pub fn named(name: &str) -> Option<Self> {
        match name {
            "freestyle" => Some(Self::Freestyle),
            "gravity" => Some(Self::Gravity),
            "exact" => Some(Self::Exact),
            "renju" => Some(Self::Renju),
            _ => None,
        }
    }

    /// Whether more than k in a row win for a side.
    pub fn wins_with_overline(self, side: Side) -> bool {
        match self {
            Self::Freestyle | Self::Gravity => true,
            Self::Exact => false,
            Self::Renju => side != X,
        }
    }

    pub fn has_forbidden_cells(self, side: Side) -> bool {
        self == Self::Renju && side == X
    }

    /// Whether a side may always mark any empty cell.
    pub fn moves_freely(self, side: Side) -> bool {
        self != Self::Gravity && !self.has_forbidden_cells(side)
    }
}

impl<const W: usize> Game<W> {
    /// The lines that would win for a side with these marks, if it held them.
    fn winning_lines(&self, marks: Cells<W>, side: Side) -> impl Iterator<Item = Cells<W>> {
        let spoilers = if self.variant.wins_with_overline(side) { Cells::NONE } else { marks };
        self.lines.iter().filter(move |line| (line.flanks & spoilers).is_empty()).map(|line| line.cells)
    }

    pub fn has_won(&self, marks: [Cells<W>; 2], side: Side) -> bool {
        self.holds_k_adjacent(marks[side])
            && (self.variant.wins_with_overline(side)
                || self.winning_lines(marks[side], side).any(|line| line.within(marks[side])))
    }

    /// The empty cells of each line on which a side can still win.
    pub fn winning_needs(&self, marks: [Cells<W>; 2], side: Side) -> impl Iterator<Item = Cells<W>> {
        let live = self.winning_lines(marks[side], side).filter(move |&line| (line & marks[1 - side]).is_empty());
        live.map(move |line| line - marks[side])
    }

    /// The empty cells on which a mark would win for a side. Renju forbids none of them.
    pub fn completions(&self, marks: [Cells<W>; 2], side: Side) -> Cells<W> {
        self.winning_needs(marks, side).filter(|need| need.len() == 1).fold(Cells::NONE, |cells, need| cells | need)
    }

    /// The empty cells that a mark can reach: under gravity the lowest of each column, and otherwise all.
    pub fn reachable(&self, marks: [Cells<W>; 2]) -> Cells<W> {
        let empty = self.empty(marks);
        if self.variant == Variant::Gravity { empty - empty.shifted_back(self.width) } else { empty }
    }

    /// Whether a mark stands on an empty cell, where the rules would have it fall.
    pub fn has_floating_mark(&self, marks: [Cells<W>; 2]) -> bool {
        let above_empty = self.empty(marks).shifted_back(self.width);
        self.variant == Variant::Gravity && !above_empty.within(self.empty(marks))
    }
}
