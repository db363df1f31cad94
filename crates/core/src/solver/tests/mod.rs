//! Each pruning rule alone, against a naive minimax, at every word size.
//!
//! Every test counts how often its rule applied, so that it can't pass by never applying.

mod samples;

use std::collections::HashMap;
use std::num::NonZeroUsize;

use samples::{Naive, Sample, samples};

use super::Unlimited;
use super::best_first::Frontier;
use super::crew::{Crew, Shift, Tally};
use super::glance::{Glance, glance, lacks_potential};
use super::key::Keys;
use super::moves;
use super::node::Node;
use super::pairing::Pairing;
use super::search::{Mode, Search, Verdict, visit};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::rules::geometry::Symmetry;
use crate::{Board, Mark, Position};

const SAMPLES: usize = 1500;

/// Runs a rule's check on every sample's nodes. The check returns whether the rule applied.
macro_rules! holds {
    ($check:ident) => {
        holds(stringify!($check), $check::<u64>);
        holds(stringify!($check), $check::<u128>);
        holds(stringify!($check), $check::<CellSet>);
    };
}

fn holds<B: Bits>(name: &str, check: impl Fn(&Node<B>, u32, &mut Sample) -> bool) {
    // Large boards are slow to fill.
    let (count, mut applied) = (if B::CAPACITY > u128::CAPACITY { SAMPLES / 3 } else { SAMPLES }, 0);
    for mut sample in samples::<B>((name.len() + B::CAPACITY) as u64, count) {
        sample.each_node(|node, moves, sample| applied += usize::from(check(node, moves, sample)));
    }
    assert!(applied >= 50, "{name} applied only {applied} times");
}

fn room<B: Bits>() -> Vec<B> {
    vec![B::NONE; 4096]
}

/// Whether the mover gets its way by playing one of these cells.
fn succeeds<B: Bits>(node: &Node<B>, cells: B, moves: u32, sample: &mut Sample) -> bool {
    cells.indices().any(|cell| sample.naive.wins(Some(cell), moves) == node.attacking)
}

fn naive_on<B: Bits>(node: &Node<B>) -> bool {
    Naive::new([node.attacker.masks, node.defender.masks], node.empty, node.attacking).wins(None, node.moves)
}

#[test]
fn long_lines_redundant_lines_and_dead_cells_do_not_matter() {
    fn sifting<B: Bits>(node: &Node<B>, moves: u32, sample: &mut Sample) -> bool {
        assert_eq!(naive_on(node), sample.naive.wins(None, moves), "{} within {moves}", sample.position);
        if let Some(cell) = (node.empty & !node.sides().0.wins).indices().next() {
            let wins = naive_on(&node.after(B::single(cell), &mut room().as_mut_slice()));
            assert_eq!(wins, sample.naive.wins(Some(cell), moves), "{} then {cell} within {moves}", sample.position);
        }
        node.empty.widen() != sample.position.board().empty_mask()
    }
    holds!(sifting);
}

#[test]
fn threats_and_forks_decide_rightly() {
    fn threats<B: Bits>(node: &Node<B>, moves: u32, sample: &mut Sample) -> bool {
        let wins = sample.naive.wins(None, moves);
        let is_right = match glance(node) {
            Glance::Wins(within) => within <= moves && sample.naive.wins(None, within),
            Glance::Fails => !wins,
            Glance::Forced(block) => sample.naive.wins(Some(block.first()), moves) == wins,
            Glance::Unclear => return false,
        };
        assert!(is_right, "{:?} for {} within {moves}", glance(node), sample.position);
        true
    }
    holds!(threats);
}

#[test]
fn low_potential_never_wins() {
    fn potential<B: Bits>(node: &Node<B>, moves: u32, sample: &mut Sample) -> bool {
        assert!(!(lacks_potential(node) && sample.naive.wins(None, moves)), "{} within {moves}", sample.position);
        lacks_potential(node) && node.attacker.masks.len() > 1
    }
    holds!(potential);
}

#[test]
fn facing_a_fork_only_stoppers_and_threats_matter() {
    fn answers<B: Bits>(node: &Node<B>, moves: u32, sample: &mut Sample) -> bool {
        let answers = moves::candidates(node);
        let applies = glance(node) == Glance::Unclear && answers != node.empty;
        assert!(!applies || !succeeds(node, node.empty & !answers, moves, sample), "{}", sample.position);
        applies
    }
    holds!(answers);
}

