//! The command, run as users run it.

mod bot;
mod play;
mod review;
mod solve;
mod support;
