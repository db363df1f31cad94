//! A list as source code and consoles write it: JSON, Python, NumPy, JavaScript, MATLAB, R, C, Java or Rust.

use super::brackets::{self, MAX_DEPTH, OPENERS};
use super::{has_only, is_one_of};
use crate::notation::error::ReadError;

pub enum Node<'a> {
    /// A word or a number; empty where nothing stands between two commas.
    Bare(&'a str),
    /// What stands between two quotes.
    Quoted(&'a str),
    /// Brackets, and the name before them if they are a call.
    List(&'a str, Vec<Node<'a>>),
    /// `name = value`.
    Keyword(&'a str, Box<Node<'a>>),
}

/// The literal in `[...]`, `np.array([...])`, `char board[3][3] = {...}` or `(9) [...]`, from its call or bracket on.
pub fn find(text: &str) -> Option<&str> {
    let line = text.trim_start().lines().next()?;
    let mut start = None;
    // An apostrophe in a sentence ends the scan early, which does no harm.
    _ = brackets::scan(line, |at, byte, depth| {
        let assigns = byte == b'=' || byte == b':' && !line[at..].starts_with("::") && !line[..at].ends_with(':');
        if depth == 0 && (assigns || byte == b'-' && line[..at].ends_with('<')) {
            start = Some(at + 1);
        }
    });
    let mut rest = text.trim_start()[start.unwrap_or(0)..].trim_start();
    rest = rest.strip_prefix("new ").unwrap_or(rest);
    loop {
        let list = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_.!:".contains(c));
        let is_call = list.len() == rest.len() || rest.starts_with(char::is_alphabetic);
        let inside = list.strip_prefix(OPENERS).filter(|_| is_call)?;
        // `int[3][3]{...}` and `Array(9) [...]` give the dimensions first.
        let is_typed = list.len() < rest.len() && list.starts_with('[');
        let after =
            inside.trim_start_matches(|c: char| c.is_ascii_digit() || is_typed && c == ',').strip_prefix([']', ')']);
        match after.map(|after| after.trim_start_matches(' ')) {
            Some(after) if after.starts_with(|c: char| c.is_ascii_alphabetic() || OPENERS.contains(&c)) => rest = after,
            _ => return Some(rest),
        }
    }
}

/// Parses one literal, or several in a row as a list of them.
///
/// With `ends_in_blanks`, a comma before a closing bracket has an empty item after it, as when Java prints an array.
pub fn parse(text: &str, ends_in_blanks: bool) -> Result<Node<'_>, ReadError> {
    if brackets::depth(text)? > 0 {
        return Err(ReadError::Unclosed);
    }
    let mut parser = Parser { rest: text.trim_end().trim_end_matches([',', ';']), ends_in_blanks };
    let mut nodes = parser.nodes(0)?;
    Ok(if nodes.len() == 1 { nodes.remove(0) } else { Node::List("", nodes) })
}

impl<'a> Node<'a> {
    /// The items of a list, without brackets that only wrap it. `None` for a lone item, and for a call that may
    /// reorder what it wraps.
    pub fn items(&self) -> Option<Vec<&Node<'a>>> {
        const REORDERING: [&str; 8] = ["cbind", "hcat", "hstack", "column", "transpose", "flip", "rot", "reshape"];
        const HARMLESS: [&str; 5] = ["dtype", "device", "requires_grad", "grad_fn", "shape"];
        let Self::List(name, nodes) = self else { return None };
        let is_r_matrix = *name == "matrix" && matches!(nodes[..], [Self::List("c", _), ..]);
        if *name == "t" || is_r_matrix || REORDERING.iter().any(|word| name.contains(word)) {
            return None;
        }
        let items: Vec<_> =
            nodes.iter().filter(|node| !matches!(node, Self::Keyword(key, _) if is_one_of(key, &HARMLESS))).collect();
        match items[..] {
            [only @ Self::List(..)] => only.items(),
            _ => Some(items),
        }
    }

    /// The text of a lone item. `Some(X)`, `np.int64(1)` and `Cell::X` stand for their last part.
    pub fn text(&self) -> Option<&'a str> {
        match self {
            Self::Quoted(text) => Some(text),
            Self::Bare(word) if word.starts_with(char::is_alphabetic) && !has_only(word, b"XOxo.-_") => {
                word.rsplit(['.', ':']).next().filter(|last| !last.is_empty()).or(Some(word))
            }
            Self::Bare(word) => Some(word),
            Self::List(name, nodes) if !name.is_empty() && nodes.len() == 1 => nodes[0].text(),
            _ => None,
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    ends_in_blanks: bool,
}

impl<'a> Parser<'a> {
    /// Takes the nodes up to the closing bracket. Semicolons divide them into rows, as in MATLAB.
    fn nodes(&mut self, depth: usize) -> Result<Vec<Node<'a>>, ReadError> {
        let (mut nodes, mut rows, mut awaits_item) = (Vec::with_capacity(9), Vec::new(), true);
        loop {
            self.rest = self.rest.trim_ascii_start();
            let Some(next) = self.rest.bytes().next() else { break };
            if !b",;])}".contains(&next) {
                nodes.push(self.node(depth)?);
                awaits_item = false;
                continue;
            }
            self.rest = &self.rest[1..];
            let follows_item = matches!(nodes.last(), Some(Node::Bare(_)));
            if awaits_item && (next == b',' || self.ends_in_blanks && follows_item) {
                nodes.push(Node::Bare(""));
            }
            awaits_item = true;
            match next {
                b',' => {}
                b';' => rows.push(Node::List("", std::mem::take(&mut nodes))),
                _ => break,
            }
        }
        if rows.is_empty() {
            return Ok(nodes);
        }
        rows.extend((!nodes.is_empty()).then_some(Node::List("", nodes)));
        Ok(rows)
    }

    fn node(&mut self, depth: usize) -> Result<Node<'a>, ReadError> {
        let rest = self.rest;
        if depth > 2 * MAX_DEPTH {
            return Err(ReadError::TooDeep);
        } else if rest.starts_with(['"', '\'']) {
            let end = brackets::closing_quote(rest.as_bytes()).ok_or(ReadError::Unclosed)?;
            self.rest = &rest[end + 1..];
            return Ok(Node::Quoted(&rest[1..end]));
        }
        let ends_word = |byte: u8| byte.is_ascii_whitespace() || b",;=[](){}".contains(&byte);
        let (word, after) = rest.split_at(rest.bytes().position(ends_word).unwrap_or(rest.len()));
        if let Some(value) = after.trim_ascii_start().strip_prefix('=') {
            self.rest = value.trim_ascii_start();
            return Ok(Node::Keyword(word, self.node(depth + 1)?.into()));
        }
        self.rest = after.strip_prefix(OPENERS).unwrap_or(after);
        Ok(if after.starts_with(OPENERS) { Node::List(word, self.nodes(depth + 1)?) } else { Node::Bare(word) })
    }
}
