//! Looks for disjoint pairs of cells with a whole pair in every line. Finding none proves nothing.
//!
//! Two cells fix a direction, so a pair serves only neighbouring lines of one row, column or diagonal.
//! Once the lines are cut into such groups, each group needs two of the cells that all its lines
//! hold, which is a bipartite matching. When it falls short, the groups in the way are cut afresh.
//!
//! ```text
//! k = 4     a b c d e f g
//!           -------           these three lines all hold c and d: one group, with one pair
//!             -------
//!               -------
//!                 -------     a second group, which may take any two of e, f and g
//! ```

use std::hint::select_unpredictable;

use super::matching::{MAX_GROUPS, Matching};
use super::outline::outlined;
use crate::rules::bits::Bits;

/// The lines from `start` up to `end`, which share one pair.
#[derive(Clone, Copy, Default)]
struct Span {
    start: usize,
    end: usize,
}

pub(in crate::solver) struct Pairing<B: Bits> {
    /// The cells that each line needs.
    lines: Vec<B>,
    /// The lines of each group in the matching.
    spans: [Span; MAX_GROUPS + 1],
    matching: Matching<B>,
}

impl<B: Bits> Pairing<B> {
    /// A finder for up to this many lines.
    pub fn new(lines: usize) -> Self {
        Self { lines: vec![B::NONE; lines], spans: [Span::default(); MAX_GROUPS + 1], matching: Matching::new() }
    }

    /// The cells of a pairing for the lines that miss `blocked`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn find(&mut self, masks: &[B], empty: B, blocked: B) -> Option<B> {
        outlined!({
            let (mut count, mut cells) = (0, B::NONE);
            for &mask in masks {
                let live = !(mask & blocked).any();
                self.lines[count] = mask & empty;
                cells |= (mask & empty).when(live);
                count += usize::from(live);
            }
            let groups = self.cut_into_fewest_groups(count);
            if groups > MAX_GROUPS || 2 * groups > cells.count() as usize {
                return None;
            }
            for needy in self.matching.start(groups).indices() {
                while self.matching.held(needy).count() < 2 {
                    if let Err(contested) = self.matching.give_cell(needy) {
                        self.recut(needy, contested).then_some(())?;
                    }
                }
            }
            debug_assert!(self.covers(count));
            Some(self.matching.taken())
        })
    }

    /// The pairs that `find` has just found.
    pub fn pairs(&self) -> impl Iterator<Item = B> {
        (0..self.matching.groups()).map(|group| self.matching.held(group))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn cut_into_fewest_groups(&mut self, lines: usize) -> usize {
        let (mut groups, mut choices, mut start) = (0, B::NONE, 0);
        for (index, &line) in self.lines[..lines].iter().enumerate() {
            let joins = (choices & line).several();
            choices = select_unpredictable(joins, choices & line, line);
            start = select_unpredictable(joins, start, index);
            groups += usize::from(!joins);
            let group = (groups - 1).min(MAX_GROUPS);
            self.spans[group] = Span { start, end: index + 1 };
            self.matching.choices[group] = choices;
        }
        groups
    }

    /// Gains a cell for a needy group by splitting a group that holds contested cells, or by handing
    /// part of it to a neighbour.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn recut(&mut self, needy: usize, contested: B) -> bool {
        let groups = self.matching.groups();
        for group in 0..groups {
            if group != needy && !(self.matching.held(group) & contested).any() {
                continue;
            }
            let Span { start, end } = self.spans[group];
            for cut in start + 1..end {
                let (left, right) = (Span { start, end: cut }, Span { start: cut, end });
                let (left_gain, right_gain) = (self.common(left) & !contested, self.common(right) & !contested);
                let neighbour = |touches: &dyn Fn(&Span) -> bool| self.spans[..groups].iter().position(touches);
                // A new group costs two cells, so a split must bring three.
                let split = (groups < MAX_GROUPS && (left_gain | right_gain).count() >= 3)
                    .then_some([(group, left), (groups, right)]);
                let leftwards = (right_gain.any() && self.joins(start))
                    .then(|| neighbour(&|other| other.end == start))
                    .flatten()
                    .map(|other| [(group, right), (other, Span { end: cut, ..self.spans[other] })]);
                let rightwards = (left_gain.any() && self.joins(end))
                    .then(|| neighbour(&|other| other.start == end))
                    .flatten()
                    .map(|other| [(group, left), (other, Span { start: cut, ..self.spans[other] })]);
                for changes in [split, leftwards, rightwards].into_iter().flatten() {
                    let choices = [0, 1].map(|index| (changes[index].0, self.common(changes[index].1)));
                    if self.matching.try_choices(choices, needy) {
                        changes.into_iter().for_each(|(group, span)| self.spans[group] = span);
                        return true;
                    }
                }
            }
        }
        false
    }

    /// The cells that all these lines need.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn common(&self, span: Span) -> B {
        self.lines[span.start..span.end].iter().fold(B::ALL, |common, &line| common & line)
    }

    /// Whether a line could share a pair with the one before it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn joins(&self, line: usize) -> bool {
        line > 0 && line < self.lines.len() && (self.lines[line - 1] & self.lines[line]).several()
    }

    /// Checks a pairing against its definition, however it was found.
    fn covers(&self, lines: usize) -> bool {
        let pairs = || self.pairs();
        let cells = pairs().fold(B::NONE, |cells, pair| cells | pair);
        cells == self.matching.taken()
            && cells.count() as usize == 2 * pairs().count()
            && pairs().all(|pair| pair.count() == 2)
            && self.lines[..lines].iter().all(|&line| pairs().any(|pair| pair.within(line)))
    }
}
