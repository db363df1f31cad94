//! A position as the search sees it: both sides' live lines, and the attacker's remaining moves.

use multiversion::multiversion;

use super::lines::Lines;
use super::outline::outlined;
use crate::rules::bits::Bits;
use crate::solver::shared::Question;
use crate::{Mark, Position};

#[derive(Clone, Copy)]
pub(super) struct Node<'a, B> {
    pub attacker: Lines<'a, B>,
    pub defender: Lines<'a, B>,
    /// The empty cells on live lines. A mark anywhere else is a pass, which never helps.
    pub empty: B,
    /// The attacker must win within this many of its own moves.
    pub moves_left: u32,
    /// Whether the attacker is to move.
    pub attacking: bool,
}

impl<'a, B: Bits> Node<'a, B> {
    /// The node of an open position in which `side` attacks. `arena` must have space for all the lines twice.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(position: &Position, lines: &[B], side: Mark, moves: u32, arena: &'a mut [B]) -> Self {
        let (board, attacking) = (position.board(), position.to_move() == Some(side));
        let cells = [board.empty_mask(), board.mask(side), board.mask(side.other())].map(B::narrow);
        Self::from_cells(cells, attacking, lines, moves, arena)
    }

    /// The same, from the empty cells, the attacker's marks and the defender's.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn from_cells(cells: [B; 3], attacking: bool, lines: &[B], moves: u32, mut arena: &'a mut [B]) -> Self {
        outlined!({
            crate::work::count(2 * lines.len());
            let [empty, own, other] = cells;
            let attacker = Lines::retain_live::<true>(lines, empty, other, moves, &mut arena);
            let defender =
                Lines::retain_live::<true>(lines, empty, own, moves.saturating_sub(attacking.into()), &mut arena);
            Self::trimmed(attacker, defender, empty, moves, attacking)
        })
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn trimmed(attacker: Lines<'a, B>, defender: Lines<'a, B>, empty: B, moves: u32, attacking: bool) -> Self {
        let empty = empty & (attacker.cells | defender.cells);
        let moves_left = moves.min((empty.count() + u32::from(attacking)) / 2);
        Self { attacker, defender, empty, moves_left, attacking }
    }

    /// The node after the mover takes a cell that completes no line.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn after<'b>(&self, cell: B, arena: &mut &'b mut [B]) -> Node<'b, B> {
        outlined!({
            crate::work::count(self.attacker.masks.len() + self.defender.masks.len());
            let (empty, fewer) = (self.empty & !cell, self.moves_left.saturating_sub(1));
            if self.attacking {
                let attacker = Lines::retain_live::<true>(self.attacker.masks, empty, B::NONE, fewer, arena);
                let defender = Lines::retain_live::<false>(self.defender.masks, empty, cell, fewer, arena);
                Node::trimmed(attacker, defender, empty, fewer, false)
            } else {
                let attacker = Lines::retain_live::<false>(self.attacker.masks, empty, cell, self.moves_left, arena);
                let defender = Lines::retain_live::<true>(self.defender.masks, empty, B::NONE, fewer, arena);
                Node::trimmed(attacker, defender, empty, self.moves_left, true)
            }
        })
    }

    /// The lines of the side to move, and of the other.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn sides(&self) -> (&Lines<'a, B>, &Lines<'a, B>) {
        if self.attacking { (&self.attacker, &self.defender) } else { (&self.defender, &self.attacker) }
    }

    /// The cells that each side holds or may take, on live lines. They fix the rest of the game.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn usable(&self) -> [B; 2] {
        [self.attacker.cells | self.empty, self.defender.cells | self.empty]
    }
}

/// [`Node::after`] in a call and an arena of its own, for code that is not the search's inner loop.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn child<'a, B: Bits>(node: &Node<B>, cell: B, arena: &'a mut Vec<B>) -> Node<'a, B> {
    arena.resize(node.attacker.masks.len() + node.defender.masks.len() + 1, B::NONE);
    node.after(cell, &mut arena.as_mut_slice())
}

/// Easy questions spend much of their time here, counting cells.
#[multiversion(targets("x86_64+sse4.2+popcnt"))]
pub(super) fn root<'a, B: Bits>(
    position: &Position,
    lines: &[B],
    question: Question,
    arena: &'a mut [B],
) -> Node<'a, B> {
    Node::new(position, lines, question.attacker, question.moves, arena)
}
