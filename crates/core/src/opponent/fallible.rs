//! The levels that err as people do: they look only so far ahead, and sometimes less.

use super::{Basis, Choice, Level, Turn};
use crate::sorting::sort_short_list;
use crate::{Cell, Rules, Size, Value};

pub(super) struct Habits {
    /// It sees wins for either side that take up to this many of the winner's moves.
    sight: usize,
    /// On one turn in this many, it sees the other side's wins one move less far.
    lapse_odds: Option<u64>,
    /// Going down the moves by promise, it settles on each one time in this many.
    settle_odds: u64,
}

impl Habits {
    /// `None` for the level that makes no mistakes.
    pub(super) fn of(level: Level, rules: Rules) -> Option<Self> {
        // Longer lines take longer to prepare, so the same skill needs more sight.
        let long = usize::from(rules.k() > 3);
        match level {
            Level::Easy => Some(Self { sight: 1, lapse_odds: Some(2), settle_odds: 4 }),
            Level::Medium => Some(Self { sight: 1 + long, lapse_odds: None, settle_odds: 3 }),
            Level::Hard => Some(Self { sight: 2 + long, lapse_odds: Some(3), settle_odds: 2 }),
            Level::Perfect => None,
        }
    }

    pub(super) fn choose(&self, turn: &mut Turn<'_>) -> Choice {
        let (cell, basis) = match self.look_ahead(turn) {
            Some(cell) => (cell, Basis::LookAhead),
            None => (turn.reflex(), Basis::OutOfTime),
        };
        Choice { cell, value: Value::Unknown, basis }
    }

    fn in_order_noticed(&self, turn: &mut Turn<'_>) -> Vec<Cell> {
        let mut moves = turn.moves.clone();
        if turn.position.size().area() <= Size::CLASSIC.area() {
            // On so small a board, an eye for promising cells is nearly perfect play.
            sort_short_list(&mut moves, |_| turn.roll());
        } else {
            sort_short_list(&mut moves, |_| !turn.one_in(self.settle_odds));
        }
        moves
    }

    /// `None` if stopped first.
    fn look_ahead(&self, turn: &mut Turn<'_>) -> Option<Cell> {
        if let Some(cell) = turn.first_of(turn.view.winning_cells()) {
            return Some(cell);
        }
        let lapse = self.lapse_odds.is_some_and(|odds| turn.one_in(odds));
        let moves = self.in_order_noticed(turn);
        for further in 1..self.sight {
            if let Some(cell) = turn.find(&moves, turn.me, further, true)? {
                return Some(cell);
            }
        }
        for within in (1..=self.sight - usize::from(lapse)).rev() {
            if let Some(cell) = turn.find(&moves, turn.me.other(), within, false)? {
                return Some(cell);
            }
        }
        // Facing two threats, people still block one.
        Some(turn.first_of(turn.view.flipped().winning_cells()).filter(|_| !lapse).unwrap_or(moves[0]))
    }
}
