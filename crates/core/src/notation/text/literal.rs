//! The syntax that JSON shares with source code and consoles: Python, NumPy, JavaScript, MATLAB, R, C, Java and Rust.
//!
//! No tree is built. A value is a slice of its text, and is split one level at a time, when that is needed.

use std::borrow::Cow;

use super::{is_digit, offset};
use crate::notation::ReadError;

pub const MAX_DEPTH: usize = 16;
pub const OPENERS: [char; 3] = ['[', '(', '{'];

/// Where the quote that `text` starts with is closed, if that is on the same line.
fn closing_quote(text: &[u8]) -> Option<usize> {
    let (quote, mut at) = (text[0], 1);
    loop {
        at += text.get(at..)?.iter().position(|&byte| byte == quote || byte == b'\\' || byte == b'\n')?;
        match text[at] {
            b'\\' => at += 2,
            last => return (last == quote).then_some(at),
        }
    }
}

/// How far text goes before one of `stops` that lies outside all quotes and brackets, or before the bracket that
/// closes the one around it. A quote that is never closed spoils only the inner brackets that it stands in.
fn span(text: &str, stops: &[u8]) -> Result<usize, ReadError> {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 1);
    while let Some(byte) = bytes.get(at) {
        match byte {
            b'"' | b'\'' => match closing_quote(&bytes[at..]).or_else(|| text[at..].find('\n').filter(|_| depth > 1)) {
                Some(length) => at += length,
                None => return Err(ReadError::Unclosed),
            },
            b'[' | b'(' | b'{' if depth == MAX_DEPTH => return Err(ReadError::TooDeep),
            b'[' | b'(' | b'{' => depth += 1,
            b']' | b')' | b'}' if depth == 1 => break,
            b']' | b')' | b'}' => depth -= 1,
            _ if depth == 1 && stops.iter().any(|stop| stop == byte) => break,
            _ => {}
        }
        at += 1;
    }
    if depth == 1 { Ok(at) } else { Err(ReadError::Unclosed) }
}

/// What stands between the `stops` that lie outside all quotes and brackets.
pub fn split<'a>(mut text: &'a str, stops: &[u8]) -> Result<Vec<&'a str>, ReadError> {
    let mut pieces = Vec::with_capacity(9);
    loop {
        let (piece, rest) = text.split_at(span(text, stops)?);
        pieces.push(piece.trim_ascii());
        match rest.bytes().next() {
            None => return Ok(pieces),
            Some(b']' | b')' | b'}') => return Err(ReadError::Unclosed),
            Some(_) => text = &rest[1..],
        }
    }
}

/// Whether each bracket and quote has its partner.
pub fn is_closed(text: &str) -> bool {
    span(text, b"") == Ok(text.len())
}

/// The name and the inside of `name(inside)`, with brackets of any kind. A plain list has an empty name.
pub fn call(text: &str) -> Result<(&str, &str), ReadError> {
    let (name, rest) = text.trim_ascii().trim_end_matches([',', ';']).split_once(OPENERS).ok_or(ReadError::Unclosed)?;
    match rest.split_at(span(rest, b"")?) {
        (inside, end) if end.len() == 1 && !name.contains(['"', '\'', '=', ' ']) => Ok((name, inside)),
        (_, end) if end.len() > 1 && is_closed(&end[1..]) => Err(ReadError::Several),
        _ => Err(ReadError::Unclosed),
    }
}

/// What stands between the commas of the outer brackets. NumPy prints no commas between its rows.
pub fn parts(text: &str) -> Result<Vec<&str>, ReadError> {
    let parts = split(call(text)?.1, b",")?;
    let parts = if parts.len() == 1 && parts[0].starts_with('[') { split(parts[0], b" \n")? } else { parts };
    Ok(parts.into_iter().filter(|part| !part.is_empty()).collect())
}

/// The key and the value of `key: value`, each with its quotes. Python's keys may be tuples.
pub fn entry(part: &str) -> Option<(&str, &str)> {
    let (key, rest) = part.split_at(match part.as_bytes().first()? {
        b'"' | b'\'' => closing_quote(part.as_bytes())? + 1,
        b'(' => part.find("):")? + 1,
        _ => part.find(|c: char| !c.is_alphanumeric() && c != '_')?,
    });
    let value = rest.trim_ascii_start().strip_prefix(':')?;
    (!value.starts_with(':')).then(|| (key, value.trim_ascii()))
}

