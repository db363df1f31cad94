//! The wins and blocks that a glance at the board shows.

use super::CellSet;
use super::bits::Bits;
use crate::{Cell, Mark, Position};

/// Why a move can't wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// It completes a line.
    Win,
    /// It takes the one cell at which the other side would complete a line.
    Block,
}

impl Position {
    /// The moves that complete a line or, if there is none, the block of the other side's only threat.
    ///
    /// `None` if there is neither, as when no legal move stops the other side. It needs no search.
    ///
    /// ```
    /// use noughts_core::{Position, Urgency};
    ///
    /// let position: Position = "XX./.O./...".parse()?;
    /// assert_eq!(position.urgent_moves(), Some((Urgency::Block, vec!["c1".parse()?])));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn urgent_moves(&self) -> Option<(Urgency, Vec<Cell>)> {
        let mover = self.to_move()?;
        let wins = self.cells_that_win_for(mover);
        if !wins.is_empty() {
            return Some((Urgency::Win, wins));
        }
        let threats = self.cells_that_win_for(mover.other());
        matches!(threats[..], [threat] if self.play(threat).is_ok()).then_some((Urgency::Block, threats))
    }

    /// Shifts find the cells with enough marks on their two sides. They run over the edges, so the rules check each.
    fn cells_that_win_for(&self, side: Mark) -> Vec<Cell> {
        let (rules, marks, width) = (self.rules(), self.board().mask(side), self.size().width() as u32);
        let mut suspects = CellSet::NONE;
        for step in [1, width - 1, width, width + 1] {
            // The cells that end a run of so many cells, with no gap and with one gap.
            let (mut whole, mut gapped) = (CellSet::ALL, CellSet::NONE);
            for _ in 1..rules.k() {
                (whole, gapped) = ((whole & marks) << step, (whole | gapped & marks) << step);
            }
            let mut ends = whole | gapped & marks;
            for _ in 0..rules.k() {
                suspects |= ends;
                ends = ends >> step;
            }
        }
        let suspects = suspects & rules.reachable(self.board().empty_mask());
        self.size().cells_in(suspects).filter(|&cell| rules.completes_line(side, &marks, cell)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Outcome, Preset, Variant};

    #[test]
    fn the_shifts_miss_no_win_under_any_rules() {
        let mut random = fastrand::Rng::with_seed(1);
        let games = [("3x3", 3), ("2x5", 2), ("4x2", 1), ("7x6", 4), ("9x9", 5), ("26x19", 4)];
        let games =
            games.map(|(size, k)| Variant::ALL.iter().map(move |&it| Preset::Of(it).rules(size.parse()?, Some(k))));
        let mut wins_seen = 0;
        for rules in games.into_iter().flatten().flatten() {
            let mut position = Position::start(rules, Mark::X);
            while let Some(mover) = position.to_move() {
                let is_win = |next: &Position| next.outcome() == Some(Outcome::Win(mover));
                let (wins, others): (Vec<_>, Vec<_>) = position.successors().partition(|(_, next)| is_win(next));
                let wins = wins.iter().filter(|(_, next)| !next.winning_cells().is_empty()).map(|it| it.0);
                assert_eq!(position.cells_that_win_for(mover), wins.collect::<Vec<_>>(), "{rules} {position}");
                wins_seen += position.cells_that_win_for(mover).len();
                let Some((_, next)) = random.choice(others) else { break };
                position = next;
            }
        }
        assert!(wins_seen > 1000);
    }
}
