//! The opponent's turn in freestyle, where an extra mark never harms its owner.

use super::{Checker, Zones};
use crate::Error;
use crate::cells::Cells;
use crate::game::Statement;

impl<const W: usize> Checker<'_, W> {
    /// `ENTRY... end|dominated`: every move of the opponent is answered.
    pub(super) fn replies(&mut self, claim: Statement<W>) -> Result<Zones<W>, Error> {
        let mut zones = [Cells::NONE, Cells::NONE, Cells::NONE, Cells::ALL];
        // A need of more than four cells lies in Z4 alone.
        for need in self.game.short_needs(claim.marks, claim.mover, 4) {
            let size = need.len();
            self.require(size > 1, claim, "the opponent can complete a line")?;
            zones.iter_mut().skip(size - 2).for_each(|zone| *zone = *zone | need);
        }
        let (empty, mut answered, mut entries) = (self.game.empty(claim.marks), Cells::NONE, 0_u64);
        let ending = loop {
            let is_entry = |word| ["if", "like", "pass", "end", "dominated"].contains(&word).then_some(word);
            let (cell, covers) = match self.words.read("if, like, pass, end or dominated", is_entry)? {
                "if" => (self.reachable_cell(claim)?, false),
                "like" => (self.reachable_cell(claim)?, true),
                "pass" => (Cells::NONE, true),
                ending => break ending,
            };
            let next = self.step(claim.after(cell))?;
            answered = answered | cell | if covers { empty - next[0] } else { Cells::NONE };
            // A covered move is one more extra mark for the next step.
            (0..3).for_each(|level| zones[level] = zones[level] | next[level + usize::from(covers)]);
            entries += 1;
        };
        self.require(entries > 0, claim, "no move is answered")?;
        let mut unanswered = (empty - answered).iter();
        let (missed, zones) = if ending == "dominated" {
            let needs = [claim.mover, claim.prover].map(|side| self.game.needs(claim.marks, side)).concat();
            let rivals =
                |cell| needs.iter().filter(|need| need.has(cell)).fold(answered, |rivals, &need| rivals & need);
            (unanswered.find(|&cell| rivals(cell).is_empty()), [Cells::ALL; 4])
        } else {
            (unanswered.next(), zones)
        };
        missed.map_or(Ok(zones), |cell| Err(self.unanswered(claim, cell)))
    }
}
