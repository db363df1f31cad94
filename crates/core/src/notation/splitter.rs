//! The records of a text.

use std::str::FromStr;

use super::{
    Entry, Expect, FieldNames, Findings, Found, GameError, Line, MAX_RECORD_BYTES, ReadError, Reader, Reading,
};
use super::{Record, Setup, Stated, Warning, Wording, board, file, quote, text::prose};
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

impl Splitter {
    /// A splitter that reads each record with `reader`, and finds its fields by `names`.
    pub const fn with_fields(reader: Reader, names: FieldNames) -> Self {
        Self { reader, names }
    }

    /// Tells `take` of each record, as soon as the lines show where it ends.
    pub fn records(&self, mut lines: impl Iterator<Item = Line>, mut take: impl FnMut(Entry)) {
        // A log whose `player` has just moved shows that on every other board. On the rest, O would seem to start.
        const WRONG_TURN: ReadError = ReadError::WrongTurn(Mark::O);
        let mut names_last_mover = false;
        self.each(Expect::Boards, &mut lines, &mut |found| {
            let is_loose = |it: &Stated| it.first.is_none() && it.turn.is_some_and(|turn| turn.1 != Wording::ToMove);
            let is_loose = found.record.as_ref().is_ok_and(|setup| is_loose(&setup.stated));
            let mut entry = self.entry(found);
            match &entry.record {
                _ if !is_loose || self.reader.given.first.is_some() => {}
                Ok(record) if names_last_mover && record.position.first() == Mark::O => entry.record = Err(WRONG_TURN),
                Ok(record) => names_last_mover |= record.warnings.iter().any(|it| matches!(it, Warning::Turn(_))),
                Err(error) => names_last_mover |= *error == WRONG_TURN,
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
            let mut entry = self.entry(found);
            entry.record = entry.record.and_then(|it| it.game.is_some().then_some(it).ok_or(GameError::NoMoves.into()));
            take(entry);
        };
        self.each(Expect::Games, &mut lines, &mut |found| {
            let is_bad_game = matches!(found.record, Err(ReadError::Game(_) | ReadError::Rules(_)));
            let is_game = is_bad_game || found.record.as_ref().is_ok_and(|setup| setup.moves.is_some());
            match held.as_mut().filter(|held| !is_game && held.len() < MOST_BOARDS) {
                Some(held) => held.push(found),
                None => held.take().into_iter().flatten().chain([found]).for_each(&mut give),
            }
        });
        drop(lines);
        held.into_iter().for_each(|held| give(one_game(&self.reader, held, text.trim_end())));
    }

    fn each(&self, expect: Expect, lines: &mut dyn Iterator<Item = Line>, take: &mut dyn FnMut(Found)) {
        file::read(lines, Findings::new(self.reader, self.names.clone(), expect, take));
    }

    fn entry(&self, Found { line, record, kept }: Found) -> Entry {
        Entry { line, record: record.and_then(|setup| self.reader.settle(setup)), kept }
    }
}

impl Reader {
    /// Reads the marks of one board, legal or not.
    pub fn board(&self, text: &str) -> Result<Board, ReadError> {
        match self.setup(text)? {
            Setup { reading: Some(reading), moves: None, .. } => {
                Ok(reading.axes.board(&reading.board, &mut Vec::new()))
            }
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
        Splitter::with_fields(reader, FieldNames::new()).games(Line::all(text), |entry| games.push(entry));
        Ok(*only(games)?.and_then(|record| record.game).ok_or(GameError::NoMoves)?)
    }

    fn all(self, expect: Expect, text: &str) -> Vec<Found> {
        let mut all = Vec::new();
        Splitter::with_fields(self, FieldNames::new()).each(expect, &mut Line::all(text), &mut |found| all.push(found));
        all
    }

    fn setup(&self, text: &str) -> Result<Setup, ReadError> {
        if let Some(board) = board::canonical(text, self.given.size).filter(|_| self.symbols.is_none()) {
            return Ok(Reading::of(board).into());
        } else if text.len() > MAX_RECORD_BYTES {
            return Err(ReadError::TooLong);
        }
        match only(self.all(Expect::One, text)) {
            Ok(Some(setup)) => Ok(setup),
            Ok(None) if prose::has_word(text) => Err(ReadError::NotABoard(quote(text.trim()))),
            // A board of nothing but blanks passes for empty lines.
            Ok(None) => self.boards().read(text).map(Setup::from),
            Err(ReadError::UnknownFields(..)) => Err(ReadError::NoBoard),
            Err(error) => Err(error),
        }
    }
}

/// The game in a text that had these records: the board after each move or pair of moves, or else a list of moves.
fn one_game(reader: &Reader, mut found: Vec<Found>, text: &str) -> Found {
    let words = text.split_whitespace().filter(|word| !["->", ">"].contains(word));
    let (boards, are_boards) = (reader.boards(), words.clone().all(|word| word.len() >= 9));
    let each = words.map(|word| Some(Found::new(1, Ok(boards.read(word).ok()?))));
    found = are_boards.then(|| each.collect()).flatten().unwrap_or(found);
    if let [Found { record: Err(ReadError::OneOrMany(_, each)), .. }] = found[..] {
        found = reader.size(Some(each)).all(Expect::Games, text);
    }
    // Around the boards there may be any words.
    found.retain(|found| !matches!(found.record, Err(ReadError::NotABoard(_))));
    let is_real = |it: &&Reading| it.board.size().area() >= 9 || reader.given.size.is_some();
    let boards: Vec<&Reading> = found.iter().filter_map(Found::reading).filter(is_real).collect();
    // A list of moves may pass for one board of digits, or for an empty one whose cells are numbered.
    let is_marked = |it: &&Reading| !it.is_empty() && (boards.len() > 1 || !it.has_digits);
    if boards.iter().any(is_marked) {
        return run(&reader.first(None).infer_first(), found).unwrap_or_else(|(line, error)| Found::fault(line, error));
    } else if text.len() > MAX_RECORD_BYTES {
        return Found::fault(1, ReadError::TooLong);
    }
    let list = Setup::game(Stated::default(), text.to_owned());
    let is_table = |it: &Found| matches!(it.record, Err(ReadError::UnknownFields(..))) && !text.starts_with('[');
    found.into_iter().find(is_table).filter(|_| reader.settle(list.clone()).is_err()).unwrap_or(Found::new(1, Ok(list)))
}

fn run(reader: &Reader, found: Vec<Found>) -> Result<Found, (u64, ReadError)> {
    let (mut game, mut before, mut next, mut moves, mut last_move) = (None, None, None, String::new(), None);
    for Found { line, record, .. } in found {
        let setup = record.map_err(|error| (line, error))?;
        let stated = Stated { turn: None, result: None, ..setup.stated };
        let record = reader.settle(Setup { stated, ..setup }).map_err(|error| (line, error))?;
        let (position, after) = (record.position, *record.position.board());
        let start = if position.ply() > 1 { after } else { Board::empty(after.size()) };
        game.get_or_insert(Setup { stated, ..Reading::of(start).into() });
        let old = before.replace(after).unwrap_or(start);
        let mover = next.unwrap_or_else(|| Position::starter(&old, position.first()));
        let mut added: Vec<_> = after.size().cells().filter(|&cell| old.get(cell) != after.get(cell)).collect();
        added.sort_by_key(|&cell| after.get(cell) != Some(mover));
        let is_step = old.size() == after.size() && added.iter().all(|&cell| old.get(cell).is_none());
        if !is_step || added.len() > 2 || added.len() == 2 && after.get(added[0]) == after.get(added[1]) {
            return Err((line, GameError::NoStep.into()));
        }
        moves.extend(added.iter().filter_map(|&cell| Some(format!("{}:{cell} ", after.get(cell)?))));
        next = added.last().and_then(|&cell| after.get(cell)).map(Mark::other).or(next);
        // A log gives the board before each move.
        last_move = record.played().and_then(Result::ok).filter(|&cell| after.get(cell).is_none());
    }
    moves.extend(last_move.map(|cell| cell.to_string()));
    Ok(Found::new(1, Ok(Setup { moves: Some(moves), ..game.unwrap_or_default() })))
}

fn only<T>(entries: Vec<Entry<T>>) -> Result<Option<T>, ReadError> {
    let mut records = entries.into_iter().map(|entry| entry.record).collect::<Result<Vec<T>, _>>()?;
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
