//! Writes a proof for the checker, by playing its strategy against every defence.
//!
//! The checker knows no borrowed wins, so each position gets steps of its own. The zones here are the checker's.

use std::collections::{HashMap, HashSet};

use super::Start;
use super::proof::replies_up_to_symmetry;
use super::strategy::Strategy;
use super::zone::needing_at_most;
use crate::patterns::{PatternBoard, Threat};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::solver::proof::claim::{Goal, ProveError, Sink};
use crate::solver::proof::text::{BATCH_BYTES, Text};
use crate::{Board, Mark, Monitor};

/// A longer win is a lemma of its own where its zone is not needed, which bounds the checker's memory.
const MOVES_WORTH_A_LEMMA: u32 = 14;
/// A shorter win is written out again wherever its position recurs.
const MOVES_WORTH_A_NAME: u32 = 2;
/// Only a shorter win is written to cover other replies.
const MOVES_TOO_MANY_TO_COVER: u32 = 10;

/// Z1 to Z4 of `docs/proofs.md`.
type Zones = [CellSet; 4];

struct Writer<'a, 'p> {
    board: &'a mut PatternBoard,
    attacker: Mark,
    text: Text,
    monitor: &'a dyn Monitor,
    /// The named steps of this lemma, by their position's key.
    named: HashMap<u64, (usize, Zones)>,
    /// The positions that are cited and still need a lemma, each with its side to move.
    pending: Vec<(Board, Mark, Strategy<'p>)>,
    /// The keys of all that were ever cited.
    cited: HashSet<u64>,
}

pub(super) fn write(
    board: &mut PatternBoard,
    attacker: Mark,
    start: &Start,
    monitor: &dyn Monitor,
    sink: &Sink,
) -> Result<(), ProveError> {
    let text = Text::new(board.rules().size());
    let (named, pending, cited) = (HashMap::new(), Vec::new(), HashSet::new());
    let mut writer = Writer { board, attacker, text, monitor, named, pending, cited };
    match start.strategy() {
        (Some(cell), next) => writer.lemma(attacker, |writer| writer.play(cell, next, false))?,
        (None, strategy) => {
            writer.pending.extend(strategy.map(|strategy| (writer.marks(), attacker.other(), strategy)))
        }
    }
    while let Some((marks, mover, strategy)) = writer.pending.pop() {
        writer.board.set_up(&marks);
        let step = if mover == attacker { Writer::attack } else { Writer::replies };
        writer.lemma(mover, |writer| step(writer, strategy, false))?;
        if writer.text.bytes.len() >= BATCH_BYTES {
            sink(&std::mem::take(&mut writer.text.bytes))?;
        }
    }
    Ok(if writer.text.bytes.is_empty() { Ok(()) } else { sink(&writer.text.bytes) }?)
}

impl<'p> Writer<'_, 'p> {
    fn marks(&self) -> Board {
        Board::from_masks(self.board.rules().size(), self.board.marks(Mark::X), self.board.marks(Mark::O))
    }

    fn lemma(
        &mut self,
        mover: Mark,
        step: impl FnOnce(&mut Self) -> Result<Zones, ProveError>,
    ) -> Result<(), ProveError> {
        self.named.clear();
        self.text.lemma([Mark::X, Mark::O].map(|side| self.board.marks(side)), mover, self.attacker, Goal::Wins);
        step(self)?;
        self.text.end_lemma();
        Ok(())
    }

    fn after<T>(&mut self, cell: usize, side: Mark, write: impl FnOnce(&mut Self) -> T) -> T {
        self.board.play(cell, side);
        let written = write(self);
        self.board.undo();
        written
    }

    /// The attacker's move and all after it. `covers` says whether an earlier step relies on its zones.
    fn play(&mut self, cell: usize, next: Option<Strategy<'p>>, covers: bool) -> Result<Zones, ProveError> {
        self.text.play(cell);
        let is_live = self.board.cells(self.attacker, Threat::Two).has(cell);
        let used = self.board.forbidding(cell, self.attacker) | CellSet::single(cell);
        let zones = match next {
            None => [CellSet::NONE; 4],
            // The checker wants a cited position to have fewer live cells.
            Some(strategy) if !covers && is_live && strategy.moves() >= MOVES_WORTH_A_LEMMA => {
                self.after(cell, self.attacker, |writer| writer.cite(writer.attacker.other(), strategy))
            }
            Some(strategy) => self.after(cell, self.attacker, |writer| writer.replies(strategy, covers))?,
        };
        Ok(zones.map(|zone| zone | used))
    }

