//! The threat search, which proves wins on open boards. It never proves that a side does not win.

mod attack;
mod costs;
mod defend;
mod node;
mod proof;
mod search;
mod store;
mod strategy;
#[cfg(test)]
mod tests;
mod witness;
mod zone;

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use self::node::Guide;
use self::proof::{Loss, Win};
use self::store::Store;
use self::zone::Marks;
use super::monitor::{Monitor, Stopped};
use super::proof::claim::{ProveError, Sink};
use super::shared::SearchContext;
use super::shared::parallel::{Halt, Worker};
use crate::patterns::{PatternBoard, Threat};
use crate::rules::bits::Bits;
use crate::{Mark, Position, Rules};

/// How many wins are kept to try on later positions.
const KNOWN_WINS: usize = 256;

/// One side's attempt to win an unfinished position.
#[derive(Clone, Copy)]
pub(super) struct Attack<'a> {
    pub position: &'a Position,
    pub attacker: Mark,
    /// Whether the attacker is to move.
    pub attacking: bool,
}

impl<'a> Attack<'a> {
    pub fn new(position: &'a Position, attacker: Mark) -> Self {
        Self { position, attacker, attacking: position.to_move() == Some(attacker) }
    }

    /// The same, after a pass by the side to move.
    pub const fn after_pass(self) -> Self {
        Self { attacking: !self.attacking, ..self }
    }
}

/// A proof that an [`Attack`] wins.
#[derive(Clone, Debug)]
pub(super) struct Proof(Start);

#[derive(Clone, Debug)]
enum Start {
    /// The attacker completes a line at this cell.
    Five(usize),
    Win(Win),
    Loss(Arc<Loss>),
}

impl Start {
    const fn win(&self) -> Option<&Win> {
        if let Self::Win(win) = self { Some(win) } else { None }
    }

    /// What the defender faces on its first turn.
    const fn loss(&self) -> Option<&Arc<Loss>> {
        match self {
            Self::Five(_) => None,
            Self::Win(Win { then: loss, .. }) | Self::Loss(loss) => Some(loss),
        }
    }
}

impl Proof {
    /// The attacker needs at most this many moves.
    pub fn moves(&self) -> u32 {
        match &self.0 {
            Start::Five(_) => 1,
            Start::Win(win) => win.moves(),
            Start::Loss(loss) => loss.moves(),
        }
    }

    /// The attacker's first move, if it is to move.
    pub fn first_move(&self) -> Option<usize> {
        match &self.0 {
            Start::Five(cell) => Some(*cell),
            Start::Win(win) => Some(win.cell.into()),
            Start::Loss(_) => None,
        }
    }
}

#[derive(Clone)]
pub(super) struct ThreatSearch {
    store: Arc<OnceLock<Store>>,
    /// The memory that the store has from the start. It borrows more from the table.
    bytes: usize,
    board: Option<Box<PatternBoard>>,
    /// The latest wins and their sequels. They often hold for the next position of a game, or the next move of an
    /// analysis.
    known: VecDeque<Start>,
    /// The rules of those wins.
    rules: Option<Rules>,
}

impl ThreatSearch {
    /// Allocates nothing until it is used.
    pub fn new(bytes: usize) -> Self {
        Self { store: Arc::default(), bytes, board: None, known: VecDeque::new(), rules: None }
    }

