//! `noughts judge`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::input::text::Text;
use crate::status::Status;

/// Score boards as the contest problem CCF CSP 201803-4 asks
#[derive(Args, Debug)]
#[command(after_help = "The input is a count, then that many boards of nine numbers: 0 empty, 1 X, 2 O.\n\
The output is one score a line.\n\n\
Example:\n  echo 1  1 2 1  2 1 2  0 0 0 | noughts judge")]
pub struct Judge {
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

impl Judge {
    pub fn run(self) -> Result<Status> {
        noughts_batch::judge::print_scores(Text::open(&self.file)?)?;
        Ok(Status::Done)
    }
}
