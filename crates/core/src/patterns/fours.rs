//! Wins by fours alone (victory by continuous fours). Each four has one answer, so the search is narrow.
//!
//! After the first four it tries only those that build on the last, so finding none proves nothing.

use super::Rows;
use super::rows::Completions;
use super::shape::Shape;
use crate::Mark;
use crate::rules::CellSet;
use crate::rules::bits::Bits;

/// The fours that one search may try.
const MAX_FOURS: u32 = 48;

/// A run of fours that ends in a fork, or in a four whose block is forbidden.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FourChain {
    /// Each four with its forced block, from the last to the first.
    reversed: Vec<[usize; 2]>,
    pub fork: usize,
    /// Two cells that then complete a line, or the forbidden block twice.
    pub completions: [usize; 2],
}

impl FourChain {
    /// Seeks a chain that starts on one of `starts`. Neither side has a four, or `starts` blocks the other's only one.
    pub(super) fn find(rows: &mut Rows, side: Mark, starts: CellSet, fours: CellSet) -> Option<Self> {
        Search { rows, side, fours, budget: MAX_FOURS }.from(starts)
    }

    /// Each four before the fork, with its forced block.
    pub fn exchanges(&self) -> impl ExactSizeIterator<Item = [usize; 2]> {
        self.reversed.iter().rev().copied()
    }

    /// The winner's moves, up to the fork.
    pub fn moves(&self) -> impl Iterator<Item = usize> {
        self.exchanges().map(|[four, _]| four).chain([self.fork])
    }

    /// The winner's moves to the end of the game.
    pub fn length(&self) -> usize {
        self.reversed.len() + 2
    }
}

struct Search<'a> {
    rows: &'a mut Rows,
    side: Mark,
    /// The cells that have made a four at some point.
    fours: CellSet,
    budget: u32,
}

impl Search<'_> {
    fn from(&mut self, cells: CellSet) -> Option<FourChain> {
        // Forks come first, since a short chain has a small zone.
        let (mut exchanges, mut count) = ([[0_u16; 2]; 16], 0);
        for cell in cells.indices() {
            match self.rows.completions(cell, self.side) {
                Completions::None => {}
                _ if !self.rows.allows(cell, self.side) => {}
                Completions::One(block) if self.forces_a_foul(cell, block) => {
                    return Some(FourChain { reversed: Vec::new(), fork: cell, completions: [block; 2] });
                }
                Completions::Several(completions) => {
                    return Some(FourChain { reversed: Vec::new(), fork: cell, completions });
                }
                Completions::One(block) if count < exchanges.len() => {
                    exchanges[count] = [cell as u16, block as u16];
                    count += 1;
                }
                Completions::One(_) => {}
            }
        }
        for exchange in &exchanges[..count] {
            self.budget = self.budget.checked_sub(1)?;
            let [four, block] = exchange.map(usize::from);
            self.rows.toggle(four, self.side);
            let counter_fours = self.rows.completions(block, self.side.other());
            self.rows.toggle(block, self.side.other());
            let next = match counter_fours {
                Completions::None => self.building_on(four),
                Completions::One(forced) => CellSet::single(forced),
                Completions::Several(_) => CellSet::NONE,
            };
            let chain = if next.any() { self.from(next) } else { None };
            self.rows.toggle(block, self.side.other());
            self.rows.toggle(four, self.side);
            if let Some(mut chain) = chain {
                chain.reversed.push([four, block]);
                return Some(chain);
            }
        }
        None
    }

    #[inline(always)]
    fn forces_a_foul(&mut self, four: usize, block: usize) -> bool {
        self.rows.rules().has_fouls(self.side.other()) && {
            self.rows.toggle(four, self.side);
            let is_allowed = self.rows.allows(block, self.side.other());
            self.rows.toggle(four, self.side);
            !is_allowed
        }
    }

    /// The fours that a mark has made possible, and the older ones that would make a three with it.
    #[inline(always)]
    fn building_on(&mut self, mark: usize) -> CellSet {
        let mut cells = CellSet::NONE;
        for row in (0..4).map(|direction| self.rows.row(mark, direction)) {
            for bit in u64::from(row.reach & row.empty()).indices() {
                let cell = row.cell(bit);
                let least = if self.fours.has(cell) { Shape::Three1 } else { Shape::Four };
                if self.rows.makes(&row, bit, self.side, least) {
                    cells.insert(cell);
                }
            }
        }
        self.fours |= cells;
        cells
    }
}
