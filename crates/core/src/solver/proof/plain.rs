//! Writes a proof that holds under any variant: one move for the prover, and an answer to every legal reply.
//!
//! The solver is only asked which move keeps the goal. Each position with the opponent to move and a choice of replies
//! becomes a lemma, which all the lines that reach it, or a mirror of it, share.

use std::collections::HashSet;

use super::claim::{Claim, Goal, ProveError, Sink};
use super::replies::{safe_moves, winning_move};
use super::text::{BATCH_BYTES, Text};
use crate::rules::bits::Bits;
use crate::rules::{CellSet, Symmetry, geometry};
use crate::solver::bounds::{UNBOUNDED, budgets};
use crate::solver::full_width::pairing::Pairing;
use crate::solver::gravity;
use crate::solver::shared::table::Key;
use crate::solver::shared::{Answer, Question};
use crate::{Mark, Monitor, Outcome, Position, Solver, Variant};

/// A step that needs no other.
enum Leaf {
    Full,
    Potential,
    Pairs(Vec<CellSet>),
    Follow(Vec<CellSet>),
}

struct Writer<'a> {
    solver: &'a mut Solver,
    claim: &'a Claim,
    monitor: &'a dyn Monitor,
    lines: Vec<CellSet>,
    pairing: Pairing<CellSet>,
    symmetries: Vec<Symmetry>,
    text: Text,
    /// The positions that are cited and still need a lemma, and the names of all that were ever cited.
    pending: Vec<Position>,
    cited: HashSet<Key>,
}

/// Writes the lemmas of a true claim about a position without a winning line.
pub(in crate::solver) fn write(
    solver: &mut Solver,
    claim: &Claim,
    monitor: &dyn Monitor,
    sink: &Sink,
) -> Result<(), ProveError> {
    let rules = claim.position.rules();
    let (lines, symmetries, text) = (geometry::lines(rules), Symmetry::of(rules), Text::new(rules.size()));
    let (pairing, pending, cited) = (Pairing::new(lines.len()), vec![claim.position], HashSet::new());
    let mut writer = Writer { solver, claim, monitor, lines, pairing, symmetries, text, pending, cited };
    while let Some(position) = writer.pending.pop() {
        writer.lemma(&position)?;
        if writer.text.bytes.len() >= BATCH_BYTES || writer.pending.is_empty() {
            sink(&writer.text.bytes)?;
            writer.text.bytes.clear();
        }
    }
    Ok(())
}

/// The marks of X and O, turned to the least of their images.
pub(super) fn canonical(position: &Position, symmetries: &[Symmetry]) -> [CellSet; 2] {
    let marks = position.board().masks();
    symmetries.iter().map(|symmetry| marks.map(|own| symmetry.apply(own))).fold(marks, Ord::min)
}

