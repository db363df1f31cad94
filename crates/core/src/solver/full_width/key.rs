//! 128-bit names for nodes. Rotations and mirrors of a node share its name.

use super::node::Node;
use super::outline::outlined;
use crate::Rules;
use crate::rules::bits::Bits;
use crate::solver::shared::table::Key;

/// A reflection, as delta swaps: each set of cells trades places with the cells so many indices on.
///
/// ```text
/// a row of four      a b c d
/// swap {a} by 3      d b c a
/// swap {b} by 1      d c b a
/// ```
struct Mirror<B>(Vec<(B, u32)>);

impl<B: Bits> Mirror<B> {
    fn new(area: usize, image: impl Fn(usize) -> usize) -> Self {
        let mut swaps = vec![B::NONE; area];
        for index in (0..area).filter(|&index| image(index) > index) {
            swaps[image(index) - index] |= B::single(index);
        }
        Self(swaps.into_iter().zip(0..).filter(|(cells, _)| cells.any()).collect())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn apply(&self, mut sets: [B; 2]) -> [B; 2] {
        for &(cells, distance) in &self.0 {
            for set in &mut sets {
                // Two bits trade places if both are flipped when they differ.
                let differing = (*set ^ *set >> distance) & cells;
                *set = *set ^ differing ^ differing << distance;
            }
        }
        sets
    }
}

/// Names the nodes of one game.
pub(super) struct Keys<B> {
    /// Keeps apart different rules, turns, and nodes with or without defender's lines.
    salts: [Key; 4],
    columns: Mirror<B>,
    rows: Mirror<B>,
    /// Only a square board has one.
    diagonal: Option<Mirror<B>>,
}

impl<B: Bits> Keys<B> {
    pub fn new(rules: Rules) -> Self {
        let (width, height, area) = (rules.size().width(), rules.size().height(), rules.size().area());
        let game = rules.code();
        Self {
            salts: [0, 1, 2, 3].map(|kind| Key::default().mix([game, kind]).mix([kind, game])),
            columns: Mirror::new(area, |index| index - index % width + (width - 1 - index % width)),
            rows: Mirror::new(area, |index| (height - 1 - index / width) * width + index % width),
            diagonal: (width == height).then(|| Mirror::new(area, |index| index % width * width + index / width)),
        }
    }

    /// Up to 64 cells, the key holds the whole node; above that it is a hash.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn of(&self, node: &Node<B>) -> Key {
        self.name(node, self.canonical(node.usable()))
    }

    /// The least of all the rotations and mirrors of two sets.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn canonical(&self, sets: [B; 2]) -> [B; 2] {
        outlined!({
            let least = self.least_image(sets);
            match &self.diagonal {
                Some(diagonal) => lesser(least, self.least_image(diagonal.apply(sets))),
                None => least,
            }
        })
    }

    /// A key that no rotation or mirror shares, for facts about particular cells.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn as_it_stands(&self, node: &Node<B>) -> Key {
        self.name(node, node.usable()).mix([node.moves_left.into(), 0])
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn name(&self, node: &Node<B>, sets: [B; 2]) -> Key {
        outlined!({
            let mut key = self.salts[usize::from(node.attacking) | usize::from(node.defender.masks.is_empty()) << 1];
            for word in (1..B::CAPACITY / 64).rev() {
                key = key.mix([sets[0].word(word), sets[1].word(word)]).mix([0, 0]);
            }
            key.mix([sets[0].word(0), sets[1].word(0)])
        })
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn least_image(&self, sets: [B; 2]) -> [B; 2] {
        let mirrored = self.columns.apply(sets);
        lesser(lesser(sets, self.rows.apply(sets)), lesser(mirrored, self.rows.apply(mirrored)))
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn lesser<B: Bits>(a: [B; 2], b: [B; 2]) -> [B; 2] {
    let first = (a[0] < b[0]) | (a[0] == b[0]) & (a[1] < b[1]);
    [a[0].when(first) | b[0].when(!first), a[1].when(first) | b[1].when(!first)]
}
