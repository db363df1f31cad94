//! The `noughts` command.

mod args;
mod audit;
mod commands;
mod gomocup;
mod input;
mod limits;
mod output;
mod pipeline;
mod play;
mod status;
mod tui;

use std::process::ExitCode;

use status::Status;

fn main() -> ExitCode {
    let status = commands::Cli::from_env().run().unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return Status::Done;
        }
        output::error(format_args!("{error:#}"));
        Status::BadInput
    });
    limits::end_by_signal_if_interrupted();
    status.into()
}
