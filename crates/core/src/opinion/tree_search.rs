//! Monte Carlo tree search (UCT), for the games that have no fitted evaluation.
//!
//! Under gravity most games are decided by zugzwang near the end, which playouts see and a count of lines does not.

use std::ops::Range;

use fastrand::Rng;

use super::playout::Playout;
use crate::heuristic::Line;
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::{Monitor, Position};

/// The search ends by itself after this many moves in playouts.
const MAX_MOVES: u64 = 1 << 26;
/// 16 MiB of nodes. A full tree only gets more playouts.
const MAX_NODES: usize = 1 << 20;
/// A leaf gets children after so many playouts.
const RIPE: u32 = 4;
/// A line ends at a move with fewer playouts than this.
const TRUSTED: u32 = 24;
const EXPLORATION: f32 = 0.6;

#[derive(Clone, Copy, Default)]
struct Node {
    cell: u16,
    child_count: u16,
    first_child: u32,
    visits: u32,
    /// Of the side that made the move.
    half_points: u32,
}

impl Node {
    fn children(self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }

    /// With one draw added, so that a few playouts say little.
    fn points(self) -> f32 {
        (self.half_points + 1) as f32 / (2 * self.visits + 2) as f32
    }
}

struct Tree {
    /// The root comes first.
    nodes: Vec<Node>,
    start: Playout,
    random: Rng,
}

/// A line for each of some legal moves. The best `top` get most of the playouts.
pub(super) fn best_lines(position: &Position, cells: CellSet, top: usize, monitor: &dyn Monitor) -> Vec<Line> {
    let mut tree = Tree { nodes: vec![Node::default()], start: Playout::new(position), random: Rng::with_seed(0) };
    tree.expand(0, cells);
    let mut moves: Vec<usize> = tree.nodes[0].children().collect();
    let mut spent = 0;
    for round in 0.. {
        // The move that UCT picks, and then each of the best in turn, so that their chances can be compared.
        let chosen = if round % 2 == 0 { tree.most_urgent(0) } else { moves[round / 2 % top.min(moves.len())] };
        let played = tree.play_out(chosen);
        monitor.searched(played);
        spent += played;
        if round % 16 == 0 {
            crate::sorting::sort_short_list(&mut moves, |&at| std::cmp::Reverse(tree.nodes[at].points().to_bits()));
        }
        if round >= 2 * RIPE as usize * moves.len() && round % 8 == 0 && (spent >= MAX_MOVES || monitor.should_stop()) {
            break;
        }
    }
    moves.into_iter().map(|at| tree.line(at)).collect()
}

impl Tree {
    fn expand(&mut self, at: usize, cells: CellSet) {
        (self.nodes[at].first_child, self.nodes[at].child_count) = (self.nodes.len() as u32, cells.count() as u16);
        self.nodes.extend(cells.indices().map(|cell| Node { cell: cell as u16, ..Node::default() }));
    }

    fn most_urgent(&self, parent: usize) -> usize {
        let doubt = EXPLORATION * ((self.nodes[parent].visits + 1).ilog2() as f32).sqrt();
        let urgency = |node: Node| node.points() + doubt / (node.visits as f32 + 0.01).sqrt();
        // Positive floats are in the order of their bits.
        self.nodes[parent].children().max_by_key(|&at| urgency(self.nodes[at]).to_bits()).expect("it has children")
    }

    /// One playout through a move of the root. Returns its number of moves.
    fn play_out(&mut self, mut at: usize) -> u64 {
        let (mut game, mut path) = (self.start, Vec::new());
        loop {
            path.push((at, game.mover()));
            let node = self.nodes[at];
            game.play(node.cell.into());
            if node.child_count == 0 {
                if node.visits < RIPE || game.outcome().is_some() || self.nodes.len() >= MAX_NODES {
                    break;
                }
                self.expand(at, game.sensible_moves());
            }
            at = self.most_urgent(at);
        }
        let (outcome, moves) = game.finish(&mut self.random);
        self.nodes[0].visits += 1;
        for &(at, side) in &path {
            self.nodes[at].visits += 1;
            self.nodes[at].half_points += (outcome.rank_for(side) + 1) as u32;
        }
        moves + path.len() as u64
    }

    fn line(&self, at: usize) -> Line {
        let most_visited = |node: &Node| {
            let best = node.children().map(|at| self.nodes[at]).max_by_key(|child| child.visits);
            best.filter(|child| child.visits >= TRUSTED)
        };
        let cells = std::iter::successors(Some(self.nodes[at]), most_visited).map(|node| node.cell.into());
        Line { cells: cells.collect(), points: self.nodes[at].points() }
    }
}
