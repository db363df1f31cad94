//! Proofs of wins. They are built only here, where each step is checked against the board, so a fault in the
//! search can lose a proof but never make a false one.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::zone::{Marks, PackedZone, Zone};
use crate::Mark;
use crate::patterns::{FourChain, PatternBoard, Rows, Threat};
use crate::rules::CellSet;
use crate::rules::Symmetry;
use crate::rules::bits::Bits;

/// The attacker, to move, wins by playing `cell`.
#[derive(Clone, Debug)]
pub(super) struct Win {
    pub cell: u16,
    pub then: Arc<Loss>,
}

/// The defender, to move, loses.
#[derive(Debug)]
pub(super) struct Loss {
    zone: PackedZone,
    attacker: Mark,
    /// The attacker needs at most this many more moves.
    moves: u16,
    plan: Plan,
    counter: Counter,
}

/// How the attacker goes on, unless it can complete a line or win by a fork.
#[derive(Clone, Debug)]
pub(super) enum Plan {
    /// It plays these fours.
    Fours(Box<[u16]>),
    /// It plays one of these wins that holds.
    Answers(Answers),
}

pub(super) type Answers = Arc<[Answer]>;

#[derive(Clone, Debug)]
pub(super) struct Answer {
    /// `None` for a pass.
    pub reply: Option<u16>,
    pub win: Win,
}

/// The bytes of all the proofs that exist.
#[derive(Clone, Debug, Default)]
pub(super) struct Counter(Arc<AtomicUsize>);

impl Counter {
    pub fn bytes(&self) -> usize {
        self.0.load(Relaxed)
    }
}

impl Drop for Loss {
    fn drop(&mut self) {
        self.counter.0.fetch_sub(self.bytes(), Relaxed);
    }
}

impl Win {
    pub fn moves(&self) -> u32 {
        self.then.moves() + 1
    }

    /// Whether the cells that the win plays on are there for it.
    pub fn has_its_cells(&self, marks: &Marks) -> bool {
        !marks.taken().has(self.cell.into()) && self.then.zone.has_its_cells(&marks.attacked(self.cell.into()))
    }

    /// The win's zone on a board with these marks; `None` if it may not hold there.
    pub fn zone_on(&self, marks: &Marks, rows: &Rows) -> Option<Zone> {
        let cell = Some(usize::from(self.cell)).filter(|&cell| !marks.taken().has(cell))?;
        let mut zone = self.then.zone.moved_to(self.then.attacker, &marks.attacked(cell), rows)?;
        zone.use_cells(CellSet::single(cell));
        zone.allow_attack(rows.rules(), marks, cell)?;
        Some(zone)
    }

    pub fn holds(&self, marks: &Marks, rows: &Rows) -> bool {
        self.zone_on(marks, rows).is_some()
    }

    /// The win that a chain of fours gives on the board where it was found.
    pub fn by_fours(board: &mut PatternBoard, attacker: Mark, chain: &FourChain, counter: &Counter) -> Option<Self> {
        if !board.rules().is_monotone() {
            return Self::move_by_move(board, attacker, &Vec::from_iter(chain.exchanges()), chain.fork, counter);
        }
        let (first, defender) = (chain.moves().next().unwrap_or(chain.fork), attacker.other());
        let mut zone = Zone::of_defender(board, attacker, 0).after(first);
        zone.use_cells(chain.moves().skip(1).chain(chain.completions).collect());
        zone.use_cells(chain.exchanges().map(|[_, block]| block).collect());
        let rows = board.rows_mut();
        rows.toggle(first, attacker);
        for ([_, block], next) in chain.exchanges().zip(chain.moves().skip(1)) {
            rows.toggle(block, defender);
            rows.toggle(next, attacker);
            zone.add_block(rows, block, defender);
        }
        chain.moves().for_each(|four| rows.toggle(four, attacker));
        chain.exchanges().for_each(|[_, block]| rows.toggle(block, defender));
        let plan = Plan::Fours(chain.moves().skip(1).map(|four| four as u16).collect());
        Some(Self { cell: first as u16, then: Loss::stored(board, &zone, chain.length() as u16 - 1, plan, counter) })
    }

    /// Builds a chain as any other proof, where each move can affect what the next may do.
    fn move_by_move(
        board: &mut PatternBoard,
        attacker: Mark,
        exchanges: &[[usize; 2]],
        last: usize,
        counter: &Counter,
    ) -> Option<Self> {
        let cell = exchanges.first().map_or(last, |&[four, _]| four);
        board.play(cell, attacker);
        let answer = exchanges.split_first().and_then(|(&[_, block], rest)| {
            board.play(block, attacker.other());
            let win = Self::move_by_move(board, attacker, rest, last, counter);
            board.undo();
            Some(Answer { reply: Some(block as u16), win: win? })
        });
        let then = Loss::new(board, attacker, answer.as_slice(), counter);
        board.undo();
        Some(Self { cell: cell as u16, then: then? })
    }
}

