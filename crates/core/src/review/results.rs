//! Who wins each position of a game.

use super::search::Search;
use super::share::Share;
use crate::solver::is_open;
use crate::tutor::value_of;
use crate::{Cell, Mark, Monitor, Outcome, Position, Solver, Value};

/// What is known of one position of the game.
pub(super) struct Finding<'a> {
    pub position: &'a Position,
    pub value: Value,
    /// A move that keeps `value`; or, if that is unknown, one that is not found to lose.
    pub advice: Option<Cell>,
    pub winning_line: Option<Vec<Cell>>,
}

impl<'a> Finding<'a> {
    pub fn new(position: &'a Position) -> Self {
        let value = position.final_score().map_or(Value::Unknown, Value::Exact);
        Self { position, value, advice: None, winning_line: None }
    }

    pub fn is_proven(&self) -> bool {
        self.value != Value::Unknown
    }

    pub fn is_won_by(&self, side: Mark) -> bool {
        self.value.outcome() == Some(Outcome::Win(side))
    }

    /// Searches for the result. A win's line is read at once, while the solver still holds its proof.
    fn solve(&mut self, solver: &mut Solver, monitor: &dyn Monitor) {
        let solution = solver.solve(self.position, monitor);
        let Some(outcome) = solution.outcome() else { return };
        (self.value, self.advice) = (value_of(Some(outcome)), solution.keeping_move());
        if let Outcome::Win(winner) = outcome {
            self.winning_line = solver.known_line(self.position, winner).or(self.winning_line.take());
        }
    }

    /// Takes the win that the game's next position shows, if it is the mover's.
    fn inherit(&mut self, next: &Self) {
        if !self.is_proven() && next.is_won_by(self.position.turn()) {
            self.value = Value::Won(self.position.turn());
        }
    }
}

impl<M: Monitor> Search<'_, M> {
    /// Gives every position a quick search, from the end back, where proofs are cheap and help with the earlier ones.
    pub(super) fn sweep(&mut self, findings: &mut [Finding]) {
        for place in (0..findings.len()).rev() {
            if let [finding, next, ..] = &mut findings[place..] {
                finding.inherit(next);
            }
            if !findings[place].is_proven() {
                let share = Share::quick(place, findings.len());
                self.solve_as_if_alone(&mut findings[place], share);
            }
        }
    }

    /// Proves what a search of this position alone would. What the threat search remembers of other positions changes
    /// its order of moves, which can make a quick win slow, so it starts with nothing.
    pub(super) fn solve_as_if_alone(&mut self, finding: &mut Finding, share: Share) {
        if is_open(finding.position) {
            self.solver.forget();
        }
        finding.solve(self.solver, &(self.limit)(share));
    }

    /// Gives more time to each position next to a proven one.
    pub(super) fn deepen(&mut self, findings: &mut [Finding], moves: &[Cell]) {
        for place in (0..findings.len()).rev() {
            let follows_proof = place > 0 && findings[place - 1].is_proven();
            let Some((finding, later)) = findings[place..].split_first_mut() else { continue };
            let next = later.first_mut();
            next.iter().for_each(|next| finding.inherit(next));
            if finding.is_proven() || !follows_proof && next.as_ref().is_some_and(|next| !next.is_proven()) {
                continue;
            }
            let (mover, monitor) = (finding.position.turn(), (self.limit)(Share::frontier(finding.position)));
            let lost = next.filter(|next| next.is_won_by(mover.other()));
            // The win against the move that was played often refutes most of the others.
            lost.iter().for_each(|next| _ = self.solver.solve(next.position, &monitor));
            finding.solve(self.solver, &monitor);
            if let Some(next) = lost.filter(|_| !finding.is_proven()) {
                self.seek_line(next);
                self.seek_defence(finding, &[moves[place]], next.winning_line.as_deref().unwrap_or_default());
            }
        }
    }

    /// Finds the move of each missed win that is proven only by the loss before it.
    pub(super) fn seek_missed_moves(&mut self, findings: &mut [Finding]) {
        for place in 1..findings.len() {
            let (mover, finding) = (findings[place - 1].position.turn(), &findings[place - 1]);
            if finding.is_won_by(mover) && finding.advice.is_none() && !findings[place].is_won_by(mover) {
                let monitor = (self.limit)(Share::frontier(finding.position));
                findings[place - 1].solve(self.solver, &monitor);
            }
        }
    }
}

/// Every move in a lost position loses, even one whose own search ran out of time.
pub(super) fn carry_losses_forward(findings: &mut [Finding]) {
    for place in 1..findings.len() {
        let winner = findings[place - 1].position.turn().other();
        if findings[place - 1].is_won_by(winner) && !findings[place].is_proven() {
            // A move that was only not found to lose is not known to keep a win.
            (findings[place].value, findings[place].advice) = (Value::Won(winner), None);
        }
    }
}
