//! A program on a terminal, and when it is our turn to type.

use std::time::Duration;

use super::activity::Activity;
use super::clock::CROWD;
use super::{Failure, Group, MAX_STDOUT_BYTES, Output, Program, WAITS};
use crate::limits::interrupted;

/// Rows and columns.
pub const SCREEN: (u16, u16) = (60, 160);

/// Something that a program printed, and the line that was typed next.
pub struct Exchange {
    pub printed: Vec<u8>,
    pub typed: String,
}

/// Why a program has stopped printing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// It probably waits for input, but may print more.
    Likely,
    /// It waits for input.
    Certain,
    /// It has ended well, or the audit was stopped.
    Ended,
}

/// A running program. Dropping it ends it, with its children.
pub struct Terminal<'a> {
    program: &'a Program,
    group: Group,
    past: Vec<Exchange>,
    /// What it has printed since the last line was typed, and the time that it is charged for that.
    output: Output,
    spent: Duration,
    /// The pause that it has been in since its last output.
    pause: Option<Pause>,
    /// All the time that it was listened to, and the part of it that it seemed to compute.
    pub elapsed: Duration,
    pub busy: Duration,
}

impl<'a> Terminal<'a> {
    pub fn open(program: &'a Program) -> Result<Self, Failure> {
        let group = program.spawn(Group::spawn_on_terminal)?;
        let (past, output, spent, elapsed, busy) = Default::default();
        Ok(Self { program, group, past, output, spent, pause: None, elapsed, busy })
    }

    pub fn past(&self) -> &[Exchange] {
        &self.past
    }

    /// What it has printed since the last line was typed.
    pub fn latest(&self) -> &[u8] {
        &self.output.stdout
    }

    /// Whether it is certain to print no more until something is typed.
    pub fn is_at_rest(&self) -> bool {
        self.pause != Some(Pause::Likely)
    }

    /// Waits for a pause, unless it is in one.
    pub fn settle(&mut self) -> Result<Pause, Failure> {
        self.pause.map_or_else(|| self.listen(), Ok)
    }

    /// Types a line at the next pause. Some programs lose what is typed sooner.
    pub fn type_line(&mut self, line: &str) -> Result<(), Failure> {
        if self.settle()? != Pause::Ended {
            self.group.write(format!("{line}{}", Group::ENTER).as_bytes());
            self.past.push(Exchange { printed: std::mem::take(&mut self.output.stdout), typed: line.to_owned() });
            (self.pause, self.spent) = (None, Duration::ZERO);
        }
        Ok(())
    }

    /// Waits for the next pause, or for a likely one to become certain.
    pub fn listen(&mut self) -> Result<Pause, Failure> {
        let pause = self.next_pause();
        self.pause = pause.as_ref().ok().copied();
        pause
    }

    fn next_pause(&mut self) -> Result<Pause, Failure> {
        let (mut wait, mut quiet, mut stopwatch) = (WAITS.0, Duration::ZERO, CROWD.stopwatch());
        while !interrupted() {
            if self.group.has_exited() {
                return self.end();
            }
            // This comes before the read, so that the read finds all that was printed before the pause.
            let activity = self.group.activity();
            let pause = pause_after(activity, quiet).filter(|&pause| Some(pause) != self.pause);
            let length = self.output.stdout.len();
            self.group.read(if pause.is_some() { Duration::ZERO } else { wait }, &mut self.output);
            let lap = stopwatch.lap();
            self.charge(activity, lap, stopwatch.charge(lap, activity));
            quiet += lap;
            wait = WAITS.1.min(2 * wait);
            if self.output.stdout.len() > MAX_STDOUT_BYTES {
                return Err(Failure::Flooded);
            } else if self.output.stdout.len() > length {
                (self.pause, wait, quiet) = (None, WAITS.0, Duration::ZERO);
            } else if let Some(pause) = pause {
                return Ok(pause);
            } else if activity == Activity::Running {
                quiet = Duration::ZERO;
            }
            if self.spent >= self.program.timeout {
                return Err(Failure::TimedOut(self.program.timeout));
            }
        }
        Ok(Pause::Ended)
    }

    fn charge(&mut self, activity: Activity, time: Duration, charge: Duration) {
        self.elapsed += time;
        let (spent, busy) = match activity {
            Activity::Running => (charge, time),
            Activity::Unknown => (charge, time / 8),
            Activity::Reading | Activity::Idle => (Duration::ZERO, Duration::ZERO),
            Activity::Asleep | Activity::Blocked => (charge, Duration::ZERO),
        };
        self.spent += spent;
        self.busy += busy;
    }

    fn end(&mut self) -> Result<Pause, Failure> {
        self.group.drain(&mut self.output);
        let Some(status) = self.group.end().filter(|status| !status.success()) else { return Ok(Pause::Ended) };
        let complaint = if self.past.is_empty() { &self.output.stdout[..] } else { &[] };
        Err(Failure::of_exit(status, &String::from_utf8_lossy(complaint)))
    }
}

/// What it means that a program has been quiet for so long.
fn pause_after(activity: Activity, quiet: Duration) -> Option<Pause> {
    match (activity, quiet.as_millis()) {
        (Activity::Reading, _) | (Activity::Idle, 300..) => Some(Pause::Certain),
        // A program that seems asleep may be looking at the keyboard between naps.
        (Activity::Idle, 2..) | (Activity::Unknown, 100..) | (Activity::Asleep | Activity::Blocked, 3000..) => {
            Some(Pause::Likely)
        }
        _ => None,
    }
}
