//! Plain minimax, and positions to try it on.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};

use noughts_core::{Mark, Monitor, Position, Rules, Size};

/// Tries every move, and prunes nothing.
#[derive(Default)]
pub struct Minimax(HashMap<Position, i32>);

impl Minimax {
    /// The score from X's side.
    pub fn score(&mut self, position: &Position) -> i32 {
        if let Some(score) = position.final_score() {
            return score.get();
        }
        if let Some(&score) = self.0.get(position) {
            return score;
        }
        let scores = position.successors().map(|(_, next)| self.score(&next));
        let score = if position.to_move() == Some(Mark::X) { scores.max() } else { scores.min() }.unwrap();
        self.0.insert(*position, score);
        score
    }
}

/// Stops an exact search after so many nodes.
pub struct NodeLimit {
    pub searched: AtomicU64,
    limit: u64,
}

impl NodeLimit {
    pub fn new(limit: u64) -> Self {
        Self { searched: AtomicU64::new(0), limit }
    }
}

impl Monitor for NodeLimit {
    fn should_stop(&self) -> bool {
        self.searched.load(Ordering::Relaxed) > self.limit
    }

    fn searched(&self, nodes: u64) {
        self.searched.fetch_add(nodes, Ordering::Relaxed);
    }
}

pub fn rules(width: usize, height: usize, k: usize) -> Rules {
    Rules::new(Size::new(width, height).unwrap(), k).unwrap()
}

/// Every position that play reaches from `start`, itself included, in a fixed order.
pub fn reachable(start: Position) -> Vec<Position> {
    let (mut found, mut seen) = (vec![start], HashSet::from([start]));
    let mut next = 0;
    while let Some(position) = found.get(next) {
        found.extend(position.successors().map(|(_, child)| child).filter(|&child| seen.insert(child)));
        next += 1;
    }
    found
}

/// An open position with `empty` empty cells, reached by random moves that end no game.
pub fn random_position(random: &mut fastrand::Rng, rules: Rules, empty: usize) -> Position {
    'game: loop {
        let mut position = Position::start(rules, if random.bool() { Mark::X } else { Mark::O });
        while position.board().empty_count() > empty {
            let mut moves: Vec<_> = position.moves().collect();
            random.shuffle(&mut moves);
            match moves.into_iter().map(|cell| position.play(cell).unwrap()).find(|next| next.outcome().is_none()) {
                Some(next) => position = next,
                None => continue 'game,
            }
        }
        return position;
    }
}
