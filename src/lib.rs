//! The `noughts` command. It is a library only so that the Python package can bring the command too.
//!
//! To solve and analyse positions from Rust, use [`noughts_core`].

mod args;
mod audit;
mod commands;
mod gomocup;
mod input;
mod limits;
mod output;
mod pipeline;
mod play;
mod proof;
mod status;
mod tui;

use std::ffi::OsString;
use std::io::{self, Write};

use status::Status;

/// Runs the command with its arguments, the program's name first, and returns its exit code.
///
/// It takes over the signals and may end the process, so call it once, from a program that does nothing else.
pub fn run(args: Vec<OsString>) -> u8 {
    limits::prepare_for_memory_limit();
    let status = commands::Cli::from_args(args).run().unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return Status::Done;
        }
        output::error(format_args!("{error:#}"));
        Status::BadInput
    });
    // Only a Rust program flushes this as it ends.
    let _ = io::stdout().flush();
    limits::end_by_signal_if_interrupted();
    // Work that a closed stderr stopped is not done.
    status.max(if limits::interrupted() { Status::Limit } else { Status::Done }).into()
}
