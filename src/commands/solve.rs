//! `noughts solve`.

use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use noughts_core::{Mark, Outcome, Position, Solution};
use serde::Serialize;

use crate::args::{SearchArgs, TextOrJson};
use crate::input::BoardArgs;
use crate::limits;
use crate::output::bounds::Bounds;
use crate::output::progress::Progress;
use crate::output::{self, grid};
use crate::status::Status;

/// Find who wins, and one move that keeps that result; made for large boards
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  noughts solve 6x5 -k 4\n  noughts solve 9x9 --time-limit 10")]
pub struct Solve {
    #[command(flatten)]
    board: BoardArgs,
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

impl Solve {
    pub fn run(self) -> Result<Status> {
        let position = self.board.position()?;
        limits::catch_interrupt()?;
        let mut solver = self.search.solver();
        let start = Instant::now();
        let progress = Progress::start();
        let solution = solver.solve(&position, &progress.watch(self.search.deadline()));
        progress.finish();
        let seconds = start.elapsed().as_micros() as f64 / 1e6;
        let mut out = anstream::stdout().lock();
        match self.format {
            TextOrJson::Json => writeln!(out, "{}", serde_json::to_string(&record(&position, &solution, seconds))?)?,
            TextOrJson::Text => {
                writeln!(out, "{}\n\n{}", grid::heading(&position), grid::board(&position))?;
                writeln!(out, "{}", verdict(&position, &solution))?;
                writeln!(out, "Searched {} positions in {seconds:.3} s.", indicatif::HumanCount(solution.nodes()))?;
            }
        }
        // Freeing a large table takes longer than a limit allows, and the process is about to end.
        std::mem::forget(solver);
        let proven = position.outcome().is_some() || solution.keeping_move().is_some();
        if !proven && !limits::interrupted() {
            output::warning("time ran out; raise --time-limit to prove more");
        }
        Ok(if proven { Status::Done } else { Status::Limit })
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
