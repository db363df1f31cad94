//! `noughts solve`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use noughts_core::report::{Record, RuledOut};
use noughts_core::{Outcome, Position, Solution, Step};

use crate::args::{Format, SearchArgs, TextOrJson};
use crate::input::{BoardArgs, FieldArgs, Records};
use crate::limits;
use crate::output::analysis::wrap;
use crate::output::grid::FirstRow;
use crate::output::progress::Progress;
use crate::output::verdict::ending;
use crate::output::{count, grid};
use crate::pipeline::printer::{Answer, Printer};
use crate::status::Status;

/// Find who wins, and one move that keeps that result; made for large boards
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  noughts solve 6x5 -k 4\n  noughts solve 9x9 --time-limit 10\n  \
noughts solve 15x15 --moves h8i9h9 --time-limit 10\n  noughts solve --rules connect4 --moves 4455 --score")]
pub struct Solve {
    #[command(flatten)]
    board: BoardArgs,
    /// Read boards from a plain, JSON or CSV file, or from standard input for -
    #[arg(long, group = "input", conflicts_with_all = ["board", "moves"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    fields: FieldArgs,
    /// Also prove the score, and give a move that has it
    #[arg(long)]
    score: bool,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// Where to draw row 1; cells keep their names
    #[arg(long, value_enum, value_name = "PLACE", default_value_t)]
    first_row: FirstRow,
    #[command(flatten)]
    search: SearchArgs,
}

/// The keys that a record may have, apart from those of `--score`.
const FIELDS: &str = "board,k,first,to_move,result,move,column,nodes,seconds,no_win_within,cannot_win,rules,set_up,\
    forcing_line,error,input_line";

impl Solve {
    pub fn run(self) -> Result<Status> {
        let progress = Progress::start();
        let (search, format) = (self.search, if self.format == TextOrJson::Json { Format::Json } else { Format::Text });
        let (wants_score, out) = (self.score, Box::new(progress.beside(anstream::stdout())));
        let fields = format!("{FIELDS}{}", if wants_score { ",score,plies" } else { "" });
        let mut printer = Printer::new(format, &fields, &self.fields.keep, out, progress.clone());
        let (mut solver, watcher, first_row) = (search.solver(), progress.clone(), self.first_row);
        let mut answer = move |position: &Position| {
            let (start, watch) = (Instant::now(), watcher.watch(search.deadline()));
            let solution =
                if wants_score { solver.solve_with_score(position, &watch) } else { solver.solve(position, &watch) };
            let seconds = start.elapsed().as_micros() as f64 / 1e6;
            let line = Step::forcing_line(&mut solver, position, &solution, &watch);
            let text = match format {
                Format::Json => {
                    Record::of_solution(position, &solution, seconds).with_forcing_line(&line, position).to_string()
                }
                _ => text(position, &solution, &line, seconds, first_row),
            };
            let text = (text + "\n").into_bytes().into();
            if solution.is_complete() { Answer::Proven(text) } else { Answer::Partial(text) }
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
        printed.map(|()| printer.summarize(None))
    }
}

fn text(position: &Position, solution: &Solution, line: &[Step], seconds: f64, first_row: FirstRow) -> String {
    let (heading, board) = (grid::heading(position), grid::board_from(first_row, position));
    let mut text = format!("{heading}\n\n{board}\n{}\n", verdict(position, solution));
    if line.len() > 1 {
        // No line ends within a step.
        let steps: Vec<String> = line.iter().map(|step| step.to_string().replace(' ', "\u{a0}")).collect();
        text += &format!("{}\n", wrap(&format!("One winning line: {}.", steps.join(", "))));
    }
    format!("{text}Searched {} positions in {seconds:.3} s.", indicatif::HumanCount(solution.nodes()))
}

fn verdict(position: &Position, solution: &Solution) -> String {
    let Some(mover) = position.to_move() else { return ending(position) };
    let score = solution.value().map(|value| value.score());
    let play = match solution.keeping_move().map(|cell| position.rules().move_name(cell)) {
        Some(name) if solution.is_complete() => format!(": play {name}"),
        Some(name) => format!(": {name} keeps that result"),
        None => ", but no move is proven yet".to_owned(),
    };
    let soon = match score.flatten().and_then(|score| score.moves_from(position)) {
        Some(moves) => format!("in {}", count(moves as u64, "move")),
        None => "with best play".to_owned(),
    };
    let result = match solution.outcome() {
        None => {
            let ruled_out = RuledOut::by(solution);
            return format!("Unknown: the search stopped before it had a proof. {ruled_out}").trim_end().to_owned();
        }
        Some(Outcome::Draw) => format!("It is a draw with best play{play}."),
        Some(Outcome::Win(winner)) if winner == mover => format!("{winner} wins {soon}{play}."),
        Some(Outcome::Win(winner)) => format!("{winner} wins {soon}, whatever {mover} does."),
    };
    match score {
        Some(Some(score)) => format!("{result} The score is {score}."),
        Some(None) => format!("{result} The score is not proven."),
        None => result,
    }
}
