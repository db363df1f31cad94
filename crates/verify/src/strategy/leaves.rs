//! The strategies of the steps that end a branch. Each keeps something true of the board, so the order of the moves
//! since the step makes no difference.

use super::lemma::Leaf;
use super::{Place, Set};
use crate::game::Game;

impl Leaf {
    /// The prover's moves, given its real marks and the opponent's, all as cells of the proof's board. `None` if the
    /// strategy has been left.
    pub(super) fn moves(&self, place: &Place, [mine, theirs]: [Set; 2]) -> Option<Set> {
        let empty = place.strategy.game.empty(place.claim.marks);
        let added = [mine & empty, theirs & empty];
        match self {
            Self::Pairs(list) => answer(&pairs(place, list), added).map(|cell| cell.unwrap_or(Set::ALL)),
            Self::Follow(list) => follow(place, list, added),
            Self::Potential => greediest(place, added),
            Self::Full => None,
        }
    }
}

/// The cells of each item of a list such as `a1,b2-c2`.
fn items<const W: usize>(game: &Game<W>, list: &str) -> Vec<Vec<usize>> {
    list.split(',').map(|item| item.split('-').filter_map(|word| game.cell(word)?.iter().next()).collect()).collect()
}

/// The pairs that matter. One that an extra mark has broken takes its spare, which may break the next.
fn pairs(place: &Place, list: &str) -> Vec<Set> {
    let game = &place.strategy.game;
    let (needs, mut items) = (game.needs(place.claim.marks, 1 - place.claim.prover), items(game, list));
    items.retain(|cells| needs.iter().any(|&need| Set::of(cells.iter().copied()).within(need)));
    let mut pairs = Vec::new();
    for mut taken in place.extra.iter().copied() {
        while let Some(broken) = items.iter().position(|cells| cells.len() == 3 && cells[..2].contains(&taken)) {
            let cells = items.swap_remove(broken);
            pairs.push(Set::of(cells.iter().copied().filter(|&cell| cell != taken)));
            taken = cells[2];
        }
    }
    pairs.extend(items.iter().map(|cells| Set::of(cells[..2].iter().copied())));
    pairs
}

/// The cell that must be played now, if any, to get a mark in every pair. The outer `None` means that it is too late.
fn answer(pairs: &[Set], [mine, theirs]: [Set; 2]) -> Option<Option<Set>> {
    let mut entered = pairs.iter().filter(|&&pair| (pair & mine).is_empty() && !(pair & theirs).is_empty());
    let cell = entered.next().map(|&pair| pair - theirs);
    (entered.next().is_none() && cell != Some(Set::NONE)).then_some(cell)
}

fn follow(place: &Place, list: &str, [mine, theirs]: [Set; 2]) -> Option<Set> {
    let game = &place.strategy.game;
    let (singles, pairs): (Vec<_>, Vec<_>) = items(game, list).into_iter().partition(|cells| cells.len() == 1);
    let claimed = Set::of(singles.concat());
    let under = Set::of(claimed.iter().map(|cell| cell + game.width));
    if theirs.len() != mine.len() + 1 || !(claimed & theirs).is_empty() || !(under & mine).is_empty() {
        return None;
    }
    let pairs = pairs.into_iter().map(Set::of).chain(claimed.iter().map(|cell| Set::of([cell, cell + game.width])));
    answer(&pairs.collect::<Vec<_>>(), [mine, theirs]).map(|cell| cell.unwrap_or(Set::ALL - under))
}

/// The cell whose needs have the largest sum, as long as the sum of all is below 1.
fn greediest(place: &Place, [mine, theirs]: [Set; 2]) -> Option<Set> {
    const ONE: u64 = 1 << 32;
    let (prover, mut marks) = (place.claim.prover, place.claim.marks);
    (marks[prover], marks[1 - prover]) = (marks[prover] | mine, marks[1 - prover] | theirs);
    let needs = place.strategy.game.needs(marks, 1 - prover);
    let sum = |cells: Set| needs.iter().filter(|&&need| cells.within(need)).map(|need| ONE >> need.len()).sum::<u64>();
    let best = Set::union(&needs).iter().map(|cell| Set::of([cell])).max_by_key(|&cell| sum(cell));
    (sum(Set::NONE) < ONE).then(|| best.unwrap_or(Set::ALL))
}
