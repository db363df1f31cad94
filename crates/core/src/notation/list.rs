//! A list of moves as people and programs write it: `b2 a1`, `1. X:b2 2. O:a1?`, `h8i9h9` or `[(1, 1), (0, 0)]`.

use self::Token::{Axis, Count, Edge, Name, Number, Other, Pass, Side};
use super::stated::{self, side};
use super::text::{ascii, is_digit, is_digits, is_named, is_one_of, literal, offset, prose, whole_number, words};
use super::{CellError, GameError, Numbering, ReadError, cell, damaged, quote};
use crate::{Mark, Outcome, Size};

/// Words that may stand among the moves, and say nothing of them. A swap changes the players' seats, not the order
/// of the colours.
const FILLERS: &str = "move moves history game player play plays played at to on then and wins won draw tie cell \
    square position action dtype int64 swap swap2 resign resigns";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Name(&'a str),
    Number(&'a str),
    /// The number of a move, as in `1. b2`.
    Count(usize),
    /// `row` or `column`, before a number.
    Axis(&'a str),
    Side(Mark),
    Pass,
    Other(&'a str),
    /// A bracket, which no move reaches across.
    Edge,
}

/// A move, with the side that the text gives it to.
pub struct Step {
    pub side: Option<Mark>,
    pub text: String,
}

/// The moves, and the result if one follows them.
pub type List = (Vec<Step>, Option<Outcome>);

/// `is_gravity` and `size` tell which digits are moves of their own.
pub fn read(text: &str, size: Size, is_gravity: bool, numbering: Option<Numbering>) -> Result<List, ReadError> {
    let (text, result) = plain(text);
    if games_in(&text).is_some() {
        return Err(damaged(&text, "the moves of one game, or a game a line,"));
    }
    let is_by_column = is_gravity && numbering.is_none_or(Numbering::is_column);
    if is_by_column && text.bytes().all(|it| matches!(it.to_ascii_lowercase(), b'a'..=b'i' | b' ' | b',' | b'\n')) {
        let columns = text.matches(char::is_alphabetic).map(|letter| Step { side: None, text: letter.into() });
        return Ok((columns.collect(), result));
    }
    let is_scored = |moves: &&str| is_by_column && size.width() <= 9 && (moves.len() > 1 || text.contains('-'));
    let text = without_score(text.trim()).filter(is_scored).unwrap_or(&text);
    let tokens = unfused(tokens(text), size, is_by_column, numbering);
    let is_counted = tokens.len() <= 3 || tokens.iter().skip(1).any(|token| matches!(token, Count(_)));
    let (mut moves, mut side, mut rest, mut passes) = (Vec::<Step>::new(), None, &tokens[..], 0);
    let (mut last_count, mut pace) = (None::<(usize, usize)>, None);
    let is_pair = |a, b| numbering.is_some_and(Numbering::is_pair) || is_meant_as_pair(a, b, text, is_by_column);
    while let Some(&first) = rest.first() {
        let (length, text) = match *rest {
            [Axis(a), Number(one), Axis(b), Number(other), ..] => (4, Some(format!("{a} {one}, {b} {other}"))),
            [Axis(axis), Number(_), ..] if is_by_column && axis != "row" => (1, None),
            [Number(one), Number(other), ..] if is_pair(one, other) => (2, Some(format!("{one},{other}"))),
            [Name(word) | Number(word), ..] => (1, Some(word.replace([',', ' '], ""))),
            [Axis(word) | Other(word), ..] => Err(GameError::Cell(moves.len() + 1, CellError::NotACell(quote(word))))?,
            _ => (1, None),
        };
        match first {
            Side(mark) => side = Some(mark),
            Pass => (side, passes) = (None, passes + 1),
            // A lost move or a variation would give all later moves to the wrong side.
            Count(count) if is_counted => {
                let is_next = match last_count.replace((count, moves.len())).map(|(it, at)| (it, moves.len() - at)) {
                    Some((last, step)) => count == last + 1 && step <= 2 && *pace.get_or_insert(step) == step,
                    None => count == 1 + usize::from(!moves.is_empty()),
                };
                if !is_next {
                    return Err(damaged(&format!("{count}."), "the next move of one game"));
                }
            }
            _ if text.is_some() && passes > 0 => return Err(damaged("pass", "a move (nobody passes here)")),
            _ => moves.extend(text.map(|text| Step { side: side.take(), text })),
        }
        rest = &rest[length..];
    }
    // `b2:X a1:O` names each side after its move.
    if side.is_some() && moves.len() > 1 && moves[0].side.is_none() && moves[1..].iter().all(|it| it.side.is_some()) {
        moves.iter_mut().rev().for_each(|step| side = std::mem::replace(&mut step.side, side));
    }
    Ok((moves, result))
}

/// The moves of Pons's `4453 -2`, which ends in a score.
pub fn without_score(line: &str) -> Option<&str> {
    let (moves, score) = line.split_once(' ')?;
    (is_digits(moves) && is_digits(score.trim_start_matches('-'))).then_some(moves)
}

/// `Game 7`, or `opening_2`.
pub fn names_a_game(name: &str) -> bool {
    is_named(name.trim_end_matches(|c: char| !c.is_alphabetic()), "game|opening|match")
}

/// The games in a list of them, such as `["h8 i9 g7", "h8 h9"]`. Pairs of moves may as well be one game's.
pub fn games_in(text: &str) -> Option<Vec<&str>> {
    let games = text.trim_start().starts_with('[').then(|| literal::parts(text).ok())??;
    let moves = |game: &&str| tokens(game).iter().filter(|token| matches!(token, Name(_))).count();
    (games.len() > 1 && games.iter().map(moves).any(|moves| moves > 2)).then_some(games)
}

/// The list without comments, a name before it as in `history = [...]`, or the result after it.
pub fn plain(text: &str) -> (String, Option<Outcome>) {
    let text = ascii(text);
    let mut text = text.lines().filter(|line| !prose::is_comment(line)).collect::<Vec<_>>().join("\n");
    let ends_in_side = |name: &str| name.rsplit(' ').next().and_then(side).is_some();
    let has_moves = |name: &str| name.contains(|c| is_digit(c) || "({,".contains(c)) || ends_in_side(name);
    let is_name = |name: &str| prose::has_word(name) && !has_moves(name) || names_a_game(name);
    // China's contests put the players and the date first: `{[C5][...];B(H,8)MARK[1];W(I,9)}`.
    let name_end = text.find(['=', ':']).filter(|&at| is_name(&text[..at]));
    text.drain(..name_end.or_else(|| text.find("];B(")).map_or(0, |at| at + 1));
    if literal::holds_objects(&text) {
        text = literal::parts(&text).map_or(text.clone(), |moves| moves.into_iter().map(object).collect());
    } else if text.contains("1.") {
        text = text.split('{').map(|part| part.split_once('}').map_or(part, |(_, rest)| rest)).collect();
    }
    let (moves, last) = text.trim_end().rsplit_once([' ', '\n']).unwrap_or_default();
    let result = stated::result(last).filter(|_| last.contains('-') && moves.contains(char::is_alphabetic));
    (if result.is_some() { moves.to_owned() } else { text }, result)
}

/// The side and the move of `{"player": "X", "row": 1, "col": 2, "seconds": 3}`.
fn object(text: &str) -> String {
    let Ok(entries) = literal::entries(text) else { return text.to_owned() };
    let values = |names: &'static str| entries.iter().filter(|(key, _)| is_named(key, names));
    let mover = values("player|side|color|colour|mark").find_map(|it| side(&literal::string(it.1)));
    let own = values("move|cell|action|position|square").next().map(|it| format!("{} ", it.1));
    let part = |&(key, value): &(&str, &str)| format!("{} {value} ", if is_named(key, "x|y") { "" } else { key });
    let cell = own.unwrap_or_else(|| values("row|col|column|x|y").map(part).collect());
    format!("{} ({}) ", mover.map_or("", Mark::as_str), if cell.is_empty() { text } else { &cell })
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest, mut next_count, mut has_brackets) = (Vec::new(), text, 1, false);
    while let Some(first) = rest.chars().next() {
        let before = &text[..offset(rest, text)];
        let follows_word = before.ends_with(|c: char| c.is_alphanumeric() || ")]-".contains(c));
        let sign = usize::from(first == '-' && !follows_word && rest[1..].starts_with(is_digit));
        let is_numeric = rest[sign..].starts_with(is_digit);
        let is_alike = |c: char| c.is_alphanumeric() && (c < '一') == (first < '一'); // 黑H8 is two words.
        let in_word = |c: char| if is_numeric { c.is_ascii_digit() || c == '.' } else { is_alike(c) };
        let end = rest[sign..].find(|c| !in_word(c)).map_or(rest.len(), |end| sign + end);
        let (word, after) = rest.split_at(end.max(first.len_utf8()));
        let inside = &after[..after.bytes().take(8).position(|it| b")]".contains(&it)).unwrap_or(0)];
        let beyond = after.get(inside.len() + 1..).unwrap_or_default();
        let is_pair = before.ends_with('(') && inside.strip_prefix(',').is_some_and(|row| is_digits(row.trim()));
        let start = std::mem::replace(&mut rest, after);
        if end == 0 {
            has_brackets |= "([{".contains(first);
            tokens.extend("()[]{}".contains(first).then_some(Edge));
            let is_pass = before.ends_with(' ') && start.split([' ', '\n']).next() == Some("--");
            tokens.extend(is_pass.then_some(Pass));
        } else if let Some(count) = count(word, after, next_count, has_brackets).filter(|_| is_numeric) {
            // `2... g7` goes on with the second move of a pair.
            tokens.extend((!word.ends_with("..")).then_some(Count(count)));
            (next_count, rest) = (count + 1, after.strip_prefix(')').unwrap_or(after));
        } else if is_numeric {
            tokens.push(Number(word));
        } else if word.len() == 1 && is_pair {
            tokens.push(Name(&start[..=inside.len()]));
            rest = beyond;
        } else if word == "MARK" && !inside.is_empty() {
            rest = beyond;
        } else if let Some(names) = names(word) {
            tokens.extend(names.into_iter().map(Name));
        } else if let Some(mark) = side(word) {
            tokens.push(Side(mark));
        } else if is_one_of(word, "row col column") {
            tokens.push(Axis(word));
        } else if inside.strip_prefix('(').and_then(whole_number).is_some() {
            // A call such as `np.int64(4)` stands for what it wraps.
            tokens.push(Number(&inside[1..]));
            rest = beyond;
        } else if word.eq_ignore_ascii_case("pass") {
            tokens.push(Pass);
        } else {
            let is_module = after.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic));
            tokens.extend((!is_module && !after.starts_with('(') && !is_one_of(word, FILLERS)).then_some(Other(word)));
        }
    }
    tokens
}

