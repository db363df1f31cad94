//! The searches of a review, in the order of their worth to a player.
//!
//! 1. A quick search of every position, which finds each swing of the game.
//! 2. Longer ones next to what is proven, with a defence for each move that walks into a loss.
//! 3. The winning lines, and X's chance where nothing is proven.
//! 4. Exact scores and best moves, where the result is proven. On an open board most stay out of reach.

use super::results::{Finding, carry_losses_forward};
use super::share::Share;
use crate::opinion::glance;
use crate::tutor::{MoveAnalysis, sharpened};
use crate::{Cell, Chance, Game, Lesson, Mark, Monitor, Solver, Value};

pub(super) struct Search<'a, M> {
    pub(super) solver: &'a mut Solver,
    /// Gives the monitor of the next search.
    pub(super) limit: &'a mut dyn FnMut(Share) -> M,
}

impl<M: Monitor> Search<'_, M> {
    /// The lesson of each move, and X's chance after it.
    pub(super) fn run(mut self, game: &Game, won: &[(usize, Mark)]) -> (Vec<Lesson>, Vec<Option<Chance>>) {
        let moves: Vec<Cell> = game.history().map(|(_, cell)| cell).collect();
        if moves.is_empty() {
            return Default::default();
        }
        let positions = game.history().map(|(position, _)| position).chain([game.position()]);
        let mut findings: Vec<Finding> = positions.map(Finding::new).collect();
        for &(place, winner) in won {
            if let Some(finding) = findings.get_mut(place).filter(|finding| !finding.is_proven()) {
                finding.value = Value::Won(winner);
            }
        }
        self.sweep(&mut findings);
        carry_losses_forward(&mut findings);
        self.deepen(&mut findings, &moves);
        carry_losses_forward(&mut findings);
        self.seek_missed_moves(&mut findings);
        findings[1..].iter_mut().rev().for_each(|finding| self.seek_line(finding));
        let chances = self.chances(&findings[1..]);
        let lessons = self.scores(&findings, &moves);
        (lessons, chances)
    }

    pub(super) fn seek_line(&mut self, finding: &mut Finding) {
        if finding.winning_line.is_none() && matches!(finding.value, Value::Won(_)) {
            let mut found = MoveAnalysis::new(Value::Unknown, finding.value);
            found.seek_winning_line(self.solver, finding.position, &(self.limit)(Share::line(finding.position)));
            finding.winning_line = found.winning_line;
        }
    }

    fn chances(&mut self, findings: &[Finding]) -> Vec<Option<Chance>> {
        let mut to_come = findings.iter().filter(|finding| !finding.is_proven()).count();
        let mut chance = |finding: &Finding| {
            to_come -= 1;
            glance(finding.position, &(self.limit)(Share::chance(to_come)))
        };
        findings.iter().map(|finding| if finding.is_proven() { None } else { chance(finding) }).collect()
    }

    fn scores(&mut self, findings: &[Finding], moves: &[Cell]) -> Vec<Lesson> {
        let Finding { position: end, value: mut after, .. } = findings[moves.len()];
        if matches!(after, Value::Won(_)) {
            after = sharpened(after, self.solver.value(end, &(self.limit)(Share::score(end, true))));
        }
        let mut lessons = Vec::new();
        for (place, &cell) in moves.iter().enumerate().rev() {
            let Finding { position, value: before, advice, .. } = findings[place];
            let winning_line = findings[place + 1].winning_line.clone();
            let found = MoveAnalysis { before, after, other_move: advice, winning_line };
            let lesson = if before != Value::Unknown {
                let share = Share::score(position, after.score().is_some());
                found.search_on(self.solver, position, cell, &(self.limit)(share))
            } else if after.score().is_some() {
                let monitor = (self.limit)(Share::line(position));
                found.lesson(position, cell).map(|lesson| lesson.with_line(self.solver, &monitor))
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
