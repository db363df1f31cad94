//! A list of moves as people and programs write it: `b2 a1`, `1. X:b2 2. O:a1?`, `h8i9h9` or `[(1, 1), (0, 0)]`.

use super::error::{GameError, Place};
use super::script::{Script, Step};
use crate::notation::cell::{CellError, Numbering, read_cell};
use crate::notation::error::quote;
use crate::notation::symbols::whole_number;
use crate::notation::text::{is_digits, is_one_of, normalize, offset, prose};
use crate::{Board, Cell, Mark, Size};

/// Words that may stand among the moves, and say nothing of them.
const FILLERS: [&str; 23] = [
    "move", "moves", "history", "game", "player", "play", "plays", "played", "at", "to", "on", "then", "and", "wins",
    "won", "draw", "tie", "cell", "square", "position", "action", "dtype", "int64",
];
/// Room for the longest game, with each move written as an object.
const LONGEST_LIST: usize = 100 * Size::MAX_CELLS;
const AXES: [&str; 3] = ["row", "col", "column"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token<'a> {
    Name(&'a str),
    Number(&'a str),
    /// `row` or `column`, before a number.
    Axis(&'a str),
    Side(Mark),
    Other(&'a str),
    /// A bracket, which no move reaches across.
    Edge,
}

pub fn read(text: &str, size: Option<Size>, numbering: Option<Numbering>) -> Result<Script, GameError> {
    if text.len() > LONGEST_LIST {
        let found = format!("{} bytes", text.len());
        return Err(GameError::Damaged { place: Place::new(1, None), found, expected: "the moves of one game" });
    }
    let size = size.unwrap_or(Size::CLASSIC);
    let text = normalize::ascii(text);
    let text = text.lines().filter(|line| !prose::is_comment(line)).collect::<Vec<_>>().join("\n");
    let tokens = unfused(tokens(without_frills(&text)), size, numbering);
    let (mut moves, mut side, mut rest) = (Vec::new(), None, &tokens[..]);
    while let Some(&first) = rest.first() {
        let place = Place::new(None, moves.len() + 1);
        let pair = |one, other| read_cell(&format!("{one},{other}"), size, numbering);
        let (length, cell) = match *rest {
            [Token::Axis(one), Token::Number(first), Token::Axis(other), Token::Number(second), ..] => (
                4,
                crate::notation::find_move(
                    &format!("{one} {first}, {other} {second}"),
                    &crate::Position::start(crate::Rules::standard(size), Mark::X),
                    numbering,
                ),
            ),
            [Token::Number(one), Token::Number(other), ..]
                if numbering.is_some_and(Numbering::is_pair) || is_meant_as_pair(one, other, &text) =>
            {
                (2, pair(one, other))
            }
            [Token::Name(word) | Token::Number(word), ..] => (1, read_cell(word, size, numbering)),
            [Token::Axis(word) | Token::Other(word), ..] => (1, Err(CellError::NotACell(quote(word)))),
            _ => {
                side = if let Token::Side(mark) = first { Some(mark) } else { side };
                rest = &rest[1..];
                continue;
            }
        };
        moves.push(Step { place, side: side.take(), cell: cell.map_err(|error| GameError::Cell(place, error))? });
        rest = &rest[length..];
    }
    // `b2:X a1:O` names each side after its move.
    if side.is_some()
        && moves.first().is_some_and(|step| step.side.is_none())
        && moves.iter().skip(1).all(|step| step.side.is_some())
        && moves.len() > 1
    {
        moves.iter_mut().rev().for_each(|step| side = std::mem::replace(&mut step.side, side));
    }
    Ok(Script { start: Board::empty(size), k: None, moves })
}

/// The list without a name before it, as in `history = [...]`, or a result after it.
fn without_frills(text: &str) -> &str {
    let is_name = |name: &str| {
        prose::has_word(name)
            && !name.contains(|c: char| c.is_ascii_digit() || "({,".contains(c))
            && !name.trim_end().ends_with([' ', 'X', 'O'])
    };
    let text = text.split_once(['=', ':']).filter(|(name, _)| is_name(name)).map_or(text, |(_, list)| list).trim_end();
    let has_names = text.contains(char::is_alphabetic);
    [" 1-0", " 0-1", " 1/2-1/2"]
        .iter()
        .find_map(|result| text.strip_suffix(result))
        .filter(|_| has_names)
        .unwrap_or(text)
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest, mut next_number) = (Vec::new(), text, 1);
    while let Some(first) = rest.chars().next() {
        let follows_word = text[..offset(rest, text)].ends_with(|c: char| c.is_alphanumeric() || ")]-".contains(c));
        let sign = usize::from(first == '-' && !follows_word && rest[1..].starts_with(|c: char| c.is_ascii_digit()));
        let is_numeric = rest[sign..].starts_with(|c: char| c.is_ascii_digit());
        let in_word = |c: char| if is_numeric { c.is_ascii_digit() || c == '.' } else { c.is_alphanumeric() };
        let end = rest[sign..].find(|c| !in_word(c)).map_or(rest.len(), |end| sign + end);
        let (word, after) = rest.split_at(end.max(first.len_utf8()));
        rest = after;
        if end == 0 {
            tokens.extend("()[]{}".contains(first).then_some(Token::Edge));
        } else if is_numeric && is_move_number(word, after, next_number, tokens.contains(&Token::Edge)) {
            next_number += 1;
            rest = after.strip_prefix(')').unwrap_or(after);
        } else if is_numeric {
            tokens.push(Token::Number(word));
        } else if word.len() > 1
            && after.starts_with(['(', '.'])
            && !after.starts_with(". ")
            && after.len() > 1
            && names(word).is_none()
            && !is_one_of(word, &AXES)
        {
            // A call such as `np.int64(4)` stands for what it wraps.
            if let Some((number, after)) = after
                .strip_prefix('(')
                .and_then(|inside| inside.split_once(')'))
                .filter(|(number, _)| whole_number(number).is_some())
            {
                tokens.push(Token::Number(number));
                rest = after;
            }
        } else if let Ok(mark) = word.parse() {
            // In `{"x": 1, "y": 2}` they name the two numbers.
            tokens.extend((word != "x" || !text.contains('y') || text.contains("play")).then_some(Token::Side(mark)));
        } else if let Some(names) = names(word) {
            tokens.extend(names.into_iter().map(Token::Name));
        } else if is_one_of(word, &AXES) {
            tokens.push(Token::Axis(word));
        } else if !is_one_of(word, &FILLERS) && word != "y" {
            tokens.push(Token::Other(word));
        }
    }
    tokens
}

/// Whether a number counts the moves, as in `1. b2` or `2) 4`. NumPy's `[1. 2.]` are moves.
fn is_move_number(word: &str, after: &str, expected: usize, has_brackets: bool) -> bool {
    let (digits, next) = (word.trim_end_matches('.'), after.trim_start_matches([')', ':', ' ']));
    let is_marked = digits.len() < word.len() || after.starts_with(':') || after.starts_with(')') && !has_brackets;
    let is_float = |text: &str| text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.');
    let precedes_move = next.starts_with(|c: char| c.is_ascii_digit() || "([".contains(c)) && !is_float(next);
    is_marked
        && is_digits(digits)
        && (next.starts_with(char::is_alphabetic) || precedes_move && digits.parse() == Ok(expected))
}

/// The names of cells that a word consists of, as `h8i9h9` does.
fn names(word: &str) -> Option<Vec<&str>> {
    let starts: Vec<usize> = word.match_indices(char::is_alphabetic).map(|(at, _)| at).chain([word.len()]).collect();
    let names: Vec<&str> = starts.windows(2).map(|ends| &word[ends[0]..ends[1]]).collect();
    (starts[0] == 0 && names.iter().all(|name| name.parse::<Cell>().is_ok())).then_some(names)
}

/// Parts digits that were written without a gap: `40812` on 3x3, or pairs such as `11 02`.
fn unfused(tokens: Vec<Token<'_>>, size: Size, numbering: Option<Numbering>) -> Vec<Token<'_>> {
    let length = |token: &Token| {
        if let Token::Number(digits) = token { is_digits(digits).then_some(digits.len()) } else { None }
    };
    let is_fused = match numbering {
        Some(numbering) if numbering.is_pair() => {
            size.longer_side() <= 9 && tokens.iter().all(|token| length(token) == Some(2))
        }
        _ => size.area() <= 9 && tokens.len() == 1 && length(&tokens[0]) > Some(2),
    };
    let digits = |token| match token {
        Token::Number(digits) if is_fused => (0..digits.len()).map(|at| Token::Number(&digits[at..=at])).collect(),
        other => vec![other],
    };
    tokens.into_iter().flat_map(digits).collect()
}

/// Whether two numbers stand together as `1,2` or `(1, 2)`. They are then a pair under the wrong notation rather
/// than two moves, and are refused.
fn is_meant_as_pair(one: &str, other: &str, text: &str) -> bool {
    let (start, end) = (offset(one, text), offset(other, text) + other.len());
    let (before, between, after) = (&text[..start], &text[start + one.len()..end - other.len()], &text[end..]);
    let is_bracketed = before.ends_with('(') && after.starts_with(')')
        || before.ends_with('[') && after.starts_with(']') && text.matches('[').count() > 1;
    let is_apart = !before.trim_end().ends_with([',', '[']) && !after.starts_with([',', ']']);
    between.trim() == "," && (is_bracketed || is_apart)
}
