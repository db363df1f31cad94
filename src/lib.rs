//! The `noughts` command. It is a library only so that the Python package can bring the command too.
//!
//! To solve and analyse positions from Rust, use [`noughts_core`].

mod args;
mod audit;
#[doc(hidden)]
pub mod cluster;
mod commands;
mod gomocup;
mod input;
mod play;
mod proof;
mod tournament;
mod tui;

use std::ffi::OsString;
use std::io::{self, Write};

#[doc(hidden)]
pub use audit::function as function_audit;
use noughts_batch::status::{self, Status};
use noughts_batch::{limits, output, pipeline};
#[doc(hidden)]
pub use play::GivenProof;

/// Runs the command with its arguments, the program's name first, and returns its exit code.
///
/// It takes over the signals and may end the process, so call it once, from a program that does nothing else.
pub fn run(args: Vec<OsString>) -> u8 {
    limits::prepare_for_memory_limit();
    let ended = commands::Cli::from_args(args).map_or_else(usage, commands::Cli::run);
    // Only a Rust program flushes this as it ends, and none looks at the result.
    let flushed = io::stdout().flush();
    if let Err(error) = ended.map(status::reach).and_then(|()| Ok(flushed?))
        && !output::is_closed_pipe(&error)
    {
        status::reach(Status::of(&error));
        output::error(format_args!("{error:#}"));
    }
    limits::end_by_signal_if_interrupted();
    // Work that a closed stderr stopped is not done.
    status::reached().max(if limits::interrupted() { Status::Limit } else { Status::Done }).into()
}

/// Prints the help, the version or a mistake in the arguments.
fn usage(message: clap::Error) -> anyhow::Result<Status> {
    status::reach(if message.use_stderr() { Status::BadInput } else { Status::Done });
    message.print()?;
    Ok(Status::Done)
}
