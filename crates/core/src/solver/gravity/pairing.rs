//! Proves that the mover can't win in time, because the other side, the *follower*, can answer its moves by pairs.
//!
//! ```text
//! . . . . . .      C c  a claim: the follower never plays c, and answers c with C, so it gets C
//! . . . C . .      p p  a pair of playable cells, or of one cell and the next above it: it gets one of them
//! . . . c . q
//! . . . . . q      Each line of the mover's holds a C or a whole pair. The follower's other moves go to *free* cells,
//! X p p X . X      those under each column's first claim, and it is safe for as long as they last.
//! ```
//!
//! So it takes a zugzwang to beat a pairing, and a count of cells says how soon that can come. Finding no pairing
//! proves nothing.

use super::grid::{Grid, Word};
use super::node::Node;

const MAX_PAIRS: usize = 8;
const NEVER: u32 = u32::MAX;

pub(super) struct Pairing<B> {
    /// The upper cell of each claim.
    pub claims: B,
    pairs: [B; MAX_PAIRS],
    count: usize,
    /// Whether a line is left out because it would come too late.
    pub omits_a_line: bool,
}

impl<B> Pairing<B> {
    pub fn pairs(&self) -> &[B] {
        &self.pairs[..self.count]
    }
}

/// A pairing that keeps the mover from a line for so many moves of both sides. Nobody may have a playable threat.
#[inline(always)]
pub(super) fn find<B: Word>(grid: &Grid<B>, node: &Node<B>, plies: u32) -> Option<Pairing<B>> {
    let (empty, playable) = (node.empty(grid), node.playable(grid));
    let mut omits_a_line = false;
    let mut is_late = |needs: B| {
        let is_late = (grid.with_under(needs) & empty | needs).count().max(2 * needs.count() - 1) > plies;
        omits_a_line |= is_late;
        is_late
    };
    let mut claims = Claims { grid, node, uppers: B::NONE, used: B::NONE, free: empty, denied: B::NONE };
    for threat in node.own_threats.singles() {
        if !(threat & claims.denied).any() && !is_late(threat) {
            if (threat >> 1 & claims.used).any() {
                return None;
            }
            claims = claims.with(threat);
        }
    }
    if claims.is_hopeless(plies) {
        return None;
    }
    let (mut pairs, mut count) = ([grid.cells; MAX_PAIRS], 0);
    // Lines that need few cells leave the least choice, so they go first.
    for (cells, directions) in [(grid.needed::<2>(node.own, empty), 3), (empty, 4)] {
        for step in grid.steps().into_iter().take(directions) {
            for start in grid.starts(node.own | cells & !claims.denied, step).singles() {
                let needs = grid.spread(start, step) & empty;
                let is_paired = pairs.iter().fold(false, |found, &pair| found | (needs & pair == pair));
                if is_paired | (needs & claims.denied).any() || is_late(needs) {
                    continue;
                }
                let unused = needs & !claims.used;
                let mut pair = if step == 1 { unused & (unused >> 1 | unused << 1) } else { unused & playable };
                if pair.several() && count < MAX_PAIRS {
                    while pair.without_first().several() {
                        pair = pair.without_first();
                    }
                    (pairs[count], count, claims.used) = (pair, count + 1, claims.used | pair);
                } else if let Some(next) = claims.denying(needs, plies) {
                    claims = next;
                } else {
                    return None;
                }
            }
        }
    }
    (claims.first_loss(plies) > plies).then_some(Pairing { claims: claims.uppers, pairs, count, omits_a_line })
}

#[derive(Clone, Copy)]
struct Claims<'a, B> {
    grid: &'a Grid<B>,
    node: &'a Node<B>,
    uppers: B,
    /// The cells of all claims and pairs.
    used: B,
    free: B,
    /// The cells that the mover never gets: the uppers, and all above one that wins for the follower.
    denied: B,
}

impl<B: Word> Claims<'_, B> {
    #[inline(always)]
    fn with(self, upper: B) -> Self {
        let and_above = self.grid.columns(upper) & !(upper - B::ONE);
        Self {
            uppers: self.uppers | upper,
            used: self.used | upper | upper >> 1,
            free: self.free & !(and_above | upper >> 1),
            denied: self.denied | if (upper & self.node.other_threats).any() { and_above } else { upper },
            ..self
        }
    }

    /// Adds the claim that denies the mover one of these cells, and looks the least costly.
    #[inline(always)]
    fn denying(self, needs: B, plies: u32) -> Option<Self> {
        let cells = needs | self.grid.with_under(needs) & self.node.other_threats;
        let (mut best, mut best_rank) = (B::NONE, -1);
        for upper in (cells & !(self.node.playable(self.grid) | self.used | self.used << 1)).singles() {
            let next = self.with(upper);
            let lasts = next.first_loss(plies) > plies;
            let rank = 8 * next.free.count() as i32 + self.grid.centrality(upper) + 30 * i32::from(lasts);
            if rank > best_rank && (lasts || !next.is_hopeless(plies)) {
                (best, best_rank) = (upper, rank);
            }
        }
        best.any().then(|| self.with(best))
    }

    /// Whether further claims are unlikely to mend the timing.
    #[inline(always)]
    fn is_hopeless(&self, plies: u32) -> bool {
        self.free.count() + 5 <= plies && self.first_loss(plies) <= plies
    }

    /// No move before this one can complete a line that the claims and pairs cover. Past `plies` it may be too low.
    ///
    /// The follower is in zugzwang once an odd number of cells is filled, and each column is full or stands at a claim.
    #[inline(always)]
    fn first_loss(&self, plies: u32) -> u32 {
        let (grid, free) = (self.grid, self.free.count());
        if free % 2 == 1 {
            return free + 2;
        } else if free + 5 > plies {
            return free + 5;
        }
        // The mover must open a column, and fill an odd number of cells in it: a claim's two, and at least one more.
        let wins = self.uppers & self.node.other_threats;
        let (first, later) = (self.uppers & grid.up_to(self.uppers), self.uppers & grid.up_to(wins));
        let tops = grid.bottom << (grid.height - 1) & !grid.columns(wins);
        let out_of_step = grid.columns(first) & (!grid.even ^ grid.columns(first & !grid.even));
        let mut soonest = NEVER;
        for stop in ((later | tops) & out_of_step).singles() {
            let filled = (grid.with_under(stop) & self.node.empty(grid) | self.free).count();
            soonest = soonest.min(if (stop & later).any() { filled } else { filled + 2 });
        }
        soonest
    }
}
