//! `noughts analyze`.

mod picture;

use std::io::{self, Write};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, ensure};
use clap::Args;
use noughts_batch::analyst::{Analyst, Layout};
use noughts_core::Variant;
use noughts_core::session::ANALYSIS_TIME;

use self::picture::FormatOrSvg;
use crate::args::{Format, SearchArgs};
use crate::input::{BoardArgs, FieldArgs, Records};
use crate::limits;
use crate::output::grid::FirstRow;
use crate::output::progress::Progress;
use crate::pipeline::printer::Printer;
use crate::status::Status;

/// Show the exact outcome of every move, and why
#[derive(Args, Debug)]
#[command(
    after_help = "Without --time-limit, a board that is too open to finish gets 5 seconds, as does any with --top.\n\n\
Examples:\n  noughts analyze X../.O./..X\n  noughts analyze 4x4 -k 3\n  \
noughts analyze --rules connect4 --moves 44444453\n  noughts analyze 15x15 --moves h8i9 --top 3\n  \
noughts analyze --file games.csv --format json"
)]
pub struct Analyze {
    #[command(flatten)]
    board: BoardArgs,
    /// Read boards from a plain, JSON or CSV file, or from standard input for -
    #[arg(long, group = "input", conflicts_with_all = ["board", "moves"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    fields: FieldArgs,
    /// How to print the answers
    #[arg(long, value_enum, default_value = "text")]
    format: FormatOrSvg,
    /// Where the result is unproven, estimate X's chance and the best N moves with their lines
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    top: Option<u16>,
    /// Where to draw row 1; cells keep their names
    #[arg(long, value_enum, value_name = "PLACE", default_value_t)]
    first_row: FirstRow,
    /// In the picture of --format svg, draw why this move is good or bad
    #[arg(long, value_name = "MOVE")]
    explain: Option<String>,
    #[command(flatten)]
    search: SearchArgs,
}

impl Analyze {
    pub fn run(self) -> Result<Status> {
        let FormatOrSvg::Records(format) = self.format else {
            ensure!(self.file.is_none(), "a picture shows one board; give that board in place of --file");
            ensure!(self.top.is_none(), "a picture shows only what is proven; drop --top, or use another --format");
            ensure!(self.first_row == FirstRow::Top, "a picture has row 1 at the top; drop --first-row");
            return picture::print(&self.board.position()?, self.explain.as_deref(), self.search);
        };
        ensure!(self.explain.is_none(), "--explain draws on a picture; add --format svg");
        let progress = Progress::start();
        let coloured = format == Format::Text && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let out: Box<dyn Write> = if coloured { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
        let (lists_forbidden, top) = (self.board.preset() == Some(Variant::Renju.into()), self.top.map(usize::from));
        let layout = Layout { format, coloured, first_row: self.first_row, lists_forbidden, top };
        let mut analyst = Analyst::new(self.search, layout, progress.clone());
        let mut printer = Printer::new(
            format,
            &analyst.fields(),
            &self.fields.keep,
            Box::new(progress.beside(out)),
            progress.clone(),
        );
        limits::catch_interrupt()?;
        let printed = match &self.file {
            Some(file) => {
                let (records, mut analyst) = (Records::open(file, self.board.reader(), &self.fields)?, analyst.clone());
                printer.print_all(records, self.search.threads(), move |position| analyst.answer(position))
            }
            None => printer.print(analyst.answer(&self.board.position()?)),
        };
        progress.finish();
        // Freeing a large table takes longer than a limit allows, and the process is about to end.
        std::mem::forget(analyst);
        printed.map(|()| printer.summarize(self.search.time_limit.is_none().then_some(ANALYSIS_TIME)))
    }
}
