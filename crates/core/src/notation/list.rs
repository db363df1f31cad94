//! Boards as lists: JSON, Python, NumPy, MATLAB, C and Java.

use std::borrow::Cow;

use super::brackets::{self, OPENERS};
use super::fold::fold;
use super::{ReadError, row, symbols};
use crate::{Board, Size};

enum Node<'a> {
    Item(Cow<'a, str>),
    List(Vec<Node<'a>>),
}

/// The list in `[...]`, `np.array([...])` or `board = [...]`.
pub(super) fn find(text: &str) -> Option<&str> {
    let first_line = text.trim_start().lines().next()?;
    let (named, rest) = match first_line.split_once(['=', ':']) {
        Some((name, _)) if name.starts_with(char::is_alphabetic) && !name.contains(['(', '{', '\'', '"']) => {
            (true, &text.trim_start()[name.len() + 1..])
        }
        _ => (false, text),
    };
    let rest = rest.trim_start();
    let list = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.' || named && c == '!');
    list.starts_with(OPENERS).then_some(list)
}

/// The board, or the one row, that a list holds. Several lists in a row are the rows of a board.
pub(super) enum Listed<'a> {
    Cells(Vec<Cow<'a, str>>),
    Rows(Vec<Vec<Cow<'a, str>>>),
    Strings(Vec<Cow<'a, str>>),
}

impl<'a> Listed<'a> {
    pub(super) fn parse(list: &'a str) -> Result<Self, ReadError> {
        if brackets::depth_after(list, 0)? > 0 {
            return Err(ReadError::Unclosed);
        }
        let mut nodes = nodes(&mut list.trim_end().trim_end_matches([',', ';']), 0)?;
        while let [Node::List(only)] = &mut nodes[..] {
            nodes = std::mem::take(only);
        }
        let items = |nodes: Vec<Node<'a>>| -> Result<Vec<_>, _> {
            let item = |node| if let Node::Item(item) = node { Ok(item) } else { Err(ReadError::Several) };
            nodes.into_iter().map(item).collect()
        };
        if nodes.iter().all(|node| matches!(node, Node::Item(_))) {
            let items = items(nodes)?;
            let spaced_rows =
                items.iter().all(|item| item.len() > 1 && item.len() == items.len() && item.contains(' '));
            return Ok(if row::are_cells(&items) && !spaced_rows { Self::Cells(items) } else { Self::Strings(items) });
        }
        let row = |node| match node {
            Node::List(cells) => items(cells),
            Node::Item(item) => Err(ReadError::NotABoard(super::quote(&format!("{item}, [")))),
        };
        nodes.into_iter().map(row).collect::<Result<_, _>>().map(Self::Rows)
    }

    pub(super) fn board(self, size: Option<Size>) -> Result<Board, ReadError> {
        let board = match self {
            Self::Cells(cells) => {
                return symbols::board(std::slice::from_ref(&cells), size).or_else(|error| {
                    let are_rows = cells.iter().all(|cell| cell.len() > 1);
                    if are_rows { row::board_of_rows(&cells, size).or(Err(error)) } else { Err(error) }
                });
            }
            Self::Rows(rows) => symbols::board(&rows, size)?,
            Self::Strings(rows) if rows.iter().any(|row| row.contains('/')) && rows.len() > 1 => {
                Err(ReadError::Several)?
            }
            Self::Strings(rows) if rows.len() == 1 => return row::board(&rows[0], size),
            Self::Strings(rows) => row::board_of_rows(&rows, size)?,
        };
        let whole = board.size();
        match symbols::square(whole.width()) {
            Some(each) if size.is_none() && whole.width() != whole.height() => {
                Err(ReadError::OneOrMany { whole, each })
            }
            _ => Ok(board),
        }
    }
}

/// Takes the nodes up to the closing bracket from the front of `rest`.
fn nodes<'a>(rest: &mut &'a str, depth: usize) -> Result<Vec<Node<'a>>, ReadError> {
    if depth > brackets::MAX_DEPTH {
        return Err(ReadError::TooDeep);
    }
    let (mut nodes_here, mut rows) = (Vec::with_capacity(9), Vec::new());
    let mut awaits_item = true;
    loop {
        let gap = rest.len() - rest.trim_ascii_start().len();
        let is_wide_gap = rest.starts_with("  ") && !rest[..gap].contains('\n');
        *rest = &rest[gap..];
        let Some(next) = rest.bytes().next() else { break };
        if !b",;])}".contains(&next) {
            nodes_here.extend(node(rest, depth)?);
            awaits_item = false;
            continue;
        }
        *rest = &rest[1..];
        // Java prints a space for an empty cell, with no quotes.
        if awaits_item && (next == b',' || is_wide_gap) {
            nodes_here.push(Node::Item("".into()));
        }
        awaits_item = true;
        match next {
            b',' => {}
            b';' => rows.push(Node::List(std::mem::take(&mut nodes_here))),
            _ => break,
        }
    }
    if rows.is_empty() {
        return Ok(nodes_here);
    }
    rows.extend((!nodes_here.is_empty()).then_some(Node::List(nodes_here)));
    Ok(rows)
}

/// Takes one node from the front of `rest`; `None` for a keyword argument such as `dtype=int8`.
fn node<'a>(rest: &mut &'a str, depth: usize) -> Result<Option<Node<'a>>, ReadError> {
    let is_quoted = rest.starts_with(['"', '\'']);
    let length = if is_quoted {
        brackets::closing_quote(rest.as_bytes()).ok_or(ReadError::Unclosed)? + 1
    } else {
        rest.bytes().position(|byte| byte.is_ascii_whitespace() || b",;[](){}".contains(&byte)).unwrap_or(rest.len())
    };
    let word;
    (word, *rest) = rest.split_at(length);
    if is_quoted {
        return Ok(Some(Node::Item(match brackets::string(word) {
            Cow::Owned(unescaped) => fold(&unescaped).into_owned().into(),
            borrowed => borrowed,
        })));
    }
    let node = if let Some(inside) = rest.strip_prefix(OPENERS) {
        let is_call = rest.starts_with('(');
        *rest = inside;
        let mut inside = nodes(rest, depth + 1)?;
        // `array([...])` and `Some(X)` stand for what they wrap.
        if is_call && inside.len() == 1 { inside.remove(0) } else { Node::List(inside) }
    } else {
        // `Cell.X` and `Cell::X` are X.
        let is_path =
            word.len() > 3 && word.starts_with(char::is_alphabetic) && !word.starts_with(['X', 'O', 'x', 'o']);
        Node::Item(word.rsplit(['.', ':']).next().filter(|last| is_path && !last.is_empty()).unwrap_or(word).into())
    };
    Ok((!word.contains('=')).then_some(node))
}
