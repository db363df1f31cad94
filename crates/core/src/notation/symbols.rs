//! Cells to marks. A symbol means nothing alone: `1` is X among zeros, and an empty a1 among letters.

use std::str::FromStr;

use super::error::ReadError;
use super::text::{is_one_of, quote, whole_number};
use crate::{Board, Cell, Mark, Size};

const EMPTY_WORDS: [&str; 8] = ["none", "null", "nil", "nan", "na", "empty", "blank", "undefined"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Symbol {
    Mark(Mark),
    Blank,
    /// Empty if every empty cell is written so; beside a dot it is more likely a slip.
    RareBlank(u8),
    /// The initial of white, red or yellow. Black's is a rare blank as well.
    Colour(u8),
    Number(i16),
    Name(Cell),
}

impl Symbol {
    fn of(cell: &str) -> Option<Self> {
        let cell = cell.trim_ascii();
        Some(match cell.as_bytes() {
            [b'X' | b'x'] => Self::Mark(Mark::X),
            [b'O' | b'o'] => Self::Mark(Mark::O),
            [] | [b'.' | b'-' | b'_'] => Self::Blank,
            [rare @ (b'b' | b'B' | b'e' | b'E' | b'*' | b'#')] => Self::RareBlank(rare.to_ascii_lowercase()),
            [colour @ (b'w' | b'W' | b'r' | b'R' | b'y' | b'Y')] => Self::Colour(colour.to_ascii_lowercase()),
            [digit @ b'0'..=b'9'] => Self::Number((digit - b'0').into()),
            // Rows such as "1e0" and "001" are no numbers.
            [_, b'e' | b'E', _] | [b'0', b'0', ..] => return None,
            [b'-' | b'+' | b'0'..=b'9', ..] => Self::Number(whole_number(cell)?),
            _ if is_one_of(cell, &EMPTY_WORDS) => Self::Blank,
            _ if is_one_of(cell, &["black", "red"]) => Self::Mark(Mark::X),
            _ if is_one_of(cell, &["white", "yellow"]) => Self::Mark(Mark::O),
            [_, b'1'..=b'9', ..] => Self::Name(cell.parse().ok()?),
            _ => return None,
        })
    }
}

pub fn is_symbol(cell: &str) -> bool {
    Symbol::of(cell).is_some()
}

/// Whether a field says that it has no value.
pub fn is_nothing(text: &str) -> bool {
    Symbol::of(text) == Some(Symbol::Blank)
}

/// Whether a cell is written out, and holds no mark. Where one is, a blank is no cell.
pub fn is_spelled_empty(cell: &str) -> bool {
    let is_mark = |symbol| matches!(symbol, Symbol::Mark(_) | Symbol::Colour(_) | Symbol::Number(-1 | 1 | 2));
    !["", "B"].contains(&cell.trim_ascii()) && Symbol::of(cell).is_some_and(|symbol| !is_mark(symbol))
}

/// Whether text has nothing but X, O and spaces.
pub fn is_marks_and_spaces(text: &str) -> bool {
    text.bytes().all(|byte| b"XOxo ".contains(&byte))
}

/// What a drawn cell holds, without padding or emphasis: `_X_`, `**X**` and `[X]` are all X.
pub fn content(cell: &str) -> &str {
    const WRAPPERS: [&[u8; 2]; 8] = [b"__", b"**", b"[]", b"()", b"<>", b"``", b"\"\"", b"''"];
    let mut cell = cell.trim_ascii();
    while matches!(*cell.as_bytes(), [first, .., last] if WRAPPERS.contains(&&[first, last])) {
        cell = &cell[1..cell.len() - 1];
        // Three underscores draw the floor of an empty cell.
        cell = if cell == "_" { "" } else { cell };
    }
    cell.trim_ascii()
}

/// Whether the sides could have taken turns.
pub fn is_balanced(board: &Board) -> bool {
    board.count(Mark::X).abs_diff(board.count(Mark::O)) <= 1
}

/// The square of 9 or more cells that has this many.
pub fn square(cells: usize) -> Option<Size> {
    let side = cells.isqrt();
    Size::new(side, side).ok().filter(|_| side >= 3 && side * side == cells)
}

/// The one reading that a game could reach; with none, the first, so that its fault gets named.
fn choose(first: Board, second: Board) -> Result<Board, ReadError> {
    match (is_balanced(&first), is_balanced(&second)) {
        (true, true) if first != second => Err(ReadError::Ambiguous(first.into(), second.into())),
        (false, true) => Ok(second),
        _ => Ok(first),
    }
}

/// Reads rows of cells. A single row is a whole board written flat.
pub fn board(rows: &[Vec<&str>], size: Option<Size>) -> Result<Board, ReadError> {
    let cells = rows.concat();
    let mut symbols = Vec::with_capacity(cells.len());
    for cell in &cells {
        symbols.push(Symbol::of(cell).ok_or_else(|| ReadError::NotAMark(quote(cell.trim())))?);
    }
    let size = shape(rows, size)?;
    read_colours(&mut symbols);
    decode(size, &cells, &symbols)
}

/// Makes marks of stones B and W, or of discs R and Y. Beside discs, the one other symbol is an empty cell.
fn read_colours(symbols: &mut [Symbol]) {
    const BLACK: Symbol = Symbol::RareBlank(b'b');
    let has = |symbol| symbols.contains(&symbol);
    let has_letters = has(Symbol::Mark(Mark::X)) || has(Symbol::Mark(Mark::O));
    let has_blanks =
        symbols.iter().any(|&it| it != BLACK && matches!(it, Symbol::Blank | Symbol::RareBlank(_) | Symbol::Number(0)));
    let (x, o) = match [b'r', b'y', b'w'].map(|initial| has(Symbol::Colour(initial))) {
        [false, false, has_white] if !has_letters && (has_white || has_blanks) => (BLACK, Symbol::Colour(b'w')),
        [true, ..] | [_, true, _] => (Symbol::Colour(b'r'), Symbol::Colour(b'y')),
        _ => return,
    };
    let blank = symbols.iter().copied().find(|&it| it != x && it != o).unwrap_or(Symbol::Blank);
    if symbols.iter().all(|it| [x, o, blank].contains(it)) && !matches!(blank, Symbol::Number(..=-1 | 1..)) {
        let mark = |it: Symbol| [(x, Mark::X), (o, Mark::O)].iter().find(|pair| pair.0 == it).map(|pair| pair.1);
        symbols.iter_mut().for_each(|it| *it = mark(*it).map_or(Symbol::Blank, Symbol::Mark));
    }
}

fn shape(rows: &[Vec<&str>], size: Option<Size>) -> Result<Size, ReadError> {
    let width = rows.first().map_or(0, Vec::len);
    if let Some(row) = rows.iter().position(|row| row.len() != width) {
        return Err(ReadError::Ragged(row + 1, rows[row].len(), width));
    }
    match (rows.len(), size) {
        (0 | 1, None) if width == Size::CONNECT_FOUR.area() => Ok(Size::CONNECT_FOUR),
        (0 | 1, None) => square(width).ok_or(ReadError::NotSquare(width)),
        (0 | 1, Some(size)) if size.area() == width => Ok(size),
        (0 | 1, Some(expected)) => Err(ReadError::WrongSize(format!("{width} cells"), expected)),
        (height, _) => fit(Size::new(width, height)?, size),
    }
}

/// The size found, unless another was stated.
pub fn fit(found: Size, stated: Option<Size>) -> Result<Size, ReadError> {
    match stated {
        Some(expected) if expected != found => {
            Err(ReadError::WrongSize(format!("{} columns and {} rows", found.width(), found.height()), expected))
        }
        _ => Ok(found),
    }
}

fn decode(size: Size, cells: &[&str], symbols: &[Symbol]) -> Result<Board, ReadError> {
    let find = |wanted: fn(Symbol) -> bool| symbols.iter().position(|&symbol| wanted(symbol));
    let mixed = |a: usize, b: usize| Err(ReadError::MixedMarks(quote(cells[a].trim()), quote(cells[b].trim())));
    let read = |zero: Option<Mark>, numbers_are_marks: bool| {
        Board::from_fn(size, |cell| match symbols[size.index_of(cell)] {
            Symbol::Mark(mark) => Some(mark),
            Symbol::Number(0) => zero,
            Symbol::Number(number) if numbers_are_marks => Some(if number == 1 { Mark::X } else { Mark::O }),
            _ => None,
        })
    };
    if empty_cells_name_themselves(size, symbols) {
        return Ok(read(None, false));
    }
    let rare = find(|symbol| matches!(symbol, Symbol::RareBlank(_)));
    let blank = find(|symbol| symbol == Symbol::Blank);
    let stray = |&symbol: &Symbol| match symbol {
        Symbol::RareBlank(_) => blank.is_some() || rare.is_some_and(|rare| symbols[rare] != symbol),
        Symbol::Number(number) => !(-1..=2).contains(&number),
        Symbol::Name(_) | Symbol::Colour(_) => true,
        Symbol::Mark(_) | Symbol::Blank => false,
    };
    if let Some(stray) = symbols.iter().position(stray) {
        return Err(ReadError::NotAMark(quote(cells[stray].trim())));
    }
    let letter = find(|symbol| matches!(symbol, Symbol::Mark(_)));
    let (zero, blank) = (find(|symbol| symbol == Symbol::Number(0)), blank.or(rare));
    let (two, minus) = (find(|symbol| symbol == Symbol::Number(2)), find(|symbol| symbol == Symbol::Number(-1)));
    let second = two.or(minus);
    let numeric = find(|symbol| symbol == Symbol::Number(1)).or(second);
    let clashes = [letter.zip(numeric), two.zip(minus), second.and(zero).zip(blank)];
    match clashes.into_iter().flatten().next() {
        Some((a, b)) => mixed(a, b),
        // Beside letters or dots, a zero may have been typed for O.
        None if zero.is_some() && letter.or(blank).is_some() => choose(read(None, true), read(Some(Mark::O), true)),
        None => Ok(read(None, true)),
    }
}

/// Whether each cell without a letter holds its own name or number: from 0, from 1, or as on a keypad.
fn empty_cells_name_themselves(size: Size, symbols: &[Symbol]) -> bool {
    let number = |index: usize| Symbol::Number(index as i16);
    let upside_down = |cell: Cell| Cell::at(cell.column(), size.height() - 1 - cell.row());
    let all_hold = |own: &dyn Fn(Cell) -> Symbol| {
        size.cells().zip(symbols).all(|(cell, &symbol)| matches!(symbol, Symbol::Mark(_)) || symbol == own(cell))
    };
    all_hold(&|cell| number(size.index_of(cell)))
        || all_hold(&|cell| number(size.index_of(cell) + 1))
        || all_hold(&|cell| number(size.index_of(upside_down(cell)) + 1))
        || all_hold(&Symbol::Name)
}

/// The symbols of X, of O and of an empty cell, parsed from text such as `1,0,-1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols {
    /// Held in place, so that a reader can be copied.
    bytes: [u8; 32],
    length: u8,
}

