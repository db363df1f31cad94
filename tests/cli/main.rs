//! The command, run as users run it.

mod solve;
mod support;
