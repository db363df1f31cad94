//! A zone as a proof stores it. There are millions of them, so it takes four bits for each cell of the board.

use super::{Marks, Zone};
use crate::patterns::Rows;
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::{Mark, Size};

/// 64 cells. An attacking mark is in no set of lines, since no line through it can matter, and a defending mark is in all.
#[derive(Clone, Copy, Debug, Default)]
struct Word {
    taken: u64,
    /// An empty cell is used, or a defending mark is kept.
    needed: u64,
    /// In the second set of lines.
    second: u64,
    /// In the first set, or in the third alone.
    odd: u64,
}

#[derive(Debug)]
pub(in super::super) struct PackedZone(Box<[Word]>);

impl PackedZone {
    pub fn new(zone: &Zone, size: Size) -> Self {
        let (taken, kept) = (zone.marks.taken(), zone.kept.as_deref().copied().unwrap_or_default());
        debug_assert!(!(zone.used & taken).any() && zone.marks.defender.within(zone.lines[0]));
        let word = |at| {
            let [first, second, third] =
                zone.lines.each_ref().map(|cells| cells.word(at) & !zone.marks.attacker.word(at));
            Word {
                taken: taken.word(at),
                needed: zone.used.word(at) | kept.word(at),
                second,
                odd: first | third & !second,
            }
        };
        Self((0..size.area().div_ceil(64)).map(word).collect())
    }

    /// What it has on the heap.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    /// Whether the win's own cells are there for it, whatever the defender's lines.
    pub fn has_its_cells(&self, marks: &Marks) -> bool {
        self.0.iter().enumerate().all(|(at, word)| {
            let (attacker, taken) = (marks.attacker.word(at), marks.attacker.word(at) | marks.defender.word(at));
            word.taken & !word.second & !attacker | word.needed & !word.taken & taken == 0
        })
    }

    /// The zone of the same win on a board with other marks; `None` if it may not hold there.
    pub fn moved_to(&self, attacker: Mark, marks: &Marks, rows: &Rows) -> Option<Zone> {
        self.has_its_cells(marks).then(|| self.unpacked(attacker))?.moved_to(marks, rows)
    }

    fn unpacked(&self, attacker: Mark) -> Zone {
        let mut words = [Word::default(); CellSet::CAPACITY / 64];
        words[..self.0.len()].copy_from_slice(&self.0);
        let taken = CellSet::from_fn(|at| words[at].taken);
        let needed = CellSet::from_fn(|at| words[at].needed);
        let second = CellSet::from_fn(|at| words[at].second);
        let odd = CellSet::from_fn(|at| words[at].odd);
        Zone {
            attacker,
            marks: Marks { attacker: taken & !second, defender: taken & second },
            used: needed & !taken,
            kept: Some(needed & taken).filter(|kept| kept.any()).map(Box::new),
            lines: [second & odd, second, second | odd],
        }
    }
}