#[test]
fn a_dominating_cell_is_at_least_as_good() {
    fn domination<B: Bits>(node: &Node<B>, moves: u32, sample: &mut Sample) -> bool {
        let cells = || node.empty.indices().map(B::single);
        let pairs = cells().flat_map(|cell| cells().map(move |rival| (cell, rival)));
        let mut applied = false;
        for (cell, rival) in pairs.filter(|&(cell, rival)| cell != rival && moves::is_dominated(node, cell, rival)) {
            applied = true;
            let is_right = succeeds(node, rival, moves, sample) || !succeeds(node, cell, moves, sample);
            assert!(is_right, "{} over {} in {}", rival.first(), cell.first(), sample.position);
        }
        applied
    }
    holds!(domination);
}

#[test]
fn a_pairing_never_loses() {
    fn pairing<B: Bits>(node: &Node<B>, moves: u32, sample: &mut Sample) -> bool {
        let mut finder = Pairing::new(node.attacker.masks.len());
        let mut applied = false;
        for reply in node.empty.when(!node.attacking).indices() {
            if finder.find(node.attacker.masks, node.empty, B::single(reply)).is_some() {
                applied |= !lacks_potential(node);
                assert!(!sample.naive.wins(Some(reply), moves), "{reply} in {} within {moves}", sample.position);
            }
        }
        applied
    }
    holds!(pairing);
}

fn search<B: Bits>(node: &Node<B>, cell: B, mode: Mode, sample: &Sample) -> Verdict<B> {
    let (rules, crew) = (sample.position.rules(), Crew::new(NonZeroUsize::MIN, 0));
    let (keys, k, root_cells) = (&Keys::new(rules), rules.k() as u32, node.empty.count());
    let run = |shift: Shift| {
        // Small enough that it forgets nodes.
        let (pairing, frontier) = (Pairing::new(node.attacker.masks.len()), &mut Frontier::new(4096));
        visit(&mut Search { shift, keys, pairing, frontier, k, root_cells }, node, cell, &mut room(), mode)
    };
    crew.run(&mut Tally::default(), &Unlimited, u64::MAX, run, run).unwrap()
}

#[test]
fn every_move_outside_a_zone_fails() {
    fn zones<B: Bits>(node: &Node<B>, moves: u32, sample: &mut Sample) -> bool {
        let mut applied = false;
        for cell in node.empty.when(node.attacking && glance(node) == Glance::Unclear).indices().map(B::single) {
            if let Verdict::Fails(zone) = search(node, cell, Mode::DepthFirst, sample) {
                applied |= (node.empty & !zone & !cell).any();
                assert!(!succeeds(node, node.empty & !zone, moves, sample), "{} within {moves}", sample.position);
            }
        }
        applied
    }
    holds!(zones);
}

#[test]
fn the_rules_hold_together() {
    fn all<B: Bits>(node: &Node<B>, moves: u32, sample: &mut Sample) -> bool {
        for mode in [Mode::DepthFirst, Mode::BestFirst([f32::MAX; 2])] {
            let is_right = match search(node, B::NONE, mode, sample) {
                Verdict::Wins(within) => within <= moves && sample.naive.wins(None, within),
                Verdict::Fails(_) => !sample.naive.wins(None, moves),
                Verdict::Taken | Verdict::Costs(_) => false,
            };
            assert!(is_right, "{} within {moves}, {mode:?}", sample.position);
        }
        glance(node) == Glance::Unclear
    }
    holds!(all);
}

#[test]
fn nodes_that_share_a_key_share_their_answer() {
    fn check<B: Bits>() {
        let (mut known, mut shared) = (HashMap::new(), 0);
        for mut sample in samples::<B>(1, 2 * SAMPLES) {
            let keys = Keys::new(sample.position.rules());
            sample.each_node::<B>(|node, moves, sample| {
                let wins = sample.naive.wins(None, moves);
                let (first, answer) = *known.entry((keys.of(node), node.moves)).or_insert((sample.position, wins));
                assert_eq!(wins, answer, "{first} and {} within {moves}", sample.position);
                shared += usize::from(first != sample.position && wins);
            });
        }
        assert!(shared >= 50, "only {shared} won nodes shared a key");
    }
    check::<u64>();
    check::<u128>();
}

#[test]
fn rotations_and_mirrors_share_a_key() {
    let key = |position: Position| {
        let (mut keys, namer) = (Vec::new(), Keys::<u128>::new(position.rules()));
        Sample::new(position).each_node(|node, _, _| keys.push(namer.of(node)));
        keys
    };
    let mut shared = 0;
    for Sample { position, .. } in samples::<u128>(2, 200) {
        for symmetry in Symmetry::all(position.size()) {
            let [x, o] = [Mark::X, Mark::O].map(|side| symmetry.apply(position.board().mask(side)));
            let image = Board::from_masks(position.size(), x, o);
            shared +=
                usize::from(key(position) == key(Position::trusted(image, position.rules(), position.first(), None)));
        }
    }
    // Of two lines that need the same cells the first is kept, so a few images differ in their marks.
    assert!(shared > 700, "only {shared} images shared a key");
}
