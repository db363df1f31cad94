//! One lemma as a tree of steps. The checker reads it, since only that knows the zones.

use std::collections::HashMap;
use std::sync::atomic::AtomicUsize;

use super::{Claim, Set};
use crate::game::{Game, Statement};
use crate::steps::{Checker, Finished};
use crate::text::{Memory, Words};

pub(super) struct Lemma {
    pub claim: Claim,
    /// Each comes after those below it, so the last is the root.
    pub steps: Vec<Step>,
}

pub(super) struct Step {
    pub kind: Kind,
    pub below: Box<[Edge]>,
    /// The `play`s in the tree from here, as far as this lemma has them.
    pub plays: u32,
    /// Whether that tree goes on in other lemmas.
    pub cites: bool,
    /// The words of Z1 to Z4, if the prover is to move.
    zones: Box<[u64]>,
}

pub(super) enum Kind {
    Play(usize),
    Replies,
    Cite,
    Leaf(Leaf),
}

/// A step with a strategy of its own.
pub(super) enum Leaf {
    /// With its list, as written.
    Pairs(Box<str>),
    Follow(Box<str>),
    Potential,
    Full,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The cell that is marked on the way; none for a pass.
    pub mark: Option<usize>,
    pub step: usize,
}

impl Step {
    /// Whether a cell is in Z1, for a level of 0, or in a later zone.
    pub fn is_in_zone(&self, level: usize, cell: usize) -> bool {
        self.zones[level * self.zones.len() / 4 + cell / 64] >> (cell % 64) & 1 == 1
    }

    /// Whether the step still holds with more marks of the opponent on these cells.
    pub fn survives(&self, extra: impl Iterator<Item = usize> + Clone) -> bool {
        (0..4).all(|level| extra.clone().filter(|&cell| self.is_in_zone(level, cell)).count() <= level)
    }
}

/// `None` only if the text is no valid lemma.
pub(super) fn read<const W: usize>(game: &Game<W>, text: &[u8]) -> Option<Lemma> {
    let left = AtomicUsize::new(usize::MAX);
    let finished = Checker::new(game, Words::new(text, 0).ok()?, Memory::new(&left)).finished_steps().ok()?;
    // `waiting` has the steps whose parent is yet to finish, each by its place in `finished` and in `steps`.
    let (mut steps, mut waiting, mut named) = (Vec::<Step>::new(), Vec::<(usize, usize)>::new(), HashMap::new());
    for (place, Finished { claim, words, is_named, first_below, zones }) in finished.iter().enumerate() {
        let (key, mut words) = ((claim.marks, claim.mover, *zones), words.clone());
        let opening = words.read("a step", Some).ok()?;
        let kind = match opening {
            "again" => {
                waiting.push((place, *named.get(&key)?));
                continue;
            }
            "play" => Kind::Play(game.cell(words.peek())?.iter().next()?),
            "if" | "like" | "pass" | "end" => Kind::Replies,
            "cite" => Kind::Cite,
            "pairs" => Kind::Leaf(Leaf::Pairs(words.peek().into())),
            "follow" => Kind::Leaf(Leaf::Follow(words.peek().into())),
            "potential" => Kind::Leaf(Leaf::Potential),
            "full" => Kind::Leaf(Leaf::Full),
            _ => return None,
        };
        let edge = |(place, step): (usize, usize)| {
            let made = finished[place].claim.marks[claim.mover] - claim.marks[claim.mover];
            Edge { mark: made.iter().next(), step }
        };
        let first = waiting.partition_point(|&(place, _)| place < *first_below);
        let below: Box<[Edge]> = waiting.drain(first..).map(edge).collect();
        let plays =
            below.iter().map(|edge| steps[edge.step].plays).fold((opening == "play").into(), u32::saturating_add);
        let cites = opening == "cite" || below.iter().any(|edge| steps[edge.step].cites);
        let zones = zones.iter().filter(|_| claim.mover == claim.prover).flat_map(|zone| zone.words()).collect();
        if *is_named {
            named.insert(key, steps.len());
        }
        waiting.push((place, steps.len()));
        steps.push(Step { kind, below, plays, cites, zones });
    }
    let Statement { marks, mover, prover, goal } = finished.last()?.claim;
    Some(Lemma { claim: Claim { marks: marks.map(|own| Set::of(own.iter())), mover, prover, goal }, steps })
}
