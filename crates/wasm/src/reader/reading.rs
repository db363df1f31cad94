//! The boards and games that people bring.

use noughts_core::notation::{self, FieldNames, Line, ReadError, Reader, Splitter};
use noughts_core::{Mark, Preset, Rules, Size};
use serde::Serialize;
use tsify::Tsify;

use super::warning::Warning;
use crate::game::Record;
use crate::problem::{Problem, ProblemKind as Kind};

/// A text as a game, with what had to be assumed about it.
#[derive(Debug, Serialize, Tsify)]
pub struct Reading {
    #[tsify(type = "Game")]
    game: Record,
    warnings: Vec<Warning>,
}

impl From<notation::Record> for Reading {
    fn from(read: notation::Record) -> Self {
        let game =
            read.game().map_or_else(|| Record::of(read.position(), &[]), |it| Record::of(it.start(), it.moves()));
        Self { game, warnings: read.warnings().iter().map(Warning::from).collect() }
    }
}

/// What a person says of a text.
#[derive(Clone, Copy, Default)]
pub struct Given {
    pub rules: Option<Preset>,
    pub size: Option<Size>,
    pub k: Option<usize>,
    /// Unless this or the text says who started, X did if that is possible.
    pub first: Option<Mark>,
    /// Which game of a file to take, from 1.
    pub number: Option<usize>,
}

impl Given {
    /// Reads a text that is pasted over a game. It takes that game's size and rules only if it fits them.
    pub fn paste(self, text: &str, over: Rules) -> Result<Reading, Problem> {
        let alone = self.read(text);
        if self.rules.is_some_and(|rules| rules.variant() != over.variant()) {
            return alone.map(Reading::from);
        }
        let own_size = alone.as_ref().ok().map(|read| read.position().size());
        // A game that needs no help with its size comes from a file, whose format has its own k.
        let is_file = alone.as_ref().is_ok_and(|read| {
            read.game().is_some()
                && own_size != Some(Size::CLASSIC)
                && !read.warnings().contains(&notation::Warning::Size)
        });
        let alike = Self {
            rules: Some(over.variant().into()),
            size: self.size.or(Some(over.size())),
            k: self.k.or((!is_file && self.size.is_none_or(|size| size == over.size())).then_some(over.k())),
            ..self
        };
        match alike.read(text) {
            Err(problem) if problem.is_of_another_game() || own_size.is_some_and(|size| size != over.size()) => alone,
            read => read,
        }
        .map(Reading::from)
    }

    fn reader(self) -> Reader {
        Reader::new().rules(self.rules).size(self.size).k(self.k).first(self.first).infer_first()
    }

    /// The one board or game of a text, or the numbered game of several.
    pub fn read(self, text: &str) -> Result<notation::Record, Problem> {
        let error = match self.reader().read(text) {
            Ok(read) => return Ok(read),
            // A board that is refused for its marks must not pass for a game of one move.
            Err(
                error @ (ReadError::TooLong
                | ReadError::Position(_)
                | ReadError::WrongTurn(_)
                | ReadError::OtherFirst(_)),
            ) => {
                return Err(error.into());
            }
            Err(error) => error,
        };
        // One damaged game must not hide the others.
        let (mut games, mut sound, mut chosen) = (0, 0, None);
        Splitter::with_fields(self.reader(), FieldNames::new()).games(Line::all(text), |entry| {
            (games, sound) = (games + 1, sound + usize::from(entry.record.is_ok()));
            if games == self.number.unwrap_or(1) {
                chosen = Some(entry.record);
            }
        });
        match chosen {
            Some(Err(fault)) if sound == 0 && (is_like_moves(text) || error == ReadError::Several) => Err(fault.into()),
            Some(_) if sound == 0 => Err(error.into()),
            None if games == 0 => Err(error.into()),
            Some(game) if games == 1 || self.number.is_some() => Ok(game?),
            _ => Err(Problem::many_games(games)),
        }
    }
}

/// Whether a text that is neither a board nor a game was meant as moves: it names a cell, or is numbers of columns.
fn is_like_moves(text: &str) -> bool {
    let bytes = text.as_bytes();
    let names_a_cell =
        |pair: &[u8]| pair[0].is_ascii_alphabetic() && !b"XOxo".contains(&pair[0]) && pair[1].is_ascii_digit();
    bytes.windows(2).any(names_a_cell)
        || !bytes.iter().any(u8::is_ascii_alphabetic) && bytes.iter().any(|byte| (b'3'..=b'9').contains(byte))
}