    fn attack(&mut self, strategy: Strategy<'p>, covers: bool) -> Result<Zones, ProveError> {
        let (cell, next) = strategy.next(self.board, self.attacker);
        self.play(cell, next, covers)
    }

    fn cite(&mut self, mover: Mark, strategy: Strategy<'p>) -> Zones {
        self.text.word("cite");
        if self.cited.insert(self.board.key(mover)) {
            self.pending.push((self.marks(), mover, strategy));
        }
        [CellSet::ALL; 4]
    }

    /// The checker matches a citation with the lemma of any rotation or mirror, so one of each class is enough.
    fn cite_every_reply(&mut self, classes: CellSet, strategy: Strategy<'p>) -> Zones {
        self.text.open();
        for reply in self.board.empty().indices() {
            self.text.reply(reply, false);
            if classes.has(reply) {
                self.after(reply, self.attacker.other(), |writer| writer.cite(writer.attacker, strategy));
            } else {
                self.text.word("cite");
            }
        }
        self.text.close(false);
        [CellSet::ALL; 4]
    }

    /// The defender's step. Only that of a longer win gets a name, so that it can be used again.
    fn replies(&mut self, strategy: Strategy<'p>, covers: bool) -> Result<Zones, ProveError> {
        if let Some(classes) = replies_up_to_symmetry(self.board) {
            return Ok(self.cite_every_reply(classes, strategy));
        } else if strategy.moves() < MOVES_WORTH_A_NAME {
            return self.entries(strategy, covers);
        } else if self.monitor.should_stop() {
            return Err(ProveError::Stopped);
        }
        let (key, name) = (self.board.key(self.attacker), self.named.len());
        if let Some(&(name, zones)) = self.named.get(&key) {
            self.text.word("again").word(&name.to_string());
            return Ok(zones);
        }
        self.text.word("name").word(&name.to_string());
        // This only takes the number: no step reaches its own position again.
        self.named.insert(key, (name, [CellSet::ALL; 4]));
        let zones = self.entries(strategy, covers)?;
        self.named.insert(key, (name, zones));
        Ok(zones)
    }

    fn entries(&mut self, strategy: Strategy<'p>, covers: bool) -> Result<Zones, ProveError> {
        let (attacker, defender) = (self.attacker, self.attacker.other());
        let mut zones = [2, 3, 4, usize::MAX].map(|needs| needing_at_most(self.board, defender, needs));
        let mut add =
            |next: Zones, covers: bool| (0..3).for_each(|level| zones[level] |= next[level + usize::from(covers)]);
        let (mut open, fours) = (self.board.empty(), self.board.cells(defender, Threat::Four));
        self.text.open();
        if let Some((cell, strategy)) = strategy.after_pass(self.board, attacker) {
            self.text.pass();
            let next = self.play(cell, strategy, true)?;
            add(next, true);
            open &= next[0];
        }
        // Other forks may answer the replies that spoil the first.
        let forks = self.board.forks(attacker).when(self.board.count(attacker, Threat::Five) == 0);
        for fork in forks.indices() {
            if !open.within(fours | self.board.rows().all_completions(fork, attacker) | CellSet::single(fork)) {
                self.text.pass();
                let next = self.play(fork, Some(Strategy::Fours(&[])), true)?;
                add(next, true);
                open &= next[0];
            }
        }
        while let Some(reply) = open.indices().next() {
            open.remove(reply);
            if !self.board.rows().allows(reply, defender) {
                add([self.board.deciding_cells(reply); 4], false);
                continue;
            }
            let (cell, strategy) = self.after(reply, defender, |writer| strategy.next(writer.board, attacker));
            // A short win that covers other replies too saves their steps, where a wider zone costs nothing.
            let is_like = self.board.rules().is_monotone()
                && !covers
                && open.count() > 3
                && strategy.is_none_or(|next| next.moves() < MOVES_TOO_MANY_TO_COVER);
            self.text.reply(reply, is_like);
            let next = self.after(reply, defender, |writer| writer.play(cell, strategy, covers || is_like))?;
            add(next, is_like);
            open &= if is_like { next[0] } else { CellSet::ALL };
        }
        self.text.close(false);
        Ok(zones)
    }
}
