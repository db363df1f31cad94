//! Tables that have a column for each cell.

use crate::notation::board::{Boards, Reading};
use crate::notation::error::ReadError;
use crate::notation::symbols::square;
use crate::notation::text::{is_named, letters, normalize, whole_number};
use crate::{Cell, Size};

/// Where the cells are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CellColumns {
    /// By rows, which the names tell.
    Placed(Vec<Vec<usize>>),
    /// In index order. Some data sets number the class as one more column.
    Numbered(Vec<usize>),
    /// A 0 or 1 for each cell and side: `x0` to `x8`, and `o0` to `o8`.
    OneHot(Vec<usize>, Vec<usize>),
}

impl CellColumns {
    /// Finds the columns by their names, or by the `stem` of numbered ones.
    pub fn find(names: &[&str], stem: Option<&str>, size: Option<Size>) -> Option<Self> {
        const STEMS: [&str; 12] = ["", "v", "x", "c", "s", "b", "cell", "board", "square", "pos", "position", "state"];
        const TARGETS: [&str; 7] = ["y", "q", "policy", "prob", "target", "label", "score"];
        let fills = |cells: usize| size.map_or(square(cells).is_some(), |size| size.area() == cells);
        let runs = runs(names, size);
        let with_stem =
            |stems: &[&str]| runs.iter().find(|(stem, _)| is_named(stem, stems)).map(|(_, run)| run.clone());
        if let Some(stem) = stem {
            return with_stem(&[stem]).map(Self::Numbered);
        } else if let Some((x, o)) = with_stem(&["x"]).zip(with_stem(&["o"])).filter(|(x, o)| x.len() == o.len()) {
            return Some(Self::OneHot(x, o));
        }
        // Of several runs, each may hold the marks of only one side.
        let only = |fits: &dyn Fn(&str) -> bool| {
            let mut fitting = runs.iter().filter(|(stem, _)| fits(stem));
            fitting.next().filter(|_| fitting.next().is_none())
        };
        let numbered = only(&|_| true)
            .or_else(|| only(&|stem| is_named(stem, &STEMS)))
            .or_else(|| only(&|stem| !is_named(stem, &TARGETS)));
        // Bare numbers also label the columns of a drawing.
        let numbered = numbered.filter(|(stem, run)| !stem.is_empty() || fills(run.len()) || fills(run.len() - 1));
        // `V10` to `V49` are no grid of rows and columns where `V1` to `V9` stand before them.
        let is_in_run =
            |rows: &Vec<Vec<usize>>| runs.iter().any(|(_, run)| rows.iter().flatten().all(|at| run.contains(at)));
        let placed = placed(names).filter(|rows| !is_in_run(rows));
        placed.map(Self::Placed).or_else(|| Some(Self::Numbered(numbered?.1.clone())))
    }

    /// The columns that hold cells.
    pub fn columns(&self, size: Option<Size>) -> Vec<usize> {
        match self {
            Self::Placed(rows) => rows.concat(),
            Self::OneHot(x, o) => [&x[..], o].concat(),
            Self::Numbered(run) => {
                let has_class = size.or(square(run.len() - 1)).is_some_and(|size| size.area() + 1 == run.len());
                run[..run.len() - usize::from(has_class)].to_vec()
            }
        }
    }

    /// The board, from the values of the [`columns`](Self::columns).
    pub fn board(&self, values: &[&str], reader: &Boards) -> Result<Reading, ReadError> {
        let values: Vec<_> =
            values.iter().map(|value| normalize::ascii(&reader.translate(value)).into_owned()).collect();
        let cells: Vec<&str> = values.iter().map(AsRef::as_ref).collect();
        let one_hot = |(x, o): (&&str, &&str)| match (whole_number(x.trim()), whole_number(o.trim())) {
            (Some(0), Some(0)) => Ok("."),
            (Some(1), Some(0)) => Ok("X"),
            (Some(0), Some(1)) => Ok("O"),
            _ => Err(ReadError::Planes),
        };
        let rows = match self {
            // UCI's names count the rows from the bottom, and go up each column in turn.
            Self::Placed(rows) if (rows[0].len(), rows.len()) == (7, 6) && rows[1][0] == rows[0][0] + 1 => {
                return Reading::of_columns(&(0..42).map(|at| cells[at % 6 * 7 + at / 6]).collect::<Vec<_>>());
            }
            Self::Placed(rows) => cells.chunks(rows[0].len()).map(<[_]>::to_vec).collect(),
            Self::Numbered(_) => vec![cells],
            Self::OneHot(x, _) => vec![cells.iter().zip(&cells[x.len()..]).map(one_hot).collect::<Result<_, _>>()?],
        };
        Reading::of_cells(&rows, reader.size)
    }
}

/// The runs of columns that share a stem and count up from 0 or 1, and are long enough for a board.
fn runs<'a>(names: &[&'a str], size: Option<Size>) -> Vec<(&'a str, Vec<usize>)> {
    let split = |name: &&'a str| {
        let name = name.trim().trim_end_matches([']', ')']);
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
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
    let shortest = size.map_or(6, |size| size.area().min(6));
    // Bare numbers in any other order tell nothing of the rows, and `move1` to `move9` are a game.
    let is_cells = |(stem, run): &(&str, Vec<usize>)| {
        run.len() >= shortest && (!stem.is_empty() || run.is_sorted()) && !is_named(stem, &["move"])
    };
    runs.filter(is_cells).collect()
}

/// Columns whose names give a row and a column, if they fill a board.
fn placed(names: &[&str]) -> Option<Vec<Vec<usize>>> {
    let schemes = [by_cell_name, by_two_numbers, by_words];
    schemes.into_iter().find_map(|place| {
        let places: Vec<_> = names.iter().map(|name| place(name.trim())).collect();
        let each = || places.iter().flatten();
        let (top, left) = (each().map(|place| place.0).min()?, each().map(|place| place.1).min()?);
        let (bottom, right) = (each().map(|place| place.0).max()?, each().map(|place| place.1).max()?);
        let size = Size::new((right - left).saturating_add(1), (bottom - top).saturating_add(1)).ok()?;
        let column_of = |row, column| places.iter().position(|&place| place == Some((row, column)));
        let rows = (top..=bottom).map(|row| (left..=right).map(|column| column_of(row, column)).collect());
        (top <= 1 && left <= 1 && each().count() == size.area()).then(|| rows.collect())?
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
        [column, row] if is_named(&name.replace(char::is_numeric, ""), &["cr", "colrow", "xy"]) => (row, column),
        [row, column] => (row, column),
        [both] if both.len() == 2 => both.split_at(1),
        _ => return None,
    };
    Some((row.parse().ok()?, column.parse().ok()?))
}

/// `top-left-square`, `mid-R` or `BM`.
fn by_words(name: &str) -> Option<(usize, usize)> {
    const MIDDLE: &[&str] = &["middle", "center", "centre", "mid", "m", "c"];
    const ROWS: [&[&str]; 3] = [&["top", "upper", "t"], MIDDLE, &["bottom", "lower", "low", "bot", "b"]];
    const COLUMNS: [&[&str]; 3] = [&["left", "l"], MIDDLE, &["right", "r"]];
    let name: String = letters(name).collect();
    let name = name.trim_end_matches("square").trim_end_matches("cell");
    if MIDDLE[..3].contains(&name) {
        return Some((1, 1));
    }
    ROWS.iter().enumerate().find_map(|(row, words)| {
        let rests = || words.iter().filter_map(|word| name.strip_prefix(word));
        Some((row, COLUMNS.iter().position(|words| rests().any(|rest| words.contains(&rest)))?))
    })
}
