//! Reading boards, files and games.

mod boards;
mod files;
mod games;
mod records;
mod spellings;
mod statements;
mod styles;

use noughts_core::Board;
use noughts_core::notation::{Entry, FieldNames, Line, Reader, Splitter};

const BOARD: &str = "XO./.X./..O";

/// Each record of a file as its line and its board, or `!` for an error.
fn split(text: &str, reader: Reader) -> Vec<(u64, String)> {
    let entries = entries(text, reader, FieldNames::new()).into_iter();
    entries.map(|entry| (entry.line, entry.record.map_or("!".into(), |it| it.position().to_string()))).collect()
}

fn entries(text: &str, reader: Reader, names: FieldNames) -> Vec<Entry> {
    let mut entries = Vec::new();
    Splitter::with_fields(reader, names).records(Line::all(text), |entry| entries.push(entry));
    entries
}

fn boards(text: &str, reader: Reader) -> Vec<String> {
    split(text, reader).into_iter().map(|(_, board)| board).collect()
}

fn sized(size: &str) -> Reader {
    Reader::new().size(Some(size.parse().unwrap()))
}

/// The spellings that are not read as their board: alone, or twice in a file, with its size known or not.
fn misread<'a>(cases: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<String> {
    let mut faults = Vec::new();
    for (text, board) in cases {
        for reader in [Reader::new(), Reader::new().size(Some(board.parse::<Board>().unwrap().size()))] {
            let alone = reader.board(text).map(|board| board.to_string());
            let in_file = boards(&format!("{text}\n\n{text}"), reader);
            if alone.as_deref() != Ok(board) || in_file != [board, board] {
                faults.push(format!("{text:?}: {alone:?} and {in_file:?}"));
                break;
            }
        }
    }
    faults
}
