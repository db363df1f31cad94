//! Chooses moves on a thread of its own, so that an answer is on time even if a search is slow to stop.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use noughts_core::{Cell, Opponent, Position, Reason, Solver};

use super::clock::Allowance;
use crate::args::SearchArgs;
use crate::limits::Deadline;
use crate::play::centre;

enum Job {
    Limit(SearchArgs),
    Think { position: Position, deadline: Deadline, answer: Sender<Cell> },
}

pub struct Brain {
    opponent: Opponent,
    jobs: Sender<Job>,
    /// For the move that is made without a search.
    idle_solver: Solver,
}

impl Brain {
    pub fn start(opponent: Opponent, search: SearchArgs) -> io::Result<Self> {
        let (jobs, inbox) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut solver = search.solver();
            for job in inbox {
                match job {
                    Job::Limit(search) => solver = search.solver(),
                    Job::Think { position, deadline, answer } => {
                        // Nobody listens to an answer that comes too late.
                        let _ = opponent.reply(&mut solver, &position, &deadline).map(|it| answer.send(it.cell()));
                    }
                }
            }
        })?;
        Ok(Self { opponent, jobs, idle_solver: Solver::new() })
    }

    /// Forgets all that was searched, and keeps to new limits from now on.
    pub fn limit(&self, search: SearchArgs) {
        // If the thread is gone, moves are still made without it.
        let _ = self.jobs.send(Job::Limit(search));
    }

    /// The move for a question that came at `asked`; `None` if the game is over.
    pub fn choose(&mut self, position: &Position, asked: Instant, allowance: Allowance) -> Option<Cell> {
        // No search would settle the first move of five in a row.
        if position.ply() == 0 {
            return Some(centre(position.size()));
        }
        let instant = self.opponent.reply(&mut self.idle_solver, position, &|| true)?;
        if matches!(instant.lesson().reason(), Reason::Wins(_) | Reason::Blocks(_)) {
            return Some(instant.cell());
        }
        let (answer, answers) = mpsc::channel();
        let deadline = Deadline::after(Some(allowance.search.saturating_sub(asked.elapsed())));
        let _ = self.jobs.send(Job::Think { position: *position, deadline, answer });
        Some(answers.recv_timeout(allowance.answer.saturating_sub(asked.elapsed())).unwrap_or(instant.cell()))
    }
}