/// The keys and the values of an object, each with its quotes.
pub fn entries(object: &str) -> Result<Vec<(&str, &str)>, ReadError> {
    let (mut entries, mut rest) = (Vec::with_capacity(8), object.trim_ascii().get(1..).unwrap_or_default());
    while let Some((key, value)) = (rest != "}").then(|| entry(rest.trim_ascii_start())).flatten() {
        let (value, after) = value.split_at(span(value, b",")?);
        entries.push((key, value.trim_ascii_end()));
        rest = after.strip_prefix(',').unwrap_or(after);
    }
    if matches!(rest.trim_ascii(), "}" | "}," | "};") { Ok(entries) } else { Err(ReadError::Unclosed) }
}

/// Whether text is an object, or lists that lead straight to one.
pub fn holds_objects(text: &str) -> bool {
    is_object(text.trim_start_matches(|c: char| c == '[' || c.is_ascii_whitespace()))
}

/// Whether text starts as an object does, and not as an array of C or Java.
pub fn is_object(text: &str) -> bool {
    text.trim_ascii_start().strip_prefix('{').is_some_and(|rest| entry(rest.trim_ascii_start()).is_some())
}

/// The literal in `[...]`, `np.array([...])`, `char board[3][3] = {...}` or `(9) [...]`, from its call or bracket on.
pub fn find(text: &str) -> Option<&str> {
    let (text, mut at, mut start) = (text.trim_start(), 0, 0);
    let line = text.lines().next()?;
    // An apostrophe in a sentence ends the search early, which does no harm.
    while let Some(sign) = span(&line[at..], b"=:-").ok().and_then(|span| line.get(at + span..=at + span)) {
        at = offset(sign, line) + 1;
        let is_colon = sign == ":" && !line[at..].starts_with(':') && !line[..at].ends_with("::");
        start = if sign == "=" || is_colon || line[..at].ends_with("<-") { at } else { start };
    }
    let mut rest = text[start..].trim_start().trim_start_matches("new ");
    loop {
        let list = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_.!:".contains(c));
        let is_call = list.len() == rest.len() || rest.starts_with(char::is_alphabetic);
        let inside = list.strip_prefix(OPENERS).filter(|_| is_call)?;
        // `int[3][3]{...}` and `Array(9) [...]` give the dimensions first.
        let is_typed = list.len() < rest.len() && list.starts_with('[');
        let after = inside.trim_start_matches(|c| is_digit(c) || is_typed && c == ',');
        match after.strip_prefix([']', ')']).map(|after| after.trim_start_matches(' ')) {
            Some(after) if after.starts_with(|c: char| c.is_ascii_alphabetic() || OPENERS.contains(&c)) => rest = after,
            _ => return Some(rest),
        }
    }
}

/// What a quoted string holds; any other text as it is.
pub fn string(text: &str) -> Cow<'_, str> {
    let is_quoted = matches!(text.as_bytes(), all @ [b'"' | b'\'', ..] if closing_quote(all) == Some(all.len() - 1));
    if is_quoted { unescape(&text[1..text.len() - 1]) } else { text.into() }
}

/// Text with the escapes of JSON undone.
pub fn unescape(text: &str) -> Cow<'_, str> {
    if !text.bytes().any(|byte| byte == b'\\') {
        return text.into();
    }
    // Escapes name UTF-16 units, and an emoji takes two.
    let (mut units, mut chars) = (Vec::new(), text.chars());
    let unit = |digits: String| u16::from_str_radix(&digits, 16).unwrap_or(char::REPLACEMENT_CHARACTER as u16);
    while let Some(first) = chars.next() {
        let next = if first == '\\' { chars.next().unwrap_or(first) } else { first };
        match "bfnrtu".find(next).filter(|_| first == '\\') {
            Some(_) if next == 'u' => units.push(unit(chars.by_ref().take(4).collect())),
            Some(control) => units.push(b"\x08\x0c\n\r\t"[control].into()),
            None => units.extend_from_slice(next.encode_utf16(&mut [0; 2])),
        }
    }
    String::from_utf16_lossy(&units).into()
}