/// The number, if it counts the moves, as in `1. b2` or `2) 4`. NumPy's `[1. 2.]` are moves.
fn count(word: &str, after: &str, expected: usize, has_brackets: bool) -> Option<usize> {
    let (digits, next) = (word.trim_end_matches('.'), after.trim_start_matches([')', ':', ' ']));
    let is_marked = digits.len() < word.len() || after.starts_with(':') || after.starts_with(')') && !has_brackets;
    let is_bare = word.parse() == Ok(expected)
        && (expected > 1 || words(after).take(3).any(|it| it == "2"))
        && words(after).next().is_some_and(|it| it.len() < 4 && cell::name(it).is_some());
    let is_float = |text: &str| text.trim_start_matches(is_digit).starts_with('.');
    let precedes_move = next.starts_with(|c: char| c.is_ascii_digit() || "([".contains(c)) && !is_float(next);
    let count = digits.parse::<u16>().ok()?.into();
    let counts = next.starts_with(char::is_alphabetic) || precedes_move && (count == expected || !has_brackets);
    (is_marked && counts || is_bare && after.starts_with([' ', '\t', ','])).then_some(count)
}

/// The names of cells that a word consists of, as `h8i9h9` does.
fn names(word: &str) -> Option<Vec<&str>> {
    let starts: Vec<usize> = word.match_indices(char::is_alphabetic).map(|(at, _)| at).chain([word.len()]).collect();
    let names: Vec<&str> = starts.windows(2).map(|ends| &word[ends[0]..ends[1]]).collect();
    (starts[0] == 0 && names.iter().all(|name| cell::name(name).is_some())).then_some(names)
}

