//! Looks for disjoint pairs of cells with a whole pair in every line. Finding none proves nothing.
//!
//! Two cells fix a direction, so a pair serves only neighbouring lines of one row, column or diagonal.
//! Once the lines are cut into such groups, each group needs two of the cells that all its lines
//! hold, which is a bipartite matching. When it falls short, the groups that are stuck are cut afresh.

use crate::bits::Bits;

/// Every group takes two of at most 128 cells.
const MAX_GROUPS: usize = 64;

/// Neighbouring lines that share one pair.
#[derive(Clone, Copy, Default)]
struct Group<B> {
    /// The cells that all its lines need.
    choices: B,
    held: B,
    start: u16,
    end: u16,
}

pub(super) struct Pairing<B> {
    /// The cells that each line needs.
    lines: Vec<B>,
    groups: [Group<B>; MAX_GROUPS + 1],
    len: usize,
    holder: [u8; 129],
    free: B,
    /// The cells reached by the current search for a free one.
    reached: B,
}

impl<B: Bits> Pairing<B> {
    pub fn new(lines: usize) -> Self {
        Self {
            lines: vec![B::NONE; lines + 1],
            groups: [Group::default(); MAX_GROUPS + 1],
            len: 0,
            holder: [0; 129],
            free: B::ALL,
            reached: B::NONE,
        }
    }

    /// The cells of a pairing for the lines that miss `blocked`.
    #[inline(always)]
    pub fn find(&mut self, masks: &[B], empty: B, blocked: B) -> Option<B> {
        let (mut count, mut cells) = (0, B::NONE);
        for &mask in masks {
            let live = !(mask & blocked).any();
            self.lines[count] = mask & empty;
            cells |= (mask & empty).when(live);
            count += usize::from(live);
        }
        let (mut len, mut choices, mut start) = (0, B::NONE, 0);
        for (index, &line) in self.lines[..count].iter().enumerate() {
            let joins = (choices & line).several();
            choices = std::hint::select_unpredictable(joins, choices & line, line);
            start = std::hint::select_unpredictable(joins, start, index as u16);
            len += usize::from(!joins);
            self.groups[(len - 1).min(MAX_GROUPS)] = Group { choices, held: B::NONE, start, end: index as u16 + 1 };
        }
        if 2 * len > cells.count() as usize {
            return None;
        }
        self.len = len;
        self.free = B::ALL;
        // Cells that no later group wants go first, which leaves little to repair.
        let mut wanted = B::NONE;
        for group in self.groups[..len].iter_mut().rev() {
            group.held = wanted;
            wanted |= group.choices;
        }
        let mut needy = 0_u64;
        for (index, group) in self.groups[..len].iter_mut().enumerate() {
            let wanted = std::mem::take(&mut group.held);
            for _ in 0..2 {
                let open = group.choices & self.free;
                let pick = std::hint::select_unpredictable((open & !wanted).any(), open & !wanted, open);
                let cell = pick ^ pick.without_first();
                group.held |= cell;
                self.free &= !cell;
                self.holder[std::hint::select_unpredictable(pick.any(), pick.first(), 128)] = index as u8;
            }
            needy |= u64::from(!group.held.several()) << index;
        }
        for index in needy.indices() {
            while !self.groups[index].held.several() {
                self.reached = B::NONE;
                if !self.take_cell(index) && !self.recut(index) {
                    return None;
                }
            }
        }
        debug_assert!(self.covers(count));
        Some(!self.free)
    }

    /// Checks a pairing against its definition, however it was found.
    fn covers(&self, lines: usize) -> bool {
        let pairs = || self.groups[..self.len].iter().map(|group| group.held);
        let cells = pairs().fold(B::NONE, |cells, pair| cells | pair);
        (cells == !self.free && cells.count() as usize == 2 * self.len && pairs().all(|pair| pair.count() == 2))
            && self.lines[..lines].iter().all(|&line| pairs().any(|pair| pair.within(line)))
    }

