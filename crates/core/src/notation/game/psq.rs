//! The `.psq` files of Piskvork and the Gomocup tournament.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0
//! 8,8,0                        column and row from 1, and milliseconds
//! 9,7,312
//! FIRST.zip                    the players
//! SECOND.zip
//! -1
//! 1,Freestyle15                the winner and the league
//! ```

use super::error::{GameError, Place};
use super::script::{Script, Step, check_rules};
use crate::notation::cell::{Numbering, read_cell};
use crate::notation::error::quote;
use crate::notation::text::is_digits;
use crate::{Board, Size};

const TITLE: &str = "Piskvorky";

pub fn is_psq(text: &str) -> bool {
    text.trim_start().get(..TITLE.len()).is_some_and(|start| start.eq_ignore_ascii_case(TITLE))
}

pub fn read(text: &str) -> Result<Script, GameError> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let (line, header) = lines.next().ok_or(GameError::NoMoves)?;
    let size: Size =
        header[TITLE.len()..].split(',').next().unwrap_or_default().trim().parse().map_err(|_| GameError::Damaged {
            place: Place::new(line, None),
            found: quote(header),
            expected: "a header such as Piskvorky 15x15, 11:11, 0",
        })?;
    let (mut moves, mut end) = (Vec::new(), None);
    for (line, text) in lines {
        let place = Place::new(line, moves.len() + 1);
        let damaged =
            |(place, text)| GameError::Damaged { place, found: quote(text), expected: "a move such as 8,8,0" };
        match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
            [column, row, time] if [column, row, time.trim_start_matches('-')].into_iter().all(is_digits) => {
                // A move after the moves have ended shows that what ended them was one too.
                if let Some(end) = end {
                    return Err(damaged(end));
                }
                let cell = read_cell(&format!("{column},{row}"), size, Some(Numbering::ColRow1));
                moves.push(Step { place, side: None, cell: cell.map_err(|error| GameError::Cell(place, error))? });
            }
            [first, ..] if end.is_none() && is_digits(first) => return Err(damaged((place, text))),
            [winner, league] if is_digits(winner) && !is_digits(league) => check_rules(league, Place::new(line, None))?,
            _ => end = end.or(Some((place, text))),
        }
    }
    Ok(Script { start: Board::empty(size), k: None, moves })
}
