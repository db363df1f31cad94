//! Chooses moves. Every search runs on a second thread, so that an answer is on time even if one is slow to stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use noughts_core::{Cell, Monitor, Opponent, Outcome, Position};

use super::clock::Allowance;
use super::manager::Interruption;
use crate::args::SearchArgs;
use crate::limits::Deadline;
use crate::play::centre;

/// How often the manager is listened to during a search.
const LISTENING: Duration = Duration::from_millis(5);
/// How long a search that is told to stop may take to give its move.
const LAST_WAIT: Duration = Duration::from_millis(100);

struct Job {
    position: Position,
    deadline: Deadline,
    is_cancelled: Arc<AtomicBool>,
    answers: Sender<Cell>,
}

/// A thread, and all that it has searched. Both end once this is dropped.
pub struct Brain {
    jobs: Sender<Job>,
}

impl Brain {
    pub fn start(opponent: Opponent, search: SearchArgs) -> io::Result<Self> {
        let (jobs, inbox) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut solver = search.solver();
            for Job { position, deadline, is_cancelled, answers } in inbox {
                // A quick move comes first, in case the considered one is late.
                for limit in [Deadline::after(Some(Duration::ZERO)), deadline] {
                    let reply =
                        opponent.reply(&mut solver, &position, &|| limit.should_stop() || is_cancelled.load(Relaxed));
                    if reply.is_none_or(|reply| answers.send(reply.cell()).is_err()) {
                        break;
                    }
                }
            }
        })?;
        Ok(Self { jobs })
    }

    /// The move for a question that came at `asked`; `None` if the manager ends the engine first, or the game is over.
    pub fn choose(
        &self,
        position: &Position,
        asked: Instant,
        allowance: Allowance,
        mut interruption: impl FnMut() -> Option<Interruption>,
    ) -> Option<Cell> {
        let middle = centre(position.size());
        let distance = |cell: &Cell| cell.column().abs_diff(middle.column()) + cell.row().abs_diff(middle.row());
        let mut best = position.moves().min_by_key(distance)?;
        // No search would settle the first move of five in a row.
        if let Some(cell) = forced_move(position).or((position.ply() == 0).then_some(best)) {
            return Some(cell);
        }
        let ((answers, inbox), cancel) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let deadline = Deadline::after(Some(allowance.search.saturating_sub(asked.elapsed())));
        // If the thread is gone, moves are still made without it.
        let _ = self.jobs.send(Job { position: *position, deadline, is_cancelled: Arc::clone(&cancel), answers });
        let mut due = allowance.answer;
        loop {
            match inbox.recv_timeout(due.saturating_sub(asked.elapsed()).min(LISTENING)) {
                Ok(cell) => best = cell,
                Err(RecvTimeoutError::Timeout) if asked.elapsed() < due => {}
                Err(_) => return Some(best),
            }
            let Some(interruption) = interruption() else { continue };
            cancel.store(true, Relaxed);
            due = due.min(asked.elapsed() + LAST_WAIT);
            if interruption == Interruption::End {
                return None;
            }
        }
    }
}

/// A win at once, or else the block of one.
fn forced_move(position: &Position) -> Option<Cell> {
    let win = |position: &Position| {
        position.successors().find(|(_, next)| matches!(next.outcome(), Some(Outcome::Win(_)))).map(|(cell, _)| cell)
    };
    // Of any two moves, at least one leaves the opponent's win in place. Renju may forbid the block.
    let block = || position.successors().take(2).find_map(|(_, next)| win(&next));
    win(position).or_else(|| block().filter(|&cell| position.play(cell).is_ok()))
}
