//! The opponent's turn under gravity, where turns count, so that each legal move is answered on its own.

use super::{Checker, Zones};
use crate::Error;
use crate::cells::Cells;
use crate::game::Statement;

impl<const W: usize> Checker<'_, W> {
    /// `if CELL STEP... end`: each legal move is listed, or lets the prover win at once.
    pub(super) fn drops(&mut self, claim: Statement<W>) -> Result<Zones<W>, Error> {
        let (game, Statement { marks, mover, prover, .. }) = (self.game, claim);
        let mut unlisted = game.reachable(marks);
        self.require(!unlisted.is_empty(), claim, "the board is full")?;
        self.require(
            (game.completions(marks, mover) & unlisted).is_empty(),
            claim,
            "the opponent can complete a line",
        )?;
        while self.words.skip("if") {
            let cell = self.reachable_cell(claim)?;
            self.step(claim.after(cell))?;
            unlisted = unlisted - cell;
        }
        self.words.read("if or end", |word| (word == "end").then_some(()))?;
        let wins = game.completions(marks, prover);
        for cell in unlisted.iter() {
            let loses_at_once = !(wins & game.reachable(claim.after(Cells::of([cell])).marks)).is_empty();
            if !loses_at_once {
                return Err(self.unanswered(claim, cell));
            }
        }
        Ok([Cells::ALL; 4])
    }
}