impl FromStr for Symbols {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut symbols = Self { bytes: [0; 32], length: text.len() as u8 };
        let names: Vec<&str> = text.split(',').map(str::trim).collect();
        let differ = matches!(names[..], [x, o, empty] if x != o && ![x, o].contains(&empty) && ![x, o].contains(&""));
        let room = symbols.bytes.get_mut(..text.len()).filter(|_| differ);
        room.ok_or_else(|| ReadError::NotSymbols(quote(text)))?.copy_from_slice(text.as_bytes());
        Ok(symbols)
    }
}

impl Symbols {
    /// The text with X, O and a dot in each word that consists of the symbols.
    pub(super) fn translate(&self, text: &str) -> String {
        let names = str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default();
        let in_word = |c: char| c.is_alphanumeric() || ".-".contains(c) || !", ".contains(c) && names.contains(c);
        let pairs = || names.split(',').map(str::trim).zip(['X', 'O', '.']).filter(|(name, _)| !name.is_empty());
        let marks = |mut word: &str| {
            let mut marks = String::new();
            while !word.is_empty() {
                let (name, mark) = pairs().filter(|(name, _)| word.starts_with(name)).max_by_key(|it| it.0.len())?;
                marks.push(mark);
                word = &word[name.len()..];
            }
            Some(marks)
        };
        let float = |word: &str| marks(&whole_number(word).filter(|_| word.contains('.'))?.to_string());
        let piece = |piece: &str| {
            let word = piece.trim_end_matches(|c| !in_word(c));
            marks(word).or_else(|| float(word)).map_or_else(|| piece.to_owned(), |marks| marks + &piece[word.len()..])
        };
        text.split_inclusive(|c| !in_word(c)).map(piece).collect()
    }
}
