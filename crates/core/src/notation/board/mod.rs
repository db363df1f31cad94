//! The text of one board to its marks.
//!
//! The text is cut into rows in every way that is plausible, with and without its rules, labels and frame. Each
//! layout proposes grids of cells for each such drawing, and `Candidates::decide` takes one board or refuses.

mod candidates;
mod drawing;
pub mod labels;
mod layouts;
mod rows;
pub mod rules;

use std::borrow::Cow;

use self::candidates::Candidates;
pub use self::candidates::Reading;
use super::error::{MAX_RECORD_BYTES, ReadError, quote};
use super::symbols;
use super::text::{brackets, csv, has_only, is_digits, normalize, prose, words};
use crate::{Board, Cache, Mark, Size};

/// No drawing of a board takes more lines than this.
pub const MAX_LINES: usize = 128;

/// The web page reads one paste at a time, and each kind of hash table makes its download larger.
pub const USES_CACHES: bool = cfg!(not(target_family = "wasm"));

/// Reads boards of one stated size, or of any, and remembers short texts.
///
/// 3x3 has a few thousand positions, so a long file spells each one many times, and looking a spelling up costs a
/// fraction of reading it.
#[derive(Clone, Debug)]
pub struct Boards {
    pub size: Option<Size>,
    cache: Cache<Box<str>, Reading>,
}

impl Boards {
    pub fn new(size: Option<Size>) -> Self {
        Self { size, cache: Cache::new(6 << 20) }
    }

    pub fn read(&self, text: &str) -> Result<Reading, ReadError> {
        self.remember(text, &|| read(text, self.size))
    }

    /// What `read` gives, unless it has already been called for this text.
    pub fn remember(&self, text: &str, read: &dyn Fn() -> Result<Reading, ReadError>) -> Result<Reading, ReadError> {
        const LONGEST: usize = 256;
        if !USES_CACHES {
            return read();
        }
        if let Some(known) = canonical(text, self.size).map(Reading::of).or_else(|| self.cache.get(text)) {
            return Ok(known);
        }
        let reading = read()?;
        if text.len() <= LONGEST {
            self.cache.insert(text.into(), reading.clone(), text.len() + size_of::<Reading>());
        }
        Ok(reading)
    }
}

/// Reads text that holds one board and nothing else.
pub fn read(text: &str, size: Option<Size>) -> Result<Reading, ReadError> {
    if let Some(board) = canonical(text, size) {
        return Ok(Reading::of(board));
    } else if text.len() > MAX_RECORD_BYTES {
        return Err(ReadError::TooLong);
    }
    let lines: Vec<String> = unquoted(text).split('\n').map(normalize::line).collect();
    let spaces_are_cells = lines.iter().all(|line| has_only(line, b"XOxo \t"));
    let is_gap = |line: &String| {
        prose::is_comment(line) || line.is_empty() || !spaces_are_cells && line.trim_matches(' ').is_empty()
    };
    let blocks: Vec<&[String]> = lines.split(is_gap).filter(|block| !block.is_empty()).collect();
    let lines: Vec<&str> = blocks.iter().copied().flatten().map(String::as_str).collect();
    // Double spacing leaves lines alone, and a list may have gaps anywhere.
    let is_grid = |block: &&&[String]| block.iter().filter(|line| !prose::is_prose(line)).count() > 1;
    if blocks.iter().filter(is_grid).count() > 1 && !text.contains(brackets::OPENERS) {
        return Err(ReadError::Several);
    }
    let read_lines = |lines: &[&str]| match lines {
        [] => Err(ReadError::NotABoard(quote(text.trim()))),
        [line] => read_line(&unquoted(line), size),
        _ => propose(&lines.join("\n"), size),
    };
    // A field of a record may have words above and below its board. Words that state the rules can't be passed over.
    let is_board = |line: &&str| !prose::is_prose(line) || line.contains(" in a row");
    read_lines(&lines).or_else(|error| match lines.iter().position(is_board).zip(lines.iter().rposition(is_board)) {
        Some((top, bottom)) if bottom - top + 1 < lines.len() => read_lines(&lines[top..=bottom]),
        _ => Err(error),
    })
}

