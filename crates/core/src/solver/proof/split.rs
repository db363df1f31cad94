//! Cuts a claim into independent claims, one for each move (cube and conquer).

use super::text::Text;
use super::{Claim, mover};
use crate::solver::full_width::witness::{self, Branches};
use crate::{Mark, Position};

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
    /// `None` if the game is within a move or two of its end.
    pub fn new(position: &Position, attacker: Mark) -> Option<Self> {
        Some(Self { position: *position, attacker, branches: witness::branches(position, attacker)? })
    }

    /// The position after each move, the most promising first. None is a rotation or mirror of another, and each is
    /// turned the same way however it was reached.
    pub fn positions(&self) -> &[Position] {
        &self.branches.positions
    }

    /// The lemma that joins the proofs of the positions into a proof of the whole.
    ///
    /// `chosen` is the index of a position in which the side to move here gets its way, or `None` if it does in none.
    pub fn lemma(&self, chosen: Option<usize>) -> Vec<u8> {
        let (mover, board) = (mover(&self.position), self.position.board());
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
            text.close(moves.len() < board.empty_count());
        }
        text.end_lemma();
        text.bytes
    }
}
