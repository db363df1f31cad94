//! Syntax that knows nothing of boards.

pub mod brackets;
pub mod csv;
pub mod literal;
pub mod normalize;
pub mod prose;

/// Where `part`, which must be a slice of `whole`, starts in it.
pub fn offset(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The runs of letters and digits.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether text is one or more digits.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether every byte of the text is one of `bytes`.
pub fn has_only(text: &str, bytes: &[u8]) -> bool {
    text.bytes().all(|byte| bytes.contains(&byte))
}

/// Whether text is one of some words, in any case.
pub fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// An integer, even if it is written as a float, as NumPy and data frames do.
/// The standard reader of floats is avoided: its tables would be a large part of the web page.
pub fn whole_number(text: &str) -> Option<i16> {
    text.parse().ok().or_else(|| {
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        whole.parse::<i16>().ok()?;
        let (fraction, places) = (fraction.trim_end_matches('0'), exponent.parse::<u8>().ok()?.into());
        (fraction.len() <= places).then(|| format!("{whole}{fraction:0<places$}").parse().ok())?
    })
}

/// A name without its case, spaces and punctuation.
pub fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

/// Whether a name is one of those wanted.
pub fn is_named(name: &str, wanted: &[&str]) -> bool {
    wanted.iter().any(|wanted| letters(name).eq(letters(wanted)))
}

/// Users' text for a message: in quotes, cut short, and with control characters escaped.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("{shown:?}{more}")
}
