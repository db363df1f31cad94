//! Cuts a claim into independent claims, one for each move (cube and conquer).

use super::claim::Claim;
use super::plain::canonical;
use super::replies::{safe_moves, winning_move};
use super::text::Text;
use crate::ranking::{self, Weights};
use crate::rules::Symmetry;
use crate::rules::geometry::LineMasks;
use crate::solver::full_width::branches::{Branches, branches};
use crate::solver::is_open;
use crate::sorting::sort_short_list;
use crate::{Mark, Monitor, Position, heuristic};

/// The moves on which it depends whether an attacker wins a position.
///
/// The side to move gets its way if it does after one of them, and otherwise the other side does.
#[derive(Clone, Debug)]
pub struct Split {
    position: Position,
    attacker: Mark,
    branches: Branches,
}

impl Split {
    /// `None` if the game is within a move or two of its end. A monitor that says to stop only spoils the order.
    pub fn new(position: &Position, attacker: Mark, monitor: &dyn Monitor) -> Option<Self> {
        let branches = if position.rules().is_monotone() { branches } else { legal_branches };
        Some(Self { position: *position, attacker, branches: branches(position, attacker, monitor)? })
    }

    /// The position after each move, the most promising first. None is a rotation or mirror of another.
    pub fn positions(&self) -> &[Position] {
        &self.branches.positions
    }

    /// The lemma that joins the proofs of the positions into a proof of the whole.
    ///
    /// `chosen` is the index of a position in which the side to move here gets its way, or `None` if it does in none.
    pub fn lemma(&self, chosen: Option<usize>) -> Vec<u8> {
        let (mover, board) = (self.position.turn(), self.position.board());
        let claim = Claim::answering(&self.position, self.attacker, chosen.is_some() == (mover == self.attacker));
        let (mut text, moves) = (Text::new(board.size()), &self.branches.moves);
        text.lemma([Mark::X, Mark::O].map(|side| board.mask(side)), mover, claim.prover, claim.goal);
        if let Some(chosen) = chosen {
            let (cell, _) = moves.iter().find(|&&(_, index)| index == chosen).expect("the index of a position");
            text.play(*cell).word("cite");
        } else if self.branches.is_forced {
            text.threat(moves[0].0).word("cite").close(false);
        } else {
            text.open();
            for &(cell, _) in moves {
                text.reply(cell, false).word("cite");
            }
            text.close(self.position.rules().is_monotone() && moves.len() < board.empty_count());
        }
        text.end_lemma();
        text.bytes
    }
}

/// Every legal move that does not lose at once.
fn legal_branches(position: &Position, attacker: Mark, monitor: &dyn Monitor) -> Option<Branches> {
    if position.outcome().is_some() || winning_move(position).is_some() {
        return None;
    }
    let mut ranked = ranking::ranked_moves(position, &LineMasks::new(position.rules()), Weights::BestLine, &|_| 0);
    let favourite =
        (position.turn() == attacker && is_open(position)).then(|| heuristic::favourite(position, monitor)).flatten();
    sort_short_list(&mut ranked, |&cell| Some(position.size().index_of(cell)) != favourite);
    let (symmetries, mut images) = (Symmetry::of(position.rules()), Vec::new());
    let mut branches = Branches { moves: Vec::new(), positions: Vec::new(), is_forced: false };
    for (cell, next) in safe_moves(position, ranked) {
        next.to_move()?;
        let image = canonical(&next, &symmetries);
        let known = images.iter().position(|other| *other == image);
        branches.moves.push((cell, known.unwrap_or(images.len())));
        if known.is_none() {
            images.push(image);
            branches.positions.push(next);
        }
    }
    Some(branches).filter(|branches| !branches.moves.is_empty())
}
