//! Tables that have a column for each cell.

use crate::notation::symbols::{is_nothing, is_spelled_empty, square};
use crate::notation::text::{ascii, is_digit, is_named, is_one_of, letters, literal, whole_number};
use crate::notation::{Boards, ReadError, Reading, board::cached};
use crate::{Cell, Size};

/// Where the cells are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CellColumns {
    /// By rows of this length, which the names tell.
    Placed(Vec<usize>, usize),
    /// In index order. Some data sets number the class as one more column.
    Numbered(Vec<usize>),
    /// A 0 or 1 for each cell and side: `x0` to `x8`, and then `o0` to `o8`.
    OneHot(Vec<usize>),
}

impl CellColumns {
    /// Finds the columns by their names, or by the `stem` of numbered ones.
    pub fn find(names: &[&str], stem: Option<&str>, size: Option<Size>) -> Option<Self> {
        let fills = |cells: usize| size.map_or(square(cells).is_some(), |size| size.area() == cells);
        let runs = runs(names, size);
        let with_stem = |wanted| runs.iter().find(|(stem, _)| is_named(stem, wanted)).map(|(_, run)| run.clone());
        if let Some(stem) = stem {
            return with_stem(stem).map(Self::Numbered);
        } else if let Some((x, o)) = with_stem("x").zip(with_stem("o")).filter(|(x, o)| x.len() == o.len()) {
            return Some(Self::OneHot([x, o].concat()));
        }
        // Of several runs, each may hold the marks of only one side.
        let only = |stems, is_among| {
            let mut fitting = runs.iter().filter(|(stem, _)| runs.len() == 1 || is_named(stem, stems) == is_among);
            fitting.next().filter(|_| fitting.next().is_none())
        };
        let usual = only("|v|x|c|s|b|cell|board|square|pos|position|state", true);
        let numbered = usual.or_else(|| only("y|q|policy|prob|target|label|score", false));
        // Bare numbers also label the columns of a drawing.
        let numbered = numbered.filter(|(stem, run)| !stem.is_empty() || fills(run.len()) || fills(run.len() - 1));
        // `V10` to `V49` are no grid of rows and columns where `V1` to `V9` stand before them.
        let placed = placed(names).filter(|(cells, _)| !runs.iter().any(|it| cells.iter().all(|at| it.1.contains(at))));
        placed.map(|(cells, width)| Self::Placed(cells, width)).or_else(|| Some(Self::Numbered(numbered?.1.clone())))
    }

    /// The board in the values of a row.
    pub fn read(&self, values: &[&str], reader: &Boards) -> Result<Reading, ReadError> {
        let (Self::Placed(columns, _) | Self::Numbered(columns) | Self::OneHot(columns)) = self;
        let is_board = |cells: usize| reader.size.or(square(cells)).is_some_and(|size| size.area() == cells);
        let has_class = matches!(self, Self::Numbered(_)) && is_board(columns.len() - 1);
        let cells = columns[..columns.len() - usize::from(has_class)].iter().map(|&at| values.get(at).copied());
        let cells = cells.collect::<Option<Vec<_>>>().ok_or(ReadError::MissingCells)?;
        cached(&reader.cache, &cells.join("\0"), &|| self.board(&cells, reader))
    }

    fn board(&self, cells: &[&str], reader: &Boards) -> Result<Reading, ReadError> {
        let plain = |cell: &&str| ascii(&reader.translate(&literal::string(cell))).trim().to_owned();
        let cells: Vec<String> = cells.iter().map(plain).collect();
        let cells: Vec<&str> = cells.iter().map(String::as_str).collect();
        let blank = cells.iter().find(|it| is_nothing(it) || is_spelled_empty(it)).map(|it| it.bytes().next());
        let one_hot = |at: usize| match (whole_number(cells[at]), whole_number(cells[cells.len() / 2 + at])) {
            (Some(0), Some(0)) => Ok("."),
            (Some(1), Some(0)) => Ok("X"),
            (Some(0), Some(1)) => Ok("O"),
            _ => Err(ReadError::Planes),
        };
        let rows = match self {
            // UCI's names count the rows from the bottom, and go up each column in turn.
            Self::Placed(columns, 7) if columns.len() == 42 && columns[7] == columns[0] + 1 => {
                return Reading::of_columns(&(0..42).map(|at| cells[at % 6 * 7 + at / 6]).collect::<Vec<_>>());
            }
            Self::Placed(_, width) => cells.chunks(*width).map(<[_]>::to_vec).collect(),
            Self::Numbered(_) => vec![cells.clone()],
            Self::OneHot(_) => vec![(0..cells.len() / 2).map(one_hot).collect::<Result<_, _>>()?],
        };
        Ok(Reading { blank: blank.map(|first| first.unwrap_or(b' ')), ..Reading::of_cells(&rows, reader.size)? })
    }
}