/// What the attacker's standing threat leaves the defender, who is to move.
pub(super) struct Defences {
    /// Every other reply loses to the threat, or is a rotation or mirror of one of these. Some may be forbidden.
    pub replies: CellSet,
    /// The cells that must stay empty for that.
    used: CellSet,
    /// The moves that the threat takes; 0 if there is none.
    pub moves: u16,
}

impl Defences {
    /// `None` if the defender can complete a line, or the board is full.
    pub fn of(board: &PatternBoard, attacker: Mark) -> Option<Self> {
        if board.count(attacker.other(), Threat::Five) > 0 || !board.empty().any() {
            None
        } else if board.count(attacker, Threat::Five) > 0 {
            let used = board.cells(attacker, Threat::Five);
            Some(Self { replies: used.when(!used.several()), used, moves: 1 })
        } else if board.has_fork(attacker) {
            let (stoppers, used) = board.fork_stoppers(attacker);
            Some(Self { replies: stoppers | board.cells(attacker.other(), Threat::Four), used, moves: 2 })
        } else if let Some(replies) = replies_up_to_symmetry(board) {
            // Any further mark would break the symmetry.
            Some(Self { replies, used: board.empty(), moves: 0 })
        } else {
            Some(Self { replies: board.empty(), used: CellSet::NONE, moves: 0 })
        }
    }
}

/// One reply of each class of rotations and mirrors, if the board has a single mark and that leaves it symmetric.
/// Later positions seldom are, and their proofs are worth more with a zone.
pub(super) fn replies_up_to_symmetry(board: &PatternBoard) -> Option<CellSet> {
    let marks = Some(board.marks(Mark::X) | board.marks(Mark::O)).filter(|marks| marks.count() == 1)?;
    let mut symmetries = Symmetry::of(board.rules());
    symmetries.retain(|symmetry| symmetry.apply(marks) == marks);
    let is_least = |&cell: &usize| symmetries.iter().all(|symmetry| symmetry.image(cell) >= cell);
    (!symmetries.is_empty()).then(|| board.empty().indices().filter(is_least).collect())
}

impl Loss {
    /// The proof for the board as it stands, if the answers cover every defence that is allowed.
    pub fn new(board: &PatternBoard, attacker: Mark, answers: &[Answer], counter: &Counter) -> Option<Arc<Self>> {
        let Defences { mut replies, used, mut moves } = Defences::of(board, attacker)?;
        let mut zone = Zone::of_defender(board, attacker, usize::from(moves == 2));
        zone.use_cells(used);
        let (marks, mut needed) = (Marks::of(board, attacker), Vec::new());
        let rules = board.rules();
        if moves == 2 && rules.has_fouls(attacker) {
            (used & board.forks(attacker)).indices().try_for_each(|fork| zone.allow_attack(rules, &marks, fork))?;
        }
        let pass = answers.iter().find(|answer| answer.reply.is_none());
        if moves == 0 && pass.is_none() && !rules.is_monotone() {
            // No answer here is sure to meet a reply on the cell of a missing mark.
            zone.keep(CellSet::ALL);
        }
        if let Some(pass) = pass {
            let after = pass.win.zone_on(&marks, board.rows())?;
            replies &= after.replies();
            zone.add_pass(&after);
            needed.push(pass.clone());
        }
        for answer in answers {
            if let Some(reply) = answer.reply.map(usize::from).filter(|&reply| replies.has(reply)) {
                zone.add_reply(&answer.win.zone_on(&marks.defended(Some(reply)), board.rows())?);
                replies.remove(reply);
                needed.push(answer.clone());
            }
        }
        moves = needed.iter().map(|answer| answer.win.moves() as u16).fold(moves, u16::max);
        replies.indices().try_for_each(|reply| zone.forbid_reply(rules, &marks, reply))?;
        Some(Self::stored(board, &zone, moves, Plan::Answers(needed.into()), counter))
    }

    fn stored(board: &PatternBoard, zone: &Zone, moves: u16, plan: Plan, counter: &Counter) -> Arc<Self> {
        let (attacker, zone) = (zone.attacker, PackedZone::new(zone, board.rules().size()));
        let loss = Self { zone, attacker, moves, plan, counter: counter.clone() };
        counter.0.fetch_add(loss.bytes(), Relaxed);
        Arc::new(loss)
    }

    /// With what the allocator and `Arc` add to its three blocks.
    fn bytes(&self) -> usize {
        let plan = match &self.plan {
            Plan::Fours(fours) => size_of_val(&**fours),
            Plan::Answers(answers) => size_of_val(&**answers),
        };
        size_of::<Self>() + self.zone.bytes() + plan + 72
    }

    pub fn moves(&self) -> u32 {
        self.moves.into()
    }

    pub const fn plan(&self) -> &Plan {
        &self.plan
    }

    pub const fn answers(&self) -> Option<&Answers> {
        match &self.plan {
            Plan::Answers(answers) => Some(answers),
            Plan::Fours(_) => None,
        }
    }

    pub fn holds(&self, marks: &Marks, rows: &Rows) -> bool {
        self.zone.moved_to(self.attacker, marks, rows).is_some()
    }
}
