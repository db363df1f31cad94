//! The names that players of five in a row give to threats.

use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::rules::geometry::DIRECTIONS;
use crate::{Cell, Mark, MoveName, Position, Rules};

/// A threat in five in a row, or two that one move makes. In the diagrams a dot is an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Five in a row, or more where that wins.
    Five,
    /// `.XXXX.`: a four that can be completed at either end.
    OpenFour,
    /// Two fours, which are completed at different cells.
    DoubleFour,
    /// A four, and an open three in another direction.
    FourThree,
    /// `OXXXX.` or `XX.XX`: one more mark makes five.
    Four,
    /// Open threes in two directions.
    DoubleThree,
    /// `..XXX.` or `.X.XX.`: one more mark makes an open four.
    OpenThree,
}

impl Shape {
    /// The variant's name in snake case, such as `"open_three"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Five => "five",
            Self::OpenFour => "open_four",
            Self::DoubleFour => "double_four",
            Self::FourThree => "four_three",
            Self::Four => "four",
            Self::DoubleThree => "double_three",
            Self::OpenThree => "open_three",
        }
    }
}

/// A move, with the shapes that it makes and blocks. It prints as `X h8 (open three)`.
///
/// Shapes have names only where `k` is 5, and not under gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    mover: Mark,
    cell: Cell,
    pub(super) name: MoveName,
    makes: Option<Shape>,
    blocks: Option<Shape>,
}

impl Step {
    /// The move of `mover` to an empty cell.
    pub(super) fn new(position: &Position, mover: Mark, cell: Cell) -> Self {
        let (rules, name) = (position.rules(), position.rules().move_name(cell));
        if !has_shapes(position) {
            return Self { mover, cell, name, makes: None, blocks: None };
        }
        let before = position.board().masks();
        let mut after = before;
        after[mover as usize].insert(rules.size().index_of(cell));
        let strips = |side, marks| DIRECTIONS.map(|direction| Strip::through(rules, marks, side, cell, direction));
        let blocks = if rules.completes_line(mover.other(), &before[mover.other() as usize], cell) {
            Some(Shape::Four)
        } else {
            let closes_three = |direction| {
                let threes = |marks| Strip::through(rules, marks, mover.other(), cell, direction).open(3);
                threes(&before).any(|three| threes(&after).all(|left| left != three))
            };
            DIRECTIONS.into_iter().any(closes_three).then_some(Shape::OpenThree)
        };
        let wins = rules.completes_line(mover, &before[mover as usize], cell);
        Self { mover, cell, name, makes: if wins { Some(Shape::Five) } else { made(strips(mover, &after)) }, blocks }
    }

    /// The side that moves.
    pub const fn mover(self) -> Mark {
        self.mover
    }

    /// The move.
    pub const fn cell(self) -> Cell {
        self.cell
    }

    /// The strongest shape that the new mark is part of.
    pub const fn makes(self) -> Option<Shape> {
        self.makes
    }

    /// [`Shape::Four`] if the other side would have won at this cell, or else [`Shape::OpenThree`] if the move closes
    /// one of that side's.
    pub const fn blocks(self) -> Option<Shape> {
        self.blocks
    }
}

pub(super) const fn has_shapes(position: &Position) -> bool {
    position.rules().k() == 5 && !position.rules().is_by_column()
}

fn made(strips: [Strip; 4]) -> Option<Shape> {
    let fours: u32 = strips.iter().map(|strip| strip.winning_cells().count_ones()).sum();
    let has_three = |strip: &&Strip| strip.winning_cells() == 0 && strip.open(3).any(|marks| marks & CENTRE != 0);
    match (fours, strips.iter().filter(has_three).count()) {
        _ if strips.iter().any(|strip| strip.open(4).any(|marks| marks & CENTRE != 0)) => Some(Shape::OpenFour),
        (2.., _) => Some(Shape::DoubleFour),
        (1, 1..) => Some(Shape::FourThree),
        (1, 0) => Some(Shape::Four),
        (0, 2..) => Some(Shape::DoubleThree),
        (0, 1) => Some(Shape::OpenThree),
        (0, 0) => None,
    }
}

