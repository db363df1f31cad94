//! Exit codes.

use std::sync::{Mutex, PoisonError};
use std::{fmt, io};

/// How a command ended. Where several apply, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done,
    /// A limit of time or memory came before the proof.
    Limit,
    /// An audit found a fault.
    Fault,
    BadInput,
}

impl Status {
    /// How a command ends that failed. Lack of memory says nothing about its input.
    pub fn of(error: &anyhow::Error) -> Self {
        use noughts_verify::Error::{NoThread, TooLarge};
        let is_lack = |cause: &(dyn std::error::Error + 'static)| {
            matches!(cause.downcast_ref(), Some(TooLarge | NoThread(_)))
                || cause.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::OutOfMemory)
        };
        if error.is::<OutOfRoom>() || error.chain().any(is_lack) { Self::Limit } else { Self::BadInput }
    }
}

static REACHED: Mutex<Status> = Mutex::new(Status::Done);

/// Makes the command end with at least this status. Call it before printing, since a closed pipe ends the command there.
pub fn reach(status: Status) {
    let mut reached = REACHED.lock().unwrap_or_else(PoisonError::into_inner);
    *reached = status.max(*reached);
}

pub fn reached() -> Status {
    *REACHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The error, or the context of an error, that memory or threads ran out.
#[derive(Clone, Copy, Debug)]
pub struct OutOfRoom(pub &'static str);

pub const NO_THREAD: OutOfRoom = OutOfRoom("can't start a thread; lower --threads, or raise this process's ulimit");

impl fmt::Display for OutOfRoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl From<Status> for u8 {
    fn from(status: Status) -> Self {
        match status {
            Status::Done => 0,
            Status::Fault => 1,
            Status::BadInput => 2,
            Status::Limit => 3,
        }
    }
}
