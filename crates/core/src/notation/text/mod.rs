//! Syntax that knows nothing of boards.

pub mod literal;
pub mod prose;

use std::borrow::Cow;

/// Symbols, and what each of them stands for.
const LOOK_ALIKES: [(&str, &str); 18] = [
    // Byte-order marks, zero-width characters, and the parts of an emoji that only style it.
    ("\u{feff}\u{200b}\u{200c}\u{200d}\u{200e}\u{200f}\u{2060}\u{fe0e}\u{fe0f}\u{20e3}", ""),
    // The last four of each are Cyrillic and Greek.
    ("❌❎✖✕✗✘×╳🇽●⚫\u{425}\u{445}\u{3a7}\u{3c7}", "X"),
    ("⭕○◯〇🅾🇴⚪\u{41e}\u{43e}\u{39f}\u{3bf}", "O"),
    ("🔴🟥", "R"),
    ("🟡🟨🟠", "Y"),
    ("🔵", "B"),
    ("⬜⬛◻◼◽◾▫▪□■☐🔲🔳🟦➖·•∙⋅・。", "."),
    // Word processors and spreadsheets "correct" three dots to this.
    ("…", "..."),
    ("−‐‑‒–—―", "-"),
    ("│┃║┆┊╎¦丨", "|"),
    ("─━═┄┈╌", "="),
    ("‘’", "'"),
    ("“”", "\""),
    ("←", "<"),
    ("→⇒", ">"),
    ("、", ","),
    ("【", "["),
    ("】", "]"),
];

/// What spreadsheets put between cells.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Where `part`, which must be a slice of `whole`, starts in it.
pub fn offset(part: impl AsRef<[u8]>, whole: &str) -> usize {
    part.as_ref().as_ptr().addr() - whole.as_ptr().addr()
}

/// The runs of letters and digits.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// The text with each word that `replace` has another for replaced.
pub fn map_words(text: &str, in_word: &dyn Fn(char) -> bool, replace: &dyn Fn(&str) -> Option<String>) -> String {
    let gaps = text.matches(|c| !in_word(c)).chain([""]);
    text.split(|c| !in_word(c)).zip(gaps).map(|(word, gap)| replace(word).unwrap_or(word.into()) + gap).collect()
}

pub const fn is_digit(symbol: char) -> bool {
    symbol.is_ascii_digit()
}

/// Whether text is one or more digits.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_digit)
}

/// Whether every byte of the text is one of `bytes`.
pub fn has_only(text: &str, bytes: &[u8]) -> bool {
    text.bytes().all(|byte| bytes.contains(&byte))
}

/// Whether text is one of some words, in any case. Spaces divide them.
pub fn is_one_of(text: &str, words: &str) -> bool {
    words.as_bytes().split(|&byte| byte == b' ').any(|word| word.eq_ignore_ascii_case(text.as_bytes()))
}

/// An integer, even if it is written as a float, as NumPy and data frames do.
pub fn whole_number(text: &str) -> Option<i16> {
    let float = || text.trim_start_matches(['-', '+']).starts_with(is_digit).then(|| text.parse::<f64>().ok())?;
    text.parse().ok().or_else(|| float().filter(|&it| f64::from(it as i16) == it).map(|it| it as i16))
}

/// A name without its case, spaces and punctuation.
pub fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

/// Whether a name is one of those wanted, which have `|` between them.
pub fn is_named(name: &str, wanted: &str) -> bool {
    wanted.split('|').any(|wanted| letters(name).eq(letters(wanted)))
}

/// Users' text for a message: in quotes, cut short, and with control characters escaped.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

/// The text with marks, blanks, rules and punctuation in ASCII, and without colour codes.
pub fn ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\x1b') {
        return text.into();
    }
    let (mut plain, mut chars) = (String::with_capacity(text.len()), text.chars());
    while let Some(next) = chars.next() {
        match next {
            '\x1b' if chars.as_str().starts_with('[') => _ = chars.find(char::is_ascii_alphabetic),
            ..='\x7f' => plain.push(next),
            '！'..='～' => plain.extend(char::from_u32(u32::from(next) - u32::from('！') + u32::from('!'))),
            _ => match LOOK_ALIKES.iter().find(|(symbols, _)| symbols.contains(next)) {
                Some((_, ascii)) => plain.push_str(ascii),
                None if ('─'..='╿').contains(&next) => plain.push('+'),
                None => plain.push(if next.is_whitespace() { ' ' } else { next }),
            },
        }
    }
    plain.into()
}
