//! What a program printed on its terminal, as plain text.

use crate::audit::program::{Exchange, SCREEN};

const ESCAPE: char = '\u{1b}';

/// The text without its colours. Where the screen was cleared or the cursor jumped, a new line begins.
pub fn plain(printed: &[u8]) -> String {
    let text = String::from_utf8_lossy(printed).replace("\r\n", "\n").replace('\r', "\n");
    let broken = text.split(ESCAPE).enumerate().map(|(place, piece)| match place {
        0 => piece.to_owned(),
        _ => format!("{}{ESCAPE}{piece}", if jumps(piece) { "\n" } else { "" }),
    });
    anstream::adapter::strip_str(&broken.collect::<String>()).to_string()
}

/// Whether the text after an escape character clears the whole screen or takes the cursor to another row.
fn jumps(sequence: &str) -> bool {
    let is_parameter = |c: char| c.is_ascii_digit() || c == ';';
    let command = sequence.strip_prefix('[').map(|rest| rest.trim_start_matches(is_parameter));
    sequence.starts_with('c') || command.is_some_and(|command| command.starts_with(['H', 'f', 'd', 'A', 'B', 'E', 'F']))
}

/// The screen as it stands, for a program that paints in place, as with curses.
pub fn painted(past: &[Exchange], latest: &[u8]) -> Option<String> {
    let printed = [past.iter().flat_map(|exchange| &exchange.printed).copied().collect(), latest.to_vec()].concat();
    String::from_utf8_lossy(&printed).split(ESCAPE).skip(1).any(jumps).then(|| {
        let mut terminal = vt100::Parser::new(SCREEN.0.try_into().ok()?, SCREEN.1.try_into().ok()?, 0);
        terminal.process(&printed);
        Some(terminal.screen().contents())
    })?
}

/// Both sides of the talk, with typed lines between `«` and `»`, and no blank lines.
pub fn transcript(past: &[Exchange], latest: &[u8]) -> String {
    let said = past.iter().map(|Exchange { printed, typed }| format!("{}«{typed}»\n", plain(printed)));
    let text: String = said.chain([plain(latest)]).collect();
    text.lines().map(str::trim_end).filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}

pub fn ends_in_prompt(text: &str) -> bool {
    text.trim_end().ends_with([':', '?', '>', '：', '？'])
}
