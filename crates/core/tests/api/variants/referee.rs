//! Each variant written out from its definition, on a plain grid.

use std::collections::BTreeSet;

use noughts_core::{Cell, Mark, Position, Variant};

type Point = (i32, i32);

const DIRECTIONS: [Point; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone)]
pub struct Referee {
    variant: Variant,
    k: usize,
    grid: Vec<Vec<Option<Mark>>>,
}

fn point(cell: Cell) -> Point {
    (cell.column() as i32, cell.row() as i32)
}

impl Referee {
    pub fn of(position: &Position) -> Self {
        let (size, rules) = (position.size(), position.rules());
        let row = |y| (0..size.width()).map(|x| position.board().get(Cell::new(x, y).unwrap())).collect();
        Self { variant: rules.variant(), k: rules.k(), grid: (0..size.height()).map(row).collect() }
    }

    /// `None` off the board.
    fn at(&self, (x, y): Point) -> Option<Option<Mark>> {
        self.grid.get(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?).copied()
    }

    fn with(&self, (x, y): Point, side: Mark) -> Self {
        let mut next = self.clone();
        next.grid[y as usize][x as usize] = Some(side);
        next
    }

    /// The points in a row with one that holds a mark.
    fn run(&self, (x, y): Point, (dx, dy): Point) -> BTreeSet<Point> {
        let ray = |sign: i32| {
            (0..)
                .map(move |at| (x + sign * at * dx, y + sign * at * dy))
                .take_while(|&to| self.at(to) == self.at((x, y)))
        };
        ray(1).chain(ray(-1)).collect()
    }

    pub fn marked(&self, cell: Cell, side: Mark) -> Self {
        self.with(point(cell), side)
    }

    pub fn wins(&self, cell: Cell, side: Mark) -> bool {
        let next = self.with(point(cell), side);
        let is_exact = self.variant == Variant::Exact || self.variant == Variant::Renju && side == Mark::X;
        let mut runs = DIRECTIONS.iter().map(|&direction| next.run(point(cell), direction).len());
        runs.any(|run| run == self.k || run > self.k && !is_exact)
    }

    pub fn allows(&self, cell: Cell, side: Mark) -> bool {
        let (x, y) = point(cell);
        self.at((x, y)) == Some(None)
            && match self.variant {
                Variant::Freestyle | Variant::Exact => true,
                Variant::Gravity => self.at((x, y + 1)) != Some(None),
                Variant::Renju => side == Mark::O || !self.forbids((x, y)),
            }
    }

    /// Each empty point near one of X's in a direction, with the grid after X takes it.
    fn extensions(&self, (x, y): Point, (dx, dy): Point) -> impl Iterator<Item = (Point, Self)> {
        let points = (-4..=4).map(move |at| (x + at * dx, y + at * dy)).filter(|&to| self.at(to) == Some(None));
        points.map(|to| (to, self.with(to, Mark::X)))
    }

    /// The four marks of each way to make exactly five through a mark of X.
    fn fours(&self, through: Point, direction: Point) -> Vec<BTreeSet<Point>> {
        let fives = self.extensions(through, direction).map(|(to, next)| (to, next.run(through, direction)));
        fives.filter_map(|(to, mut run)| (run.len() == 5 && run.remove(&to)).then_some(run)).collect()
    }

    fn forbids(&self, to: Point) -> bool {
        let next = self.with(to, Mark::X);
        let runs = DIRECTIONS.map(|direction| next.run(to, direction).len());
        let fours = || BTreeSet::from_iter(DIRECTIONS.iter().flat_map(|&direction| next.fours(to, direction))).len();
        let is_three = |&&direction: &&Point| {
            next.extensions(to, direction).any(|(fourth, after)| {
                matches!(&after.fours(to, direction)[..], [one, other] if one == other && one.contains(&fourth))
                    && DIRECTIONS.iter().all(|&direction| after.run(fourth, direction).len() != 5)
                    && !next.forbids(fourth)
            })
        };
        !runs.contains(&5)
            && (runs.iter().any(|&run| run > 5) || fours() > 1 || DIRECTIONS.iter().filter(is_three).count() > 1)
    }
}
