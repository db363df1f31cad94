//! Chooses moves. Every search runs on a second thread, so that an answer is on time even if one is slow to stop.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use noughts_core::{Cell, Opponent, Outcome, Position};

use super::clock::Allowance;
use crate::args::SearchArgs;
use crate::limits::Deadline;
use crate::play::centre;

enum Job {
    Limit(SearchArgs),
    Think { position: Position, deadline: Deadline, answers: Sender<Cell> },
}

pub struct Brain {
    jobs: Sender<Job>,
}

impl Brain {
    pub fn start(opponent: Opponent, search: SearchArgs) -> io::Result<Self> {
        let (jobs, inbox) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut solver = search.solver();
            for job in inbox {
                match job {
                    Job::Limit(search) => solver = search.solver(),
                    Job::Think { position, deadline, answers } => {
                        // A quick move comes first, in case the considered one is late.
                        for limit in [Deadline::after(Some(Duration::ZERO)), deadline] {
                            let reply = opponent.reply(&mut solver, &position, &limit);
                            if reply.is_none_or(|reply| answers.send(reply.cell()).is_err()) {
                                break;
                            }
                        }
                    }
                }
            }
        })?;
        Ok(Self { jobs })
    }

    /// Forgets all that was searched, and keeps to new limits from now on.
    pub fn limit(&self, search: SearchArgs) {
        // If the thread is gone, moves are still made without it.
        let _ = self.jobs.send(Job::Limit(search));
    }

    /// The move for a question that came at `asked`; `None` if the game is over.
    pub fn choose(&self, position: &Position, asked: Instant, allowance: Allowance) -> Option<Cell> {
        let middle = centre(position.size());
        let distance = |cell: &Cell| cell.column().abs_diff(middle.column()) + cell.row().abs_diff(middle.row());
        let last_resort = position.moves().min_by_key(distance)?;
        // No search would settle the first move of five in a row.
        if let Some(cell) = forced_move(position).or((position.ply() == 0).then_some(last_resort)) {
            return Some(cell);
        }
        let (answers, inbox) = mpsc::channel();
        let deadline = Deadline::after(Some(allowance.search.saturating_sub(asked.elapsed())));
        let _ = self.jobs.send(Job::Think { position: *position, deadline, answers });
        let in_time = std::iter::from_fn(|| inbox.recv_timeout(allowance.answer.saturating_sub(asked.elapsed())).ok());
        Some(in_time.last().unwrap_or(last_resort))
    }
}

/// A win at once, or else the block of one.
fn forced_move(position: &Position) -> Option<Cell> {
    let win = |position: &Position| {
        position.successors().find(|(_, next)| matches!(next.outcome(), Some(Outcome::Win(_)))).map(|(cell, _)| cell)
    };
    // Of any two moves, at least one leaves the opponent's win in place.
    win(position).or_else(|| position.successors().take(2).find_map(|(_, next)| win(&next)))
}
