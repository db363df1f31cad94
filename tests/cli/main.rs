//! The command, run as users run it.

mod analyze;
mod audit;
mod bot;
mod completions;
mod dataset;
mod docs;
#[cfg(target_os = "linux")]
mod exit_codes;
mod given_proof;
mod gomocup;
mod judge;
mod matches;
mod opinions;
mod play;
#[cfg(unix)]
mod process;
mod prove;
mod reading;
mod review;
mod solve;
mod support;
mod table;
#[cfg(target_os = "linux")]
mod terminal;
mod variants;
