//! What is proven about one position, and which question to ask next.
//!
//! Short wins are cheap to find under a short horizon, while draws need the unbounded question. So
//! each gets a turn, on a budget that the caller grows.

use super::gravity;
use super::monitor::{Monitor, Stopped};
use super::portfolio::{Portfolio, is_open};
use super::shared::{Answer, Question};
use crate::{Mark, Outcome, Position, Score, Size, Value};

/// More moves than any game has.
pub(super) const UNBOUNDED: u32 = Size::MAX_CELLS as u32;

/// Shorter questions cost more to set up than to answer.
const FIRST_HORIZON: u32 = 3;

/// The growing budgets of successive rounds, in nodes.
pub(super) fn budgets() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(256_u64), |budget| Some(budget.saturating_mul(2)))
}

/// Whether a move keeps a position's score, given whether a side wins within so many moves after it.
pub(super) fn keeps_score(
    position: &Position,
    score: Score,
    wins_after: impl FnOnce(Mark, u32) -> Option<bool>,
) -> Option<bool> {
    let mover = position.to_move()?;
    let moves = score.moves_from(position).map_or(UNBOUNDED, |moves| moves as u32 - 1);
    if score.outcome() == Outcome::Win(mover) {
        wins_after(mover, moves)
    } else {
        Some(!wins_after(mover.other(), moves)?)
    }
}

/// How soon one side can win, in its own moves.
#[derive(Clone, Copy, Debug, Default)]
struct WinBounds {
    /// It can't win within this many.
    fails: u32,
    /// It wins within this many.
    wins: Option<u32>,
}

/// How soon each side can win one position, as far as is proven.
#[derive(Clone, Debug)]
pub(super) struct Bounds {
    position: Position,
    sides: [WinBounds; 2],
}

impl Bounds {
    pub fn new(position: Position) -> Self {
        let mut bounds = Self { position, sides: [WinBounds::default(); 2] };
        match position.outcome() {
            Some(Outcome::Win(winner)) => bounds.note_win(winner, 0),
            Some(Outcome::Draw) => [Mark::X, Mark::O].into_iter().for_each(|side| bounds.note_failure(side, UNBOUNDED)),
            None => {
                position.strategy_stealer().into_iter().for_each(|side| bounds.note_failure(side.other(), UNBOUNDED))
            }
        }
        bounds
    }

    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The side can't win within this many moves.
    pub const fn fails(&self, side: Mark) -> u32 {
        self.sides[side as usize].fails
    }

    pub fn note_failure(&mut self, side: Mark, moves: u32) {
        let last_move = self.plies(side, moves + 1) > self.position.board().empty_count() as u32;
        let fails = &mut self.sides[side as usize].fails;
        *fails = if last_move { UNBOUNDED } else { moves.max(*fails) };
    }

    pub fn note_win(&mut self, side: Mark, moves: u32) {
        let wins = &mut self.sides[side as usize].wins;
        *wins = Some(wins.map_or(moves, |known| known.min(moves)));
        self.sides[side.other() as usize].fails = UNBOUNDED;
    }

    /// The side wins within this many moves.
    pub const fn wins(&self, side: Mark) -> Option<u32> {
        self.sides[side as usize].wins
    }

    /// The moves of both sides up to a side's move with this number.
    fn plies(&self, side: Mark, moves: u32) -> u32 {
        (2 * moves).saturating_sub((self.position.to_move() == Some(side)).into())
    }

    fn winner(&self) -> Option<(Mark, u32)> {
        [Mark::X, Mark::O].into_iter().find_map(|side| Some((side, self.wins(side)?)))
    }

    pub fn value(&self) -> Value {
        match self.winner() {
            Some((side, moves)) if moves <= self.fails(side) + 1 => {
                let empty_at_end = self.position.board().empty_count() as u32 - self.plies(side, moves);
                Value::Exact(Score::for_side(side, empty_at_end as i32 + 1))
            }
            Some((side, _)) => Value::Won(side),
            None if self.sides.iter().all(|side| side.fails == UNBOUNDED) => Value::Exact(Score::DRAW),
            None => Value::Unknown,
        }
    }

