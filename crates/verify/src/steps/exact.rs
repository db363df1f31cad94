//! The opponent's turn under exact and renju, where a step survives more marks of the opponent, but never fewer.

use super::{Checker, Zones};
use crate::Error;
use crate::cells::Cells;
use crate::game::Statement;

impl<const W: usize> Checker<'_, W> {
    /// `ENTRY... end`: each empty cell is listed, is covered by a pass, is forbidden, or lets the prover win at once.
    pub(super) fn exact_replies(&mut self, claim: Statement<W>) -> Result<Zones<W>, Error> {
        let (game, Statement { marks, mover, prover, .. }) = (self.game, claim);
        let (mut open, mut zones) = (game.empty(marks), [Cells::NONE, Cells::NONE, Cells::NONE, Cells::ALL]);
        self.require(!open.is_empty(), claim, "the board is full")?;
        for need in game.winning_needs(marks, mover) {
            self.require(need.len() > 1, claim, "the opponent can complete a line")?;
            zones.iter_mut().skip(need.len() - 2).for_each(|zone| *zone = *zone | need);
        }
        loop {
            let is_entry = |word| ["if", "pass", "end"].contains(&word).then_some(word);
            let (cell, covers) = match self.words.read("if, pass or end", is_entry)? {
                "if" => (self.reachable_cell(claim)?, false),
                "pass" => (Cells::NONE, true),
                _ => break,
            };
            let next = self.step(claim.after(cell))?;
            open = if covers { open & next[0] } else { open - cell };
            // A covered move is one more extra mark for the next step.
            (0..3).for_each(|level| zones[level] = zones[level] | next[level + usize::from(covers)]);
        }
        let (wins, mut relied_on) = (game.completions(marks, prover), Cells::NONE);
        for cell in open.iter() {
            let ruling = game.ruling(marks, mover, cell)?;
            if !ruling.is_forbidden && (wins - Cells::of([cell])).is_empty() {
                return Err(self.unanswered(claim, cell));
            }
            relied_on = relied_on | if ruling.is_forbidden { ruling.reads } else { wins };
        }
        Ok(zones.map(|zone| zone | relied_on))
    }
}
