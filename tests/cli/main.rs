//! The command, run as users run it.

mod analyze;
mod audit;
mod bot;
mod docs;
mod gomocup;
mod judge;
mod play;
mod review;
mod solve;
mod support;
mod table;
#[cfg(target_os = "linux")]
mod terminal;
