//! The records of a text.

use std::str::FromStr;

use super::board::{self, Reading};
use super::error::{GameError, MAX_RECORD_BYTES, ReadError, Warning};
use super::fields::FieldNames;
use super::file;
use super::findings::Expect;
use super::game::run;
use super::reader::{Reader, Record};
use super::setup::{Found, Kept, Setup};
use super::source::Line;
use super::stated::Wording;
use super::text::{prose, quote};
use crate::{Board, Game, Mark, Position};

/// Room for the longest game, with each move written as an object or drawn as a board.
const MOST_BOARDS: usize = 1200;

/// Finds the boards and games in a file of any format, a line at a time and in bounded memory.
///
/// ```
/// use noughts_core::notation::{FieldNames, Line, Reader, Splitter};
///
/// let (splitter, mut boards) = (Splitter::with_fields(Reader::new(), FieldNames::new()), Vec::new());
/// splitter.records(Line::all("XO./.X./..O\n\nx..\n.o.\n..."), |entry| {
///     boards.push((entry.line, entry.record.unwrap().position().to_string()));
/// });
/// assert_eq!(boards, [(1, "XO./.X./..O".into()), (3, "X../.O./...".into())]);
/// ```
#[derive(Clone, Debug)]
pub struct Splitter {
    reader: Reader,
    names: FieldNames,
}

/// A record of a file, or why it can't be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The line that it starts on.
    pub line: u64,
    /// The record.
    pub record: Result<Record, ReadError>,
    /// The fields that [`FieldNames::keep`] names, in that order. It is empty for a record that has no fields.
    pub kept: Vec<Kept>,
}

impl Splitter {
    /// A splitter that reads each record with `reader`, and finds its fields by `names`.
    pub const fn with_fields(reader: Reader, names: FieldNames) -> Self {
        Self { reader, names }
    }

    /// Tells `take` of each record, as soon as the lines show where it ends.
    pub fn records(&self, mut lines: impl Iterator<Item = Line>, mut take: impl FnMut(Entry)) {
        // A log whose `player` has just moved shows that on every other board. On the rest, O would seem to start.
        let mut names_last_mover = false;
        file::read(&self.reader, &self.names, Expect::Boards, &mut lines, &mut |found| {
            let stated = found.setup.as_ref().ok().map(|setup| &setup.stated);
            let is_loose =
                stated.is_some_and(|it| it.first.is_none() && it.turn.is_some_and(|it| it.1 != Wording::ToMove));
            let mut entry = self.entry(found);
            match &entry.record {
                _ if !is_loose || self.reader.given.first.is_some() => {}
                Ok(record) if names_last_mover && record.position.first() == Mark::O => {
                    entry.record = Err(ReadError::WrongTurn(Mark::O))
                }
                Ok(record) => names_last_mover |= record.warnings.iter().any(|it| matches!(it, Warning::Turn(_))),
                Err(error) => names_last_mover |= *error == ReadError::WrongTurn(Mark::O),
            }
            take(entry);
        });
    }

    /// Tells `take` of each game. Boards that follow one another are one game, and so is any one list of moves.
    pub fn games(&self, lines: impl Iterator<Item = Line>, mut take: impl FnMut(Entry)) {
        let (mut text, mut held) = (String::new(), Some(Vec::new()));
        let mut lines =
            lines.inspect(|line| text.extend((text.len() <= MAX_RECORD_BYTES).then(|| line.text.clone() + "\n")));
        let mut give = |found| {
            let Entry { line, record, kept } = self.entry(found);
            let record = record.and_then(|it| if it.game.is_some() { Ok(it) } else { Err(GameError::NoMoves.into()) });
            take(Entry { line, record, kept });
        };
        file::read(&self.reader, &self.names, Expect::Games, &mut lines, &mut |found| {
            let is_game =
                matches!(found.setup, Ok(Setup { moves: Some(_), .. }) | Err(ReadError::Game(_) | ReadError::Rules(_)));
            match held.as_mut().filter(|held| !is_game && held.len() < MOST_BOARDS) {
                Some(held) => held.push(found),
                None => held.take().into_iter().flatten().chain([found]).for_each(&mut give),
            }
        });
        drop(lines);
        held.into_iter().for_each(|held| give(run::one_game(&self.reader, held, text.trim_end())));
    }

    fn entry(&self, Found { line, setup, kept }: Found) -> Entry {
        Entry { line, record: setup.and_then(|setup| self.reader.settle(setup)), kept }
    }
}

impl Reader {
    /// Reads the marks of one board, legal or not.
    pub fn board(&self, text: &str) -> Result<Board, ReadError> {
        match self.setup(text)? {
            Setup { reading: Some(reading), moves: None, .. } => Ok(reading.axes.board(&reading.board)),
            setup => Ok(*self.settle(setup)?.position.board()),
        }
    }

    /// Reads one board, and checks that a game can reach it.
    pub fn position(&self, text: &str) -> Result<Position, ReadError> {
        Ok(self.read(text)?.position)
    }

    /// Reads a position as [`position`](Self::position) does, with its moves and what was assumed.
    pub fn read(&self, text: &str) -> Result<Record, ReadError> {
        self.settle(self.setup(text)?)
    }

    /// Reads one game: a list of moves, a run of boards, or a record in any format.
    ///
    /// ```
    /// use noughts_core::notation::{Numbering, Reader};
    ///
    /// for text in ["b2 a1", "1.b2 2.a1?", "b2a1", "X: (1, 1), O: (0, 0)", r#"{"moves": ["b2", "a1"]}"#] {
    ///     assert_eq!(Reader::new().game(text, Some(Numbering::RowCol))?.position().to_string(), "O../.X./...");
    /// }
    /// # Ok::<(), noughts_core::notation::ReadError>(())
    /// ```
    pub fn game(&self, text: &str, numbering: Option<super::Numbering>) -> Result<Game, ReadError> {
        let (reader, mut games) = (self.numbering(numbering.or(self.given.numbering)), Vec::new());
        Splitter::with_fields(reader, FieldNames::new()).games(Line::all(text), |entry| games.push(entry.record));
        Ok(*only(games)?.and_then(|record| record.game).ok_or(GameError::NoMoves)?)
    }

    fn setup(&self, text: &str) -> Result<Setup, ReadError> {
        if let Some(board) = board::canonical(text, self.given.size).filter(|_| self.symbols.is_none()) {
            return Ok(Reading::of(board).into());
        } else if text.len() > MAX_RECORD_BYTES {
            return Err(ReadError::TooLong);
        }
        let mut setups = Vec::new();
        file::read(self, &FieldNames::new(), Expect::One, &mut Line::all(text), &mut |found| setups.push(found.setup));
        match only(setups) {
            Ok(Some(setup)) => Ok(setup),
            Ok(None) if prose::has_word(text) => Err(ReadError::NotABoard(quote(text.trim()))),
            // A board of nothing but blanks passes for empty lines.
            Ok(None) => self.boards().read(text).map(Setup::from),
            Err(ReadError::UnknownFields(..)) => Err(ReadError::NoBoard),
            Err(error) => Err(error),
        }
    }
}

fn only<T>(records: Vec<Result<T, ReadError>>) -> Result<Option<T>, ReadError> {
    let mut records = records.into_iter().collect::<Result<Vec<T>, _>>()?;
    if records.len() > 1 { Err(ReadError::Several) } else { Ok(records.pop()) }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new().board(text)
    }
}

impl FromStr for Position {
    type Err = ReadError;

    /// Reads a board of the standard game on its size, begun by X, unless the text says otherwise.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new().position(text)
    }
}
