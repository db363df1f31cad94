//! `noughts review`.

use std::io::Write;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use noughts_core::report::Record;
use noughts_core::session::ReviewBudget;
use noughts_core::{Game, Solver};
use serde_json::json;

use crate::args::{Format, SearchArgs, TextOrJson};
use crate::input::{Entry, GameArgs};
use crate::limits::{self, Deadline};
use crate::output::grid::FirstRow;
use crate::output::progress::Progress;
use crate::output::{self, grid, review};
use crate::pipeline::Batches;
use crate::pipeline::kept::KeptFields;
use crate::status::{self, Status};

/// The keys of a move's record.
const FIELDS: &str = "ply,player,cell,column,grade,best,reason,why,deciding,lost_by,missed_win,board,k,first,rules,\
    set_up,result,score,x_chance,game,error,input_line";

/// Grade and explain every move of a game, and find the one that decided it
#[derive(Args, Debug)]
#[command(
    after_help = "Without --time-limit a review takes at most 30 seconds, or 40 on a board of up to 42 cells.\n\n\
    List the moves of both sides. To grade the moves of one side alone, use noughts audit moves.\n\n\
    Examples:\n  noughts review a1 b2 c3 c1 a3 a2 b3\n  noughts review 4 1 0 8 --notation index\n  \
    noughts review c3 b2 d3 --size 5x5 -k 4"
)]
pub struct Review {
    #[command(flatten)]
    game: GameArgs,
    /// How to print the review
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// Where to draw row 1; cells keep their names
    #[arg(long, value_enum, value_name = "PLACE", default_value_t)]
    first_row: FirstRow,
    #[command(flatten)]
    search: SearchArgs,
}

/// How much of the input has been reviewed.
#[derive(Default)]
struct Counts {
    games: usize,
    unreadable: usize,
    moves: usize,
    open_moves: usize,
}

impl Review {
    pub fn run(self) -> Result<Status> {
        let (mut solver, mut counts, mut result) = (None, Counts::default(), Ok(()));
        self.game.open()?.each(&mut |batch| {
            let are_several = counts.games + batch.len() > 1;
            result = batch.into_iter().take_while(|_| !limits::interrupted()).try_for_each(|entry| {
                counts.games += 1;
                self.take(entry, are_several, &mut solver, &mut counts)
            });
            result.is_ok() && !limits::interrupted()
        })?;
        // Freeing a large table takes longer than a limit allows, and the process is about to end.
        std::mem::forget(solver);
        result?;
        let Counts { games, unreadable, moves, open_moves } = counts;
        if open_moves > 0 {
            let limit = if self.search.time_limit.is_none() { ", at the review's default limits" } else { "" };
            output::warning(format_args!(
                "the search stopped early on {open_moves} of {moves} moves{limit}; --time-limit gives it longer"
            ));
        }
        ensure!(unreadable == 0, "{unreadable} of {games} games could not be read");
        Ok(if open_moves == 0 { Status::Done } else { Status::Limit })
    }

    fn take(&self, entry: Entry, are_several: bool, solver: &mut Option<Solver>, counts: &mut Counts) -> Result<()> {
        let (Entry { line, record, kept }, number) = (entry, counts.games);
        let (fields, mut out) = (KeptFields::new(&self.game.fields.keep, FIELDS), anstream::stdout().lock());
        let game = match record.as_ref().map(|record| record.game()) {
            Ok(game) => game.context("the record has no moves")?,
            Err(message) if !are_several && self.game.file().is_none() => bail!("{message}"),
            Err(message) if !are_several => bail!("line {line}: {message}"),
            Err(message) => {
                status::reach(Status::BadInput);
                counts.unreadable += 1;
                output::error(format_args!("game {number}, line {line}: {message}"));
                if self.format == TextOrJson::Json {
                    let error = json!({"error": message, "input_line": line, "game": number});
                    fields.write(&mut out, Format::Json, format!("{error}\n").as_bytes(), &kept)?;
                }
                return Ok(());
            }
        };
        if solver.is_none() {
            limits::catch_interrupt()?;
        }
        let review = self.search(solver.get_or_insert_with(|| self.search.solver()), game);
        let open = review.lessons().iter().filter(|lesson| lesson.grade().is_none() || lesson.best().is_none()).count();
        (counts.moves, counts.open_moves) = (counts.moves + review.lessons().len(), counts.open_moves + open);
        status::reach(if open == 0 { Status::Done } else { Status::Limit });
        if self.format == TextOrJson::Json {
            for record in Record::of_review(&review) {
                let record =
                    if are_several || self.game.file().is_some() { record.with("game", &number) } else { record };
                fields.write(&mut out, Format::Json, &record.into_line(), &kept)?;
            }
            return Ok(());
        } else if are_several || !kept.is_empty() {
            let title = format!("{}Game {number}, from line {line}\n", if number > 1 { "\n" } else { "" });
            fields.write(&mut out, Format::Text, title.as_bytes(), &kept)?;
        }
        writeln!(out, "The moves were taken as alternating between the sides, {} first.", game.start().turn())?;
        let board = grid::board_from(self.first_row, game.position());
        writeln!(out, "{}\n\n{board}", grid::heading(game.position()))?;
        Ok(review::write_text(&mut out, &review)?)
    }

    fn search(&self, solver: &mut Solver, game: &Game) -> noughts_core::Review {
        let progress = Progress::start();
        let review = if self.search.time_limit.is_some() {
            noughts_core::Review::new(solver, game, || progress.watch(self.search.deadline()))
        } else {
            let (budget, began) = (ReviewBudget::standard(game.position().size()), Instant::now());
            let watch = progress.watch(Deadline::after(Some(budget.total())));
            budget.review(solver, game, &|| began.elapsed(), &watch)
        };
        progress.finish();
        review
    }
}
