//! Other people's programs and logs, held against the solver.

pub mod bot;
pub mod conclusion;
pub mod console;
pub mod contest;
pub mod folder;
pub mod moves;
mod page;
mod parallel;
pub mod program;
mod watcher;

pub use watcher::Watcher;
