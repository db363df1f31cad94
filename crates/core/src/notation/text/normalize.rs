//! A line as it was pasted, to the plain ASCII that the later steps read.

use std::borrow::Cow;

use super::{has_only, prose};

const ESCAPE: char = '\x1b';

/// The line in ASCII, without a quoting `>`, a name such as `board:` before it, or a remark after it.
pub fn line(line: &str) -> String {
    let line = ascii(line.trim_end_matches('\r'));
    let mut line = &*line;
    while let Some(quoted) = line.trim_start_matches(' ').strip_prefix('>') {
        line = quoted.strip_prefix(' ').unwrap_or(quoted);
    }
    if !prose::is_comment(line) {
        line = prose::without_remark(without_name(line));
        line = line.strip_prefix('`').and_then(|code| code.strip_suffix('`')).unwrap_or(line);
    }
    if is_row_of_points(line) { line.replace('+', ".") } else { line.to_owned() }
}

/// Whether a line is a row of a Go board, on which `+` is an empty point: `8 + + X O + + + + +`, or `├┼●○┼┼┼┼┤`.
/// In a shorter line, or at the ends of dots, it may as well be a frame.
fn is_row_of_points(line: &str) -> bool {
    const FEWEST_POINTS: usize = 9;
    let row = line.trim_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let is_framed = row.contains('.') && (row.starts_with('+') || row.ends_with('+'));
    let points = row.matches(|c| c != ' ').count();
    has_only(row, b"+.XOxo ") && points >= FEWEST_POINTS && [points, 2 * points - 1].contains(&row.len()) && !is_framed
}

fn without_name(line: &str) -> &str {
    let is_name = |name: &str| ["board", "position", "state"].iter().any(|it| it.eq_ignore_ascii_case(name.trim()));
    match line.split_once([':', '=']) {
        Some((name, board)) if is_name(name) && board.trim().len() >= 3 => board.trim(),
        Some((name, _)) if name.contains([']', ')', ',']) => line,
        Some((name, board)) if line[name.len()..].starts_with('=') && board.trim_start().starts_with(['"', '\'']) => {
            board.trim().trim_end_matches(';')
        }
        _ => line,
    }
}

/// The text with marks, blanks, rules and punctuation in ASCII, and without colour codes.
pub fn ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains(ESCAPE) {
        return text.into();
    }
    let mut plain_text = String::with_capacity(text.len());
    let mut chars = text.chars();
    while let Some(next) = chars.next() {
        if next == ESCAPE && chars.as_str().starts_with('[') {
            chars.find(char::is_ascii_alphabetic);
        } else if next == '…' {
            // Word processors and spreadsheets "correct" three dots to this.
            plain_text.push_str("...");
        } else {
            plain_text.extend(plain(next));
        }
    }
    plain_text.into()
}

fn plain(symbol: char) -> Option<char> {
    Some(match symbol {
        _ if symbol.is_ascii() => symbol,
        // Byte-order marks, zero-width characters, and the parts of an emoji that only style it.
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' => return None,
        '！'..='～' => char::from_u32(u32::from(symbol) - u32::from('！') + u32::from('!'))?,
        '❌' | '❎' | '✖' | '✕' | '✗' | '✘' | '×' | '╳' | '🇽' | '●' | '⚫' => 'X',
        '⭕' | '○' | '◯' | '〇' | '🅾' | '🇴' | '⚪' => 'O',
        '🔴' | '🟥' => 'R',
        '🟡' | '🟨' | '🟠' => 'Y',
        '🔵' => 'B',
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
        '←' => '<',
        '→' | '⇒' => '>',
        '、' => ',',
        '【' => '[',
        '】' => ']',
        _ if symbol.is_whitespace() => ' ',
        _ => symbol,
    })
}
