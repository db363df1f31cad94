//! Look-alike characters to ASCII.

use std::borrow::Cow;

const ESCAPE: char = '\x1b';

/// The text with marks, blanks, rules and punctuation in ASCII, and without colour codes.
pub(super) fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains(ESCAPE) {
        return text.into();
    }
    let mut folded = String::with_capacity(text.len());
    let mut chars = text.chars();
    while let Some(next) = chars.next() {
        if next == ESCAPE && chars.as_str().starts_with('[') {
            chars.find(char::is_ascii_alphabetic);
        } else if next == '…' {
            // Word processors and spreadsheets "correct" three dots to this.
            folded.push_str("...");
        } else {
            folded.extend(plain(next));
        }
    }
    folded.into()
}

fn plain(symbol: char) -> Option<char> {
    Some(match symbol {
        _ if symbol.is_ascii() => symbol,
        // Byte-order marks, zero-width characters, and the parts of an emoji that only style it.
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' => return None,
        '！'..='～' => char::from_u32(u32::from(symbol) - u32::from('！') + u32::from('!'))?,
        '❌' | '❎' | '✖' | '✕' | '✗' | '✘' | '×' | '╳' | '🇽' => 'X',
        '⭕' | '○' | '◯' | '〇' | '🅾' | '🇴' => 'O',
        // Cyrillic and Greek.
        '\u{425}' | '\u{445}' | '\u{3a7}' | '\u{3c7}' => 'X',
        '\u{41e}' | '\u{43e}' | '\u{39f}' | '\u{3bf}' => 'O',
        '⬜' | '⬛' | '◻' | '◼' | '◽' | '◾' | '▫' | '▪' | '□' | '■' | '☐' | '🔲' | '🔳' | '🟦' | '➖' => {
            '.'
        }
        '·' | '•' | '∙' | '⋅' | '・' | '。' => '.',
        '−' | '‐'..='―' => '-',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' | '丨' => '|',
        '─' | '━' | '═' | '┄' | '┈' | '╌' => '=',
        '─'..='╿' => '+',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '、' => ',',
        '【' => '[',
        '】' => ']',
        _ if symbol.is_whitespace() => ' ',
        _ => symbol,
    })
}
