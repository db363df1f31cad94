//! The cells that renju forbids to X.

use crate::Error;
use crate::cells::Cells;
use crate::game::{DIRECTIONS, Game, Side, X};

/// Threes depend on other cells' threes, so a crafted board could take for ever. A game's board takes a few tests.
const MOST_TESTS: u32 = 10_000;

/// Whether a side may mark an empty cell, and why.
pub struct Ruling<const W: usize> {
    pub is_forbidden: bool,
    /// Whether it turned on rulings about other cells.
    pub is_recursive: bool,
    /// The empty cells that it turned on. It stands whatever is marked elsewhere.
    pub reads: Cells<W>,
}

impl<const W: usize> Game<W> {
    pub fn ruling(&self, marks: [Cells<W>; 2], side: Side, cell: usize) -> Result<Ruling<W>, Error> {
        if !self.variant.has_forbidden_cells(side) {
            return Ok(Ruling { is_forbidden: false, is_recursive: false, reads: Cells::NONE });
        }
        test(self, marks, cell, &mut 0).ok_or_else(|| {
            Error::NotAProof(format!(
                "it takes over {MOST_TESTS} tests to tell if {} is forbidden",
                self.cell_name(cell)
            ))
        })
    }
}

fn test<const W: usize>(game: &Game<W>, mut marks: [Cells<W>; 2], cell: usize, tests: &mut u32) -> Option<Ruling<W>> {
    *tests = Some(*tests + 1).filter(|&tests| tests <= MOST_TESTS)?;
    marks[X] = marks[X] | Cells::of([cell]);
    let rows = DIRECTIONS.map(|direction| Row::through(game, marks, cell, direction));
    let mut reads = Cells::of(rows.iter().flat_map(Row::open_cells).chain([cell]));
    let plainly = |is_forbidden| Some(Ruling { is_forbidden, is_recursive: false, reads });
    if rows.iter().any(|row| row.run() == 5) {
        return plainly(false);
    } else if rows.iter().any(|row| row.run() > 5) || rows.iter().map(Row::fours).sum::<usize>() > 1 {
        return plainly(true);
    } else if rows.iter().filter(|row| row.straightening().next().is_some()).count() < 2 {
        return plainly(false);
    }
    let mut is_three = [false; 4];
    for (row, is_three) in rows.iter().zip(&mut is_three) {
        for next in row.straightening() {
            let ruling = test(game, marks, next, tests)?;
            let makes_five = DIRECTIONS.iter().any(|&direction| Row::through(game, marks, next, direction).run() == 5);
            (*is_three, reads) = (*is_three || !ruling.is_forbidden && !makes_five, reads | ruling.reads);
        }
    }
    Some(Ruling { is_forbidden: is_three.iter().filter(|&&is_three| is_three).count() > 1, is_recursive: true, reads })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Point {
    Own,
    Empty(usize),
    /// O's, or off the board.
    Closed,
}

/// X's new mark, with five points on each side of it in one direction.
#[derive(Clone, Copy)]
struct Row([Point; 11]);

impl Row {
    fn through<const W: usize>(game: &Game<W>, marks: [Cells<W>; 2], cell: usize, (dx, dy): (isize, isize)) -> Self {
        Self(std::array::from_fn(|at| match game.offset(cell, (at as isize - 5) * dx, (at as isize - 5) * dy) {
            Some(other) if other == cell || marks[X].has(other) => Point::Own,
            Some(other) if !marks[1 - X].has(other) => Point::Empty(other),
            _ => Point::Closed,
        }))
    }

    /// The empty cells before the first closed point on each side.
    fn open_cells(&self) -> impl Iterator<Item = usize> {
        let is_open = |point: &&Point| **point != Point::Closed;
        let points = self.0[..5].iter().rev().take_while(is_open).chain(self.0[5..].iter().take_while(is_open));
        points.filter_map(|&point| if let Point::Empty(cell) = point { Some(cell) } else { None })
    }

    /// How many marks stand in a row with the new one.
    fn run(&self) -> usize {
        let is_own = |point: &&Point| **point == Point::Own;
        self.0[..5].iter().rev().take_while(is_own).count() + self.0[5..].iter().take_while(is_own).count()
    }

    /// Each empty cell that lengthens the run, and the row after X takes it.
    fn extensions(&self) -> impl Iterator<Item = (usize, Self)> {
        let run = self.run();
        (0..11).filter_map(move |at| {
            let (Point::Empty(cell), mut next) = (self.0[at], *self) else { return None };
            next.0[at] = Point::Own;
            (next.run() > run).then_some((cell, next))
        })
    }

    fn fives(&self) -> usize {
        self.extensions().filter(|(_, next)| next.run() == 5).count()
    }

    fn is_straight_four(&self) -> bool {
        self.run() == 4 && self.fives() == 2
    }

    fn fours(&self) -> usize {
        if self.is_straight_four() { 1 } else { self.fives() }
    }

    /// The cells that would make a straight four.
    fn straightening(&self) -> impl Iterator<Item = usize> {
        self.extensions().filter(|(_, next)| next.is_straight_four()).map(|(cell, _)| cell)
    }
}