impl Writer<'_> {
    fn lemma(&mut self, position: &Position) -> Result<(), ProveError> {
        let Claim { prover, goal, .. } = *self.claim;
        self.text.lemma(position.board().masks(), position.turn(), prover, goal);
        if position.turn() == prover {
            self.provers_turn(position)?;
        } else if !self.write_leaf(position) {
            self.replies(position, &safe_moves(position, position.size().cells()))?;
        }
        self.text.end_lemma();
        Ok(())
    }

    fn provers_turn(&mut self, position: &Position) -> Result<(), ProveError> {
        if self.monitor.should_stop() {
            return Err(ProveError::Stopped);
        } else if let Some(cell) = winning_move(position) {
            self.text.play(cell);
            return Ok(());
        } else if self.write_leaf(position) {
            return Ok(());
        }
        let (cell, next) = self.good_move(position)?;
        self.text.play(cell);
        if self.write_leaf(&next) {
            return Ok(());
        }
        let replies = safe_moves(&next, next.size().cells());
        if replies.len() < 2 {
            return self.replies(&next, &replies);
        }
        self.text.word("cite");
        if self.cited.insert(self.name(&next)) {
            self.pending.push(next);
        }
        Ok(())
    }

    fn replies(&mut self, position: &Position, replies: &[(usize, Position)]) -> Result<(), ProveError> {
        if winning_move(position).is_some() || position.outcome() == Some(Outcome::Draw) {
            return Err(ProveError::Refuted);
        }
        self.text.open();
        for (cell, next) in replies {
            self.text.reply(*cell, false);
            self.provers_turn(next)?;
        }
        self.text.close(false);
        Ok(())
    }

    /// A move that keeps the goal. One that needs no new lemma comes first.
    fn good_move(&mut self, position: &Position) -> Result<(usize, Position), ProveError> {
        let mut moves = safe_moves(position, self.solver.ranked_moves(position));
        if let [forced] = moves[..] {
            return Ok(forced);
        }
        let is_lost =
            |next: &Position| next.board().empty_count() > 0 && safe_moves(next, next.size().cells()).is_empty();
        let mut is_settled =
            |next: &Position| self.cited.contains(&self.name(next)) || self.leaf(next).is_some() || is_lost(next);
        if let Some(&settled) = moves.iter().find(|(_, next)| is_settled(next)) {
            return Ok(settled);
        }
        let (question, wins) =
            (Question { attacker: self.claim.attacker(), moves: UNBOUNDED }, self.claim.goal == Goal::Wins);
        // The table usually holds the answer, which one node finds. The shortest win has the smallest proof.
        for budget in [1, 16].into_iter().chain(budgets()) {
            let (mut open, mut shortest) = (Vec::new(), None);
            for (cell, next) in moves {
                match self.solver.prover.ask(&next, question, budget, self.monitor).map_err(|_| ProveError::Stopped)? {
                    Answer::Open => open.push((cell, next)),
                    Answer::Fails if !wins => return Ok((cell, next)),
                    Answer::Wins(_) if wins && budget > 16 => return Ok((cell, next)),
                    Answer::Wins(length) if wins && shortest.is_none_or(|(least, _)| length < least) => {
                        shortest = Some((length, (cell, next)));
                    }
                    Answer::Fails | Answer::Wins(_) => {}
                }
            }
            if shortest.is_some() || open.is_empty() {
                return shortest.map(|(_, found)| found).ok_or(ProveError::Refuted);
            } else if self.monitor.should_stop() {
                break;
            }
            moves = open;
        }
        Err(ProveError::Stopped)
    }

    /// A step that needs no other. Each blocks all of the opponent's lines, which is enough however long a winning run
    /// must be, but the prover must be free to play where it says.
    fn leaf(&mut self, position: &Position) -> Option<Leaf> {
        let (Claim { prover, goal, .. }, rules, empty) = (*self.claim, position.rules(), position.board().empty_mask());
        if position.turn() != prover
            && let Some(answers) = gravity::follow_up(position, goal).filter(|answers| !answers.is_empty())
        {
            return Some(Leaf::Follow(answers));
        } else if goal == Goal::Wins {
            return None;
        } else if !empty.any() {
            return Some(Leaf::Full);
        } else if rules.has_fouls(prover) {
            return None;
        }
        let blocked = position.board().mask(prover);
        let mut live = self.lines.iter().filter(|&&line| !(line & blocked).any());
        if rules.variant() == Variant::Gravity {
            return live.next().is_none().then_some(Leaf::Potential);
        }
        const ONE: u64 = 1 << 32;
        let potential: u64 = live.map(|&line| ONE >> (line & empty).count()).sum();
        if potential < if position.turn() == prover { ONE } else { ONE / 2 } {
            return Some(Leaf::Potential);
        }
        self.pairing.find(&self.lines, empty, blocked).map(|_| Leaf::Pairs(self.pairing.pairs().collect()))
    }

    /// Returns whether the position is a leaf.
    fn write_leaf(&mut self, position: &Position) -> bool {
        match self.leaf(position) {
            Some(Leaf::Full) => _ = self.text.word("full"),
            Some(Leaf::Potential) => _ = self.text.word("potential"),
            Some(Leaf::Pairs(pairs)) => self.text.pairs(pairs.into_iter().map(|pair| (pair, CellSet::NONE))),
            Some(Leaf::Follow(answers)) => self.text.follow(&answers),
            None => return false,
        }
        true
    }

    /// Two positions with one name would leave a citation without its lemma, which the checker would report.
    fn name(&self, position: &Position) -> Key {
        let marks = canonical(position, &self.symmetries);
        let words = |word| [Mark::X, Mark::O].map(|side| marks[side as usize].word(word));
        (0..position.size().area().div_ceil(64)).map(words).fold(Key::default(), Key::mix)
    }
}
