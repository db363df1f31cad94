//! A game given on the command line.

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use noughts_core::notation::{CellError, read_cell};
use noughts_core::{Cell, Game, Mark, Position, Rules, Size};

use crate::args::{NOTATION_HINT, Notation, RulesArgs};

/// The arguments of a command that takes a game.
#[derive(Args, Debug)]
pub struct GameArgs {
    /// The moves in order, such as b2 a1 c3
    #[arg(value_name = "MOVE", required = true, allow_negative_numbers = true)]
    pub(super) moves: Vec<String>,
    /// The board, columns first
    #[arg(long, value_name = "WxH", default_value_t = Size::CLASSIC)]
    pub(super) size: Size,
    #[command(flatten)]
    pub(super) rules: RulesArgs,
    /// How numbers name a cell; cell names always work
    #[arg(long, value_enum)]
    pub(super) notation: Option<Notation>,
}

impl GameArgs {
    pub fn read(&self) -> Result<Game> {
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
