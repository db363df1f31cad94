//! Scatters marks at random, without making a line, for rules under which they can be played in any order.

use fastrand::Rng;

use crate::random::draw;
use crate::rules::bits::Bits;
use crate::rules::{CellSet, geometry};
use crate::{Board, Mark, Monitor, Position, Rules};

/// On a crowded board, how many marks may be taken back for each cell before the attempt is given up.
const RETRIES_A_CELL: usize = 4;
const RETRIES_A_LOOK: usize = 16;

/// A board in the making, which knows how many marks each side has on each line.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    rules: Rules,
    first: Mark,
    lines_through: Vec<Vec<usize>>,
    /// By line and side.
    counts: Vec<[u8; 2]>,
    marks: [CellSet; 2],
}

impl Grid {
    pub fn new(rules: Rules, first: Mark) -> Self {
        let lines = geometry::lines::<CellSet>(rules);
        let mut lines_through = vec![Vec::new(); rules.size().area()];
        for (number, line) in lines.iter().enumerate() {
            line.indices().for_each(|index| lines_through[index].push(number));
        }
        Self { rules, first, lines_through, counts: vec![[0; 2]; lines.len()], marks: [CellSet::NONE; 2] }
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The marks of X and of O after so many moves.
    pub const fn shares(&self, ply: usize) -> [usize; 2] {
        let (more, fewer) = (ply.div_ceil(2), ply / 2);
        if matches!(self.first, Mark::X) { [more, fewer] } else { [fewer, more] }
    }

    /// Whether one more mark leaves the side at most `longest` on every line that the other side has not spoiled.
    pub fn allows(&self, index: usize, side: Mark, longest: usize) -> bool {
        crate::work::count(self.lines_through[index].len());
        let mut counts = self.lines_through[index].iter().map(|&line| self.counts[line]);
        counts.all(|counts| usize::from(counts[side as usize]) < longest || counts[side.other() as usize] > 0)
    }

    pub fn put(&mut self, index: usize, side: Mark) {
        self.marks[side as usize].insert(index);
        self.lines_through[index].iter().for_each(|&line| self.counts[line][side as usize] += 1);
    }

    pub fn take(&mut self, index: usize, side: Mark) {
        self.marks[side as usize].remove(index);
        self.lines_through[index].iter().for_each(|&line| self.counts[line][side as usize] -= 1);
    }

    pub fn clear(&mut self) {
        self.marks = [CellSet::NONE; 2];
        self.counts.fill([0; 2]);
    }

    /// Marks that took turns and make no line can be played in any order, so they are a legal position.
    pub fn position(&self) -> Position {
        let board = Board::from_masks(self.rules.size(), self.marks[0], self.marks[1]);
        Position::trusted(board, self.rules, self.first, None)
    }

    /// Plays `ply` random moves from the empty board, each within its side's `longest`, which is below `k`.
    ///
    /// A side with nowhere to go takes a random mark off the board. `None` if that keeps happening, or if the
    /// monitor stops it.
    pub fn scatter(
        &mut self,
        ply: usize,
        longest: [usize; 2],
        random: &mut Rng,
        monitor: &dyn Monitor,
    ) -> Option<Position> {
        self.clear();
        let area = self.rules.size().area();
        let (mut empty, mut placed) = ((0..area).collect::<Vec<_>>(), Vec::with_capacity(ply));
        let (mut due, mut retries) = (self.shares(ply), RETRIES_A_CELL * area);
        while due != [0; 2] {
            let side = if due[self.first as usize] >= due[self.first.other() as usize] {
                self.first
            } else {
                self.first.other()
            };
            if let Some(index) = draw(&mut empty, random, |index| self.allows(index, side, longest[side as usize])) {
                self.put(index, side);
                placed.push((index, side));
                due[side as usize] -= 1;
            } else {
                retries = retries.checked_sub(1).filter(|left| left % RETRIES_A_LOOK > 0 || !monitor.should_stop())?;
                let (index, owner) = draw(&mut placed, random, |_| true)?;
                self.take(index, owner);
                empty.push(index);
                due[owner as usize] += 1;
            }
        }
        Some(self.position())
    }
}
