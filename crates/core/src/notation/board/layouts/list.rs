//! A list of cells, or a list of rows of cells, in source code or as a program prints it.

use crate::notation::board::candidates::Candidates;
use crate::notation::board::drawing::Drawing;
use crate::notation::error::ReadError;
use crate::notation::symbols::{is_marks_and_spaces, is_spelled_empty};
use crate::notation::text::literal::{self, Node};
use crate::notation::text::whole_number;

type Rows<'a> = Vec<Vec<&'a str>>;

pub fn propose(drawing: &Drawing, candidates: &mut Candidates) {
    if !drawing.rows[0].contains(['[', '(', '{']) && drawing.rows.len() > 1 && !drawing.rows[0].ends_with('=') {
        return;
    }
    // A browser's console puts the count before each row.
    let is_row_a_line = drawing.rows.iter().all(|row| row.trim_start().starts_with('('));
    let lines: Vec<&str> =
        drawing.rows.iter().map(|row| literal::find(row).filter(|_| is_row_a_line).unwrap_or(row)).collect();
    let text = lines.join("\n");
    let Some(text) = literal::find(&text) else { return };
    // In `[X   O]` the spaces may be empty cells.
    if !text.contains(',') && is_marks_and_spaces(&text.replace(['[', ']', '\n'], "")) && text.contains("  ") {
        return;
    }
    for ends_in_blanks in [false, true] {
        let list = match literal::parse(text, ends_in_blanks) {
            Ok(list) => list,
            Err(error) => return candidates.refuse(error),
        };
        match matrix(&list).or_else(|| rows(&list)) {
            Some(rows) => {
                candidates.propose(drawing, &rows, 0);
                if rows.iter().flatten().any(|cell| is_spelled_empty(cell)) {
                    return;
                }
            }
            None if !is_three_deep(&list) => return,
            None if has_only_bits(&list) => return candidates.refuse(ReadError::Planes),
            None => return candidates.refuse(ReadError::Several),
        }
    }
}

fn rows<'a>(list: &Node<'a>) -> Option<Rows<'a>> {
    let cells = |list: &Node<'a>| list.items()?.into_iter().map(Node::text).collect::<Option<Vec<_>>>();
    cells(list).map(|flat| vec![flat]).or_else(|| list.items()?.into_iter().map(cells).collect())
}

fn is_three_deep(list: &Node) -> bool {
    list.items().is_some_and(|items| items.into_iter().all(|item| rows(item).is_some_and(|rows| rows.len() > 1)))
}

fn has_only_bits(node: &Node) -> bool {
    match node.text() {
        Some(cell) => matches!(whole_number(cell), Some(0 | 1)),
        None => node.items().is_some_and(|items| items.into_iter().all(has_only_bits)),
    }
}

/// R's matrices, which are filled down the columns: `matrix(c(1, 2, 0, ...), nrow = 3)`, `cbind(...)` and `t(...)`.
fn matrix<'a>(call: &Node<'a>) -> Option<Rows<'a>> {
    let Node::List(name, arguments) = call else { return None };
    let vectors = || arguments.iter().map(vector).collect::<Option<Rows>>();
    match *name {
        "rbind" => vectors(),
        "cbind" => transposed(&vectors()?),
        "t" => transposed(&matrix(arguments.first()?)?),
        "matrix" => {
            let [data, nrow, ncol, byrow] = bind(arguments, ["data", "nrow", "ncol", "byrow"]);
            let cells = vector(data?)?;
            let height =
                nrow.map_or_else(|| cells.len().checked_div(number(ncol?.text()?)?), |nrow| number(nrow.text()?))?;
            let width = ncol.map_or(cells.len().checked_div(height), |ncol| number(ncol.text()?))?;
            match byrow.map_or(Some("F"), Node::text)? {
                "T" | "TRUE" => chunks(&cells, height, width),
                "F" | "FALSE" => transposed(&chunks(&cells, width, height)?),
                _ => None,
            }
        }
        // As `dput` prints a matrix.
        "structure" | "array" => {
            let [data, dim, old_dim] = bind(arguments, ["data", "dim", ".Dim"]);
            let [height, width] = vector(dim.or(old_dim)?)?[..] else { return None };
            transposed(&chunks(&vector(data?)?, number(width)?, number(height)?)?)
        }
        _ => None,
    }
}

/// The argument for each parameter: those that are named first, and then the others in order.
fn bind<'n, 'a, const N: usize>(arguments: &'n [Node<'a>], parameters: [&str; N]) -> [Option<&'n Node<'a>>; N] {
    let mut unnamed = arguments.iter().filter(|argument| !matches!(argument, Node::Keyword(..)));
    parameters.map(|parameter| {
        // R takes any start of a parameter's name.
        let named = arguments.iter().find_map(|argument| match argument {
            Node::Keyword(name, value) if parameter.starts_with(name) => Some(&**value),
            _ => None,
        });
        named.or_else(|| unnamed.next())
    })
}

fn vector<'a>(call: &Node<'a>) -> Option<Vec<&'a str>> {
    let Node::List("c", items) = call else { return None };
    items.iter().map(|item| Some(item.text()?.trim_end_matches('L'))).collect()
}

fn number(text: &str) -> Option<usize> {
    text.trim_end_matches('L').parse().ok()
}

fn chunks<'a>(cells: &[&'a str], count: usize, length: usize) -> Option<Rows<'a>> {
    (length > 0 && count.checked_mul(length)? == cells.len()).then(|| cells.chunks(length).map(<[_]>::to_vec).collect())
}

fn transposed<'a>(rows: &Rows<'a>) -> Option<Rows<'a>> {
    let width = rows.iter().map(Vec::len).max()?;
    (0..width).map(|column| rows.iter().map(|row| row.get(column).copied()).collect()).collect()
}
