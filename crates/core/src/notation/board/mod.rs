//! The text of one board to its marks.
//!
//! The text is cut into rows in every way that is plausible, with and without its rules, labels and frame. Each
//! layout proposes grids of cells for each such drawing, and `Candidates::decide` takes one board or refuses.

mod candidates;
mod drawing;
pub mod labels;
mod layouts;
mod lists;

use std::borrow::Cow;

pub use self::candidates::{Candidates, Reading, Rows};
pub use self::drawing::{Drawing, is_like_rule, is_rule};
use super::text::prose::{self, is_prose};
use super::text::{SEPARATORS, has_only, is_digits, literal, offset, quote};
use super::{Line, MAX_RECORD_BYTES, ReadError, Stated, Symbols, Wording, caption, symbols};
use crate::{Board, Cache, Mark, Size};

/// No drawing of a board takes more lines than this.
pub const MAX_LINES: usize = 128;

/// What `read` gives, unless it has already been called for this short text.
pub fn cached<T: Clone>(cache: &Cache<Box<str>, T>, text: &str, read: &dyn Fn() -> T) -> T {
    if text.len() > 256 {
        return read();
    }
    cache.get(text).unwrap_or_else(|| {
        let value = read();
        cache.insert(text.into(), value.clone(), 3 * text.len() + size_of::<Reading>());
        value
    })
}

/// Reads boards of one stated size, or of any, and remembers short texts.
///
/// 3x3 has a few thousand positions, so a long file spells each one many times, and looking a spelling up costs a
/// fraction of reading it.
#[derive(Clone, Debug)]
pub struct Boards {
    pub size: Option<Size>,
    pub symbols: Option<Symbols>,
    pub cache: Cache<Box<str>, Result<Reading, ReadError>>,
}

impl Default for Boards {
    fn default() -> Self {
        Self { size: None, symbols: None, cache: Cache::new(8 << 20) }
    }
}

impl Boards {
    pub fn sized(&self, size: Option<Size>) -> Self {
        Self { size, symbols: self.symbols, ..Self::default() }
    }

    /// The text in our own symbols.
    pub fn translate<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.symbols.map_or(text.into(), |symbols| symbols.translate(text).into())
    }

    pub fn read(&self, text: &str) -> Result<Reading, ReadError> {
        let other = || cached(&self.cache, text, &|| read(&self.translate(text), self.size));
        self.canonical(text).map_or_else(other, Ok)
    }

    pub fn canonical(&self, text: &str) -> Option<Reading> {
        canonical(text, self.size).filter(|_| self.symbols.is_none()).map(Reading::of)
    }

    /// Whether text is a board that is too large to be a row of one.
    pub fn is_whole(&self, text: &str) -> bool {
        self.read(text).is_ok_and(|reading| reading.board.size().area() >= 9)
    }
}

/// Reads text that holds one board, with any words above and below it.
fn read(text: &str, size: Option<Size>) -> Result<Reading, ReadError> {
    if text.len() > MAX_RECORD_BYTES {
        return Err(ReadError::TooLong);
    } else if let Some(reading) = captioned(text, size) {
        return reading;
    }
    let text = &*unquoted(text);
    let lines: Vec<String> = Line::all(text).map(|line| prose::plain(&line.text)).collect();
    let spaces_are_cells = lines.iter().all(|line| has_only(line, b"XOxo \t"));
    let is_empty = |line: &str| if spaces_are_cells { line } else { line.trim_matches(' ') }.is_empty();
    let blocks = lines.split(|line| prose::is_comment(line) || is_empty(line));
    let lines: Vec<&str> = blocks.clone().flatten().map(String::as_str).collect();
    // Double spacing leaves lines alone, and a list may have gaps anywhere.
    let is_grid = |block: &&[String]| block.len() < lines.len() && block.iter().filter(|it| !is_prose(it)).count() > 1;
    if blocks.filter(is_grid).count() > 1 && !text.contains(literal::OPENERS) {
        return Err(ReadError::Several);
    }
    let read_lines = |lines: &[&str]| match lines {
        [] => Err(ReadError::NotABoard(quote(text.trim()))),
        [line] => read_line(&unquoted(line), size),
        _ => propose(&lines.join("\n"), size),
    };
    let reading = read_lines(&lines).or_else(|error| {
        let beside = |at: usize| lines[at.saturating_sub(1)..].iter().take(2 + at.min(1)).filter(|row| !is_prose(row));
        let is_row = |&at: &usize| !is_prose(lines[at]) || beside(at).any(|row| prose::is_damaged_row(lines[at], row));
        let ends = (0..lines.len()).find(is_row).zip((0..lines.len()).rfind(is_row));
        let (top, bottom) = ends.filter(|(top, bottom)| bottom - top + 1 < lines.len()).ok_or(error)?;
        read_lines(&lines[top..=bottom])
    })?;
    let mut words = text.lines().filter(|line| prose::has_word(line) && line.len() < 1000 || line.contains("k="));
    let stated = words.try_fold(reading.stated, |stated, line| caption(line).map(|it| stated.or(it)))?;
    Ok(Reading { stated, ..reading })
}

