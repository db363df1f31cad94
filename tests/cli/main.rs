//! The command, run as users run it.

mod analyze;
mod judge;
mod table;
mod bot;
mod play;
mod review;
mod solve;
mod support;
