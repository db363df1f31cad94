//! The names that players of five in a row give to threats.

use crate::rules::geometry::DIRECTIONS;
use crate::{Cell, Mark, Position};

/// A threat in five in a row, or two that one move makes. In the diagrams a dot is an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Five or more in a row, which wins.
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
/// Shapes have names only where `k` is 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    mover: Mark,
    cell: Cell,
    makes: Option<Shape>,
    blocks: Option<Shape>,
}

impl Step {
    /// The move of `mover` to an empty cell.
    pub(super) fn new(position: &Position, mover: Mark, cell: Cell) -> Self {
        if !has_shapes(position) {
            return Self { mover, cell, makes: None, blocks: None };
        }
        let strips = |side| DIRECTIONS.map(|direction| Strip::through(position, side, cell, direction));
        Self { mover, cell, makes: made(strips(mover).map(Strip::marked)), blocks: blocked(strips(mover.other())) }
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
    position.rules().k() == 5
}

fn made(strips: [Strip; 4]) -> Option<Shape> {
    let fours: u32 = strips.iter().map(|strip| strip.winning_cells().count_ones()).sum();
    let has_three = |strip: &&Strip| strip.winning_cells() == 0 && strip.open(3).any(|marks| marks & CENTRE != 0);
    match (fours, strips.iter().filter(has_three).count()) {
        _ if strips.iter().any(|strip| strip.has_five()) => Some(Shape::Five),
        _ if strips.iter().any(|strip| strip.open(4).any(|marks| marks & CENTRE != 0)) => Some(Shape::OpenFour),
        (2.., _) => Some(Shape::DoubleFour),
        (1, 1..) => Some(Shape::FourThree),
        (1, 0) => Some(Shape::Four),
        (0, 2..) => Some(Shape::DoubleThree),
        (0, 1) => Some(Shape::OpenThree),
        (0, 0) => None,
    }
}

fn blocked(strips: [Strip; 4]) -> Option<Shape> {
    let closes_three = |strip: &Strip| strip.open(3).any(|three| strip.closed().open(3).all(|left| left != three));
    if strips.iter().any(|strip| strip.marked().has_five()) {
        Some(Shape::Four)
    } else {
        strips.iter().any(closes_three).then_some(Shape::OpenThree)
    }
}

/// How far a strip runs each way: far enough to see both sides of any open three that touches its centre.
const REACH: isize = 6;
const CENTRE: u16 = 1 << REACH;

/// The cells around a move in one direction, a bit each, as one side sees them. The edge counts as the other's mark.
///
/// ```text
/// cells   O . . X X . ? . . . O . .      ? is the centre
/// marks   0 0 0 1 1 0 0 0 0 0 0 0 0
/// empty   0 1 1 0 0 1 1 1 1 1 0 1 1
/// ```
#[derive(Clone, Copy)]
struct Strip {
    marks: u16,
    empty: u16,
}

impl Strip {
    fn through(position: &Position, side: Mark, centre: Cell, (right, down): (isize, isize)) -> Self {
        let holds = |content: Option<Mark>, step: isize| {
            let (column, row) = (centre.column() as isize + right * step, centre.row() as isize + down * step);
            let cell = Cell::new(column as usize, row as usize).filter(|&cell| position.size().index(cell).is_some());
            cell.is_some_and(|cell| position.board().get(cell) == content)
        };
        let bits = |content| (-REACH..=REACH).fold(0, |bits, step| bits << 1 | u16::from(holds(content, step)));
        Self { marks: bits(Some(side)), empty: bits(None) }
    }

    /// With this side's mark at the centre.
    const fn marked(self) -> Self {
        Self { marks: self.marks | CENTRE, ..self.closed() }
    }

    /// With the other side's mark there.
    const fn closed(self) -> Self {
        Self { empty: self.empty & !CENTRE, ..self }
    }

    /// The five runs of five cells that hold the centre.
    fn lines() -> impl Iterator<Item = u16> {
        (REACH - 4..=REACH).map(|start| 0b11111 << start)
    }

    fn has_five(self) -> bool {
        Self::lines().any(|line| line & self.marks == line)
    }

    /// The cells that would complete a line through the centre.
    fn winning_cells(self) -> u16 {
        let fours = Self::lines().filter(|line| (line & self.marks).count_ones() == 4);
        fours.fold(0, |cells, line| cells | line & self.empty)
    }

    /// The marks of each run `.____.` whose four inner cells hold `count` of this side's, and none of the other's.
    fn open(self, count: u32) -> impl Iterator<Item = u16> {
        let runs = (0..=2 * REACH - 5).map(|start| (0b100001_u16 << start, 0b011110_u16 << start));
        let free = self.marks | self.empty;
        let open = runs.filter(move |&(ends, inner)| ends & self.empty == ends && inner & free == inner);
        open.map(move |(_, inner)| inner & self.marks).filter(move |marks| marks.count_ones() == count)
    }
}