    fn board<'a>(cache: &'a mut Option<Box<PatternBoard>>, position: &Position) -> &'a mut PatternBoard {
        cache.take_if(|board| board.rules() != position.rules());
        let board = cache.get_or_insert_with(|| PatternBoard::fitted(position.rules()));
        board.set_up(position.board());
        board
    }

    /// The network's guess at the chance of an attack, pushed towards 0 or 1.
    pub fn chance(&mut self, attack: Attack) -> f32 {
        let board = Self::board(&mut self.board, attack.position);
        let log_odds =
            if attack.attacking { board.value(attack.attacker) } else { -board.value(attack.attacker.other()) };
        0.5 + log_odds / (1.0 + 2.0 * log_odds.abs())
    }

    /// An attack's game, played out against the defence that lasts longest in its proof.
    pub fn line(&mut self, attack: Attack, proof: &Proof) -> Vec<usize> {
        strategy::line(Self::board(&mut self.board, attack.position), attack.attacker, &proof.0)
    }

    /// Writes the lemmas of a proof whose attack has no pass.
    pub fn write_witness(
        &mut self,
        attack: Attack,
        proof: &Proof,
        monitor: &dyn Monitor,
        sink: &Sink,
    ) -> Result<(), ProveError> {
        witness::write(Self::board(&mut self.board, attack.position), attack.attacker, &proof.0, monitor, sink)
    }

    /// Searches for about `budget` nodes a thread. Asking again resumes from what the store kept.
    pub fn prove(
        &mut self,
        context: &mut SearchContext,
        attack: Attack,
        budget: u64,
        monitor: &dyn Monitor,
    ) -> Result<Option<Proof>, Stopped> {
        if self.rules.replace(attack.position.rules()) != Some(attack.position.rules()) {
            self.known.clear();
        }
        let board = Self::board(&mut self.board, attack.position);
        let store = self.store.get_or_init(|| Store::new(self.bytes));
        let start = match recall(&self.known, board, attack, store) {
            Some(start) => start,
            None if budget == 0 => return Ok(None),
            None => {
                let marks = Marks::of(board, attack.attacker);
                let similar =
                    self.known.iter().filter_map(Start::win).find(|win| attack.attacking && win.has_its_cells(&marks));
                let guide = similar.and_then(Guide::of);
                let lead = |worker: Worker| search::run(attack, guide.as_ref(), board, store, worker);
                let help = |worker: Worker| {
                    search::run(attack, guide.as_ref(), Self::board(&mut None, attack.position), store, worker)
                };
                match context.run(attack.position.rules(), monitor, budget, lead, help) {
                    Ok(Some(start)) => start,
                    Ok(None) | Err(Halt::Paused) => return Ok(None),
                    Err(Halt::Stopped) => return Err(Stopped),
                }
            }
        };
        self.remember(&start);
        Ok(Some(Proof(start)))
    }

    fn remember(&mut self, start: &Start) {
        let Some(loss) = start.loss() else { return };
        let sequels = loss.answers().into_iter().flat_map(|answers| answers.iter());
        for start in sequels.map(|answer| Start::Win(answer.win.clone())).chain([start.clone()]) {
            let is_same = |known: &Start| known.loss().map(Arc::as_ptr) == start.loss().map(Arc::as_ptr);
            self.known.retain(|known| !is_same(known) || known.win().is_some() != start.win().is_some());
            self.known.push_front(start);
        }
        self.known.truncate(KNOWN_WINS);
    }
}

/// The shortest proof that needs no search.
fn recall(known: &VecDeque<Start>, board: &mut PatternBoard, attack: Attack, store: &Store) -> Option<Start> {
    let (attacker, marks) = (attack.attacker, Marks::of(board, attack.attacker));
    if !attack.attacking {
        let holding = known.iter().filter_map(Start::loss).filter(|loss| loss.holds(&marks, board.rows()));
        holding.min_by_key(|loss| loss.moves()).cloned().map(Start::Loss)
    } else if board.count(attacker, Threat::Five) > 0 {
        Some(Start::Five(board.cells(attacker, Threat::Five).first()))
    } else {
        let fours = board.four_chain(attacker).and_then(|chain| Win::by_fours(board, attacker, &chain, &store.proofs));
        let holding = known.iter().filter_map(Start::win).filter(|win| win.holds(&marks, board.rows()));
        holding.chain(&fours).min_by_key(|win| win.moves()).cloned().map(Start::Win)
    }
}
