//! The Smart Game Format: `(;GM[4]SZ[15];B[hh];W[ii])`. Black is X, and `aa` is a1. Only the main line is read.

use super::error::{GameError, Place};
use super::script::{Script, Step, check_rules};
use crate::notation::error::quote;
use crate::notation::text::offset;
use crate::{Board, Cell, Mark, Size};

pub fn is_sgf(text: &str) -> bool {
    text.trim_start().strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}

struct Property<'a> {
    line: u64,
    name: &'a str,
    value: &'a str,
}

pub fn read(text: &str) -> Result<Script, GameError> {
    let properties = main_line(text)?;
    let mut size = "15x15".parse::<Size>().map_err(|error| GameError::Start(error.into()))?;
    for &Property { line, name, value } in &properties {
        let place = Place::new(line, None);
        match (name, value.trim()) {
            ("GM", "4") => {}
            ("GM", "1") => return Err(GameError::OtherGame(place, "Go".to_owned())),
            ("GM", _) => return Err(GameError::OtherGame(place, format!("the game numbered {}", quote(value)))),
            ("RU", rules) => check_rules(rules, place)?,
            ("SZ", sides) => {
                let (width, height) = sides.split_once(':').unwrap_or((sides, sides));
                size = format!("{width}x{height}")
                    .parse()
                    .map_err(|error: crate::RulesError| GameError::Board(place, error.into()))?;
            }
            _ => {}
        }
    }
    let (mut placed, mut moves) = (Vec::new(), Vec::new());
    for Property { line, name, value } in properties {
        let place = Place::new(line, moves.len() + 1);
        let damaged = |expected| GameError::Damaged { place, found: quote(&format!("{name}[{value}]")), expected };
        let cell = || {
            point(value)
                .filter(|&cell| size.index(cell).is_some())
                .ok_or_else(|| damaged("a point of the board, such as B[hh],"))
        };
        let side = if name.ends_with('B') { Mark::X } else { Mark::O };
        match name {
            "B" | "W" => moves.push(Step { place, side: Some(side), cell: cell()? }),
            "AB" | "AW" if moves.is_empty() => placed.push((cell()?, side)),
            "AB" | "AW" | "AE" => return Err(damaged("a move")),
            _ => {}
        }
    }
    let start = Board::from_fn(size, |cell| placed.iter().find(|(other, _)| *other == cell).map(|&(_, side)| side));
    Ok(Script { start, k: None, moves })
}

fn point(value: &str) -> Option<Cell> {
    let &[column, row] = value.trim().as_bytes() else { return None };
    Cell::new(column.checked_sub(b'a')?.into(), row.checked_sub(b'a')?.into())
}

/// The properties up to the first closing bracket, which ends the first variation at every branch.
fn main_line(text: &str) -> Result<Vec<Property<'_>>, GameError> {
    let (mut properties, mut rest, mut name) = (Vec::new(), text.trim_start(), "");
    let (mut depth, mut is_main, mut line, mut counted) = (0, true, 1, 0);
    loop {
        line += text[counted..offset(rest, text)].matches('\n').count() as u64;
        counted = offset(rest, text);
        let found = || if rest.is_empty() { "the end of the file".to_owned() } else { quote(rest.trim_end()) };
        let damaged = |expected| GameError::Damaged { place: Place::new(line, None), found: found(), expected };
        let length = match rest.bytes().next() {
            None if depth == 0 => return Ok(properties),
            _ if depth == 0 && !is_main => return Err(damaged("the end of the one game")),
            None => return Err(damaged("a closing )")),
            Some(mark @ (b'(' | b')' | b';')) => {
                depth += i32::from(mark == b'(') - i32::from(mark == b')');
                (is_main, name) = (is_main && mark != b')', "");
                1
            }
            Some(b'[') if !name.is_empty() => {
                let mut is_escaped = false;
                let ends = |byte| {
                    !std::mem::replace(&mut is_escaped, false) && {
                        is_escaped = byte == b'\\';
                        byte == b']'
                    }
                };
                let end = rest.bytes().position(ends).ok_or_else(|| damaged("a value with its closing ]"))?;
                properties.extend(is_main.then(|| Property { line, name, value: &rest[1..end] }));
                end + 1
            }
            _ => {
                name = &rest[..rest.bytes().take_while(u8::is_ascii_uppercase).count()];
                if name.is_empty() || !rest[name.len()..].trim_start().starts_with('[') {
                    return Err(damaged("a property such as B[hh]"));
                }
                name.len()
            }
        };
        rest = rest[length..].trim_start();
    }
}