    /// Gives a group one more cell, by a chain of groups that each give one up and take another.
    #[inline(always)]
    fn take_cell(&mut self, needy: usize) -> bool {
        // For each group met: the group that wants one of its cells.
        let mut wanted_by = [0_u8; MAX_GROUPS];
        let mut queue = [0_u8; MAX_GROUPS + 1];
        let (mut head, mut tail) = (0, 1);
        queue[0] = needy as u8;
        self.reached |= self.groups[needy].held;
        while head < tail {
            let mut index = usize::from(queue[head]);
            head += 1;
            let choices = self.groups[index].choices;
            if (choices & self.free).any() {
                let mut cell = (choices & self.free).first();
                self.free &= !B::single(cell);
                loop {
                    self.groups[index].held |= B::single(cell);
                    self.holder[cell] = index as u8;
                    if index == needy {
                        return true;
                    }
                    let taker = usize::from(wanted_by[index]);
                    let given = self.groups[index].held & !B::single(cell) & self.groups[taker].choices;
                    cell = given.first();
                    self.groups[index].held &= !B::single(cell);
                    index = taker;
                }
            }
            let mut open = choices & !self.reached;
            while open.any() {
                let holder = self.holder[open.first()];
                wanted_by[usize::from(holder)] = index as u8;
                queue[tail] = holder;
                tail += 1;
                self.reached |= self.groups[usize::from(holder)].held;
                open &= !self.reached;
            }
        }
        false
    }

    #[inline(always)]
    fn common(&self, start: u16, end: u16) -> B {
        self.lines[start.into()..end.into()].iter().fold(B::ALL, |common, &line| common & line)
    }

    /// Tries to free a cell for a stuck group by cutting one of the groups in its way differently.
    #[inline(always)]
    fn recut(&mut self, needy: usize) -> bool {
        let stuck = self.reached;
        for index in 0..self.len {
            let group = self.groups[index];
            if group.end - group.start < 2 || !(index == needy || (group.held & stuck).any()) {
                continue;
            }
            for cut in group.start + 1..group.end {
                let (left, right) = (self.common(group.start, cut), self.common(cut, group.end));
                // A new group costs two cells, so it must bring three.
                if ((left | right) & !stuck).count() >= 3 && self.len < MAX_GROUPS {
                    let added = Group { choices: right, held: B::NONE, start: cut, end: group.end };
                    if self.attempt(needy, [(index, Group { choices: left, end: cut, ..group }), (self.len, added)]) {
                        return true;
                    }
                }
                if (right & !stuck).any()
                    && group.start > 0
                    && (left & self.lines[usize::from(group.start) - 1]).several()
                {
                    let before = self.groups[..self.len].iter().position(|other| other.end == group.start).unwrap_or(0);
                    let grown = Group { choices: self.groups[before].choices & left, end: cut, ..self.groups[before] };
                    if grown.choices.several()
                        && self
                            .attempt(needy, [(index, Group { choices: right, start: cut, ..group }), (before, grown)])
                    {
                        return true;
                    }
                }
                if (left & !stuck).any()
                    && (right & self.lines[usize::from(group.end)]).several()
                    && let Some(after) = self.groups[..self.len].iter().position(|other| other.start == group.end)
                {
                    let grown = Group { choices: self.groups[after].choices & right, start: cut, ..self.groups[after] };
                    if grown.choices.several()
                        && self.attempt(needy, [(index, Group { choices: left, end: cut, ..group }), (after, grown)])
                    {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Replaces two groups, and keeps the change only if the needy group gains a cell and no other loses one.
    #[inline(always)]
    fn attempt(&mut self, needy: usize, changes: [(usize, Group<B>); 2]) -> bool {
        let mut saved_held = [B::NONE; MAX_GROUPS];
        saved_held.iter_mut().zip(&self.groups[..self.len]).for_each(|(saved, group)| *saved = group.held);
        let saved = (changes.map(|(index, _)| self.groups[index]), self.len, self.holder, self.free);
        let goal = self.groups[needy].held.count() + 1;
        for (index, group) in changes {
            self.free |= group.held & !group.choices;
            self.groups[index] = Group { held: group.held & group.choices, ..group };
            self.len = self.len.max(index + 1);
        }
        let mut done = true;
        for index in [changes[1].0, changes[0].0, needy] {
            while done && self.groups[index].held.count() < if index == needy { goal } else { 2 } {
                self.reached = B::NONE;
                done = self.take_cell(index);
            }
        }
        if !done {
            self.groups[changes[0].0] = saved.0[0];
            self.groups[changes[1].0] = saved.0[1];
            (_, self.len, self.holder, self.free) = saved;
            self.groups[..self.len].iter_mut().zip(saved_held).for_each(|(group, held)| group.held = held);
        }
        done
    }
}
