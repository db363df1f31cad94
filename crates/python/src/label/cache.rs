//! The labels of recent boards. Games repeat their openings, and a batch of 3x3 repeats everything.

use super::Row;

/// A prime above 3^9, so that each 3x3 board has a slot to itself.
const MOST_SLOTS: usize = 19_687;
const MOST_BYTES: usize = 4 << 20;

/// Each board has one slot, and replaces what was there. It lasts for one call, and so for one game and one turn.
pub struct Cache {
    area: usize,
    width: usize,
    /// For each slot, the place of its entry in the lists below, from 1. They grow only as slots are taken.
    places: Vec<u16>,
    boards: Vec<i8>,
    values: Vec<(i8, i16)>,
    q: Vec<i8>,
    /// An entry's best moves, and then its legal ones.
    masks: Vec<bool>,
}

impl Cache {
    /// A cache for `count` boards of `area` cells, whose rows have `width` entries for the moves.
    pub fn new(area: usize, width: usize, count: usize) -> Self {
        let slots = MOST_SLOTS.min(MOST_BYTES / (area + 3 * width)).min(count.saturating_mul(8)) | 1;
        let (boards, values, q, masks) = Default::default();
        Self { area, width, places: vec![0; slots], boards, values, q, masks }
    }

    /// The board as a number in base 3, cut down to a slot.
    fn slot(&self, cells: &[i8]) -> usize {
        let number =
            cells.iter().fold(0_u32, |number, &cell| number.wrapping_mul(3).wrapping_add((i32::from(cell) + 1) as u32));
        (number % self.places.len() as u32) as usize
    }

    pub fn get(&self, cells: &[i8]) -> Option<Row<'_>> {
        let place = usize::from(self.places[self.slot(cells)].checked_sub(1)?);
        (self.boards[place * self.area..][..self.area] == *cells).then(|| {
            let (value, score) = self.values[place];
            let (best, legal) = self.masks[2 * place * self.width..][..2 * self.width].split_at(self.width);
            Row { proven: true, value, score, q: &self.q[place * self.width..][..self.width], best, legal }
        })
    }

    /// Keeps a row if it is proven. Another search of an unproven one may get further.
    pub fn put(&mut self, cells: &[i8], row: Row) {
        if !row.proven {
            return;
        }
        let slot = self.slot(cells);
        if self.places[slot] == 0 {
            let count = self.values.len() + 1;
            self.places[slot] = count as u16;
            self.boards.resize(count * self.area, 0);
            self.values.push((0, 0));
            self.q.resize(count * self.width, 0);
            self.masks.resize(2 * count * self.width, false);
        }
        let place = usize::from(self.places[slot] - 1);
        self.boards[place * self.area..][..self.area].copy_from_slice(cells);
        self.values[place] = (row.value, row.score);
        self.q[place * self.width..][..self.width].copy_from_slice(row.q);
        self.masks[2 * place * self.width..][..self.width].copy_from_slice(row.best);
        self.masks[(2 * place + 1) * self.width..][..self.width].copy_from_slice(row.legal);
    }
}
