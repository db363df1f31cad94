//! Text with a cell in it, such as `{row} {col}`: how a move is typed, or how a program announces its own.

use std::fmt;
use std::str::FromStr;

use anyhow::ensure;
use noughts_core::notation::quote;
use noughts_core::{Cell, Position, Rules, Size};

const NAMES: &str = "{cell}, {index}, {index1}, {row}, {row1}, {col}, {col1}, {letter}, {CELL} or {LETTER}";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    source: String,
    parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Char(char),
    /// Counted from this number.
    Number(Axis, usize),
    /// The column, counted from this letter.
    Letter(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Axis {
    Index,
    Row,
    Column,
}

impl FromStr for Template {
    type Err = String;

    fn from_str(source: &str) -> Result<Self, String> {
        let (mut parts, text) = (Vec::new(), source.replace(r"\n", "\n"));
        let mut rest = text.as_str();
        while let Some(first) = rest.chars().next() {
            if let Some((name, after)) = rest.strip_prefix('{').and_then(|inner| inner.split_once('}')) {
                parts.extend(
                    placeholder(name).ok_or_else(|| format!("{} is no placeholder; use {NAMES}", quote(name)))?,
                );
                rest = after;
            } else {
                parts.push(Part::Char(first));
                rest = &rest[first.len_utf8()..];
            }
        }
        let template = Self { source: text.replace('\n', r"\n"), parts };
        if !template.has(Axis::Index) && !template.has(Axis::Column) {
            return Err(format!(
                "it must name a whole cell, as '{{row}} {{col}}' does, or under gravity a column; use {NAMES}"
            ));
        }
        Ok(template)
    }
}

fn placeholder(name: &str) -> Option<Vec<Part>> {
    let base = usize::from(name.ends_with('1'));
    Some(match name {
        "index" | "index1" => vec![Part::Number(Axis::Index, base)],
        "row" | "row1" => vec![Part::Number(Axis::Row, base)],
        "col" | "col1" => vec![Part::Number(Axis::Column, base)],
        "letter" => vec![Part::Letter(b'a')],
        "LETTER" => vec![Part::Letter(b'A')],
        "cell" => vec![Part::Letter(b'a'), Part::Number(Axis::Row, 1)],
        "CELL" => vec![Part::Letter(b'A'), Part::Number(Axis::Row, 1)],
        _ => return None,
    })
}

impl Part {
    fn axis(self) -> Option<Axis> {
        match self {
            Self::Char(_) => None,
            Self::Number(axis, _) => Some(axis),
            Self::Letter(_) => Some(Axis::Column),
        }
    }
}

impl Template {
    fn has(&self, axis: Axis) -> bool {
        self.parts.iter().any(|part| part.axis() == Some(axis))
    }

    pub fn names_only_a_column(&self) -> bool {
        !self.has(Axis::Index) && !self.has(Axis::Row)
    }

    /// Refuses rules under which it names no move.
    pub fn check(&self, rules: Rules) -> anyhow::Result<()> {
        ensure!(
            !self.names_only_a_column() || rules.is_by_column(),
            "{} names only a column; name a whole cell, as '{{row}} {{col}}' does, or add --rules connect4",
            quote(&self.source)
        );
        Ok(())
    }

    pub fn write(&self, cell: Cell, size: Size) -> String {
        let write = |part: &Part| match *part {
            Part::Char(c) => c.to_string(),
            Part::Number(Axis::Index, base) => (cell.row() * size.width() + cell.column() + base).to_string(),
            Part::Number(Axis::Row, base) => (cell.row() + base).to_string(),
            Part::Number(Axis::Column, base) => (cell.column() + base).to_string(),
            Part::Letter(first) => char::from(first + cell.column() as u8).to_string(),
        };
        self.parts.iter().map(write).collect()
    }

    /// The cells of the board that a text names in this way, in order. Case and white space don't count.
    ///
    /// A column stands for the cell to which a disc would fall, or for its top if it is full.
    pub fn find(&self, text: &str, position: &Position) -> Vec<Cell> {
        let text = text.to_lowercase();
        let splits_word = |at: usize| {
            let (before, after) = (&text[..at], &text[at..]);
            [char::is_ascii_digit, char::is_ascii_alphabetic]
                .iter()
                .any(|kind| before.ends_with(|c| kind(&c)) && after.starts_with(|c| kind(&c)))
        };
        let starts = text.char_indices().filter(|&(at, c)| !c.is_whitespace() && !splits_word(at));
        starts.filter_map(|(at, _)| self.read(&text[at..], position)).collect()
    }

    /// Whether it has words, and so can't match a prompt or a board by chance.
    pub fn has_words(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Char(c) if c.is_alphabetic()))
    }

    fn read(&self, mut text: &str, position: &Position) -> Option<Cell> {
        let (mut values, size) = ([None; 3], position.size());
        for (place, &part) in self.parts.iter().enumerate() {
            text = text.trim_start();
            let (value, length) = match part {
                Part::Char(c) if c.is_whitespace() => continue,
                Part::Char(c) => {
                    text = text.strip_prefix(&c.to_lowercase().to_string())?;
                    continue;
                }
                // A letter that begins a word names no column.
                Part::Letter(_)
                    if self.names_only_a_column() && text.chars().nth(1).is_some_and(char::is_alphabetic) =>
                {
                    return None;
                }
                Part::Letter(_) => (usize::from(text.bytes().next().filter(u8::is_ascii_lowercase)? - b'a'), 1),
                Part::Number(_, base) => {
                    let most = if matches!(self.parts.get(place + 1), Some(Part::Number(..))) { 1 } else { usize::MAX };
                    let length = text.bytes().take(most).take_while(u8::is_ascii_digit).count();
                    (text[..length].parse::<usize>().ok()?.checked_sub(base)?, length)
                }
            };
            (values[part.axis()? as usize], text) = (Some(value), &text[length..]);
        }
        match values {
            [Some(index), ..] => size.cell(index),
            [_, None, Some(column)] if column < size.width() => {
                position.drop_cell(column).ok().or(Cell::new(column, 0))
            }
            [_, row, column] => Cell::new(column?, row?).filter(|&cell| size.index(cell).is_some()),
        }
    }
}

