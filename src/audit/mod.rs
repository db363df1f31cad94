//! Other people's programs and logs, held against the solver.

pub mod bot;
pub mod conclusion;
pub mod console;
pub mod contest;
pub mod fault;
pub mod folder;
pub mod function;
pub mod hand_in;
pub mod home;
pub mod line_bot;
mod naming;
pub mod parallel;
pub mod program;
mod watcher;

use noughts_batch::output::page;
pub use watcher::Watcher;
