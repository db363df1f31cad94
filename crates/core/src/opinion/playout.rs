//! A game that is played out at random, apart from wins in one move. It knows no fouls, so it doesn't play renju.

use fastrand::Rng;

use crate::random::below;
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::{Mark, Outcome, Position, Rules};

#[derive(Clone, Copy)]
pub(super) struct Playout {
    rules: Rules,
    mover: Mark,
    marks: [CellSet; 2],
    empty: CellSet,
    /// The empty cells that would complete a line of X, and of O, whether or not a disc can rest there yet.
    completing: [CellSet; 2],
    winner: Option<Mark>,
}

impl Playout {
    /// The position must be unfinished.
    pub fn new(position: &Position) -> Self {
        let (rules, marks, empty) = (position.rules(), position.board().masks(), position.board().empty_mask());
        let completing = [Mark::X, Mark::O].map(|side| {
            let wins = |&index: &usize| rules.completes_line(side, &marks[side as usize], rules.size().cell_at(index));
            empty.indices().filter(wins).collect()
        });
        Self { rules, mover: position.turn(), marks, empty, completing, winner: None }
    }

    pub const fn mover(&self) -> Mark {
        self.mover
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Win).or((!self.empty.any()).then_some(Outcome::Draw))
    }

    /// A win, or else a block, or else the moves that give the other side no win above them. There is at least one.
    pub fn sensible_moves(&self) -> CellSet {
        let legal = self.rules.reachable(self.empty);
        let [mine, theirs] = [self.mover, self.mover.other()].map(|side| self.completing[side as usize]);
        let under_threats = (theirs & !legal) << self.rules.size().width() as u32;
        [mine & legal, theirs & legal, legal & !under_threats].into_iter().find(|cells| cells.any()).unwrap_or(legal)
    }

    pub fn play(&mut self, index: usize) {
        let (side, size) = (self.mover as usize, self.rules.size());
        self.winner = self.completing[side].has(index).then_some(self.mover);
        self.marks[side].insert(index);
        self.empty.remove(index);
        self.completing.iter_mut().for_each(|cells| cells.remove(index));
        for end in self.rules.run_ends(&self.marks[side], size.cell_at(index)).filter(|&end| self.empty.has(end)) {
            if self.rules.completes_line(self.mover, &self.marks[side], size.cell_at(end)) {
                self.completing[side].insert(end);
            } else {
                self.completing[side].remove(end);
            }
        }
        self.mover = self.mover.other();
    }

    /// Plays to the end. Returns the outcome, and how many moves that took.
    pub fn finish(mut self, random: &mut Rng) -> (Outcome, u64) {
        let mut moves = 0;
        loop {
            if let Some(outcome) = self.outcome() {
                return (outcome, moves);
            }
            let cells = self.sensible_moves();
            self.play(cells.indices().nth(below(cells.count() as usize, random)).expect("it is below their count"));
            moves += 1;
        }
    }
}
