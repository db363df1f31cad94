//! What the manager says, heard on a thread of its own, so that the engine can listen while it thinks.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::request::Request;
use crate::play::Lines;

/// An `END` that follows a question this closely was sent with it, as by a script, which wants its answer.
const SAME_BREATH: Duration = Duration::from_millis(100);
/// How long such a question may be thought about.
const LAST_THOUGHT: Duration = Duration::from_millis(500);
/// How far ahead of the answers the input is read.
const MOST_LINES_AHEAD: usize = 1024;

type Heard = (Instant, Result<String>);

/// Why thinking ends early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    MoveNow,
    /// The manager wants no more output.
    End,
}

/// Yields each line of standard input.
pub struct Manager {
    inbox: Receiver<Heard>,
    ahead: VecDeque<Heard>,
    /// When the line that is being answered came.
    last_heard: Instant,
}

impl Manager {
    pub fn listen() -> io::Result<Self> {
        let (sender, inbox) = mpsc::sync_channel(MOST_LINES_AHEAD);
        thread::Builder::new()
            .spawn(move || Lines::of_stdin().try_for_each(|line| sender.send((Instant::now(), line))))?;
        Ok(Self { inbox, ahead: VecDeque::new(), last_heard: Instant::now() })
    }

    /// What the lines that have come since the question mean for thinking that began at `asked`.
    pub fn interruption(&mut self, asked: Instant) -> Option<Interruption> {
        let room = MOST_LINES_AHEAD.saturating_sub(self.ahead.len());
        self.ahead.extend(self.inbox.try_iter().take(room));
        let mut requests = self.ahead.iter().filter_map(|(at, line)| Some((at, Request::read(line.as_ref().ok()?)?)));
        if requests.clone().find(|(_, request)| !matches!(request, Request::Info { .. }))?.1 == Request::Stop {
            return Some(Interruption::MoveNow);
        }
        let (ended, _) = requests.find(|(_, request)| *request == Request::End)?;
        if ended.duration_since(self.last_heard) > SAME_BREATH {
            return Some(Interruption::End);
        }
        (asked.elapsed() >= LAST_THOUGHT).then_some(Interruption::MoveNow)
    }
}

impl Iterator for Manager {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let (heard, line) = self.ahead.pop_front().or_else(|| self.inbox.recv().ok())?;
        self.last_heard = heard;
        Some(line)
    }
}
