//! The replies and pairings that a lemma lists.

use crate::rules::bits::Bits;
use crate::solver::full_width::draws::{Guide, Pair, spares};
use crate::solver::full_width::node::Node;
use crate::solver::proof::text::Text;

/// What the guide finds at a quiet node of the attacker's.
pub(super) struct Pairings<B> {
    /// Each reply, with its pairs and its zone.
    found: Vec<(B, Vec<Pair<B>>, B)>,
}

impl<B: Bits> Pairings<B> {
    pub fn find(guide: &mut Guide<B>, node: &Node<B>) -> Self {
        let mut found = Vec::new();
        guide.unanswered(node, &mut |reply, pairs| found.push((reply, pairs.to_vec(), reply | spares::zone(pairs))));
        Self { found }
    }

    /// The pairs that hold with no reply at all, if there are some.
    pub fn as_it_stands(&self) -> Option<impl Iterator<Item = (B, B)>> {
        let (_, pairs, _) = self.found.iter().find(|(reply, ..)| !reply.any())?;
        Some(pairs.iter().map(|pair| (pair.cells, B::NONE)))
    }

    /// Writes an entry for each that answers a move which no other does, and returns the moves that are still open.
    pub fn write(&self, text: &mut Text, mut open: B) -> B {
        for (index, (reply, pairs, zone)) in self.found.iter().enumerate() {
            let left_by_later = self.found[index + 1..].iter().fold(open, |open, &(.., zone)| open & zone);
            if !left_by_later.within(*zone) {
                let listed = spares::with_spares(pairs, left_by_later);
                open &= listed.iter().fold(*reply, |zone, &(pair, spare)| zone | pair.when(!spare.any()));
                text.pass().play(reply.first()).pairs(listed.into_iter());
            }
        }
        open
    }
}
