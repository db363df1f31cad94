//! Cells to marks. A symbol means nothing alone: `1` is X among zeros, and an empty a1 among letters.

use std::str::FromStr;

use self::Symbol::{Blank, Colour, Name, Number, O, RareBlank, X};
use super::ReadError;
use super::text::{is_one_of, map_words, quote, whole_number};
use crate::{Board, Cell, Mark, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Symbol {
    X,
    O,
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
            [b'X' | b'x'] => X,
            [b'O' | b'o'] => O,
            [] | [b'.' | b'-' | b'_'] => Blank,
            [rare @ (b'b' | b'B' | b'e' | b'E' | b'*' | b'#')] => RareBlank(rare.to_ascii_lowercase()),
            [colour @ (b'w' | b'W' | b'r' | b'R' | b'y' | b'Y')] => Colour(colour.to_ascii_lowercase()),
            [digit @ b'0'..=b'9'] => Number((digit - b'0').into()),
            // Rows such as "1e0" and "001" are no numbers.
            [_, b'e' | b'E', _] | [b'0', b'0', ..] => return None,
            [b'-' | b'+' | b'0'..=b'9', ..] => Number(whole_number(cell)?),
            _ if is_one_of(cell, "none null nil nan na empty blank undefined") => Blank,
            _ if is_one_of(cell, "black red") => X,
            _ if is_one_of(cell, "white yellow") => O,
            [_, b'1'..=b'9', ..] => Name(cell.parse().ok()?),
            _ => return None,
        })
    }
}

pub fn is_symbol(cell: &str) -> bool {
    Symbol::of(cell).is_some()
}

/// Whether a field says that it has no value.
pub fn is_nothing(text: &str) -> bool {
    Symbol::of(text) == Some(Blank)
}

/// Whether a cell is written out, and holds no mark. Where one is, a blank is no cell.
pub fn is_spelled_empty(cell: &str) -> bool {
    let is_mark = |symbol| matches!(symbol, X | O | Colour(_) | Number(-1 | 1 | 2));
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

/// Reads rows of cells. A single row is a whole board written flat.
pub fn board(rows: &[Vec<&str>], size: Option<Size>) -> Result<Board, ReadError> {
    let (cells, unknown) = (rows.concat(), |cell: &str| ReadError::NotAMark(quote(cell.trim())));
    let symbols = cells.iter().map(|cell| Symbol::of(cell).ok_or_else(|| unknown(cell)));
    let (symbols, size) = (symbols.collect::<Result<Vec<_>, _>>()?, shape(rows, size)?);
    let read = |[x, o]: [&[Symbol]; 2]| {
        let side = |symbol| x.contains(symbol).then_some(Mark::X).or(o.contains(symbol).then_some(Mark::O));
        Board::from_fn(size, |cell| side(&symbols[size.index_of(cell)]))
    };
    if let Some([x, o]) = colours(&symbols).or(empty_cells_name_themselves(size, &symbols).then_some([X, O])) {
        return Ok(read([&[x], &[o]]));
    }
    let find = |wanted: &[Symbol]| symbols.iter().position(|symbol| wanted.contains(symbol));
    let (blank, rare) = (find(&[Blank]), symbols.iter().position(|symbol| matches!(symbol, RareBlank(_))));
    let is_stray = |symbol: &Symbol| match symbol {
        RareBlank(_) => blank.is_some() || rare.is_some_and(|rare| symbols[rare] != *symbol),
        _ => !matches!(symbol, X | O | Blank | Number(-1..=2)),
    };
    let [minus, zero, one, two] = [-1, 0, 1, 2].map(|number| find(&[Number(number)]));
    let (letter, blank) = (find(&[X, O]), blank.or(rare));
    let clash = letter.zip(one.or(two).or(minus)).or(two.zip(minus)).or(two.or(minus).and(zero).zip(blank));
    if let Some(stray) = symbols.iter().position(is_stray) {
        return Err(unknown(cells[stray]));
    } else if let Some((a, b)) = clash {
        return Err(ReadError::MixedMarks(quote(cells[a].trim()), quote(cells[b].trim())));
    }
    // Beside letters or dots, a zero may have been typed for O. Of the two readings, only one may be a game's.
    let plain = read([&[X, Number(1)], &[O, Number(2), Number(-1)]]);
    match zero.and(letter.or(blank)).map(|_| read([&[X, Number(1)], &[O, Number(0)]])).filter(is_balanced) {
        Some(typed) if is_balanced(&plain) => Err(ReadError::Ambiguous(plain.into(), typed.into())),
        typed => Ok(typed.unwrap_or(plain)),
    }
}

/// The symbols of X and O, if they are stones B and W, or discs R and Y. The one other symbol is an empty cell.
fn colours(symbols: &[Symbol]) -> Option<[Symbol; 2]> {
    let has = |wanted: &[Symbol]| symbols.iter().any(|symbol| wanted.contains(symbol));
    let (discs, stones) = ([Colour(b'r'), Colour(b'y')], [RareBlank(b'b'), Colour(b'w')]);
    let sides = if has(&discs) { discs } else { Some(stones).filter(|_| !has(&[X, O]))? };
    let others = symbols.iter().filter(|symbol| !sides.contains(symbol));
    let is_blank = |one: &Symbol| !matches!(one, Number(..=-1 | 1..) | Name(_)) && others.clone().all(|it| it == one);
    // With nothing but `b`, that is the blank.
    others.clone().next().map_or(has(&sides[1..]) || sides == discs, is_blank).then_some(sides)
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
    let shape = || format!("{} columns and {} rows", found.width(), found.height());
    stated.filter(|&stated| stated != found).map_or(Ok(found), |stated| Err(ReadError::WrongSize(shape(), stated)))
}

/// Whether each cell without a letter holds its own name or number: from 0, from 1, or as on a keypad.
fn empty_cells_name_themselves(size: Size, symbols: &[Symbol]) -> bool {
    let upside_down = |cell: Cell| Cell::at(cell.column(), size.height() - 1 - cell.row());
    let number = |cell: Cell, base: i16| Number(size.index_of(cell) as i16 + base);
    let own = |cell: Cell| [number(cell, 0), number(cell, 1), number(upside_down(cell), 1), Name(cell)];
    (0..4).any(|way| size.cells().zip(symbols).all(|(cell, &symbol)| [X, O, own(cell)[way]].contains(&symbol)))
}

/// The symbols of X, of O and of an empty cell, parsed from text such as `1,0,-1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols {
    /// Held in place, so that a reader can be copied. Spaces fill the rest.
    bytes: [u8; 32],
}

impl FromStr for Symbols {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut symbols = Self { bytes: [b' '; 32] };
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
        let names = str::from_utf8(&self.bytes).unwrap_or_default();
        let in_word = |c: char| c.is_alphanumeric() || ".-".contains(c) || !", ".contains(c) && names.contains(c);
        let pairs = || names.split(',').map(str::trim).zip(['X', 'O', '.']).filter(|(name, _)| !name.is_empty());
        let marks = |mut word: &str| {
            let next = |word: &str| pairs().filter(|(name, _)| word.starts_with(name)).max_by_key(|it| it.0.len());
            let marks = std::iter::from_fn(|| next(word).inspect(|(name, _)| word = &word[name.len()..]));
            Some(marks.map(|(_, mark)| mark).collect::<String>()).filter(|_| word.is_empty())
        };
        let float = |word: &str| marks(&whole_number(word).filter(|_| word.contains('.'))?.to_string());
        map_words(text, &in_word, &|word| marks(word).or_else(|| float(word)))
    }
}
