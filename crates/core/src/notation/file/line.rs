//! What one line is, before its neighbours are known.

use crate::Size;
use crate::notation::board::{self, Boards, Reading, labels, rules};
use crate::notation::error::ReadError;
use crate::notation::game::lines::Shape;
use crate::notation::symbols::is_marks_and_spaces;
use crate::notation::text::csv::SEPARATORS;
use crate::notation::text::{brackets, literal, normalize, prose};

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
    /// Whether it has bars, or is surely a rule or labels.
    pub draws: bool,
    /// Whether it could be a rule.
    pub is_like_rule: bool,
    /// Whether, if it could be a board, it is about as likely to be the top of a drawing.
    pub may_be_top: bool,
    /// What it shows as a list of moves, if it could be one.
    pub moves: Option<Shape>,
}

impl Classified {
    pub fn of(raw: &str, boards: &Boards) -> Self {
        let text = normalize::line(&boards.translate(raw));
        let is_like_rule = rules::is_like_rule(&text);
        let is_set_apart = text.starts_with([' ', '\t', ',', 'a', 'A']) || text.contains('\\');
        let draws = text.contains('|') || rules::is_rule(&text) || is_set_apart && labels::of_columns(&text).is_some();
        let is_numbered_row = is_numbered_row(&text) && text.contains(['X', ' ']);
        let may_be_top = draws || is_like_rule || is_numbered_row || is_marks_and_spaces(&text) && text.contains(' ');
        let (kind, moves) = (kind(raw, &text, boards), Shape::of(&normalize::ascii(raw)));
        Self { raw: raw.to_owned(), text, kind, draws, is_like_rule, may_be_top, moves }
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

fn kind(raw: &str, text: &str, boards: &Boards) -> Kind {
    if text.chars().all(|c| c.is_whitespace() || SEPARATORS.contains(&c)) {
        return Kind::Blank;
    } else if prose::is_comment(text) || text.trim().trim_end_matches([',', ';']) == "]" {
        return Kind::Comment;
    }
    let list = literal::find(text);
    let is_captioned = list.is_some_and(|list| {
        let caption = text[..text.len() - list.len()].trim();
        caption.ends_with(':') && prose::has_word(caption)
    });
    if let Some(list) = list
        && (brackets::holds_objects(list) || brackets::depth(list) != Ok(0) && !(is_captioned && prose::is_prose(list)))
        && !is_labelled_row(text)
    {
        return Kind::Opens;
    }
    match boards.read(raw) {
        Ok(Reading { board, is_flat, .. }) => {
            let cells = board.size().area();
            let may_be_row = (is_flat || cells >= 9 && text.contains('|')) && cells <= Size::MAX_SIDE + 1;
            match cells {
                // `Free cells: [1, 2, 3, 4, 5, 6, 7, 8, 9]` is not the empty board.
                _ if is_captioned && board.empty_count() == cells && !names_a_board(text) => Kind::Prose,
                _ if may_be_row || rules::is_like_rule(text) || is_numbered_row(text) => Kind::Either(cells),
                ..9 if !text.contains('/') && list.is_none() && board::sides(text).is_none() => Kind::Row,
                _ => Kind::Whole,
            }
        }
        Err(ReadError::NoHeader | ReadError::Rules(crate::RulesError::Unknown(_))) => Kind::Whole,
        Err(_) if text.split(' ').next().is_some_and(|word| board::canonical(word, None).is_some()) => Kind::Whole,
        Err(_) if is_labelled_row(text) || labels::of_columns(text).is_some() && text.starts_with(' ') => Kind::Row,
        Err(_) if list.is_some_and(|list| !is_captioned || list.matches(',').count() >= 8) => {
            let is_one_list =
                list.is_some_and(|list| !list.contains(';') && list.matches(brackets::OPENERS).count() == 1);
            let is_boxed =
                text.trim_start().starts_with(brackets::OPENERS) && !text.contains(',') && !text.contains("[[");
            match (is_one_list || is_boxed) && fits_a_row(text, boards.size) {
                _ if prose::is_prose(text) && !text.contains(',') => Kind::Prose,
                true => Kind::Row,
                false => Kind::Whole,
            }
        }
        Err(_) if prose::is_prose(text) => Kind::Prose,
        Err(_) if rules::is_like_rule(text) || !text.contains('/') && fits_a_row(text, boards.size) => Kind::Row,
        Err(_) => Kind::Whole,
    }
}

fn names_a_board(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["board", "state", "grid", "obs", "out"].iter().any(|name| text.contains(name))
}

/// `4X6` is a size, and also the middle row of a grid whose cells are numbered.
pub fn is_numbered_row(text: &str) -> bool {
    board::sides(text).is_some_and(|(left, right)| left + 2 == right)
}

/// `Row 1: X O .`, or a console's `0: (3) ['X', 'O', '']`.
fn is_labelled_row(text: &str) -> bool {
    let text = text.trim_start();
    let text = text.strip_prefix("Row ").or_else(|| text.strip_prefix("row ")).unwrap_or(text);
    let cells = text.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(": ");
    text.starts_with(|c: char| c.is_ascii_digit())
        && cells.is_some_and(|cells| !prose::has_word(cells) && brackets::depth(cells) == Ok(0))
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
