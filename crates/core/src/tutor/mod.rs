//! The tutor: why a move is good or bad.

mod advice;
mod english;
mod facts;
mod forcing_line;
mod lesson;
mod move_analysis;
mod patterns;
mod phrases;
mod reason;
mod shape;
mod threat_map;
mod trap;

pub use lesson::Lesson;
pub(crate) use move_analysis::{MoveAnalysis, sharpened, value_of};
pub use reason::{Fork, Reason, Threat};
pub use shape::{Shape, Step};
pub use trap::Trap;
