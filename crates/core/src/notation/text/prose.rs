//! A line as it was pasted, and the words around a board.

use super::{ascii, has_only, is_digits, is_one_of, offset, words};
use crate::notation::symbols::is_symbol;

/// The line in ASCII, without a quoting `>`, a name such as `board:` before it, or a remark after it.
pub fn plain(line: &str) -> String {
    let line = ascii(line.trim_end_matches('\r'));
    let mut line = &*line;
    while let Some(quoted) = line.trim_start_matches(' ').strip_prefix('>') {
        line = quoted.strip_prefix(' ').unwrap_or(quoted);
    }
    if !is_comment(line) {
        line = without_remark(without_name(line));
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
    let Some((name, board)) = line.split_once([':', '=']).map(|(name, rest)| (name, rest.trim())) else { return line };
    let is_named = is_one_of(name.trim(), "board position state") && board.len() >= 3;
    let is_variable = !name.contains([']', ')', ',']) && line[name.len()..].starts_with('=');
    if is_named || is_variable && board.starts_with(['"', '\'']) { board.trim_end_matches(';') } else { line }
}

/// The first run of letters that is neither a cell nor a row of cells with a slip in it.
fn first_word(line: &str) -> Option<&str> {
    let is_word = |word: &&str| {
        let marks = word.matches(['x', 'o', 'X', 'O']).count();
        let is_row = [&b"XOxoBEbe"[..], b"BWEebw", b"RYOBE", b"ryo"].iter().any(|marks| has_only(word, marks));
        marks + 1 < word.len() && !is_row && !is_symbol(word)
    };
    line.split(|c: char| !c.is_alphabetic()).find(is_word)
}

pub fn has_word(line: &str) -> bool {
    first_word(line).is_some()
}

/// Whether a line is a sentence, a title or a date, and not a row of cells with a word among them.
pub fn is_prose(line: &str) -> bool {
    let tokens = || line.split([' ', '\t', ',', ';', '|']).filter(|token| !token.is_empty());
    let is_cell = |token: &&str| (token.len() == 1 || *token == "-1") && is_symbol(token);
    let (cells, words) = (tokens().filter(is_cell).count(), tokens().filter(|token| has_word(token)).count());
    let starts_as_row = tokens().next().is_some_and(|first| is_cell(&first));
    let is_dotted = line.contains("..") && !line.contains(char::is_lowercase) && kinds_of_letter(line) <= 3;
    let is_drawn = is_dotted || line.matches('|').count() > 2;
    let is_row = is_drawn || cells >= 2 * words && (starts_as_row || cells > 2 && !line.contains(':'));
    let is_named = line.find(": ").is_some_and(|at| at > 3 && line[..at].chars().all(char::is_alphabetic));
    let is_call = is_named || line.trim_end().ends_with([':', '!']) && line.contains(char::is_alphabetic);
    words > 0 && !is_row || cells == 0 && is_call || tokens().next().is_some_and(is_date)
}

fn is_date(token: &str) -> bool {
    let lengths: Option<Vec<_>> = token.split(['-', '/', '.']).map(|it| is_digits(it).then_some(it.len())).collect();
    // `00-1-1000` is a row of signs.
    matches!(lengths.as_deref(), Some([4, ..=2, ..=2] | [..=2, ..=2, 4])) && !has_only(token, b"01-")
}

/// Whether a line is a comment, a fence of Markdown or Python, or a declaration of Weka's ARFF format.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim();
    let is_marked = line.starts_with(['#', '%', '@']) || line.starts_with("//");
    // `# 12` and `# k=4` have no word.
    let is_note = line.strip_prefix("# ").is_some_and(|note| is_digits(note) || note.contains(['=', ':']));
    let is_fence = ["'''", "\"\"\""].contains(&line) || line.starts_with("```");
    is_fence || is_marked && (line.len() <= 2 || is_note || has_word(line))
}

/// A row without the remark after it, which a comment sign, an arrow or a wide gap sets apart.
fn without_remark(line: &str) -> &str {
    let comment = line.find(" #").or_else(|| line.find(" //")).filter(|&at| has_word(&line[at..]));
    let line = &line[..comment.unwrap_or(line.len())];
    let word = first_word(line).map(|word| &line[..offset(word, line)]);
    let arrow =
        word.unwrap_or(line).find(" <").filter(|&at| word.is_some() || !line[at..].contains(['X', 'O', '.', '>']));
    let after_frame = || word.filter(|row| row.trim_start().starts_with('|') && row.ends_with("| ")).map(str::len);
    let Some(at) = arrow.or_else(after_frame).or_else(|| word?.rfind("  ")) else { return line };
    let (row, remark) = (line[..at].trim_end(), &line[at..]);
    let cells = row.trim_start().trim_start_matches(char::is_alphanumeric);
    let is_row = has_only(cells, b"XOxoBWRY0123456789.-_|+=/,[]'* \t")
        && (row.matches(['X', 'O', 'x', 'o', '.', '-', '_', '|', '=']).count() > 1 || words(row).count() > 2);
    if is_row && !remark.contains('|') && !is_date(row.trim()) { row } else { line }
}

/// Whether words are a row that has unknown marks: as long as the row beside them, and made much as that is.
pub fn is_damaged_row(line: &str, row: &str) -> bool {
    let (line, row) = (line.trim(), row.trim());
    let (length, gaps) = (line.chars().count(), |text: &str| text.matches([' ', ',', ';', '\t']).count());
    let known = line.chars().filter(|&c| c != ' ' && (row.contains(c) || "XO.".contains(c))).count();
    let is_made_so = 2 * known + gaps(line) >= length || kinds_of_letter(line) <= 2;
    let tokens = |text: &str| text.split_whitespace().count();
    let is_spaced_so = tokens(row) > 2 && tokens(line) == tokens(row) && line.split(' ').all(|token| token.len() <= 2);
    is_spaced_so || length > 2 && length == row.chars().count() && gaps(line) == gaps(row) && is_made_so
}

fn kinds_of_letter(text: &str) -> usize {
    text.char_indices().filter(|&(at, c)| c.is_alphabetic() && !text[..at].contains(c)).take(4).count()
}
