//! `noughts completions` and `noughts man`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use clap_complete::Shell;

use super::Cli;
use crate::status::Status;

/// Print a shell's completion script
#[derive(Args, Debug)]
#[command(after_help = "Example:\n  eval \"$(noughts completions bash)\"")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<Status> {
        // The generator panics on a failed write, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::whole(), "noughts", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Done)
    }
}

pub fn man_page() -> Result<Status> {
    clap_mangen::Man::new(Cli::whole()).render(&mut io::stdout())?;
    Ok(Status::Done)
}
