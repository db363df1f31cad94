//! What a mark on an empty cell would make, along one direction and along all four.

/// The best that a mark would make along one direction. A number counts the neighbouring lines that it improves
/// alike, so 1 is closed at one end, and more is open.
///
/// ```text
/// O X X * . . O   Three1       . X X * . .   Three2 or Three3
/// O X X X * .     Four         . X X X * .   OpenFour
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// Every line through the cell is blocked.
    Dead,
    /// A first mark, on one or two lines.
    Cramped,
    /// A first mark, on more.
    Roomy,
    Two1,
    Two2,
    Two3,
    Two4,
    Three1,
    Three2,
    Three3,
    Four,
    OpenFour,
    Five,
}

pub(crate) const SHAPES: usize = Shape::Five as usize + 1;

impl Shape {
    /// The shape at the middle of `2k - 1` cells, given as bits: those that the side holds, and those that it may use.
    /// A line is of no use if it is flanked by one of `flanks`.
    pub(super) fn of(own: u64, usable: u64, flanks: u64, k: usize) -> Self {
        let (mut least, mut run, mut longest, mut previous, mut wanted) = (u32::MAX, 0, 0, 0, 0);
        for line in live_lines(usable, flanks, k) {
            let needs: u64 = line & !own;
            if needs.count_ones() < least {
                (least, run, longest, wanted) = (needs.count_ones(), 0, 0, 0);
            }
            if needs.count_ones() > least {
                run = 0;
            } else if needs != previous {
                run += 1;
                longest = run.max(longest);
                wanted |= needs;
            }
            previous = needs;
        }
        match least as usize {
            _ if longest == 0 => Self::Dead,
            1 => Self::Five,
            2 if wanted.count_ones() > 2 => Self::OpenFour,
            2 => Self::Four,
            needs if needs == k && longest > 2 => Self::Roomy,
            needs if needs == k => Self::Cramped,
            3 => [Self::Three1, Self::Three2, Self::Three3][longest.min(3) - 1],
            4 => [Self::Two1, Self::Two2, Self::Two3, Self::Two4][longest.min(4) - 1],
            _ => Self::Two1,
        }
    }
}

/// The lines among `2k - 1` cells that a side may use, and that are not flanked.
pub(super) fn live_lines(usable: u64, flanks: u64, k: usize) -> impl Iterator<Item = u64> {
    let is_live = move |&line: &u64| line & usable == line && (line << 1 | line >> 1) & !line & flanks == 0;
    (0..k).map(move |start| ((1 << k) - 1) << start).filter(is_live)
}

/// What each shape adds to a cell's urgency. Four of one kind stay below one of the next, but two fours make a fork.
pub(super) const URGENCIES: [u16; SHAPES] = [0, 0, 0, 1, 1, 1, 1, 8, 8, 8, 64, 128, 1024];

/// The most that a mark would make, over all four directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    #[default]
    None,
    Two,
    Three,
    Four,
    Fork,
    Five,
}

impl Threat {
    /// From the sum of `URGENCIES` over a cell's four shapes.
    #[inline(always)]
    pub(super) const fn of(urgency: u16) -> Self {
        use Threat::{Five, Fork, Four, None, Three, Two};
        const BY_LENGTH: [Threat; 17] =
            [None, Two, Two, Two, Three, Three, Three, Four, Fork, Fork, Fork, Five, Five, Five, Five, Five, Five];
        BY_LENGTH[(2 * urgency as u32 + 1).ilog2() as usize]
    }

    /// One in each of the ten-bit counts of fours, forks and fives that it reaches.
    #[inline(always)]
    pub(super) const fn tally(self) -> u32 {
        const TALLIES: [u32; 6] = [0, 0, 0, 1, 1 | 1 << 10, 1 | 1 << 10 | 1 << 20];
        TALLIES[self as usize]
    }
}
