//! A text that is one game as a whole: the board after each move or pair of moves, or else a list of moves.

use crate::notation::board::Reading;
use crate::notation::error::{GameError, MAX_RECORD_BYTES, ReadError};
use crate::notation::reader::Reader;
use crate::notation::setup::{Found, Setup};
use crate::notation::stated::Stated;
use crate::{Board, Mark};

/// The game in a text that had these records, and no list of moves among them.
pub fn one_game(reader: &Reader, mut found: Vec<Found>, text: &str) -> Found {
    let words = text.split_whitespace().filter(|word| !["->", ">"].contains(word));
    let each = |reader: Reader, texts: &mut dyn Iterator<Item = &str>| {
        let boards = reader.boards();
        texts.map(|text| boards.read(text).ok().map(|it| Found::new(1, Ok(it)))).collect::<Option<Vec<_>>>()
    };
    if words.clone().all(|word| word.len() >= 9) {
        found = each(*reader, &mut words.clone()).unwrap_or(found);
    }
    if let [Found { setup: Err(ReadError::OneOrMany(whole, size)), .. }] = found[..] {
        let lines: Vec<&str> = text.lines().collect();
        let height = if whole.width() == size.width() { size.height() } else { 1 };
        let parts = crate::notation::text::brackets::parts(text).ok().filter(|_| text.starts_with('['));
        let stacked: Vec<String> = lines.chunks(height).map(|rows| rows.join("\n")).collect();
        let parts = parts.unwrap_or_else(|| stacked.iter().map(String::as_str).collect());
        found = each(reader.size(Some(size)), &mut parts.into_iter()).unwrap_or(found);
    }
    // Around the boards there may be any words.
    found.retain(|found| !matches!(found.setup, Err(ReadError::NotABoard(_))));
    let is_real = |it: &&Reading| it.board.size().area() >= 9 || reader.given.size.is_some();
    let boards: Vec<&Reading> = found.iter().filter_map(Found::reading).filter(is_real).collect();
    // A list of moves may pass for one board of digits, or for an empty one whose cells are numbered.
    let is_marked =
        |it: &&Reading| it.board.empty_count() < it.board.size().area() && (boards.len() > 1 || !it.has_digits);
    if boards.iter().any(is_marked) {
        return run(reader, found).unwrap_or_else(|(line, error)| Found::fault(line, error));
    } else if text.len() > MAX_RECORD_BYTES {
        return Found::fault(1, ReadError::TooLong);
    }
    let list = Setup::game(Stated::default(), text.to_owned());
    let is_table = |it: &Found| matches!(it.setup, Err(ReadError::UnknownFields(..))) && !text.starts_with('[');
    found.into_iter().find(is_table).filter(|_| reader.settle(list.clone()).is_err()).unwrap_or(Found::new(1, Ok(list)))
}

fn run(reader: &Reader, found: Vec<Found>) -> Result<Found, (u64, ReadError)> {
    let (mut game, mut before, mut moves, mut last_move) = (None, None, String::new(), None);
    for Found { line, setup, .. } in found {
        let setup = setup.map_err(|error| (line, error))?;
        let stated = Stated { turn: None, result: None, ..setup.stated };
        let record =
            reader.first(None).infer_first().settle(Setup { stated, ..setup }).map_err(|error| (line, error))?;
        let (position, after) = (record.position, *record.position.board());
        let start = if position.ply() > 1 { after } else { Board::empty(after.size()) };
        game.get_or_insert(Setup { stated, ..Reading::of(start).into() });
        let (old, mover) = before.unwrap_or((start, None));
        let mover = mover.unwrap_or_else(|| crate::Position::starter(&old, position.first()));
        let mut added: Vec<_> = after.size().cells().filter(|&cell| old.get(cell) != after.get(cell)).collect();
        added.sort_by_key(|&cell| after.get(cell) != Some(mover));
        let is_step = old.size() == after.size() && added.iter().all(|&cell| old.get(cell).is_none());
        if !is_step || added.len() > 2 || added.len() == 2 && after.get(added[0]) == after.get(added[1]) {
            return Err((line, GameError::NoStep.into()));
        }
        moves.extend(added.iter().filter_map(|&cell| Some(format!("{}:{cell} ", after.get(cell)?))));
        let next = added.last().and_then(|&cell| after.get(cell)).map(Mark::other);
        before = Some((after, next.or(before.and_then(|(_, mover)| mover))));
        // A log gives the board before each move.
        last_move = record.played().and_then(Result::ok).filter(|&cell| after.get(cell).is_none());
    }
    moves.extend(last_move.map(|cell| cell.to_string()));
    Ok(Found::new(1, Ok(Setup { moves: Some(moves), ..game.unwrap_or_default() })))
}