impl Problem {
    fn many_games(games: usize) -> Self {
        Self::new(
            &format!("there are {games} games here; give the number of the one to open"),
            Kind::ManyGames,
            &[&games],
        )
    }

    /// Whether the text may only be of another size, `k` or rules than it was read with.
    const fn is_of_another_game(&self) -> bool {
        matches!(
            self.kind,
            Kind::WrongSize | Kind::OffBoard | Kind::OtherK | Kind::OtherRules | Kind::FixedK | Kind::NoRoom
        )
    }
}

#[cfg(test)]
mod tests {
    use noughts_core::Variant;
    use serde_json::{Value, to_value};

    use super::*;

    fn paste(given: Given, text: &str, (variant, size, k): (Variant, &str, usize)) -> Value {
        to_value(given.paste(text, Preset::from(variant).rules(size.parse().unwrap(), Some(k)).unwrap())).unwrap()
    }

    /// The rules, width, k and number of moves, or the kind of the problem.
    fn summary(read: &Value) -> String {
        let game = &read["Ok"]["game"];
        let Some(board) = game["board"].as_str() else { return read["Err"]["kind"].as_str().unwrap().to_owned() };
        format!("{} {} {} {}", game["rules"].as_str().unwrap(), board.find('/').unwrap(), game["k"], game["played"])
    }

    const CLASSIC: (Variant, &str, usize) = (Variant::Freestyle, "3x3", 3);
    const CONNECT_FOUR: (Variant, &str, usize) = (Variant::Gravity, "7x6", 4);
    const RENJU: (Variant, &str, usize) = (Variant::Renju, "15x15", 5);

    #[test]
    fn a_paste_takes_the_game_on_the_board_only_if_it_fits() {
        let floating = "X....../......./......./......./......./.......";
        for (text, over, expected) in [
            ("15x15", (Variant::Freestyle, "4x4", 4), "freestyle 15 5 0"),
            ("X..../...../...../...../.....", (Variant::Freestyle, "5x5", 4), "freestyle 5 4 0"),
            ("X..../...../...../...../.....", (Variant::Freestyle, "4x4", 4), "freestyle 5 5 0"),
            ("e5 d4", (Variant::Freestyle, "9x9", 4), "freestyle 9 4 2"),
            ("(;GM[4]SZ[15];B[hh])", (Variant::Freestyle, "15x15", 4), "freestyle 15 5 1"),
            ("(;GM[4]SZ[15];B[hh])", RENJU, "renju 15 5 1"),
            ("(;GM[4]SZ[15]RU[freestyle];B[hh])", RENJU, "freestyle 15 5 1"),
            ("h8i9", RENJU, "renju 15 5 2"),
            ("h8i9", CLASSIC, "freestyle 15 5 2"),
            ("h8 h8", CLASSIC, "taken"),
            (r#"{"board": "X../.../...", "to_move": "X"}"#, CLASSIC, "wrong_turn"),
            ("XO./..../...", CLASSIC, "ragged"),
            ("4453", CLASSIC, "numbered"),
            ("1212121", CONNECT_FOUR, "gravity 7 4 7"),
            ("XO./.../...", CONNECT_FOUR, "freestyle 3 3 0"),
            ("4453", CONNECT_FOUR, "gravity 7 4 4"),
            ("4444444", CONNECT_FOUR, "full_column"),
            (floating, CONNECT_FOUR, "floating"),
        ] {
            assert_eq!(summary(&paste(Given::default(), text, over)), expected, "{text} over {over:?}");
        }
    }

    #[test]
    fn a_file_of_many_games_asks_which() {
        let games = "(;GM[4]SZ[15];B[hh])\n(;GM[4]SZ[15];B[hh];W[hh])\n(;GM[4]SZ[15];B[hh];W[ii])";
        let read = |number| summary(&paste(Given { number, ..Given::default() }, games, CLASSIC));
        assert_eq!(
            [None, Some(2), Some(3), Some(4)].map(read),
            ["many_games", "taken", "freestyle 15 5 2", "many_games"]
        );
    }

    #[test]
    fn a_board_that_only_o_can_have_started_is_read_that_way() {
        let first =
            |text, first| paste(Given { first, ..Given::default() }, text, CLASSIC)["Ok"]["game"]["first"].clone();
        assert_eq!(first("O../.../...", None), "O");
        assert_eq!(first("OX./.../...", None), "X");
        assert_eq!(first("O../.../...", Some(Mark::X)), Value::Null);
    }
}