/// Parts digits that were written without a gap: `40812` on 3x3, pairs such as `11 02`, or the columns `4453`.
fn unfused<'a>(tokens: Vec<Token<'a>>, size: Size, by_column: bool, numbering: Option<Numbering>) -> Vec<Token<'a>> {
    let digits = |token: &Token<'a>| if let Number(it) = *token { Some(it).filter(|it| is_digits(it)) } else { None };
    let Some(runs) = tokens.iter().map(digits).collect::<Option<Vec<_>>>() else { return tokens };
    let is_fused = match runs[..] {
        _ if numbering.is_some_and(|it| it.is_pair()) => size.longer_side() <= 9 && runs.iter().all(|it| it.len() == 2),
        [_] if by_column => size.width() <= 9,
        [cells] => size.area() <= 9 && cells.len() > 2,
        _ => false,
    };
    if is_fused { runs.iter().flat_map(|run| run.matches(|_| true)).map(Number).collect() } else { tokens }
}

/// Whether two numbers stand together as `1,2` or `(1, 2)`. They are then a pair under the wrong notation rather
/// than two moves, and are refused.
fn is_meant_as_pair(one: &str, other: &str, text: &str, is_by_column: bool) -> bool {
    let (start, end) = (offset(one, text), offset(other, text) + other.len());
    let (before, between, after) = (&text[..start], &text[start + one.len()..end - other.len()], &text[end..]);
    let is_bracketed = before.ends_with('(') && after.starts_with(')')
        || before.ends_with('[') && after.starts_with(']') && text.matches('[').nth(1).is_some();
    let is_apart = !before.trim_end().ends_with([',', '[']) && !after.starts_with([',', ']']);
    between.trim() == "," && (is_bracketed || is_apart && !(is_by_column && before.is_empty() && after.is_empty()))
}
