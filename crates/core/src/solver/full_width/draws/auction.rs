//! Finds a pairing by auction, and mends it cheaply after one more mark. Finding none proves nothing.
//!
//! Each run of lines takes the cheapest pairs that serve it. If another run holds a cell, that one is put out and
//! must bid again, and the cell grows dearer. So the runs that have a choice learn to leave the crowded cells alone.
//! Routers of chips share out wires in this way (McMurchie and Ebeling's PathFinder, 1995).
//!
//! ```text
//! k = 5     a b c d e f g h       a row of four lines
//!                 d e             one pair serves them all,
//!             b c     f g         and so do two, once d and e are dear
//! ```

use std::hint::select_unpredictable;

use multiversion::multiversion;

use crate::Size;
use crate::rules::bits::Bits;

/// A set of runs is one word.
const MAX_RUNS: usize = 64;
/// A cell starts at this price, and one more for each line through it.
const OPENING_PRICE: u32 = 12;
/// What a cell gains each time that it changes hands.
const RISE: u32 = 8;
/// A bid pays so many times the price for a cell that another run holds, and for one that none does.
const FOR_HELD: u32 = 8;
const FOR_FREE: u32 = 3;
/// A cost has the index of its cell in these low bits, so that one minimum finds both.
const INDEX_BITS: u32 = 7;

/// Cuts lines into runs: neighbours in one row, column or diagonal, which can share pairs.
#[inline(always)]
pub(super) fn runs_of<B: Bits>(lines: &[B], empty: B) -> impl Iterator<Item = &[B]> {
    lines.chunk_by(move |&line, &next| (line & next & empty).several())
}

/// The attacker's lines at one node.
pub(super) struct Auction<B: Bits> {
    /// The cells that each line needs.
    needs: Vec<B>,
    /// Each run's cells, and where its lines start and end.
    runs: Vec<(B, usize, usize)>,
    /// For a bid: the cost of each cell, and the cheapest pairs for each number of a run's first lines.
    costs: B::PerCell<u32>,
    cheapest: [(u32, B); Size::MAX_SIDE + 1],
    /// The bids made so far.
    pub bids: u64,
}

/// Who holds what, part of the way through an auction.
#[derive(Clone)]
pub(super) struct Holdings<B: Bits> {
    held: [B; MAX_RUNS],
    holder: B::PerCell<u8>,
    prices: B::PerCell<u32>,
    taken: B,
    /// The runs that must bid. They take turns, from `next` on.
    waiting: u64,
    next: u32,
    /// The defender's cell, whose lines need no pair.
    reply: B,
    /// The attacker's cell, which no pair may hold.
    lost: B,
}

/// Two cells, and the others that all their lines need. Any of those could stand in for one of the two.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Pair<B> {
    pub cells: B,
    pub choices: B,
}

impl<B: Bits> Holdings<B> {
    #[inline(always)]
    pub fn reply(&self) -> B {
        self.reply
    }

    /// What the two cheapest of some cells cost.
    #[inline(always)]
    pub fn price_of_pair(&self, cells: B) -> u32 {
        two_least(self.prices.as_ref(), cells).iter().sum()
    }

    /// The same, after the attacker has taken a cell.
    #[inline(always)]
    pub fn without(&self, lost: B) -> Self {
        let put_out = u64::from((self.taken & lost).any()) << self.holder.as_ref()[lost.first()];
        Self { lost, waiting: self.waiting | put_out, ..self.clone() }
    }
}

#[inline(always)]
fn two_least<B: Bits>(values: &[u32], cells: B) -> [u32; 2] {
    let mut least = [u32::MAX >> 1; 2];
    for cell in cells.indices() {
        least = [least[0].min(values[cell]), least[1].min(least[0].max(values[cell]))];
    }
    least
}

impl<B: Bits> Auction<B> {
    pub fn new() -> Self {
        let cheapest = [(0, B::NONE); Size::MAX_SIDE + 1];
        Self { needs: Vec::new(), runs: Vec::new(), costs: B::per_cell(0), cheapest, bids: 0 }
    }

    /// Starts on some lines, with every run waiting. `None` if they are too many to be paired.
    #[inline(always)]
    pub fn open(&mut self, lines: &[B], empty: B) -> Option<Holdings<B>> {
        self.needs.clear();
        self.runs.clear();
        let mut prices = B::per_cell(OPENING_PRICE);
        for run in runs_of(lines, empty) {
            let (start, mut cells) = (self.needs.len(), B::NONE);
            for &line in run {
                self.needs.push(line & empty);
                cells |= line & empty;
                crate::ranking::credit(prices.as_mut(), line & empty, 1);
            }
            self.runs.push((cells, start, self.needs.len()));
        }
        let waiting = u64::MAX.unbounded_shr(MAX_RUNS.checked_sub(self.runs.len())? as u32);
        let (held, holder) = ([B::NONE; MAX_RUNS], B::per_cell(0));
        Some(Holdings { held, holder, prices, taken: B::NONE, waiting, next: 0, reply: B::NONE, lost: B::NONE })
    }

    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    /// The holdings after the defender's reply. The runs through it give up their cells.
    #[inline(always)]
    pub fn after_reply(&self, holdings: &Holdings<B>, reply: B) -> Holdings<B> {
        let mut after = Holdings { reply, ..holdings.clone() };
        for (run, (&(cells, ..), held)) in self.runs.iter().zip(&mut after.held).enumerate() {
            let is_hit = (cells & reply).any();
            after.taken &= !held.when(is_hit);
            *held = held.when(!is_hit);
            after.waiting |= u64::from(is_hit) << run;
        }
        after
    }

