//! What one line is, before its neighbours are known.

use super::moves::Shape;
use crate::Size;
use crate::notation::text::literal::{self, OPENERS};
use crate::notation::text::{SEPARATORS, ascii, is_digits, prose};
use crate::notation::{Boards, ReadError, board, labels, symbols::is_marks_and_spaces};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It shows nothing. Spreadsheets write an empty row as its separators.
    Blank,
    Comment,
    Prose,
    /// It starts a list or an object that it does not finish, or one that holds objects.
    Opens,
    /// A part of a grid.
    Row,
    /// A board of this many cells, or a part of a grid.
    Either(usize),
    /// A record of its own, good or bad.
    Whole,
}

#[derive(Clone, Debug)]
pub struct Classified {
    pub raw: String,
    /// Normalized.
    pub text: String,
    pub kind: Kind,
    /// Whether it is blank but for separators.
    pub is_empty_row: bool,
    /// Whether it has bars, or is surely a rule or labels.
    pub draws: bool,
    /// Whether it could be a rule.
    pub is_like_rule: bool,
    /// Whether, if it could be a board, it is about as likely to be the top of a drawing.
    pub may_be_top: bool,
    /// Whether it is like `4X6`, which is a size, and also the middle row of a grid whose cells are numbered.
    pub is_numbered: bool,
    /// What it shows as a list of moves, if it could be one.
    pub moves: Option<Shape>,
}

impl Classified {
    pub fn of(raw: &str, boards: &Boards) -> Self {
        let text = prose::plain(&boards.translate(raw));
        let is_like_rule = board::is_like_rule(&text);
        let is_set_apart = text.starts_with([' ', '\t', ',', 'a', 'A']) || text.contains('\\');
        let draws = text.contains('|') || board::is_rule(&text) || is_set_apart && labels::of_columns(&text).is_some();
        let is_numbered = board::sides(&text).is_some_and(|(left, right)| left + 2 == right);
        let is_open_row = is_numbered && text.contains(['X', ' ']) || is_marks_and_spaces(&text) && text.contains(' ');
        let (may_be_top, moves) = (draws || is_like_rule || is_open_row, Shape::of(&ascii(raw)));
        let kind = kind(raw, &text, is_like_rule || is_numbered, boards);
        let is_empty_row = kind == Kind::Blank && text.contains(SEPARATORS);
        Self { raw: raw.to_owned(), text, kind, is_empty_row, draws, is_like_rule, may_be_top, is_numbered, moves }
    }

    pub fn has_cells(&self) -> bool {
        self.kind != Kind::Blank && !self.is_like_rule
    }

    pub fn as_row(&self) -> Self {
        Self { kind: Kind::Row, ..self.clone() }
    }

    /// Whether the line is blank, a rule or labels, and so no record if it stands alone.
    pub fn is_decoration(&self) -> bool {
        let is_labels = || self.draws && labels::of_columns(&self.text).is_some();
        self.kind == Kind::Blank || self.kind == Kind::Row && (self.is_like_rule || is_labels())
    }
}

fn kind(raw: &str, text: &str, may_be_row: bool, boards: &Boards) -> Kind {
    const WIDEST: usize = Size::MAX_SIDE + 1;
    let list = literal::find(text).unwrap_or_default();
    let caption = text[..text.len() - list.len()].trim().to_ascii_lowercase();
    let is_captioned = !list.is_empty() && caption.ends_with(':') && prose::has_word(&caption);
    let is_open = !(literal::is_closed(list) || is_captioned && prose::is_prose(list));
    if text.chars().all(|c| c.is_whitespace() || SEPARATORS.contains(&c)) {
        return Kind::Blank;
    } else if prose::is_comment(text) || text.trim().trim_end_matches([',', ';']) == "]" {
        return Kind::Comment;
    } else if (literal::holds_objects(list) || is_open) && !is_labelled_row(text) {
        return Kind::Opens;
    }
    let names_a_board = || ["board", "state", "grid", "obs", "out"].iter().any(|name| caption.contains(name));
    match boards.read(raw).map(|reading| (reading.board.size().area(), reading)) {
        // `Free cells: [1, 2, 3, 4, 5, 6, 7, 8, 9]` is not the empty board.
        Ok((_, reading)) if is_captioned && reading.is_empty() && !names_a_board() => Kind::Prose,
        Ok((cells, _)) if may_be_row => Kind::Either(cells),
        Ok((cells @ ..=WIDEST, it)) if it.is_flat || cells >= 9 && text.contains('|') => Kind::Either(cells),
        Ok((..9, _)) if !text.contains('/') && list.is_empty() && board::sides(text).is_none() => Kind::Row,
        Ok(_) | Err(ReadError::NoHeader | ReadError::Rules(crate::RulesError::Unknown(_))) => Kind::Whole,
        _ if text.split(' ').next().is_some_and(|word| board::canonical(word, None).is_some()) => Kind::Whole,
        _ if is_labelled_row(text) || labels::of_columns(text).is_some() && text.starts_with(' ') => Kind::Row,
        _ if prose::is_prose(text) && !text.contains(',') => Kind::Prose,
        _ if !list.is_empty() && (!is_captioned || list.matches(',').count() >= 8) => {
            let has_boards = literal::parts(list).is_ok_and(|parts| parts.iter().take(3).any(|it| boards.is_whole(it)));
            let is_one_list = !list.contains(';') && list.matches(OPENERS).count() == 1 && !has_boards;
            let is_boxed = text.trim_start().starts_with(OPENERS) && !text.contains(',') && !text.contains("[[");
            if (is_one_list || is_boxed) && fits_a_row(text, boards.size) { Kind::Row } else { Kind::Whole }
        }
        _ if prose::is_prose(text) => Kind::Prose,
        _ if board::is_like_rule(text) || !text.contains('/') && fits_a_row(text, boards.size) => Kind::Row,
        _ => Kind::Whole,
    }
}

/// `Row 1: X O .`, or a console's `0: (3) ['X', 'O', '']`.
fn is_labelled_row(text: &str) -> bool {
    let Some((label, cells)) = text.split_once(": ") else { return false };
    let label = label.trim_start().trim_start_matches("Row ").trim_start_matches("row ");
    is_digits(label) && !prose::has_word(cells) && literal::is_closed(cells)
}

/// Whether a line has few enough cells for a row.
fn fits_a_row(text: &str, size: Option<Size>) -> bool {
    /// A label and a frame on each side.
    const MARGINS: usize = 4;
    let text = text.trim().trim_matches('|');
    let cells = match ['|', ',', ';', '\t', ' '].into_iter().find(|&separator| text.contains(separator)) {
        Some(separator) => text.split(separator).filter(|cell| !cell.trim().is_empty()).count(),
        None => text.replace("-1", "2").replace(['[', ']', '(', ')'], "").len(),
    };
    cells <= size.map_or(Size::MAX_SIDE, Size::width) + MARGINS
}
