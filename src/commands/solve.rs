//! `noughts solve`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use noughts_core::{Mark, Outcome, Position, Solution};
use serde::Serialize;

use crate::args::{Format, SearchArgs, TextOrJson};
use crate::input::{BoardArgs, FieldArgs, Records};
use crate::limits;
use crate::output::bounds::Bounds;
use crate::output::grid;
use crate::output::progress::Progress;
use crate::pipeline::printer::{Answer, Printer};
use crate::status::Status;

/// Find who wins, and one move that keeps that result; made for large boards
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  noughts solve 6x5 -k 4\n  noughts solve 9x9 --time-limit 10\n  \
noughts solve 15x15 --moves h8i9h9 --time-limit 10")]
pub struct Solve {
    #[command(flatten)]
    board: BoardArgs,
    /// Read boards from a plain, JSON or CSV file, or from standard input for -
    #[arg(long, group = "input", conflicts_with_all = ["board", "moves"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    fields: FieldArgs,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct Record {
    board: String,
    k: usize,
    first: &'static str,
    to_move: Option<&'static str>,
    result: &'static str,
    r#move: Option<String>,
    nodes: u64,
    seconds: f64,
    #[serde(flatten)]
    bounds: Bounds,
}

/// The keys of [`Record`].
const FIELDS: &str = "board,k,first,to_move,result,move,nodes,seconds,no_win_within,cannot_win";

impl Solve {
    pub fn run(self) -> Result<Status> {
        let progress = Progress::start();
        let (search, format) = (self.search, if self.format == TextOrJson::Json { Format::Json } else { Format::Text });
        let mut printer =
            Printer::new(format, FIELDS, &self.fields.keep, progress.beside(anstream::stdout()), progress.clone());
        let (mut solver, watcher) = (search.solver(), progress.clone());
        let mut answer = move |position: &Position| {
            let start = Instant::now();
            let solution = solver.solve(position, &watcher.watch(search.deadline()));
            answer(position, &solution, start.elapsed().as_micros() as f64 / 1e6, format)
        };
        limits::catch_interrupt()?;
        let printed = match &self.file {
            Some(file) => printer.print_all(
                Records::open(file, self.board.reader(), &self.fields)?,
                search.threads(),
                answer.clone(),
            ),
            None => printer.print(answer(&self.board.position()?)),
        };
        progress.finish();
        // Freeing the solver's large table takes longer than a limit allows, and the process is about to end.
        std::mem::forget(answer);
        printed.map(|()| printer.summarize())
    }
}

fn answer(position: &Position, solution: &Solution, seconds: f64, format: Format) -> Answer {
    let text = match format {
        Format::Json => serde_json::json!(record(position, solution, seconds)).to_string(),
        _ => format!(
            "{}\n\n{}\n{}\nSearched {} positions in {seconds:.3} s.",
            grid::heading(position),
            grid::board(position),
            verdict(position, solution),
            indicatif::HumanCount(solution.nodes())
        ),
    };
    let text = (text + "\n").into_bytes().into();
    if position.outcome().is_some() || solution.keeping_move().is_some() {
        Answer::Proven(text)
    } else {
        Answer::Partial(text)
    }
}

fn record(position: &Position, solution: &Solution, seconds: f64) -> Record {
    Record {
        board: position.to_string(),
        k: position.rules().k(),
        first: position.first().as_str(),
        to_move: position.to_move().map(Mark::as_str),
        result: solution.outcome().map_or("unknown", Outcome::as_str),
        r#move: solution.keeping_move().map(|cell| cell.to_string()),
        nodes: solution.nodes(),
        seconds,
        bounds: Bounds::of(solution),
    }
}

fn verdict(position: &Position, solution: &Solution) -> String {
    let play =
        solution.keeping_move().map_or(", but no move is proven yet".to_owned(), |cell| format!(": play {cell}"));
    match (solution.outcome(), position.to_move()) {
        (None, _) => format!("Unknown: the search stopped before it had a proof.{}", Bounds::of(solution).sentence()),
        (Some(Outcome::Draw), None) => "The game is a draw.".to_owned(),
        (Some(Outcome::Win(winner)), None) => format!("{winner} has won."),
        (Some(Outcome::Draw), Some(_)) => format!("It is a draw with best play{play}."),
        (Some(Outcome::Win(winner)), Some(mover)) if winner == mover => format!("{winner} wins with best play{play}."),
        (Some(Outcome::Win(winner)), Some(mover)) => format!("{winner} wins with best play, whatever {mover} does."),
    }
}
