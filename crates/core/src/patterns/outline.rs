//! What a side has around an empty cell in one direction, in the detail that the network sees.
//!
//! With five in a row, the outline of a two or a three is the run of cells that its lines cover, with the marks on
//! them. Mirror images count as one. Every other outline is just its shape.
//!
//! ```text
//! . . . X * . . . O   and   . . X . * . . . .   have the same shape, but different outlines
//! ```

use std::sync::OnceLock;

use super::rows::Row;
use super::shape::{SHAPES, Shape, live_lines};
use crate::Mark;

/// The `k` whose outlines tell more than their shapes.
const DETAILED_K: usize = 5;
const SPAN: usize = 2 * DETAILED_K - 1;
/// The shapes come first, and then the twos and threes of five in a row.
pub(crate) const OUTLINES: usize = SHAPES + 220;

#[derive(Clone, Copy, Default)]
pub(super) struct Outline {
    pub number: u8,
    pub shape: u8,
}

/// The marks and the covered cells, or their mirror image if that is the less.
fn run(own: u64, usable: u64, flanks: u64) -> [u16; 2] {
    let covered = live_lines(usable, flanks, DETAILED_K).fold(0, |cells, line| cells | line);
    let run = [own & covered, covered].map(|cells| cells as u16);
    run.min(run.map(|cells| cells.reverse_bits() >> (16 - SPAN)))
}

/// The detailed outlines in order, each with its shape.
fn runs() -> &'static [([u16; 2], u8)] {
    static RUNS: OnceLock<Vec<([u16; 2], u8)>> = OnceLock::new();
    RUNS.get_or_init(|| {
        let (mut runs, middle) = (Vec::new(), DETAILED_K - 1);
        let covers =
            (0..=middle).flat_map(|start| (start + DETAILED_K..=SPAN).map(move |end| (1 << end) - (1 << start)));
        for (own, covered) in covers.flat_map(|cells| subsets(cells & !(1 << middle)).map(move |own| (own, cells))) {
            let (run, shape) = (run(own, covered, 0), Shape::of(own, covered, 0, DETAILED_K));
            if (Shape::Two1..=Shape::Three3).contains(&shape)
                && let Err(at) = runs.binary_search(&(run, shape as u8))
            {
                runs.insert(at, (run, shape as u8));
            }
        }
        assert_eq!(SHAPES + runs.len(), OUTLINES);
        runs
    })
}

/// The shape of the outline with some number.
pub(crate) fn shape_of(number: usize) -> usize {
    number.checked_sub(SHAPES).map_or(number, |at| runs()[at].1.into())
}

impl Outline {
    /// At the middle of `2k - 1` cells, given as for `Shape::of`.
    #[cold]
    fn of(own: u64, usable: u64, flanks: u64, k: usize) -> Self {
        let shape = Shape::of(own, usable, flanks, k) as u8;
        let detailed = (k == DETAILED_K).then(|| runs().binary_search(&(run(own, usable, flanks), shape)).ok());
        Self { number: detailed.flatten().map_or(shape, |at| (SHAPES + at) as u8), shape }
    }
}

/// Finds one side's outlines, from a table where one is small enough.
#[derive(Clone, Copy)]
pub(super) struct OutlineTable {
    k: usize,
    /// Whether only exactly `k` in a row win for the side.
    is_exact: bool,
    table: &'static [[u8; 2]],
}

impl OutlineTable {
    const MAX_K: usize = 6;

    pub fn new(k: usize, is_exact: bool) -> Self {
        type Table = OnceLock<Box<[[u8; 2]]>>;
        static TABLES: [[Table; 2]; OutlineTable::MAX_K + 1] = [const { [const { OnceLock::new() }; 2] }; _];
        let table =
            TABLES.get(k).map(|tables| tables[usize::from(is_exact)].get_or_init(|| Self::tabulate(k, is_exact)));
        Self { k, is_exact, table: table.map_or(&[], |table| table) }
    }

    fn tabulate(k: usize, is_exact: bool) -> Box<[[u8; 2]]> {
        let (span, middle) = (2 * k - 1, 1 << (k - 1));
        let ends = if is_exact { 1 | 1 << (span - 1) } else { 0 };
        let mut table = vec![[0; 2]; 1 << (2 * span)];
        for usable in (0..1 << span).filter(|cells| cells & middle != 0) {
            for own in subsets(usable & !middle | ends) {
                let Outline { number, shape } = Outline::of(own, usable, if is_exact { own } else { 0 }, k);
                table[index(own, usable, span)] = [number, shape];
            }
        }
        table.into()
    }

    pub const fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The outline at the middle of `2k + 1` cells. A mark in an outermost cell may flank one line, which is the same
    /// as that line's last cell being of no use. So the table needs only the inner cells.
    ///
    /// ```text
    /// X . X X X * . . . . .      is looked up as      # X X X * . . . .
    /// ```
    #[inline(always)]
    pub fn outline(&self, own: u64, usable: u64) -> Outline {
        let span = 2 * self.k - 1;
        let flanked = if self.is_exact { own & 1 | (own >> (span + 1) & 1) << (span - 1) } else { 0 };
        let [own, usable] = [own >> 1, usable >> 1 & !flanked].map(|cells| cells & ((1 << span) - 1));
        match self.table {
            [] => Outline::of(own, usable, if self.is_exact { own } else { 0 }, self.k),
            table => table[index(own, usable, span)].into(),
        }
    }

    #[inline(always)]
    pub fn for_gomoku(&self) -> Option<GomokuTable> {
        self.table.try_into().ok().filter(|_| !self.is_exact).map(GomokuTable)
    }
}

impl From<[u8; 2]> for Outline {
    #[inline(always)]
    fn from([number, shape]: [u8; 2]) -> Self {
        Self { number, shape }
    }
}

/// The table of the commonest game, whose sizes the compiler knows.
#[derive(Clone, Copy)]
pub(super) struct GomokuTable(&'static [[u8; 2]; 1 << (2 * SPAN)]);

impl GomokuTable {
    #[inline(always)]
    pub fn outline(self, row: &Row, bit: usize, side: Mark) -> Outline {
        let around = |cells: u32| u64::from(cells) << (DETAILED_K - 1) >> bit & ((1 << SPAN) - 1);
        self.0[index(around(row.marks(side)), around(row.usable(side)), SPAN)].into()
    }
}

/// Most cells are usable, so the marks must reach the low bits too, or the common entries would crowd one set of the cache.
#[inline(always)]
const fn index(own: u64, usable: u64, span: usize) -> usize {
    (usable ^ own | own << span) as usize
}

fn subsets(set: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}
