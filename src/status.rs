//! Exit codes.

/// How a command ended. Where several apply, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done,
    /// A limit came before the proof.
    Limit,
    /// An audit found a fault.
    Fault,
    BadInput,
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
