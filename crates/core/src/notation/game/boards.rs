//! A game as the board after each move, or after each pair of moves.

use super::error::{GameError, Place};
use super::script::{Script, Step};
use crate::notation::error::ReadError;
use crate::notation::reader::{Reader, Record};
use crate::notation::splitter::Splitter;
use crate::{Board, Mark, Position};

type Entries = Vec<(u64, Result<Record, ReadError>)>;

/// The game, or `None` if the text is no run of boards.
pub fn read(text: &str, reader: &Reader) -> Option<Result<Script, GameError>> {
    let is_board = |word: &str| word.len() >= 9 && reader.board(word).is_ok();
    let text = match text.split_whitespace().all(|word| is_board(word) || ["->", ">"].contains(&word)) {
        true => text.split_whitespace().filter(|word| word.len() > 2).collect::<Vec<_>>().join("\n"),
        false => text.to_owned(),
    };
    let mut entries = split(&text, *reader);
    if let [(_, Err(ReadError::OneOrMany { each, .. }))] = entries[..] {
        entries = split(&text, reader.size(Some(each)));
    }
    // Around the boards there may be any words.
    entries.retain(|(_, record)| !matches!(record, Err(ReadError::NotABoard(_))));
    let is_real = |position: &Position| position.size().area() >= 9 || reader.given.size.is_some();
    let boards =
        || entries.iter().filter_map(|(_, record)| record.as_ref().ok()).map(Record::position).filter(|it| is_real(it));
    // A list of moves may pass for one board of digits, or for an empty one whose cells are numbered.
    let has_letters = text.contains(['X', 'O', 'x', 'o']) && boards().any(|position| position.ply() > 0);
    (boards().count() > 1 && boards().any(|position| position.ply() > 0) || has_letters).then(|| script(entries))
}

fn split(text: &str, reader: Reader) -> Entries {
    let mut splitter = Splitter::new(reader.first(None).infer_first());
    (1..).zip(text.lines()).for_each(|(number, line)| splitter.push(number, line));
    splitter.finish();
    splitter.drain().collect()
}

fn script(entries: Entries) -> Result<Script, GameError> {
    let mut script: Option<(Script, Board)> = None;
    for (line, record) in entries {
        let position = *record.map_err(|error| GameError::Board(Place::new(line, None), error))?.position();
        let after = *position.board();
        let (script, before) = script.get_or_insert_with(|| {
            let start = if position.ply() > 1 { after } else { Board::empty(after.size()) };
            let k = Some(position.rules())
                .filter(|&rules| rules != crate::Rules::standard(rules.size()))
                .map(|rules| rules.k());
            (Script { start, k, moves: Vec::new() }, start)
        });
        let mut added: Vec<_> = after.size().cells().filter(|&cell| before.get(cell) != after.get(cell)).collect();
        let is_step = before.size() == after.size() && added.iter().all(|&cell| before.get(cell).is_none());
        let last_side = script.moves.last().and_then(|step| step.side);
        let starter_moves = before.count(Mark::X) == before.count(Mark::O);
        let mover =
            last_side.map_or(if starter_moves { position.first() } else { position.first().other() }, Mark::other);
        match added[..] {
            [one, other] if is_step && after.get(one) != after.get(other) => {
                added.rotate_left((after.get(one) != Some(mover)).into())
            }
            [] | [_] if is_step => {}
            _ => return Err(GameError::NoStep(Place::new(line, None))),
        }
        for cell in added {
            script.moves.push(Step { place: Place::new(line, script.moves.len() + 1), side: after.get(cell), cell });
        }
        *before = after;
    }
    script.map(|(script, _)| script).ok_or(GameError::NoMoves)
}