/// How far a strip runs each way: far enough to see both sides of any open three that touches its centre, and a mark
/// beyond them.
const REACH: usize = 7;
const CENTRE: u32 = 1 << REACH;

/// The cells around a move in one direction, a bit each, as one side sees them. The edge counts as the other's mark.
///
/// ```text
/// cells   . O . . X X . ? . . . O . . .      ? is the centre
/// marks   0 0 0 0 1 1 0 0 0 0 0 0 0 0 0
/// empty   1 0 1 1 0 0 1 1 1 1 1 0 1 1 1
/// ```
#[derive(Clone, Copy)]
struct Strip {
    marks: u32,
    empty: u32,
    /// The marks that spoil a five by touching its end: all of them, unless an overline wins.
    spoilers: u32,
    /// The gaps of apparent threes where the side can't make an open four.
    barred: u32,
}

impl Strip {
    fn through(rules: Rules, marks: &[CellSet; 2], side: Mark, centre: Cell, (right, down): (isize, isize)) -> Self {
        let cell_at = |bit: usize| {
            let step = bit as isize - REACH as isize;
            let (column, row) = (centre.column() as isize + right * step, centre.row() as isize + down * step);
            Cell::new(column as usize, row as usize).and_then(|cell| Some((cell, rules.size().index(cell)?)))
        };
        let (own, other) = (&marks[side as usize], &marks[side.other() as usize]);
        let mut strip = Self { marks: 0, empty: 0, spoilers: 0, barred: 0 };
        for (bit, (_, index)) in (0..=2 * REACH).filter_map(|bit| Some((bit, cell_at(bit)?))) {
            strip.marks |= u32::from(own.has(index)) << bit;
            strip.empty |= u32::from(!own.has(index) && !other.has(index)) << bit;
        }
        crate::work::count(REACH);
        strip.spoilers = if rules.wins_with_overline(side) { 0 } else { strip.marks };
        if rules.has_fouls(side) {
            // As in the rule on two threes, a move that makes five makes no four.
            let is_barred =
                |(cell, index)| rules.foul(side, marks, index).is_some() || rules.completes_line(side, own, cell);
            let gaps = strip.open_runs(3).map(|inner| inner & strip.empty);
            let barred = gaps.filter(|gap| cell_at(gap.trailing_zeros() as usize).is_some_and(is_barred));
            strip.barred = barred.fold(0, |cells, gap| cells | gap);
        }
        strip
    }

    /// Whether a mark touches the run of `length` cells from bit `start`, so that filling the run would not win.
    const fn is_spoiled(self, start: usize, length: usize) -> bool {
        self.spoilers & (1 << start >> 1 | 1 << (start + length)) != 0
    }

    /// The cells that would complete a line through the centre.
    fn winning_cells(self) -> u32 {
        let lines = (REACH - 4..=REACH).filter(|&start| !self.is_spoiled(start, 5)).map(|start| 0b11111_u32 << start);
        lines.filter(|line| (line & self.marks).count_ones() == 4).fold(0, |cells, line| cells | line & self.empty)
    }

    /// The four inner cells of each run `.____.` that hold `count` of this side's marks, and can all be its own.
    fn open_runs(self, count: u32) -> impl Iterator<Item = u32> {
        let starts = (0..=2 * REACH - 5).filter(move |&start| !self.is_spoiled(start, 6));
        let runs = starts.map(|start| (0b100001_u32 << start, 0b011110_u32 << start));
        let free = self.marks | self.empty & !self.barred;
        let open = runs.filter(move |&(ends, inner)| ends & self.empty == ends && inner & free == inner);
        open.map(|(_, inner)| inner).filter(move |inner| (inner & self.marks).count_ones() == count)
    }

    /// The marks of each of those.
    fn open(self, count: u32) -> impl Iterator<Item = u32> {
        self.open_runs(count).map(move |inner| inner & self.marks)
    }
}