fn propose(text: &str, size: Option<Size>) -> Result<Reading, ReadError> {
    let mut candidates = Candidates::new(size);
    for drawing in rows::drawings(text) {
        layouts::ALL.iter().for_each(|propose| propose(&drawing, &mut candidates));
    }
    candidates.decide().unwrap_or_else(|| Err(ReadError::NotABoard(quote(text.trim()))))
}

fn read_line(line: &str, size: Option<Size>) -> Result<Reading, ReadError> {
    if sides(line).is_some() {
        return Ok(Reading::of(Board::empty(symbols::fit(line.trim().parse()?, size)?)));
    }
    // A board and the mark to play, as bots are asked, or with the turn in words.
    if let Some((board, turn)) = line.trim().split_once([' ', '\t'])
        && let Some(mover) = turn.parse().ok().or_else(|| canonical(board, size).and_then(|_| only_the_turn(turn)))
        && let Ok(reading) = read_line(board, size)
    {
        return Ok(Reading { to_move: Some(mover), is_flat: false, ..reading });
    }
    propose(line, size).map_err(|error| match error {
        _ if size.is_none_or(|size| size.area() > line.len()) && was_digits(line) => {
            ReadError::TakenForNumber(quote(line))
        }
        _ if line.split(csv::SEPARATORS).any(|field| field != line && canonical(field, size).is_some()) => {
            ReadError::NoHeader
        }
        ReadError::NotAMark(_) if prose::is_prose(line) => ReadError::NotABoard(quote(line.trim())),
        _ if line.trim().is_empty() => ReadError::NotABoard(quote("")),
        error => error,
    })
}

/// The side in `O to move`. More words could state something else too.
fn only_the_turn(caption: &str) -> Option<Mark> {
    prose::stated_turn(caption).filter(|_| words(caption).count() <= 3)
}

/// The text without the quotes around it and the escapes in it.
fn unquoted(text: &str) -> Cow<'_, str> {
    // Spreadsheets keep text from being taken for a number as ="...", or with an apostrophe before it.
    let bare = text.trim().strip_prefix('=').unwrap_or(text.trim());
    match brackets::string(bare) {
        inside if inside.len() < bare.len() => inside,
        _ if text.contains("\\n") || text.contains("\\u") => brackets::unescape(text).into(),
        _ => text.strip_prefix('\'').filter(|rest| !rest.contains('\'')).unwrap_or(text).into(),
    }
}

/// Whether text is what a spreadsheet leaves of a 3x3 board of digits, such as 10002 or 1.2E+08.
fn was_digits(text: &str) -> bool {
    text.starts_with(['1', '2']) && (text.len() < 9 && text.len() != 3 && has_only(text, b"012") || text.contains("E+"))
}

/// The two numbers of text that has the form of a size: `4x3` or `7 x 7`.
pub fn sides(text: &str) -> Option<(usize, usize)> {
    let side = |side: &str| Some(side.trim()).filter(|side| side.len() <= 3 && is_digits(side))?.parse().ok();
    let (width, height) = text.split_once(['x', 'X', '*'])?;
    side(width).zip(side(height))
}

/// The spelling that we print, which most input has, read without allocating.
pub fn canonical(text: &str, size: Option<Size>) -> Option<Board> {
    let width = text.bytes().take(Size::MAX_SIDE + 1).position(|byte| byte == b'/')?;
    let found = Size::new(width, text.len().div_ceil(width + 1)).ok()?;
    if text.len() != found.area() + found.height() - 1 || size.is_some_and(|size| size != found) {
        return None;
    }
    let mut board = Board::empty(found);
    for (row, cells) in text.as_bytes().chunks(width + 1).enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            match (cell, column == width) {
                (b'X', false) => board.put(row * width + column, Mark::X),
                (b'O', false) => board.put(row * width + column, Mark::O),
                (b'.', false) | (b'/', true) => {}
                _ => return None,
            }
        }
    }
    Some(board)
}
