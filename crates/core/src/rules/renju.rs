//! The moves that renju forbids to X.
//!
//! ```text
//! X X X * X X      an overline
//! X . X * X . X    two fours, here in one row: each gap would make five
//! . X * X . .      a three, if X may play a cell that makes it a straight four:  . X X X X .
//! ```

use std::fmt;

use super::CellSet;
use super::bits::Bits;
use super::geometry::{DIRECTIONS, ray};
use crate::Size;

/// Why renju forbids a cell to X. A move that makes exactly five is never forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours, each of which one more mark would make exactly five.
    DoubleFour,
    /// Two threes, each of which an allowed move would make a straight four.
    DoubleThree,
}

impl Foul {
    /// `"overline"`, `"double_four"` or `"double_three"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double_four",
            Self::DoubleThree => "double_three",
        }
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "an overline",
            Self::DoubleFour => "two fours",
            Self::DoubleThree => "two threes",
        })
    }
}

/// The cells on each side of a move that can decide whether it makes a five.
const REACH: isize = 5;
const MIDDLE: u32 = 1 << REACH;

/// The eleven cells around a move in one direction, as bits. The move itself is X's.
#[derive(Clone, Copy)]
struct Span {
    own: u32,
    empty: u32,
    /// The difference between neighbours' indices.
    step: isize,
}

impl Span {
    fn new(size: Size, [x, o]: &[CellSet; 2], index: usize, (right, down): (isize, isize)) -> Self {
        let (cell, step) = (size.cell_at(index), right + down * size.width() as isize);
        let mut span = Self { own: MIDDLE, empty: 0, step };
        for offset in (-REACH..=REACH).filter(|&offset| offset != 0) {
            let (column, row) = (cell.column() as isize + offset * right, cell.row() as isize + offset * down);
            if (column as usize) < size.width() && (row as usize) < size.height() {
                let (at, bit) = (index.wrapping_add_signed(offset * step), offset + REACH);
                span.own |= u32::from(x.has(at)) << bit;
                span.empty |= u32::from(!x.has(at) && !o.has(at)) << bit;
            }
        }
        span
    }

    fn with(self, bit: u32) -> Self {
        Self { own: self.own | bit, empty: self.empty & !bit, ..self }
    }

    /// The marks in a row through the move.
    fn run(self) -> u32 {
        (self.own >> REACH).trailing_ones() + (self.own << (32 - REACH)).leading_ones()
    }

    /// The empty cells that touch the run through the move. No other can lengthen it.
    fn ends(self) -> [u32; 2] {
        let below = MIDDLE >> (1 + (self.own << (32 - REACH)).leading_ones());
        [below, MIDDLE << (self.own >> REACH).trailing_ones()].map(|end| end & self.empty)
    }

    fn completions(self) -> usize {
        self.ends().into_iter().filter(|&end| end != 0 && self.with(end).run() == 5).count()
    }

    fn is_straight_four(self) -> bool {
        self.run() == 4 && self.completions() == 2
    }

    /// A straight four is one four, though it has two completions.
    fn fours(self) -> usize {
        self.completions() - usize::from(self.is_straight_four())
    }

    /// The cells that would make a straight four with the move at `index`.
    fn straightening(self, index: usize) -> impl Iterator<Item = usize> {
        let ends = self.ends().into_iter().filter(move |&end| end != 0 && self.with(end).is_straight_four());
        ends.map(move |end| index.wrapping_add_signed((end.trailing_zeros() as isize - REACH) * self.step))
    }
}

/// What a move makes, before any question of whether its threes are real.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Appearance {
    Five,
    Harmless,
    Foul(Foul),
    /// Two or more.
    Threes,
}

fn appearance(size: Size, marks: &[CellSet; 2], index: usize) -> (Appearance, [Span; 4]) {
    let spans = DIRECTIONS.map(|direction| Span::new(size, marks, index, direction));
    let appearance = if spans.iter().any(|span| span.run() == 5) {
        Appearance::Five
    } else if spans.iter().any(|span| span.run() > 5) {
        Appearance::Foul(Foul::Overline)
    } else if spans.iter().map(|span| span.fours()).sum::<usize>() > 1 {
        Appearance::Foul(Foul::DoubleFour)
    } else if spans.iter().filter(|span| span.straightening(index).next().is_some()).count() > 1 {
        Appearance::Threes
    } else {
        Appearance::Harmless
    };
    (appearance, spans)
}

fn with_x(mut marks: [CellSet; 2], index: usize) -> [CellSet; 2] {
    marks[0].insert(index);
    marks
}

/// What X's mark on an empty cell would make that is forbidden. `marks` are X's and O's.
pub(crate) fn foul(size: Size, marks: &[CellSet; 2], index: usize) -> Option<Foul> {
    match appearance(size, marks, index) {
        (Appearance::Five | Appearance::Harmless, _) => None,
        (Appearance::Foul(foul), _) => Some(foul),
        (Appearance::Threes, spans) => {
            let after = with_x(*marks, index);
            // A move that makes five ends the game, so it makes no straight four.
            let straightens =
                |cell| appearance(size, &after, cell).0 != Appearance::Five && foul(size, &after, cell).is_none();
            let threes = spans.iter().filter(|span| span.straightening(index).any(straightens));
            (threes.take(2).count() == 2).then_some(Foul::DoubleThree)
        }
    }
}

/// Whether X may play a cell even if all its threes are real. No further mark of O can then forbid it.
pub(crate) fn is_plainly_allowed(size: Size, marks: &[CellSet; 2], index: usize) -> bool {
    matches!(appearance(size, marks, index).0, Appearance::Five | Appearance::Harmless)
}

/// The cells on which it depends whether a cell is forbidden. Nothing behind a mark of O matters.
pub(crate) fn deciding_cells(size: Size, marks: &[CellSet; 2], index: usize) -> CellSet {
    let mut cells = CellSet::NONE;
    for direction in DIRECTIONS.into_iter().flat_map(|(right, down)| [(right, down), (-right, -down)]) {
        for cell in ray(size, size.cell_at(index), direction).take(1 + REACH as usize) {
            cells.insert(cell);
            if marks[1].has(cell) {
                break;
            }
        }
    }
    if let (Appearance::Threes, spans) = appearance(size, marks, index) {
        let (after, straightening) = (with_x(*marks, index), spans.iter().flat_map(|span| span.straightening(index)));
        cells = straightening.fold(cells, |cells, cell| cells | deciding_cells(size, &after, cell));
    }
    cells
}
