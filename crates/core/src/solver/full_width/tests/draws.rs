//! The rules of the guided search, and what it gains.

use super::super::draws::{Guide, Pair, spares};
use super::super::node::Node;
use super::super::static_eval::{StaticEval, static_eval};
use super::samples::Sample;
use super::{holds, succeeds};
use crate::rules::bits::Bits;
use crate::rules::geometry;
use crate::{Rules, Size};

fn is_quiet_attack<B: Bits>(node: &Node<B>) -> bool {
    node.attacking && static_eval(node) == StaticEval::Unclear
}

#[test]
fn the_attacker_needs_only_the_moves_that_no_pairing_answers() {
    fn unanswered<B: Bits>(node: &Node<B>, moves: u32, sample: &mut Sample) -> bool {
        if !is_quiet_attack(node) {
            return false;
        }
        let mut answered = B::NONE;
        let open = Guide::new().unanswered(node, &mut |reply, pairs| {
            answered |= node.empty & !(reply | spares::zone(pairs));
        });
        assert!(!succeeds(node, answered, moves, sample), "{} within {moves}", sample.position);
        let wins = succeeds(node, open.unwrap_or(B::NONE), moves, sample);
        assert_eq!(wins, sample.naive.wins(None, moves), "{} within {moves}", sample.position);
        open.is_some() && answered.any()
    }
    holds("unanswered", unanswered::<u64>);
    holds("unanswered", unanswered::<u128>);
}

/// Lets a spare stand in for a cell, and so on down its chain. Returns the pairs that result.
fn without(mut cell: u128, pairs: &[Pair<u128>]) -> Vec<u128> {
    let mut listed = spares::with_spares(pairs, cell);
    let mut mended = Vec::new();
    while let Some(index) = listed.iter().position(|&(pair, _)| cell.within(pair)) {
        let (pair, spare) = listed.swap_remove(index);
        assert!(spare.any(), "a chain breaks off");
        mended.push(pair ^ cell | spare);
        cell = spare;
    }
    listed.iter().map(|&(pair, _)| pair).chain(mended).collect()
}

/// These boards are too large for minimax, so each pairing is held against its definition.
#[test]
fn outside_its_zone_a_pairing_survives_any_mark() {
    let (mut random, mut chained) = (fastrand::Rng::with_seed(1), 0);
    for (width, height, k) in [(7, 7, 5), (8, 8, 5), (9, 8, 5), (12, 5, 5), (7, 4, 4), (26, 4, 5)].repeat(50) {
        let lines = geometry::lines::<u128>(Rules::new(Size::new(width, height).unwrap(), k).unwrap());
        let mut marks = [0_u128; 2];
        for side in [0, 1, 1].repeat(random.usize(2..7)) {
            marks[side] |= u128::single(random.usize(..width * height)) & !marks[1 - side];
        }
        let (empty, mut arena) = (u128::MAX >> (128 - width * height) & !marks[0] & !marks[1], vec![0; 1024]);
        let node = Node::from_cells([empty, marks[0], marks[1]], true, &lines, 64, &mut arena);
        if !is_quiet_attack(&node) {
            continue;
        }
        Guide::new().unanswered(&node, &mut |reply, pairs| {
            for cell in (empty & !reply & !spares::zone(pairs)).indices().map(u128::single) {
                let mended = without(cell, pairs);
                let cells = mended.iter().fold(0, |cells, pair| cells | pair);
                assert!(cells.count() as usize == 2 * mended.len() && cells.within(empty & !cell & !reply));
                let mut live = lines.iter().filter(|&&line| !(line & (marks[1] | reply)).any());
                assert!(live.all(|&line| mended.iter().any(|pair| pair.count() == 2 && pair.within(line))));
                chained += usize::from(pairs.iter().filter(|pair| !mended.contains(&pair.cells)).count() > 1);
            }
        });
    }
    assert!(chained >= 50, "only {chained} marks needed a chain of spares");
}
