//! How a caller watches and stops an audit.

use std::time::{Duration, Instant};

use noughts_core::{Monitor, Unlimited};

/// A [`Monitor`] that stops a whole audit, and may hear of its progress.
///
/// [`Unlimited`] is one, and so is any `Fn() -> bool`. Once it has asked to stop, it must keep asking.
pub trait Observer: Monitor {
    /// Told that a stage of about so many steps begins.
    fn began(&self, _stage: Stage, _steps: usize) {}

    /// Told that one more step of the stage is done.
    fn stepped(&self) {}

    /// The monitor of one search, which stops with the audit or after `limit`.
    fn watch_search(&self, limit: Option<Duration>) -> Box<dyn Monitor + '_> {
        let began = Instant::now();
        Box::new(move || self.should_stop() || limit.is_some_and(|limit| began.elapsed() >= limit))
    }
}

impl Observer for Unlimited {}

impl<F: Fn() -> bool + Sync> Observer for F {}

/// A part of an audit, named for what it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The positions in which a bot is to make one move of the game.
    Positions {
        /// The number of that move, from 1.
        ply: usize,
        /// How many moves the longest game has.
        of: usize,
    },
    /// Positions that a bot is asked a second time.
    Repeats,
    /// Whole games against a bot.
    Games,
    /// The lines that are still open against a bot that plays whole games. It begins anew as they change.
    Lines {
        /// How many different games are finished.
        played: u64,
    },
    /// Runs of a contest solution.
    Runs,
    /// Runs that look for the simplest failing input.
    Shrinking,
}
