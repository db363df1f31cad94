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
pub use self::labels::Axes;
use super::error::{MAX_RECORD_BYTES, ReadError};
use super::stated::{Stated, Wording, caption};
use super::symbols::{self, Symbols};
use super::text::{brackets, csv, has_only, is_digits, normalize, offset, prose, quote};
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
    pub symbols: Option<Symbols>,
    cache: Cache<Box<str>, Reading>,
}

impl Boards {
    pub fn new(size: Option<Size>, symbols: Option<Symbols>) -> Self {
        Self { size, symbols, cache: Cache::new(6 << 20) }
    }

    pub fn sized(&self, size: Option<Size>) -> Self {
        Self::new(size, self.symbols)
    }

    /// The text in our own symbols.
    pub fn translate<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.symbols.map_or(text.into(), |symbols| symbols.translate(text).into())
    }

    pub fn read(&self, text: &str) -> Result<Reading, ReadError> {
        let ours = canonical(text, self.size).filter(|_| self.symbols.is_none()).map(Reading::of);
        ours.map_or_else(|| self.remember(text, &|| read(&self.translate(text), self.size)), Ok)
    }

    /// What `read` gives, unless it has already been called for this text.
    pub fn remember(&self, text: &str, read: &dyn Fn() -> Result<Reading, ReadError>) -> Result<Reading, ReadError> {
        const LONGEST: usize = 256;
        if !USES_CACHES || text.len() > LONGEST {
            return read();
        }
        let keep = |reading: &Reading| self.cache.insert(text.into(), *reading, text.len() + size_of::<Reading>());
        self.cache.get(text).map_or_else(|| read().inspect(keep), Ok)
    }
}

/// Reads text that holds one board, with any words above and below it.
pub fn read(text: &str, size: Option<Size>) -> Result<Reading, ReadError> {
    if text.len() > MAX_RECORD_BYTES {
        return Err(ReadError::TooLong);
    } else if let Some(reading) = captioned(text, size) {
        return reading;
    }
    let text = &*unquoted(text);
    let lines: Vec<String> =
        text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r')).map(normalize::line).collect();
    let spaces_are_cells = lines.iter().all(|line| has_only(line, b"XOxo \t"));
    let is_gap = |line: &String| {
        prose::is_comment(line) || line.is_empty() || !spaces_are_cells && line.trim_matches(' ').is_empty()
    };
    let blocks: Vec<&[String]> = lines.split(is_gap).filter(|block| !block.is_empty()).collect();
    let lines: Vec<&str> = blocks.iter().copied().flatten().map(String::as_str).collect();
    // Double spacing leaves lines alone, and a list may have gaps anywhere.
    let is_grid = |block: &&&[String]| block.iter().filter(|line| !prose::is_prose(line)).count() > 1;
    if blocks.len() > 1 && blocks.iter().filter(is_grid).count() > 1 && !text.contains(brackets::OPENERS) {
        return Err(ReadError::Several);
    }
    let read_lines = |lines: &[&str]| match lines {
        [] => Err(ReadError::NotABoard(quote(text.trim()))),
        [line] => read_line(&unquoted(line), size),
        _ => propose(&lines.join("\n"), size),
    };
    let reading = read_lines(&lines).or_else(|error| {
        let is_beside = |at: usize, other: usize| {
            lines.get(other).is_some_and(|row| !prose::is_prose(row) && prose::is_damaged_row(lines[at], row))
        };
        let is_row =
            |&at: &usize| !prose::is_prose(lines[at]) || is_beside(at, at + 1) || is_beside(at, at.wrapping_sub(1));
        let ends = (0..lines.len()).find(is_row).zip((0..lines.len()).rfind(is_row));
        let (top, bottom) = ends.filter(|(top, bottom)| bottom - top + 1 < lines.len()).ok_or(error)?;
        read_lines(&lines[top..=bottom])
    })?;
    let mut words = text.lines().filter(|line| prose::has_word(line) && line.len() < 1000 || line.contains("k="));
    Ok(Reading {
        stated: words.try_fold(reading.stated, |stated, line| caption(line).map(|it| stated.or(it)))?,
        ..reading
    })
}

/// A board in one word, and words after it that state something: `XO./.X./..O (X to move)` or `XO./.../... k=2`.
fn captioned(text: &str, size: Option<Size>) -> Option<Result<Reading, ReadError>> {
    let text =
        text.strip_prefix("line ").map_or(text, |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit())).trim();
    let (board, words) = text
        .split_once([' ', '\t'])
        .filter(|(board, _)| !text.contains('\n') && (board.len() >= 9 || board.contains('/')))?;
    // In a graded row, the side to move and then a sentence follow the settings.
    let mover = words.split(' ').find(|word| !word.is_empty() && !word.contains('=')).filter(|_| words.contains("k="));
    let turn = mover.and_then(|mover| mover.parse().ok()).map(|side| (side, Wording::ToMove));
    let stated = caption(&words[..mover.map_or(words.len(), |mover| offset(mover, words))]);
    let stated = stated.map(|words| words.or(Stated { turn, is_set_up: turn.is_some(), ..Stated::default() }));
    let reading = (stated != Ok(Stated::default())).then(|| read_line(board, size).ok())??;
    Some(stated.map(|stated| Reading { stated, ..reading }))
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
    // A board and the mark to play, as bots are asked.
    if let Some((board, turn)) = line.trim().split_once([' ', '\t'])
        && let Ok(mover) = turn.parse()
        && let Ok(reading) = read_line(board, size)
    {
        let stated = Stated { turn: Some((mover, Wording::Player)), ..reading.stated };
        return Ok(Reading { stated, is_flat: false, ..reading });
    }
    let is_whole_board =
        |field: &str| canonical(field, size).is_some() || field.len() == 9 && has_only(field, b"XOxo.-_");
    propose(line, size).map_err(|error| match error {
        _ if size.is_none_or(|size| size.area() > line.len()) && was_digits(line) => {
            ReadError::TakenForNumber(quote(line))
        }
        _ if line.split(csv::SEPARATORS).any(|field| field != line && is_whole_board(field.trim_matches('"'))) => {
            ReadError::NoHeader
        }
        ReadError::NotAMark(_) if prose::is_prose(line) => ReadError::NotABoard(quote(line.trim())),
        _ if line.trim().is_empty() => ReadError::NotABoard(quote("")),
        error => error,
    })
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
    let (mut board, mut index, mut row_end) = (Board::empty(found), 0, width);
    for byte in text.bytes() {
        match byte {
            b'/' if index == row_end => (index, row_end) = (index - 1, row_end + width),
            _ if index == row_end => return None,
            b'X' => board.put(index, Mark::X),
            b'O' => board.put(index, Mark::O),
            b'.' => {}
            _ => return None,
        }
        index += 1;
    }
    Some(board)
}
