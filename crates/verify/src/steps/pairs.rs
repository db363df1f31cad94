//! Pairings, and the spare cells by which they survive one more mark.

use super::{Checker, Zones};
use crate::Error;
use crate::cells::Cells;
use crate::game::{Goal, Statement};

impl<const W: usize> Checker<'_, W> {
    /// `pairs CELL-CELL[-CELL],...`: each line of the opponent needs one of these disjoint pairs, and its spare.
    pub(super) fn pairs(&mut self, claim: Statement<W>) -> Result<Zones<W>, Error> {
        self.words.expect("pairs")?;
        let entry = |word: &str| {
            let mut cells = word.splitn(3, '-').map(|word| self.game.cell(word));
            Some((cells.next()?? | cells.next()??, cells.next().unwrap_or(Some(Cells::NONE))?))
        };
        let list = |word: &str| word.splitn(32 * W, ',').map(entry).collect();
        let entries: Vec<(Cells<W>, Cells<W>)> = self.words.read("pairs such as a1-b1,c2-c3-c4", list)?;
        let paired = entries.iter().fold(Cells::NONE, |cells, &(pair, _)| cells | pair);
        self.require(claim.goal == Goal::Holds, claim, "a pairing proves no win")?;
        self.require(self.game.variant.moves_freely(claim.prover), claim, "the prover may not answer on any cell")?;
        self.require(paired.len() == 2 * entries.len(), claim, "a cell is paired twice")?;
        let is_paired = |&need: &Cells<W>| entries.iter().any(|&(pair, spare)| (pair | spare).within(need));
        let needs = self.game.needs(claim.marks, 1 - claim.prover);
        self.require(needs.iter().all(is_paired), claim, "a line has no pair")?;
        // A pair is loose once its spare is in no tight pair.
        let mut tight = paired;
        let is_loose =
            |tight: Cells<W>, &(pair, spare): &(Cells<W>, _)| pair.within(tight) && !Cells::within(spare, tight);
        while let Some(&(pair, _)) = entries.iter().find(|entry| is_loose(tight, entry)) {
            tight = tight - pair;
        }
        let listed = entries.iter().fold(paired, |cells, &(_, spare)| cells | spare);
        Ok([tight, listed, listed, listed])
    }
}
