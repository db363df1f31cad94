//! R's matrices, which are filled down the columns: `matrix(c(1, 2, 0, ...), nrow = 3)`, `cbind(...)` and `t(...)`.

use crate::notation::board::candidates::Candidates;
use crate::notation::board::drawing::Drawing;
use crate::notation::text::literal::{self, Node};

type Rows<'a> = Vec<Vec<&'a str>>;

pub fn propose(drawing: &Drawing, candidates: &mut Candidates) {
    if drawing.rows[0].contains('(')
        && let text = drawing.rows.join("\n")
        && let Some(Ok(call)) = literal::find(&text).map(|text| literal::parse(text, false))
        && let Some(rows) = matrix(&call)
    {
        candidates.propose(drawing, &rows, 0);
    }
}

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
