//! The network that orders moves. It guesses which move has the smallest proof, and no result rests on it.
//!
//! ```text
//! state = relu(the sum of a row of weights for each feature of the node)
//! rank  = state . (the sum of a row of weights for each feature of the move)
//! ```

use super::GRID;
use crate::rules::bits::Bits;
use crate::solver::gravity::game::Child;
use crate::solver::gravity::grid::Word;
use crate::solver::gravity::node::Node;
use crate::solver::gravity::settle::Turn;

/// The weights in a row.
pub(super) const WIDTH: usize = 64;
/// A plane has a row for each bit of the board. A node has ten planes, and a move has two and some patterns.
const PLANE: usize = 49;
const NODE_PLANES: usize = 10;
const PATTERN_ROWS: usize = 256;
/// Odd and even threats swap their worth with the turn, so each side has rows of its own.
const SIDE_ROWS: usize = (NODE_PLANES + 2) * PLANE + PATTERN_ROWS;
pub(super) const ROWS: usize = 2 * SIDE_ROWS;

/// The network is fitted to proofs one by one. These favour moves that lead to nodes which other proofs share.
const KILLER_BONUS: i32 = 5000;
const CENTRE_BONUS: i32 = 4000;
const FORCED_MOVE_BONUS: i32 = 3000;

/// What the network sees of a node.
pub(super) struct Features {
    first_row: usize,
    node: Node<u64>,
    planes: [u64; NODE_PLANES],
}

impl Features {
    #[inline(always)]
    pub fn new(node: &Node<u64>, goal: i32) -> Self {
        let (empty, playable) = (node.empty(&GRID), node.playable(&GRID));
        let side = empty.count() as usize % 2;
        let own_rows = if side == 0 { !GRID.even } else { GRID.even };
        let attackers_moves = empty.count() as i32 / 2 - goal.max(1 - goal);
        let planes = [
            node.own_threats,
            node.other_threats,
            GRID.needed::<2>(node.own, empty),
            GRID.needed::<2>(node.other, empty),
            // The lines that each side could get on its own rows.
            empty & GRID.lines(node.own | empty & own_rows | playable),
            empty & GRID.lines(node.other | empty & !own_rows | playable),
            // The discs that are on a live line.
            node.own & GRID.lines(node.own | empty),
            node.other & GRID.lines(node.other | empty),
            (node.own | node.other) + GRID.bottom,
            1 << (goal.clamp(-4, 5) + 4) | 1 << (10 + attackers_moves.clamp(0, 14)),
        ];
        Self { first_row: side * SIDE_ROWS, node: *node, planes }
    }

    #[inline(always)]
    pub fn of_node(&self, mut visit: impl FnMut(usize)) {
        for (plane, cells) in self.planes.into_iter().enumerate() {
            for cell in cells.singles() {
                visit(self.first_row + plane * PLANE + cell.first());
            }
        }
    }

    #[inline(always)]
    pub fn of_move(&self, child: &Child<u64>, mut visit: impl FnMut(usize)) {
        let (first, index) = (self.first_row + NODE_PLANES * PLANE, child.cell.first());
        let new_threats = child.threats & !self.node.own_threats;
        visit(first + index);
        for threat in new_threats.singles() {
            visit(first + PLANE + threat.first());
        }
        // The patterns are the same in every column: what lies at and above the cell, and what the move leads to.
        let column = GRID.columns(child.cell);
        let bits = |plane: usize, up: usize, mask: u64| ((self.planes[plane] & column) >> (index + up) & mask) as usize;
        let flag = |cells: u64, bit: u32| usize::from(cells.any()) << bit;
        let (even, playable) = (child.cell & GRID.even, (self.node.own | self.node.other | child.cell) + GRID.bottom);
        let useful = new_threats & GRID.up_to(self.node.other_threats);
        let soon = flag(child.threats & playable, 0) | flag(new_threats & playable << 1, 1);
        for pattern in [
            bits(0, 1, 7) | bits(1, 2, 3) << 3 | flag(even, 5),
            64 + (bits(2, 0, 7) | bits(3, 0, 7) << 3 | flag(even, 6)),
            192 + (bits(4, 0, 3) | bits(5, 0, 3) << 2 | flag(even, 4)),
            224 + (soon | flag(useful & GRID.even, 2) | flag(useful & !GRID.even, 3)),
            240 + (child.node.safe_moves(&GRID).count() as usize | usize::from(child.turn == Turn::Same) << 3),
        ] {
            visit(first + 2 * PLANE + pattern);
        }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

pub(super) struct Policy(Box<[Row; ROWS]>);

impl Policy {
    /// A signed byte for each weight, row by row.
    pub fn new(bytes: &[u8]) -> Self {
        let rows = bytes.as_chunks().0.iter().map(|row| Row(row.map(|byte: u8| (byte as i8).into())));
        Self(rows.collect::<Box<[Row]>>().try_into().ok().expect("the weights fill every row"))
    }

    /// A node has fewer than 256 features, so a sum of bytes can't wrap.
    #[inline(always)]
    fn add(&self, sum: &mut [i16; WIDTH], row: usize) {
        for (sum, weight) in sum.iter_mut().zip(&self.0[row].0) {
            *sum = sum.wrapping_add(*weight);
        }
    }

    #[inline(always)]
    pub fn rank(&self, node: &Node<u64>, goal: i32, killer: usize, children: &mut [Child<u64>]) {
        let (features, mut state) = (Features::new(node, goal), [0; WIDTH]);
        features.of_node(
            #[inline(always)]
            |row| self.add(&mut state, row),
        );
        for unit in &mut state {
            *unit = (*unit).max(0);
        }
        for child in children {
            let mut weights = [0; WIDTH];
            features.of_move(
                child,
                #[inline(always)]
                |row| self.add(&mut weights, row),
            );
            let mut rank = KILLER_BONUS * i32::from(child.cell.first() == killer)
                + CENTRE_BONUS * GRID.centrality(child.cell)
                + FORCED_MOVE_BONUS * (child.node.own | child.node.other).count() as i32;
            for (&unit, &weight) in state.iter().zip(&weights) {
                rank = rank.wrapping_add(i32::from(unit) * i32::from(weight));
            }
            // The search keeps the lowest ranks for its own use.
            child.rank = rank.max(i32::MIN / 2);
        }
    }
}
