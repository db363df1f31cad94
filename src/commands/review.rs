//! `noughts review`.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use noughts_core::notation::{CellError, read_cell};
use noughts_core::{Cell, Game, Mark, Position, Rules, Size};

use crate::args::{NOTATION_HINT, Notation, RulesArgs, SearchArgs, TextOrJson};
use crate::limits;
use crate::output::progress::Progress;
use crate::output::{self, grid, review};
use crate::play::Patience;
use crate::status::Status;

/// The time for a position when no limit is given. A review of a large board has to end.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Grade and explain every move of a game, and find the one that decided it
#[derive(Args, Debug)]
#[command(after_help = "Without --time-limit a position gets 10 seconds, and much less once two have run out.\n\n\
    Examples:\n  noughts review a1 b2 c3 c1 a3 a2 b3\n  noughts review 4 1 0 8 --notation index\n  \
    noughts review c3 b2 d3 --size 5x5 -k 4")]
pub struct Review {
    /// The moves in order, such as b2 a1 c3
    #[arg(value_name = "MOVE", required = true, allow_negative_numbers = true)]
    moves: Vec<String>,
    /// The board, columns first
    #[arg(long, value_name = "WxH", default_value_t = Size::CLASSIC)]
    size: Size,
    #[command(flatten)]
    rules: RulesArgs,
    /// How numbers name a cell; cell names always work
    #[arg(long, value_enum)]
    notation: Option<Notation>,
    /// How to print the review
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    search: SearchArgs,
}

impl Review {
    pub fn run(self) -> Result<Status> {
        let game = self.game()?;
        limits::catch_interrupt()?;
        let (mut solver, mut patience) = (self.search.solver(), Patience::new(DEFAULT_TIME));
        let mut deadline =
            || if self.search.time_limit.is_some() { self.search.deadline() } else { patience.deadline() };
        let progress = Progress::start();
        let review = noughts_core::Review::new(&mut solver, &game, || progress.watch(deadline()));
        progress.finish();
        let mut out = anstream::stdout().lock();
        match self.format {
            TextOrJson::Json => review::write_json(&mut out, &review)?,
            TextOrJson::Text => {
                writeln!(out, "{}\n\n{}", grid::heading(game.position()), grid::board(game.position()))?;
                review::write_text(&mut out, &review)?;
            }
        }
        // Freeing a large table takes longer than a limit allows, and the process is about to end.
        std::mem::forget(solver);
        let open = review.lessons().iter().filter(|lesson| lesson.grade().is_none() || lesson.best().is_none()).count();
        if open == 0 {
            return Ok(Status::Done);
        }
        let total = review.lessons().len();
        output::warning(format_args!(
            "the search stopped early on {open} of {total} moves; --time-limit gives it longer"
        ));
        Ok(Status::Limit)
    }

    fn game(&self) -> Result<Game> {
        let rules = Rules::with_optional_k(self.size, self.rules.k)?;
        let mut game = Game::new(Position::start(rules, self.rules.first.unwrap_or(Mark::X)));
        for (number, text) in (1..).zip(self.moves.iter().flat_map(|argument| split(argument, self.notation))) {
            let played = self.cell(&text).and_then(|cell| Ok(game.play(cell)?));
            played.with_context(|| format!("move {number}"))?;
        }
        ensure!(!game.moves().is_empty(), "the game has no moves; list them in order, such as b2 a1 c3");
        Ok(game)
    }

    fn cell(&self, text: &str) -> Result<Cell> {
        read_cell(text, self.size, self.notation.map(Into::into)).map_err(|error| match error {
            CellError::NoNumbering(_) => {
                anyhow!("{error}; {NOTATION_HINT}")
            }
            CellError::OffBoard { .. } if self.size == Size::CLASSIC => anyhow!("{error}, or give the board's --size"),
            _ => error.into(),
        })
    }
}

/// The moves in one argument, which may be a whole pasted list: `b2, a1`, `[(1, 1), (0, 0)]` or `1.b2 2.a1?`.
fn split(argument: &str, notation: Option<Notation>) -> Vec<String> {
    let is_number = |word: &&str| word.parse::<f64>().is_ok();
    let in_pairs = match notation {
        // A lone `1,2` is likelier a pair under the wrong notation than two moves, so it stays whole and is refused.
        Some(Notation::Index | Notation::Index1 | Notation::ColIndex) => {
            argument.matches(',').count() == 1 && !argument.contains('[')
        }
        _ => true,
    };
    let words = argument.split(|c: char| c.is_whitespace() || ",;，、()[]'\"".contains(c));
    let mut words = words.map(without_notes).filter(|word| !word.is_empty()).peekable();
    let mut moves = Vec::new();
    while let Some(word) = words.next() {
        if word.ends_with('.') && is_number(&word) && words.peek().is_some_and(|next| is_name(next)) {
            continue;
        }
        let partner = words.next_if(|next| in_pairs && is_number(&word) && is_number(next));
        moves.push(partner.map_or_else(|| word.to_owned(), |partner| format!("{word},{partner}")));
    }
    moves
}

/// Drops the move number and the verdict that our own lists put around a cell's name.
fn without_notes(word: &str) -> &str {
    let unnumbered = word.split_once('.').filter(|(number, _)| number.parse::<u8>().is_ok());
    let name = unnumbered.map_or(word, |(_, rest)| rest).trim_end_matches(['?', '!']);
    if is_name(name) { name } else { word }
}

fn is_name(word: &str) -> bool {
    word.parse::<Cell>().is_ok()
}
