//! The files of Piskvork and the Gomocup tournament. A `.rec` file has the players first, and no header.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0
//! 8,8,0                        column and row from 1, and perhaps milliseconds
//! FIRST.zip                    the players
//! SECOND.zip
//! -1
//! 1,Freestyle15                the winner and the league
//! ```

use crate::notation::text::{SEPARATORS, is_digits};
use crate::notation::{Findings, Found, Line, MAX_RECORD_BYTES, Numbering, ReadError, Setup, Stated, damaged};

const TITLE: &str = "Piskvorky";

pub fn is_header(line: &str) -> bool {
    line.trim_start_matches([' ', '"']).get(..TITLE.len()).is_some_and(|start| start.eq_ignore_ascii_case(TITLE))
}

/// Whether a line is a move with its time, and no row of a board of digits.
pub fn is_timed_move(line: &str) -> bool {
    let is_cell = |field: &&str| field.len() == 1 && *field <= "2";
    matches!(&fields(line)[..], all @ [_, _, _] if all.iter().all(|it| is_digits(it)) && !all.iter().all(is_cell))
}

fn fields(line: &str) -> Vec<&str> {
    line.trim_end_matches(SEPARATORS).split(SEPARATORS).map(|field| field.trim_matches([' ', '"'])).collect()
}

/// Reads the game that starts at a header, or at the first move of a `.rec` file.
pub fn read(first: Line, out: &mut Findings) {
    let mut stated = Stated { numbering: Some(Numbering::ColRow1), ..Stated::default() };
    let (start, mut moves, mut end, mut fault) = (first.number, String::new(), None, None);
    if is_header(&first.text) {
        stated.size = fields(&first.text)[0].get(TITLE.len()..).and_then(|size| size.trim().parse().ok());
        let expected = "a header such as Piskvorky 15x15, 11:11, 0";
        fault = stated.size.is_none().then(|| Found::fault(start, damaged(&first.text, expected)));
    } else {
        out.source.unread([first]);
    }
    while let Some(line) = out.next_line() {
        if is_header(&line.text) {
            out.source.unread([line]);
            break;
        }
        let no_move = || Found::fault(line.number, damaged(&line.text, "a move such as 8,8,0"));
        let found = match fields(&line.text)[..] {
            [""] => None,
            _ if moves.len() > MAX_RECORD_BYTES => Some(Found::fault(start, ReadError::TooLong)),
            [column, row] | [column, row, _] if is_digits(column) && is_digits(row) => {
                moves += &format!("({column},{row})");
                // A move after the moves have ended shows that what ended them was one too.
                end.take()
            }
            [column, row, ..] if end.is_none() && (is_digits(column) || is_digits(row)) => Some(no_move()),
            [winner, league] if is_digits(winner) => {
                let key = if league.to_ascii_lowercase().starts_with("standard") { "rules" } else { "game" };
                stated.take(key, league).err().map(|error| Found::fault(line.number, error))
            }
            _ => {
                end.get_or_insert_with(no_move);
                out.skip(line.number);
                None
            }
        };
        fault = fault.or(found);
    }
    out.add_titled(fault.unwrap_or_else(|| Found::new(start, Ok(Setup::game(stated, moves)))));
}
