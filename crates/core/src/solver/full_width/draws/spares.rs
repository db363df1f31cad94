//! Which cells a pairing can do without, so that one pairing refutes many attacking moves.
//!
//! ```text
//! k = 5     X a b c d      The line needs a to d, and has the pair a-b. If no other pair holds c, then c is
//!                          a spare: the attacker may take a or b, and c stands in.
//! ```
//!
//! A spare may also come from another pair that has a spare of its own, and so on down a chain.

use super::auction::Pair;
use crate::rules::bits::Bits;

/// Tells `found` of each pair that has a spare, with that spare, from the ends of the chains back.
/// Returns the cells of the other pairs.
#[inline(always)]
fn loosen<B: Bits>(pairs: &[Pair<B>], mut found: impl FnMut(usize, B)) -> B {
    let mut tight = pairs.iter().fold(B::NONE, |cells, pair| cells | pair.cells);
    loop {
        let before = tight;
        for (index, pair) in pairs.iter().enumerate() {
            let spares = (pair.choices & !tight).when(pair.cells.within(tight));
            if spares.any() {
                found(index, spares ^ spares.without_first());
                tight &= !pair.cells;
            }
        }
        if tight == before {
            return tight;
        }
    }
}

/// The cells of the pairs that have no spare. The attacker may take any one other cell.
#[inline(always)]
pub(in crate::solver) fn zone<B: Bits>(pairs: &[Pair<B>]) -> B {
    loosen(pairs, |_, _| {})
}

/// Each pair with its spare, or with no cell where no move of `wanted` would call on one.
pub(in crate::solver) fn with_spares<B: Bits>(pairs: &[Pair<B>], mut wanted: B) -> Vec<(B, B)> {
    let mut chains = Vec::new();
    loosen(pairs, |index, spare| chains.push((index, spare)));
    let mut listed: Vec<_> = pairs.iter().map(|pair| (pair.cells, B::NONE)).collect();
    for (index, spare) in chains.into_iter().rev() {
        listed[index].1 = spare.when((pairs[index].cells & wanted).any());
        wanted |= listed[index].1;
    }
    listed
}
