//! Each pruning rule alone, against a naive minimax, at every word size.
//!
//! Every test counts how often its rule applied, so that it can't pass by never applying.

mod draws;
mod samples;

use std::collections::HashMap;
use std::num::NonZeroUsize;

use samples::{Naive, Sample, samples};

use super::dfs::visit;
use super::frontier::Frontier;
use super::key::Keys;
use super::moves;
use super::node::Node;
use super::pairing::Pairing;
use super::search::{Mode, Search, Verdict};
use super::static_eval::{StaticEval, lacks_potential, static_eval};
use crate::Unlimited;
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::rules::{Symmetry, geometry};
use crate::solver::shared::parallel::{NodeCounts, ThreadPool, Worker};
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
    for (taken, mut sample) in samples::<B>((name.len() + B::CAPACITY) as u64, 4 * count).enumerate() {
        // A rule that seldom applies gets more samples.
        if taken >= count && applied >= 50 {
            break;
        }
        sample.each_node(|node, moves, sample| applied += usize::from(check(node, moves, sample)));
    }
    assert!(applied >= 50, "{name} applied only {applied} times");
}

fn arena<B: Bits>() -> Vec<B> {
    vec![B::NONE; 4096]
}

/// Whether the mover gets its way by playing one of these cells.
fn succeeds<B: Bits>(node: &Node<B>, cells: B, moves: u32, sample: &mut Sample) -> bool {
    cells.indices().any(|cell| sample.naive.wins(Some(cell), moves) == node.attacking)
}

fn naive_on<B: Bits>(node: &Node<B>) -> bool {
    Naive::new([node.attacker.masks, node.defender.masks], node.empty, node.attacking).wins(None, node.moves_left)
}

#[test]
fn long_lines_redundant_lines_and_dead_cells_do_not_matter() {
    fn live_lines<B: Bits>(node: &Node<B>, moves: u32, sample: &mut Sample) -> bool {
        assert_eq!(naive_on(node), sample.naive.wins(None, moves), "{} within {moves}", sample.position);
        if let Some(cell) = (node.empty & !node.sides().0.wins).indices().next() {
            let wins = naive_on(&node.after(B::single(cell), &mut arena().as_mut_slice()));
            assert_eq!(wins, sample.naive.wins(Some(cell), moves), "{} then {cell} within {moves}", sample.position);
        }
        node.empty.widen() != sample.position.board().empty_mask()
    }
    holds!(live_lines);
}

#[test]
fn threats_and_forks_decide_rightly() {
    fn threats<B: Bits>(node: &Node<B>, moves: u32, sample: &mut Sample) -> bool {
        let wins = sample.naive.wins(None, moves);
        let is_right = match static_eval(node) {
            StaticEval::Wins(within) => within <= moves && sample.naive.wins(None, within),
            StaticEval::Fails => !wins,
            StaticEval::Forced(block) => sample.naive.wins(Some(block.first()), moves) == wins,
            StaticEval::Unclear => return false,
        };
        assert!(is_right, "{:?} for {} within {moves}", static_eval(node), sample.position);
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
        let applies = static_eval(node) == StaticEval::Unclear && answers != node.empty;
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
    let (rules, pool) = (sample.position.rules(), ThreadPool::new(NonZeroUsize::MIN, 0));
    let (keys, k, root_cells) = (&Keys::new(rules), rules.k() as u32, node.empty.count());
    let run = |worker: Worker| {
        // Small enough that it forgets nodes.
        let (pairing, frontier) = (Pairing::new(node.attacker.masks.len()), &mut Frontier::new(4096));
        visit(
            &mut Search { worker, keys, pairing, frontier, guide: None, k, root_cells },
            node,
            cell,
            &mut arena(),
            mode,
        )
    };
    pool.run(&mut NodeCounts::default(), &Unlimited, u64::MAX, run, run).unwrap()
}

#[test]
fn every_move_outside_a_zone_fails() {
    fn zones<B: Bits>(node: &Node<B>, moves: u32, sample: &mut Sample) -> bool {
        let mut applied = false;
        for cell in node.empty.when(node.attacking && static_eval(node) == StaticEval::Unclear).indices().map(B::single)
        {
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
        for mode in [Mode::DepthFirst, Mode::BestFirst([f32::MAX; 2]), Mode::GUIDED] {
            let is_right = match search(node, B::NONE, mode, sample) {
                Verdict::Wins(within) => within <= moves && sample.naive.wins(None, within),
                Verdict::Fails(_) => !sample.naive.wins(None, moves),
                Verdict::Taken | Verdict::Costs(_) => false,
            };
            assert!(is_right, "{} within {moves}, {mode:?}", sample.position);
        }
        static_eval(node) == StaticEval::Unclear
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
                let (first, answer) = *known.entry((keys.of(node), node.moves_left)).or_insert((sample.position, wins));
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
    fn check<B: Bits>() {
        let mut compared = 0;
        for mut sample in samples::<B>(2, 200) {
            let (position, keys) = (sample.position, Keys::<B>::new(sample.position.rules()));
            for symmetry in Symmetry::of(position.rules()) {
                let mut expected = Vec::new();
                sample.each_node::<B>(|node, _, _| {
                    let mut image = Node { empty: symmetry.apply(node.empty), ..*node };
                    image.attacker.cells = symmetry.apply(node.attacker.cells);
                    image.defender.cells = symmetry.apply(node.defender.cells);
                    assert_eq!(keys.of(&image), keys.of(node), "{position}");
                    expected.push(keys.of(node));
                });
                if !has_order_dependent_lines(&position) {
                    let [x, o] = [Mark::X, Mark::O].map(|side| symmetry.apply(position.board().mask(side)));
                    let image = Position::trusted(
                        Board::from_masks(position.size(), x, o),
                        position.rules(),
                        position.first(),
                        None,
                    );
                    let mut found = Vec::new();
                    Sample::new(image).each_node::<B>(|node, _, _| found.push(keys.of(node)));
                    assert_eq!(found, expected, "{position} and {image}");
                    compared += 1;
                }
            }
        }
        assert!(compared >= 200, "only {compared} images were compared");
    }
    check::<u64>();
    check::<u128>();
    check::<CellSet>();
}

/// Which line is dropped depends on their order if two need the same cells, or if one needs a single cell.
fn has_order_dependent_lines(position: &Position) -> bool {
    let (board, lines) = (position.board(), geometry::lines::<CellSet>(position.rules()));
    [Mark::X, Mark::O].into_iter().any(|other| {
        let live = lines.iter().filter(|&&line| !(line & board.mask(other)).any());
        let needs: Vec<CellSet> = live.map(|&line| line & board.empty_mask()).collect();
        needs.iter().any(|needs| !needs.several()) || needs.windows(2).any(|pair| pair[0] == pair[1])
    })
}
