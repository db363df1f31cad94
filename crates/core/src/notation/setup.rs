//! One record's text to all that it states.

use std::borrow::Cow;

use super::block::SEPARATORS;
use super::fields::Objects;
use super::fold::fold;
use super::list::{self, Listed};
use super::memo::Memo;
use super::{Columns, MAX_RECORD_BYTES, ReadError, brackets, drawing, heading, quote, row, symbols};
use crate::{Board, Mark, Size};

/// All that a record states, before any question of legality.
#[derive(Clone, Debug)]
pub(super) struct Setup {
    pub board: Board,
    pub k: Option<usize>,
    pub first: Option<Mark>,
    pub to_move: Option<Mark>,
    pub played: Option<String>,
}

impl Setup {
    pub const fn of(board: Board) -> Self {
        Self { board, k: None, first: None, to_move: None, played: None }
    }

    /// `depth` counts the records and strings that the text came out of.
    pub fn read(text: &str, size: Option<Size>, depth: usize) -> Result<Self, ReadError> {
        if let Some(board) = canonical(text, size) {
            return Ok(Self::of(board));
        } else if text.len() > MAX_RECORD_BYTES {
            return Err(ReadError::TooLong);
        } else if depth > brackets::MAX_DEPTH {
            return Err(ReadError::TooDeep);
        }
        // An object is not folded whole: that could turn a curly quote in one of its strings into a real one.
        let text = text.trim_start_matches('\u{feff}');
        if brackets::is_object(text) {
            return Objects::default().read(text, size, depth);
        }
        let text = fold(text);
        let trimmed = text.trim();
        // Spreadsheets keep text from being taken for a number as ="...".
        let unquoted = brackets::string(trimmed.strip_prefix('=').unwrap_or(trimmed));
        if unquoted.len() + 1 < trimmed.len() {
            return Self::read(&unquoted, size, depth + 1);
        } else if brackets::is_object(&text) {
            return Objects::default().read(&text, size, depth);
        }
        match list::find(&text).filter(|list| list.lines().next().and_then(drawing::unbracketed).is_none()) {
            Some(list) => Ok(Self::of(Listed::parse(list)?.board(size)?)),
            None if text.contains("\\n") => Self::of_lines(&text.replace("\\n", "\n"), size, depth),
            // A full row has no zero to show what its dashes mean.
            None if row::is_signed(&text) => Self::of_lines(&text.replace("-1", "2"), size, depth),
            None => Self::of_lines(&text, size, depth),
        }
    }

    fn of_lines(text: &str, size: Option<Size>, depth: usize) -> Result<Self, ReadError> {
        let text = text.trim_matches(['\r', '\n']);
        let all: Vec<Cow<str>> = text
            .split('\n')
            .map(|line| line.trim_end_matches('\r'))
            .map(|line| drawing::unbracketed(line).map_or(line.into(), Cow::from))
            .collect();
        if let [line] = &all[..] {
            return Self::of_line(heading::without_remarks(line), size);
        }
        if let [header, values] = &all[..]
            && heading::has_word(header)
            && let Some(mut columns) = Columns::find(&header.split(',').collect::<Vec<_>>())
        {
            return columns.setup(&values.split(',').collect::<Vec<_>>(), size, depth);
        }
        let is_drawn = all.iter().any(|line| line.contains('|'));
        let spaces_are_cells = text.bytes().all(|byte| b"XOxo \t\r\n".contains(&byte));
        let is_gap = |line: &Cow<str>| {
            let is_blank = if spaces_are_cells { line.is_empty() } else { line.trim().is_empty() };
            is_blank || heading::is_comment(line) || heading::is_sentence(line)
        };
        let mut blocks: Vec<&[Cow<str>]> = all.split(is_gap).filter(|block| !block.is_empty()).collect();
        blocks.retain(|block| !is_drawn || block.iter().any(|line| line.contains('|')));
        if blocks.len() > 1 && blocks.iter().any(|block| block.len() > 1) {
            return Err(ReadError::Several);
        }
        let heading = all.iter().find_map(|line| heading::read(line));
        let setup = match &blocks.into_iter().flatten().map(AsRef::as_ref).collect::<Vec<&str>>()[..] {
            [] => Err(ReadError::NotABoard(quote(text.trim())))?,
            lines if lines.len() > drawing::MAX_LINES => Err(ReadError::NotABoard(quote(text.trim())))?,
            [line] => Self::read(line, size, depth + 1)?,
            lines if lines.iter().any(|line| line.contains('/')) => Err(ReadError::Several)?,
            lines if list::find(lines[0]).is_some() => Self::read(&lines.join("\n"), size, depth + 1)?,
            lines => Self::of(drawing::board(lines, size)?),
        };
        Ok(setup.under(heading.as_ref()))
    }

    /// Notes what `text` was read as, if that is no more than a board.
    pub fn remember(&self, text: &str, memo: &mut Memo<Board>) {
        if let Self { board, k: None, first: None, to_move: None, played: None } = *self {
            memo.insert(text, board);
        }
    }

    /// Takes what it does not state itself from a heading.
    pub fn under(self, heading: Option<&Self>) -> Self {
        let Some(heading) = heading.filter(|heading| heading.board.size() == self.board.size()) else { return self };
        Self {
            k: self.k.or(heading.k),
            first: self.first.or(heading.first),
            to_move: self.to_move.or(heading.to_move),
            ..self
        }
    }

    fn of_line(line: &str, size: Option<Size>) -> Result<Self, ReadError> {
        if is_size(line) {
            return Ok(Self::of(Board::empty(symbols::fit(line.trim().parse()?, size)?)));
        }
        // The form that bots are asked in: a board, and the mark to play.
        if let Some((board, mark)) = line.trim().split_once([' ', '\t'])
            && let Ok(mover) = mark.parse()
            && let Ok(setup) = Self::of_line(board, size)
        {
            return Ok(Self { to_move: Some(mover), ..setup });
        }
        match row::board(line, size) {
            Err(_) if size.is_none_or(|size| size.area() > line.len()) && was_digits(line) => {
                Err(ReadError::TakenForNumber(quote(line)))
            }
            Err(_) if line.split(SEPARATORS).any(|field| field != line && canonical(field, size).is_some()) => {
                Err(ReadError::NoHeader)
            }
            Err(_) if line.trim().is_empty() || heading::has_word(line) => {
                Err(ReadError::NotABoard(quote(line.trim())))
            }
            board => board.map(Self::of),
        }
    }
}

/// Whether text is what a spreadsheet leaves of a 3x3 board of digits, such as 10002 or 1.2E+08.
fn was_digits(text: &str) -> bool {
    let is_short = text.len() < 9
        && text.len() != 3
        && text.starts_with(['1', '2'])
        && text.bytes().all(|byte| b"012".contains(&byte));
    is_short || text.starts_with(['1', '2']) && text.contains("E+")
}

/// Whether text has the form `WxH`.
pub(super) fn is_size(text: &str) -> bool {
    let is_side = |side: &str| (1..=3).contains(&side.len()) && side.bytes().all(|byte| byte.is_ascii_digit());
    text.trim().split_once(['x', 'X', '*']).is_some_and(|(width, height)| is_side(width) && is_side(height))
}

/// The spelling that we print, which most input has, read without allocating.
pub(super) fn canonical(text: &str, size: Option<Size>) -> Option<Board> {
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