    /// Whether the side wins within so many moves, if that is proven.
    pub fn wins_within(&self, side: Mark, moves: u32) -> Option<bool> {
        match self.wins(side) {
            Some(wins) if wins <= moves => Some(true),
            _ => (self.fails(side) >= moves).then_some(false),
        }
    }

    /// One round of work towards the score.
    pub fn seek_score(&mut self, prover: &mut Portfolio, budget: u64, monitor: &dyn Monitor) -> Result<(), Stopped> {
        if gravity::applies_to(self.position.rules()) {
            // There a horizon that is too short is cheap to refute, and one that is too long is dear to prove. So the
            // horizon just grows, and the result gets a small share in case time runs out.
            self.seek_short_wins([UNBOUNDED; 2], prover, budget, monitor)?;
            self.seek_long_wins([UNBOUNDED; 2], prover, budget / 32, monitor)?;
        } else {
            self.seek_wins([UNBOUNDED; 2], prover, budget, monitor)?;
        }
        let Some((side, _)) = self.winner() else { return Ok(()) };
        let mut answered = budget > 0;
        while answered && self.value().score().is_none() {
            answered = self.ask(Question { attacker: side, moves: self.fails(side) + 1 }, prover, budget, monitor)?;
        }
        Ok(())
    }

    /// One round of work towards whether X and O each win within their horizon.
    pub fn seek_wins(
        &mut self,
        horizons: [u32; 2],
        prover: &mut Portfolio,
        budget: u64,
        monitor: &dyn Monitor,
    ) -> Result<(), Stopped> {
        // On an open board the threat search finds short wins too, and these questions cost far more.
        let share = if is_open(&self.position) { budget / 256 } else { (budget / 16).max(32) };
        self.seek_short_wins(horizons, prover, share, monitor)?;
        self.seek_long_wins(horizons, prover, budget, monitor)
    }

    /// Asks for the shortest win that is still possible, again and again until the budget is spent.
    fn seek_short_wins(
        &mut self,
        horizons: [u32; 2],
        prover: &mut Portfolio,
        budget: u64,
        monitor: &dyn Monitor,
    ) -> Result<(), Stopped> {
        let end = prover.nodes().saturating_add(budget);
        while let Some(attacker) = [Mark::X, Mark::O]
            .into_iter()
            .filter(|&side| self.wins_within(side, horizons[side as usize]).is_none())
            .min_by_key(|&side| self.plies(side, self.fails(side) + 1))
        {
            let moves = self.next_horizon(attacker).min(horizons[attacker as usize]);
            if prover.nodes() >= end
                || !self.ask(Question { attacker, moves }, prover, end - prover.nodes(), monitor)?
            {
                break;
            }
        }
        Ok(())
    }

    /// Under gravity neighbouring horizons cost much the same, so every other one is skipped, but never the last.
    fn next_horizon(&self, side: Mark) -> u32 {
        let moves = (self.fails(side) + 1).max(FIRST_HORIZON);
        let later = (self.position.board().empty_count() as u32).saturating_sub(self.plies(side, moves)) / 2;
        if gravity::applies_to(self.position.rules()) { moves + later % 2 } else { moves }
    }

    /// Gives the budget to each side's whole horizon.
    fn seek_long_wins(
        &mut self,
        horizons: [u32; 2],
        prover: &mut Portfolio,
        budget: u64,
        monitor: &dyn Monitor,
    ) -> Result<(), Stopped> {
        let mover = self.position.to_move().unwrap_or(Mark::X);
        for attacker in [mover, mover.other()] {
            let moves = horizons[attacker as usize];
            if self.wins_within(attacker, moves).is_none() {
                self.ask(Question { attacker, moves }, prover, budget, monitor)?;
            }
        }
        Ok(())
    }

    /// Whether the question was answered.
    fn ask(
        &mut self,
        question: Question,
        prover: &mut Portfolio,
        budget: u64,
        monitor: &dyn Monitor,
    ) -> Result<bool, Stopped> {
        match prover.ask(&self.position, question, budget, monitor)? {
            Answer::Wins(moves) => self.note_win(question.attacker, moves),
            Answer::Fails => self.note_failure(question.attacker, question.moves),
            Answer::Open => return Ok(false),
        }
        Ok(true)
    }
}
