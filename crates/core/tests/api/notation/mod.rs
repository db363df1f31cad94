//! Reading boards, files and games.

mod boards;
mod files;
mod games;
mod spellings;
mod styles;

use noughts_core::Board;
use noughts_core::notation::{Reader, Splitter};

const BOARD: &str = "XO./.X./..O";

/// Each record of a file as its line and its board, or `!` for an error.
fn split(text: &str, reader: Reader) -> Vec<(u64, String)> {
    let mut splitter = Splitter::new(reader);
    (1..).zip(text.lines()).for_each(|(number, line)| splitter.push(number, line));
    splitter.finish();
    splitter.drain().map(|(line, record)| (line, record.map_or("!".into(), |r| r.position().to_string()))).collect()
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
