//! Gives each group two cells of its own from among its choices, by augmenting paths.

use std::hint::select_unpredictable;

use crate::rules::bits::Bits;

/// A set of groups is one word. Pairings of more groups, which only boards above 128 cells have, are not sought.
pub(super) const MAX_GROUPS: usize = 64;

pub(super) struct Matching<B: Bits> {
    /// Set these before `start`. The last is spare, for callers that find too many groups.
    pub choices: [B; MAX_GROUPS + 1],
    held: [B; MAX_GROUPS],
    holder: B::PerCell<u8>,
    free: B,
    groups: usize,
}

impl<B: Bits> Matching<B> {
    pub fn new() -> Self {
        let (choices, held) = ([B::NONE; MAX_GROUPS + 1], [B::NONE; MAX_GROUPS]);
        Self { choices, held, holder: B::per_cell(0), free: B::ALL, groups: 0 }
    }

    pub fn groups(&self) -> usize {
        self.groups
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn held(&self, group: usize) -> B {
        self.held[group]
    }

    pub fn taken(&self) -> B {
        !self.free
    }

    /// Hands out cells greedily, and returns the set of groups left short.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn start(&mut self, groups: usize) -> u64 {
        // Cells that no later group wants go first, which leaves little to repair.
        let (mut wanted, mut free, mut needy) = (B::NONE, B::ALL, 0);
        for group in (0..groups).rev() {
            self.held[group] = wanted;
            wanted |= self.choices[group];
        }
        for group in 0..groups {
            let (wanted_later, mut held) = (self.held[group], B::NONE);
            for _ in 0..2 {
                let open = self.choices[group] & free & !held;
                let pick = select_unpredictable((open & !wanted_later).any(), open & !wanted_later, open);
                // Removing the lowest bit changes only that bit, so the xor isolates it.
                held |= pick ^ pick.without_first();
                let holder = &mut self.holder.as_mut()[pick.first()];
                *holder = select_unpredictable(pick.any(), group as u8, *holder);
            }
            self.held[group] = held;
            free &= !held;
            needy |= u64::from(!held.several()) << group;
        }
        (self.groups, self.free) = (groups, free);
        needy
    }

    /// Gives a group one more cell, by a chain of groups that each give one up and take another.
    /// If there is no such chain, returns the cells that too many groups want (a Hall violator).
    ///
    /// ```text
    /// needy --takes b from--> group 2 --takes e from--> group 5 --takes--> a free cell
    /// ```
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn give_cell(&mut self, needy: usize) -> Result<(), B> {
        let (mut wanted_by, mut queue) = ([0_u8; MAX_GROUPS], [0_u8; MAX_GROUPS]);
        let (mut head, mut tail, mut reached) = (0, 1, self.held[needy]);
        queue[0] = needy as u8;
        while head < tail {
            let mut group = usize::from(queue[head]);
            head += 1;
            if let Some(mut cell) = (self.choices[group] & self.free).indices().next() {
                self.free &= !B::single(cell);
                loop {
                    let held = self.held[group];
                    self.held[group] |= B::single(cell);
                    self.holder.as_mut()[cell] = group as u8;
                    if group == needy {
                        return Ok(());
                    }
                    let taker = usize::from(wanted_by[group]);
                    cell = (held & self.choices[taker]).first();
                    self.held[group] &= !B::single(cell);
                    group = taker;
                }
            }
            while let Some(cell) = (self.choices[group] & !reached).indices().next() {
                let holder = self.holder.as_ref()[cell];
                wanted_by[usize::from(holder)] = group as u8;
                queue[tail] = holder;
                tail += 1;
                reached |= self.held[usize::from(holder)];
            }
        }
        Err(reached)
    }

    /// Changes the choices of two groups, of which one may be new. The change stands only if both
    /// are then served and the needy group has gained a cell.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn try_choices(&mut self, changes: [(usize, B); 2], needy: usize) -> bool {
        if !changes.iter().all(|(_, choices)| choices.several()) {
            return false;
        }
        let before = (self.held, self.holder.clone(), self.free, self.groups);
        let undo = changes.map(|(group, _)| (group, self.choices[group]));
        let goal = self.held[needy].count() + 1;
        for (group, choices) in changes {
            let held = self.held[group].when(group < self.groups);
            self.free |= held & !choices;
            (self.held[group], self.choices[group]) = (held & choices, choices);
            self.groups = self.groups.max(group + 1);
        }
        for group in [changes[1].0, changes[0].0, needy] {
            while self.held[group].count() < if group == needy { goal } else { 2 } {
                if self.give_cell(group).is_err() {
                    (self.held, self.holder, self.free, self.groups) = before;
                    undo.into_iter().for_each(|(group, choices)| self.choices[group] = choices);
                    return false;
                }
            }
        }
        true
    }
}
