//! Sets of cells as column bitboards, and the lines in them.
//!
//! ```text
//! 6 13 20 27 34 41 48    a spare row, always clear: it breaks every line that would wrap, and catches carries
//! 5 12 19 26 33 40 47
//! 4 11 18 25 32 39 46    a shift by 1 moves a set up, by 7 to the right, and by 6 or 8 along a diagonal
//! 3 10 17 24 31 38 45
//! 2  9 16 23 30 37 44
//! 1  8 15 22 29 36 43
//! 0  7 14 21 28 35 42
//! ```

use std::ops::{Add, Sub};

use crate::rules::bits::Bits;

/// A set of cells that is also a number, since carries run up a column.
pub(super) trait Word: Bits + Add<Output = Self> + Sub<Output = Self> + Into<u128> {
    const ONE: Self;

    /// Each cell as a set of its own.
    #[inline(always)]
    fn singles(self) -> Singles<Self> {
        Singles(self)
    }
}

impl Word for u64 {
    const ONE: Self = 1;
}

impl Word for u128 {
    const ONE: Self = 1;
}

pub(super) struct Singles<B>(B);

impl<B: Word> Iterator for Singles<B> {
    type Item = B;

    #[inline(always)]
    fn next(&mut self) -> Option<B> {
        let (all, rest) = (self.0, self.0.without_first());
        self.0 = rest;
        all.any().then_some(all ^ rest)
    }
}

/// A board's size and k.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid<B> {
    pub width: u32,
    pub height: u32,
    pub k: u32,
    pub bottom: B,
    pub cells: B,
    /// The top row and every second row below it. On a board of even height they are Allis's even rows.
    pub even: B,
}

#[cfg(not(target_family = "wasm"))]
impl Grid<u64> {
    pub const CONNECT_FOUR: Self = {
        let bottom = 0x0408_1020_4081;
        Self { width: 7, height: 6, k: 4, bottom, cells: bottom * 0b11_1111, even: bottom * 0b10_1010 }
    };
}

impl<B: Word> Grid<B> {
    /// `width * (height + 1)` bits must fit the word.
    pub fn new(width: u32, height: u32, k: u32) -> Self {
        let bottom = (0..width).fold(B::NONE, |row, column| row | B::ONE << (column * (height + 1)));
        let even = (0..height).rev().step_by(2).fold(B::NONE, |rows, row| rows | bottom << row);
        Self { width, height, k, bottom, cells: (bottom << height) - bottom, even }
    }

    /// Rows count from the bottom.
    #[inline(always)]
    pub fn cell(&self, column: u32, row: u32) -> B {
        B::ONE << (column * (self.height + 1) + row)
    }

    /// A cell's column, from 0.
    #[inline(always)]
    pub fn column(&self, cell: B) -> u32 {
        cell.first() as u32 / (self.height + 1)
    }

    /// The shifts along a row, both diagonals and a column.
    #[inline(always)]
    pub fn steps(&self) -> [u32; 4] {
        [self.height + 1, self.height, self.height + 2, 1]
    }

    /// The whole columns that a set meets.
    #[inline(always)]
    pub fn columns(&self, set: B) -> B {
        let carries = (set + self.cells) & !self.cells;
        carries - (carries >> self.height)
    }

    /// Each column up to and including its lowest cell of a set, or all of it if it has none.
    #[inline(always)]
    pub fn up_to(&self, set: B) -> B {
        let stops = set | self.bottom << self.height;
        (stops ^ (stops - self.bottom)) & self.cells
    }

    /// The cells of a set that has one in a column, and all under them.
    #[inline(always)]
    pub fn with_under(&self, set: B) -> B {
        self.up_to(set) & self.columns(set)
    }

    /// How many columns lie between a cell and the nearer side.
    #[inline(always)]
    pub fn centrality(&self, cell: B) -> i32 {
        let column = self.column(cell);
        column.min(self.width - 1 - column) as i32
    }

    #[inline(always)]
    pub fn mirror(&self, set: B) -> B {
        let (stride, mut mirrored) = (self.height + 1, B::NONE);
        for column in 0..self.width {
            mirrored = mirrored << stride | (set >> (column * stride) & ((B::ONE << stride) - B::ONE));
        }
        mirrored
    }

    /// The first cells of the lines that lie within a set.
    #[inline(always)]
    pub fn starts(&self, set: B, step: u32) -> B {
        let (mut starts, mut length) = (set, 1);
        while length < self.k {
            // At most two steps at once, so that no shift is longer than the word.
            let more = length.min(self.k - length).min(2);
            starts = starts & starts >> (more * step);
            length += more;
        }
        starts
    }

    /// All cells of the lines that start at these.
    #[inline(always)]
    pub fn spread(&self, starts: B, step: u32) -> B {
        let (mut cells, mut length) = (starts, 1);
        while length < self.k {
            let more = length.min(self.k - length).min(2);
            cells = cells | cells << (more * step);
            length += more;
        }
        cells
    }

    #[inline(always)]
    pub fn has_line(&self, set: B) -> bool {
        let mut starts = B::NONE;
        for step in self.steps() {
            starts |= self.starts(set, step);
        }
        starts.any()
    }

    /// All cells of the lines that lie within a set.
    #[cfg(not(target_family = "wasm"))]
    #[inline(always)]
    pub fn lines(&self, set: B) -> B {
        let mut cells = B::NONE;
        for step in self.steps() {
            cells |= self.spread(self.starts(set, step), step);
        }
        cells
    }

    /// The empty cells of the lines that `discs` would complete with at most `NEEDS` of them.
    #[inline(always)]
    pub fn needed<const NEEDS: usize>(&self, discs: B, empty: B) -> B {
        let mut cells = B::NONE;
        for step in self.steps() {
            // Runs that need no cell, and at most 1, 2, ... cells, grow by one cell at a time.
            let (mut whole, mut runs) = (discs, [discs | empty; NEEDS]);
            for _ in 1..self.k {
                let mut fewer = whole >> step;
                whole = fewer & discs;
                for run in &mut runs {
                    let shifted = *run >> step;
                    *run = shifted & discs | fewer & empty;
                    fewer = shifted;
                }
            }
            cells |= self.spread(runs[NEEDS - 1], step);
        }
        cells & empty
    }
}