/// A board in one word, and words after it that state something: `XO./.X./..O (X to move)` or `XO./.../... k=2`.
fn captioned(text: &str, size: Option<Size>) -> Option<Result<Reading, ReadError>> {
    let text = text.strip_prefix("line ").map_or(text, |rest| rest.trim_start_matches(char::is_numeric)).trim();
    let is_board = |word: &str| !text.contains('\n') && (word.len() >= 9 || word.contains('/'));
    let (board, words) = text.split_once([' ', '\t']).filter(|(first, _)| is_board(first))?;
    // In a graded row, the side to move and then a sentence follow the settings.
    let mover = words.split(' ').find(|word| !word.is_empty() && !word.contains('=')).filter(|_| words.contains("k="));
    let turn = mover.and_then(|mover| mover.parse().ok()).map(|side| (side, Wording::ToMove));
    let stated = caption(&words[..mover.map_or(words.len(), |mover| offset(mover, words))]);
    let stated = stated.map(|words| words.or(Stated { turn, is_set_up: turn.is_some(), ..Stated::default() }));
    let reading = (stated != Ok(Stated::default())).then(|| read_line(board, size).ok())??;
    Some(stated.map(|stated| Reading { stated, ..reading }))
}

fn propose(text: &str, size: Option<Size>) -> Result<Reading, ReadError> {
    let mut candidates = Candidates { size, ..Candidates::default() };
    for drawing in Drawing::all(text) {
        let refusals = layouts::ALL.map(|layout| layout(&drawing, &mut candidates).err());
        candidates.fault = refusals.into_iter().flatten().last().map(|it| (usize::MAX, it)).or(candidates.fault);
    }
    candidates.decide().unwrap_or_else(|| Err(ReadError::NotABoard(quote(text.trim()))))
}

fn read_line(line: &str, size: Option<Size>) -> Result<Reading, ReadError> {
    // A board and the mark to play, as bots are asked.
    let asked = |(board, turn): (&str, &str)| Some((turn.parse().ok()?, read_line(board, size).ok()?));
    if sides(line).is_some() {
        return Ok(Reading::of(Board::empty(symbols::fit(line.trim().parse()?, size)?)));
    } else if let Some((mover, reading)) = line.trim().split_once([' ', '\t']).and_then(asked) {
        let stated = Stated { turn: Some((mover, Wording::Player)), ..reading.stated };
        return Ok(Reading { stated, is_flat: false, ..reading });
    }
    let is_board = |it: &str| canonical(it, size).is_some() || it.len() == 9 && has_only(it, b"XOxo.-_");
    let has_field = || line.split(SEPARATORS).any(|field| field != line && is_board(field.trim_matches('"')));
    // A spreadsheet leaves 10002 or 1.2E+08 of a 3x3 board of digits.
    let is_number = || line.len() < 9 && line.len() != 3 && has_only(line, b"012") || line.contains("E+");
    let was_digits = || size.is_none_or(|size| size.area() > line.len()) && line.starts_with(['1', '2']) && is_number();
    propose(line, size).map_err(|error| match error {
        _ if was_digits() => ReadError::TakenForNumber(quote(line)),
        _ if has_field() => ReadError::NoHeader,
        ReadError::NotAMark(_) if is_prose(line) => ReadError::NotABoard(quote(line.trim())),
        _ if line.trim().is_empty() => ReadError::NotABoard(quote("")),
        error => error,
    })
}

/// The text without the quotes around it and the escapes in it.
fn unquoted(text: &str) -> Cow<'_, str> {
    // Spreadsheets keep text from being taken for a number as ="...", or with an apostrophe before it.
    let bare = text.trim().strip_prefix('=').unwrap_or(text.trim());
    match literal::string(bare) {
        inside if inside.len() < bare.len() => inside,
        _ if text.contains("\\n") || text.contains("\\u") => literal::unescape(text),
        _ => text.strip_prefix('\'').filter(|rest| !rest.contains('\'')).unwrap_or(text).into(),
    }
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
