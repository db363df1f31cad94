//! The syntax that JSON, Python and their kin share: brackets, quotes and commas.

use std::borrow::Cow;

use crate::notation::error::ReadError;

pub const MAX_DEPTH: usize = 16;
pub const OPENERS: [char; 3] = ['[', '(', '{'];

/// Where the quote that `text` starts with is closed, if that is on the same line.
pub fn closing_quote(text: &[u8]) -> Option<usize> {
    let (quote, mut at) = (text[0], 1);
    loop {
        at += text.get(at..)?.iter().position(|&byte| byte == quote || byte == b'\\' || byte == b'\n')?;
        match text[at] {
            b'\\' => at += 2,
            last => return (last == quote).then_some(at),
        }
    }
}

pub type Entries<'a> = Vec<(Cow<'a, str>, &'a str)>;

/// Tells the syntax from what strings hold. A quote that is never closed takes the rest of its line, so that it
/// spoils no later record.
#[derive(Default)]
pub struct Scanner {
    quote: Option<u8>,
    is_escaped: bool,
}

impl Scanner {
    pub const fn is_in_quotes(&self) -> bool {
        self.quote.is_some()
    }

    /// Takes the next byte, and says whether it lies outside all strings.
    #[inline]
    pub fn is_syntax(&mut self, byte: u8) -> bool {
        let Some(quote) = self.quote else {
            self.quote = Some(byte).filter(|byte| b"\"'".contains(byte));
            return self.quote.is_none();
        };
        self.quote.take_if(|_| byte == b'\n' || byte == quote && !self.is_escaped);
        self.is_escaped = byte == b'\\' && !self.is_escaped;
        false
    }
}

/// Tells `visit` of each byte outside quotes, with the depth after it, and returns the depth at the end.
pub fn scan(text: &str, mut visit: impl FnMut(usize, u8, usize)) -> Result<usize, ReadError> {
    let (mut scanner, mut depth) = (Scanner::default(), 0_usize);
    for (at, byte) in text.bytes().enumerate().filter(|&(_, byte)| scanner.is_syntax(byte)) {
        match byte {
            b'[' | b'(' | b'{' if depth == MAX_DEPTH => return Err(ReadError::TooDeep),
            b'[' | b'(' | b'{' => depth += 1,
            b']' | b')' | b'}' => depth = depth.checked_sub(1).ok_or(ReadError::Unclosed)?,
            _ => {}
        }
        visit(at, byte, depth);
    }
    if scanner.is_in_quotes() { Err(ReadError::Unclosed) } else { Ok(depth) }
}

/// How many brackets are open at the end of the text.
pub fn depth(text: &str) -> Result<usize, ReadError> {
    scan(text, |_, _, _| {})
}

/// What stands between the commas of the outer brackets.
pub fn parts(text: &str) -> Result<Vec<&str>, ReadError> {
    let text = text.trim_ascii().trim_end_matches([',', ';']);
    let (mut parts, mut start, mut several) = (Vec::with_capacity(8), 1, false);
    let depth = scan(text, |at, byte, depth| {
        if depth == 0 || depth == 1 && byte == b',' {
            several |= depth == 0 && at + 1 < text.len();
            parts.extend(text.get(start..at).map(str::trim_ascii).filter(|part| !part.is_empty()));
            start = at + 1;
        } else if depth == 1 && byte == b']' && text[at + 1..].trim_ascii_start().starts_with('[') {
            // NumPy prints no commas.
            parts.push(text[start..=at].trim_ascii());
            start = at + 1;
        }
    })?;
    match depth {
        0 if several => Err(ReadError::Several),
        0 => Ok(parts),
        _ => Err(ReadError::Unclosed),
    }
}

/// The key and the value of `key: value`. Python's keys may be tuples.
pub fn entry(part: &str) -> Option<(Cow<'_, str>, &str)> {
    let key_end = match part.as_bytes().first()? {
        b'"' | b'\'' => closing_quote(part.as_bytes())? + 1,
        b'(' => part.find("):")? + 1,
        _ => part.find(|c: char| !c.is_alphanumeric() && c != '_')?,
    };
    let value = part[key_end..].trim_ascii_start().strip_prefix(':')?;
    (!value.starts_with(':')).then(|| (string(&part[..key_end]), value.trim_ascii()))
}

/// The keys and the values of an object, in one pass. The values keep their quotes.
pub fn entries(object: &str) -> Result<Entries<'_>, ReadError> {
    let (mut entries, mut rest) = (Vec::with_capacity(8), object.trim_ascii().get(1..).unwrap_or_default());
    loop {
        rest = rest.trim_ascii_start();
        if let Some(after) = rest.strip_prefix('}') {
            return if after.trim_end_matches([',', ';']).is_empty() { Ok(entries) } else { Err(ReadError::Several) };
        }
        let (key, value) = entry(rest).ok_or(ReadError::Unclosed)?;
        let (bytes, mut at, mut depth) = (value.as_bytes(), 0, 1);
        loop {
            match *bytes.get(at).ok_or(ReadError::Unclosed)? {
                b'"' | b'\'' => at += closing_quote(&bytes[at..]).ok_or(ReadError::Unclosed)?,
                b',' | b']' | b')' | b'}' if depth == 1 => break,
                b'[' | b'(' | b'{' if depth == MAX_DEPTH => return Err(ReadError::TooDeep),
                b'[' | b'(' | b'{' => depth += 1,
                b']' | b')' | b'}' => depth -= 1,
                _ => {}
            }
            at += 1;
        }
        entries.push((key, value[..at].trim_ascii_end()));
        rest = &value[at + usize::from(bytes[at] == b',')..];
    }
}

/// Whether text is an object, or lists that lead straight to one.
pub fn holds_objects(text: &str) -> bool {
    is_object(text.trim_start_matches(|c: char| c == '[' || c.is_ascii_whitespace()))
}

/// Whether text starts as an object does, and not as an array of C or Java.
pub fn is_object(text: &str) -> bool {
    text.trim_ascii_start().strip_prefix('{').is_some_and(|rest| entry(rest.trim_ascii_start()).is_some())
}

/// What a quoted string holds; any other text as it is.
pub fn string(text: &str) -> Cow<'_, str> {
    match text.as_bytes() {
        [quote @ (b'"' | b'\''), inside @ .., last] if last == quote => {
            let is_plain = inside.iter().all(|byte| byte != quote && *byte != b'\\' && *byte != b'\n');
            let inside = &text[1..text.len() - 1];
            match is_plain {
                true => inside.into(),
                false if closing_quote(text.as_bytes()) == Some(text.len() - 1) => unescape(inside).into(),
                false => text.into(),
            }
        }
        _ => text.into(),
    }
}

/// Text with the escapes of JSON undone.
pub fn unescape(text: &str) -> String {
    // Escapes name UTF-16 units, and an emoji takes two.
    let (mut units, mut chars) = (Vec::new(), text.chars());
    while let Some(mut next) = chars.next() {
        if next == '\\' {
            next = match chars.next().unwrap_or(next) {
                'b' => '\u{8}',
                'f' => '\u{c}',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'u' => {
                    let digits: String = chars.by_ref().take(4).collect();
                    units.push(u16::from_str_radix(&digits, 16).unwrap_or(char::REPLACEMENT_CHARACTER as u16));
                    continue;
                }
                other => other,
            };
        }
        units.extend_from_slice(next.encode_utf16(&mut [0; 2]));
    }
    String::from_utf16_lossy(&units)
}