    /// The cells of the cheapest pairs for some lines, by dynamic programming over where one pair gives way to the next.
    #[inline(always)]
    fn cheapest_pairs(&mut self, start: usize, end: usize, holdings: &Holdings<B>) -> Option<B> {
        let (lines, unserved) = (&self.needs[start..end], u32::MAX);
        let cheapest = &mut self.cheapest[..=lines.len()];
        cheapest[1..].iter_mut().for_each(|entry| entry.0 = unserved);
        for first in 0..lines.len() {
            let (so_far, cells) = cheapest[first];
            if so_far == unserved {
                continue;
            } else if (lines[first] & holdings.reply).any() {
                cheapest[first + 1] = cheapest[first + 1].min(cheapest[first]);
                continue;
            }
            let mut common = !cells & !holdings.lost;
            for (&line, entry) in lines[first..].iter().zip(&mut cheapest[first + 1..]) {
                common &= line;
                if !common.several() {
                    break;
                }
                let [one, other] = two_least(self.costs.as_ref(), common);
                let cost = so_far + (one >> INDEX_BITS) + (other >> INDEX_BITS);
                let cell = |cost: u32| B::single(cost as usize % (1 << INDEX_BITS));
                *entry = select_unpredictable(cost < entry.0, (cost, cells | cell(one) | cell(other)), *entry);
            }
        }
        Some(cheapest[lines.len()]).filter(|&(cost, _)| cost != unserved).map(|(_, cells)| cells)
    }

    /// Reads the pairs off the holdings, and returns whether every line that the reply leaves has one.
    ///
    /// No more than this is trusted: the bids only propose the cells.
    #[inline(always)]
    pub fn read_pairs(&self, holdings: &Holdings<B>, pairs: &mut Vec<Pair<B>>) -> bool {
        pairs.clear();
        let mut unused = !holdings.lost;
        for (&(_, start, end), &held) in self.runs.iter().zip(&holdings.held) {
            let mut rest = held & unused;
            unused &= !held;
            for &line in self.needs[start..end].iter().filter(|&&line| !(line & holdings.reply).any()) {
                if let Some(pair) = pairs.last_mut().filter(|pair| pair.cells.within(line)) {
                    pair.choices &= line;
                    continue;
                }
                loop {
                    if !rest.several() {
                        return false;
                    }
                    let later = rest.without_first().without_first();
                    let cells = std::mem::replace(&mut rest, later) ^ later;
                    if cells.within(line) {
                        break pairs.push(Pair { cells, choices: line & !holdings.lost });
                    }
                }
            }
        }
        true
    }
}

/// Lets the waiting runs bid, at most so many times in all, and returns whether none is left waiting.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn settle<B: Bits>(auction: &mut Auction<B>, holdings: &mut Holdings<B>, bids: usize) -> bool {
    for _ in 0..bids {
        if holdings.waiting == 0 {
            break;
        }
        auction.bids += 1;
        let run = (holdings.waiting.rotate_right(holdings.next).trailing_zeros() + holdings.next) as usize % MAX_RUNS;
        holdings.next = run as u32 + 1;
        holdings.taken &= !std::mem::take(&mut holdings.held[run]);
        let (cells, start, end) = auction.runs[run];
        crate::work::count(8 * (end - start));
        for cell in cells.indices() {
            let factor = select_unpredictable(holdings.taken.has(cell), FOR_HELD, FOR_FREE);
            auction.costs.as_mut()[cell] = (holdings.prices.as_ref()[cell] * factor) << INDEX_BITS | cell as u32;
        }
        let Some(won) = auction.cheapest_pairs(start, end, holdings) else { return false };
        holdings.waiting &= !(1 << run);
        for cell in won.indices() {
            let is_held = holdings.taken.has(cell);
            let loser = usize::from(std::mem::replace(&mut holdings.holder.as_mut()[cell], run as u8)) % MAX_RUNS;
            holdings.held[loser] &= !B::single(cell);
            holdings.waiting |= u64::from(is_held) << loser;
            holdings.prices.as_mut()[cell] += RISE * u32::from(is_held);
        }
        holdings.held[run] = won;
        holdings.taken |= won;
    }
    holdings.waiting == 0
}