/// The runs of columns that share a stem and count up from 0 or 1, and are long enough for a board.
fn runs<'a>(names: &[&'a str], size: Option<Size>) -> Vec<(&'a str, Vec<usize>)> {
    let split = |name: &&'a str| {
        let name = name.trim_end_matches([']', ')']);
        let stem = name.trim_end_matches(is_digit);
        Some((stem, name[stem.len()..].parse::<usize>().ok()?))
    };
    // An object with thousands of keys holds records, not cells.
    let numbered: Vec<_> = names.iter().take(4 * Size::MAX_CELLS).map(split).collect();
    let column = |stem, number| numbered.iter().position(|&name| name == Some((stem, number)));
    let starts = numbered.iter().flatten().filter(|&&(stem, base)| base == 0 || base == 1 && column(stem, 0).is_none());
    let runs = starts.map(|&(stem, base)| {
        let mut run: Vec<usize> = (base..).map_while(|number| column(stem, number)).collect();
        // The order 7 8 9 4 5 6 1 2 3 is a keypad's, and the board as drawn.
        if stem.is_empty() && run.len() == 9 && run.chunks(3).rev().flatten().is_sorted() {
            run.sort_unstable();
        }
        (stem, run)
    });
    // Bare numbers in any other order tell nothing of the rows, and `move1` to `move9` are a game.
    let is_cells = |stem: &str, run: &[usize]| (!stem.is_empty() || run.is_sorted()) && !is_named(stem, "move");
    runs.filter(|(stem, run)| run.len() >= size.map_or(6, |size| size.area().min(6)) && is_cells(stem, run)).collect()
}

/// Columns whose names give a row and a column, if they fill a board, and its width.
fn placed(names: &[&str]) -> Option<(Vec<usize>, usize)> {
    [by_cell_name, by_two_numbers, by_words].into_iter().find_map(|place| {
        let places: Vec<_> = names.iter().map(|name| place(name)).collect();
        let each = || places.iter().flatten();
        let (top, left) = (each().map(|place| place.0).min()?, each().map(|place| place.1).min()?);
        let (bottom, right) = (each().map(|place| place.0).max()?, each().map(|place| place.1).max()?);
        let size = Size::new((right - left).saturating_add(1), (bottom - top).saturating_add(1)).ok()?;
        let column_of = |cell: Cell| places.iter().position(|&it| it == Some((top + cell.row(), left + cell.column())));
        let fills = top <= 1 && left <= 1 && each().count() == size.area();
        Some((fills.then(|| size.cells().map(column_of).collect::<Option<_>>())??, size.width()))
    })
}

fn by_cell_name(name: &str) -> Option<(usize, usize)> {
    let cell: Cell = name.rsplit(['_', ' ']).next()?.parse().ok()?;
    Some((cell.row(), cell.column()))
}

/// `r0c2`, `cell_0_2` or `x02`, where the row comes first, or `c2r0` and `x2y0`.
fn by_two_numbers(name: &str) -> Option<(usize, usize)> {
    let numbers: Vec<&str> = name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
    let (row, column) = match numbers[..] {
        [column, row] if is_named(&name.replace(char::is_numeric, ""), "cr|colrow|xy") => (row, column),
        [row, column] => (row, column),
        [both] if both.len() == 2 => both.split_at(1),
        _ => return None,
    };
    Some((row.parse().ok()?, column.parse().ok()?))
}

/// `top-left-square`, `mid-R` or `BM`.
fn by_words(name: &str) -> Option<(usize, usize)> {
    const ROWS: [&str; 3] = ["top upper t", "middle center centre mid m c", "bottom lower low bot b"];
    let name: String = letters(name).collect();
    let name = name.trim_end_matches("square").trim_end_matches("cell");
    let rank = |word, names: [&str; 3]| names.iter().position(|names| is_one_of(word, names));
    let place = |at| Some((rank(name.get(..at)?, ROWS)?, rank(&name[at..], ["left l", ROWS[1], "right r"])?));
    is_one_of(name, "middle center centre").then_some((1, 1)).or_else(|| (1..name.len().min(7)).find_map(place))
}