/// As it is written after a flag.
impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}

#[cfg(test)]
mod tests {
    use noughts_core::Mark;

    use super::*;

    fn found(template: &str, text: &str) -> String {
        let cells = template.parse::<Template>().unwrap().find(text, &Position::start(Rules::CLASSIC, Mark::X));
        cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn reads_back_what_it_writes() {
        let size = Size::new(12, 11).unwrap();
        let start = Position::start(Rules::standard(size), Mark::X);
        for source in
            ["{cell}", "{CELL}", "{index}", "go {index1}", r"{row}\n{col}", "({col1},{row1})", "{row1}{letter}"]
        {
            let template: Template = source.parse().unwrap();
            assert!(size.cells().all(|cell| template.find(&template.write(cell, size), &start) == [cell]), "{source}");
        }
        let all: Template = "{cell} {index} {index1} {row} {row1} {col} {col1} {LETTER}".parse().unwrap();
        assert_eq!(all.write("c2".parse().unwrap(), Size::CLASSIC), "c2 5 6 1 2 2 3 C");
    }

    #[test]
    fn finds_moves_in_loose_text_and_nothing_else() {
        assert_eq!(found("I play ({row},{col})", "You play (0,0). i  PLAY ( 1, 2 )"), "c2");
        assert_eq!(found("at {row}{col}", "at 21, that 11"), "b3");
        assert_eq!(found("takes {index1}", "takes 0, takes 10, takes 99999999999999999999999, takes é"), "");
    }

    #[test]
    fn a_template_must_name_a_cell() {
        for source in ["", "5", "{row}", "{column} {row}", "{index"] {
            assert!(source.parse::<Template>().unwrap_err().contains("{index1}"), "{source}");
        }
    }
}
