//! Finds an order of a board's marks in which the strategy could have been played.

use std::collections::HashSet;

use super::lemma::Kind;
use super::{Claim, Place, Set, Strategy, mapped, unmapped};

/// A board that the strategy did not lead to has no such order, and very many to try.
const MOST_PLACES: usize = 20_000;

/// Which start leads to a board, and the order of the opponent's marks from there.
#[derive(Default)]
pub(super) struct Route {
    start: usize,
    replies: Vec<usize>,
}

pub(super) struct Replay<'a> {
    strategy: &'a Strategy,
    /// The prover's marks on the real board, and the opponent's.
    mine: Set,
    theirs: Set,
    /// The proof's marks and the opponent's moves still to come, wherever it has been.
    visited: HashSet<([Set; 2], Set)>,
    replies: Vec<usize>,
}

impl<'a> Replay<'a> {
    pub fn new(strategy: &'a Strategy, mine: Set, theirs: Set) -> Self {
        Self { strategy, mine, theirs, visited: HashSet::new(), replies: Vec::new() }
    }

    /// The cells to play. Each start is a claim, and the image of the real cells on its board. `route` is tried
    /// first, and becomes the one that was found.
    pub fn run(mut self, starts: Vec<(Claim, &Vec<usize>)>, route: &mut Route) -> Option<Set> {
        let first = route.start.min(starts.len());
        for start in (first..starts.len()).chain(0..first) {
            let (claim, image) = starts[start];
            let [mine, theirs] = [claim.prover, 1 - claim.prover].map(|side| unmapped(claim.marks[side], image));
            if !mine.within(self.mine) || !theirs.within(self.theirs) {
                continue;
            }
            let (to_come, earlier) = (self.theirs - theirs, Set::of(route.replies.iter().copied()));
            let earlier_first = route.replies.iter().copied().filter(|&cell| to_come.has(cell));
            let to_come: Vec<usize> = earlier_first.chain((to_come - earlier).iter()).collect();
            self.visited.clear();
            if let Some(cells) = self.seek(&Place::citing(self.strategy, claim, image.clone())?, &to_come) {
                *route = Route { start, replies: self.replies };
                return Some(cells);
            }
        }
        None
    }

    /// Goes on from a place, through the opponent's marks that are still to come.
    fn seek(&mut self, place: &Place, to_come: &[usize]) -> Option<Set> {
        let is_freestyle = self.strategy.is_freestyle();
        if let Kind::Leaf(leaf) = &place.step().kind {
            let marks = [self.mine, self.theirs].map(|own| mapped(own, &place.image));
            return leaf.moves(place, marks).map(|cells| unmapped(cells, &place.image));
        } else if let Some(cell) = place.cell() {
            // The real board may have a mark on a cell that is dead, where the proof's is empty.
            let is_dead = is_freestyle && self.theirs.has(cell) && !to_come.contains(&cell);
            if self.mine.has(cell) || is_dead {
                return self.seek(&place.after_move()?, to_come);
            }
            let is_same_board = is_freestyle || self.mine.len() == place.claim.marks[place.claim.prover].len();
            return (to_come.is_empty() && is_same_board).then(|| Set::of([cell]));
        } else if to_come.is_empty() {
            // The prover has a move to spare, which in freestyle does no harm.
            return is_freestyle.then_some(Set::ALL);
        } else if self.visited.len() >= MOST_PLACES
            || !self.visited.insert((place.claim.marks, Set::of(to_come.iter().copied())))
        {
            return None;
        }
        to_come.iter().find_map(|&reply| {
            let rest: Vec<usize> = to_come.iter().copied().filter(|&cell| cell != reply).collect();
            let cells = self.seek(&place.after_reply(reply)?, &rest)?;
            self.replies.insert(0, reply);
            Some(cells)
        })
    }
}
