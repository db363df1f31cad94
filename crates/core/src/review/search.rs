//! The searches of a review, in the order of their worth to a player.
//!
//! 1. Who wins each position, from the end back, with a defence for each move that walks into a loss.
//! 2. The winning lines.
//! 3. Exact scores and best moves, where the result is proven. On an open board most stay out of reach.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::tutor::{MoveAnalysis, sharpened, value_of};
use crate::{Cell, Game, Lesson, Level, Monitor, Opponent, Outcome, Position, Solver, Value};

/// How many limits the hunt for a defence may use up, besides the one in which it is chosen.
const DEFENCE_ROUNDS: usize = 4;

/// A search deserves one part in this many of the review's remaining time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share(pub(crate) u32);

impl Share {
    /// The position just before a proven one. Each proof here moves the game's turning point back.
    const FRONTIER: Self = Self(4);
    const DEFENCE: Self = Self(8);
    const LINE: Self = Self(8);
    const SCORE: Self = Self(3);

    /// A position before an unproven one, where only a missed win is likely to show. Together they get half.
    const fn glance(place: usize, moves: usize) -> Self {
        Self((place + moves) as u32)
    }
}

pub(super) struct Search<'a, L> {
    pub(super) solver: &'a mut Solver,
    /// Gives the monitor of the next search.
    pub(super) limit: L,
}

impl<M: Monitor, L: FnMut(Share) -> M> Search<'_, L> {
    pub(super) fn lessons(mut self, game: &Game) -> Vec<Lesson> {
        let moves: Vec<(&Position, Cell)> = game.history().collect();
        let mut analyses = self.results(&moves, game.position());
        carry_losses_forward(&moves, &mut analyses);
        let nexts = moves.iter().skip(1).map(|&(position, _)| position).chain([game.position()]);
        for (found, next) in analyses.iter_mut().zip(nexts) {
            self.seek_line(found, next);
        }
        self.scores(&moves, analyses, game.position())
    }

    fn results(&mut self, moves: &[(&Position, Cell)], end: &Position) -> Vec<MoveAnalysis> {
        let (mut after, mut next) = (end.final_score().map_or(Value::Unknown, Value::Exact), end);
        if after == Value::Unknown && !moves.is_empty() {
            after = value_of(self.solver.solve(end, &(self.limit)(Share::FRONTIER)).outcome());
        }
        let mut analyses = Vec::new();
        for (place, &(position, cell)) in moves.iter().enumerate().rev() {
            let is_won_by = |side| after.outcome() == Some(Outcome::Win(side));
            let mut found = MoveAnalysis::new(Value::Unknown, after);
            let Some(mover) = position.to_move() else { continue };
            if is_won_by(mover) {
                found.before = Value::Won(mover);
            } else {
                let share = if after == Value::Unknown { Share::glance(place, moves.len()) } else { Share::FRONTIER };
                let solution = self.solver.solve(position, &(self.limit)(share));
                (found.before, found.other_move) = (value_of(solution.outcome()), solution.keeping_move());
            }
            if found.before == Value::Unknown && is_won_by(mover.other()) {
                self.seek_line(&mut found, next);
                self.seek_defence(&mut found, position, cell);
            }
            (after, next) = (found.before, position);
            analyses.push(found);
        }
        analyses.reverse();
        analyses
    }

    fn seek_line(&mut self, found: &mut MoveAnalysis, next: &Position) {
        if found.winning_line.is_none() && matches!(found.after, Value::Won(_)) {
            found.seek_winning_line(self.solver, next, &(self.limit)(Share::LINE));
        }
    }

    /// Looks for a move that survives a whole search, where `played` loses. If all lose, that proves the position.
    fn seek_defence(&mut self, found: &mut MoveAnalysis, position: &Position, played: Cell) {
        let Some(mover) = position.to_move() else { return };
        let reply = Opponent::new(Level::Perfect, 0).reply(self.solver, position, &(self.limit)(Share::DEFENCE));
        // A defence is most often the strong player's choice, or else at or near a cell that the win uses.
        let likely = reply.map(|reply| reply.cell()).into_iter().chain(found.winning_line.iter().flatten().copied());
        let likely: Vec<Cell> = likely.collect();
        let distance = |cell: Cell, to: &Cell| cell.column().abs_diff(to.column()).max(cell.row().abs_diff(to.row()));
        let rank = |cell: Cell| likely.iter().map(|to| distance(cell, to)).zip(0..).min();
        let mut candidates: BinaryHeap<_> =
            position.moves().filter(|&cell| cell != played).map(|cell| Reverse((rank(cell), cell))).collect();
        for _ in 0..DEFENCE_ROUNDS {
            let (monitor, mut is_fresh) = ((self.limit)(Share::DEFENCE), true);
            loop {
                let Some(&Reverse((_, cell))) = candidates.peek() else {
                    found.before = Value::Won(mover.other());
                    return;
                };
                let Ok(next) = position.play(cell) else { return };
                match self.solver.solve(&next, &monitor).outcome() {
                    Some(Outcome::Win(winner)) if winner != mover => _ = candidates.pop(),
                    // The moves before it took part of its time, so it is asked again.
                    None if !is_fresh => break,
                    outcome => {
                        // A drawing move proves nothing of the position, since another may win.
                        found.before = value_of(outcome.filter(|&outcome| outcome != Outcome::Draw));
                        found.other_move = Some(cell);
                        return;
                    }
                }
                is_fresh = false;
            }
        }
    }

    fn scores(&mut self, moves: &[(&Position, Cell)], analyses: Vec<MoveAnalysis>, end: &Position) -> Vec<Lesson> {
        let mut after = analyses.last().map_or(Value::Unknown, |found| found.after);
        if matches!(after, Value::Won(_)) {
            after = sharpened(after, self.solver.value(end, &(self.limit)(Share::SCORE)));
        }
        let mut lessons = Vec::new();
        for (&(position, cell), found) in moves.iter().zip(analyses).rev() {
            let found = MoveAnalysis { after, ..found };
            let lesson = if found.before != Value::Unknown {
                found.search_on(self.solver, position, cell, &(self.limit)(Share::SCORE))
            } else if after.score().is_some() {
                found.lesson(position, cell).map(|lesson| lesson.with_line(self.solver, &(self.limit)(Share::LINE)))
            } else {
                found.lesson(position, cell)
            };
            after = lesson.as_ref().map_or(Value::Unknown, Lesson::before);
            lessons.extend(lesson);
        }
        lessons.reverse();
        lessons
    }
}

/// Every move in a lost position loses, even one whose own search ran out of time.
fn carry_losses_forward(moves: &[(&Position, Cell)], analyses: &mut [MoveAnalysis]) {
    let mut carried = Value::Unknown;
    for (&(position, _), found) in moves.iter().zip(analyses) {
        if found.before == Value::Unknown && carried != Value::Unknown {
            // A move that was only not found to lose is not known to keep a win.
            (found.before, found.other_move) = (carried, None);
        }
        if matches!(found.before, Value::Won(winner) if position.to_move() != Some(winner)) {
            found.after = sharpened(found.after, found.before);
        }
        carried = found.after;
    }
}
