//! A report for people, block by block. It holds colour codes, so print it through `anstream`.

use std::fmt::{self, Display};
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use crate::output::review::wrapping;
use crate::status::Status;

const WIDTH: usize = 80;
const MAX_QUOTED_LINES: usize = 12;
const MAX_QUOTED_WIDTH: usize = 160;

pub const ALARM: Style = AnsiColor::Red.on_default().bold();

pub struct Page {
    summary: String,
    blocks: Vec<String>,
}

impl Page {
    /// Begins with the verdict, in the colour of the status that it leads to.
    pub fn new(status: Status, verdict: &str, sentence: impl Display) -> Self {
        let style = match status {
            Status::Done => AnsiColor::Green.on_default().bold(),
            Status::Limit => AnsiColor::Yellow.on_default().bold(),
            Status::Fault | Status::BadInput => ALARM,
        };
        let text = textwrap::fill(&format!("{verdict}: {sentence}"), wrapping(WIDTH));
        let blocks = vec![text.replacen(verdict, &format!("{style}{verdict}{style:#}"), 1)];
        Self { summary: sentence.to_string().replace('\n', " "), blocks }
    }

    /// The sentence after the verdict.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    pub fn paragraph(&mut self, text: impl Display) {
        self.blocks.push(textwrap::fill(&text.to_string(), wrapping(WIDTH)));
    }

    /// Lines of our own, set in from the margin.
    pub fn figure(&mut self, lines: &str) {
        if !lines.is_empty() {
            self.blocks.push(textwrap::indent(lines.trim_end(), "  "));
        }
    }

    /// The first lines of some text, unless it is blank.
    pub fn quote(&mut self, caption: &str, text: &str) {
        let lines: Vec<&str> = text.trim_end().lines().collect();
        match lines.split_at_checked(MAX_QUOTED_LINES) {
            Some((first, [_, ..])) => self.verbatim(caption, &[first, &["..."]].concat()),
            _ => self.verbatim(caption, &lines),
        }
    }

    /// The last lines of a program's stderr, unless it is blank.
    pub fn stderr(&mut self, text: &str) {
        let lines: Vec<&str> = text.trim_end().lines().map(|line| last_chars(line, MAX_QUOTED_WIDTH)).collect();
        self.verbatim("The end of its stderr:", &lines[lines.len().saturating_sub(MAX_QUOTED_LINES)..]);
    }

    /// Text to paste, however long.
    pub fn whole(&mut self, caption: &str, text: &str) {
        self.captioned(caption, text.lines().map(escape));
    }

    fn verbatim(&mut self, caption: &str, lines: &[&str]) {
        self.captioned(caption, lines.iter().map(|line| escape(&cut(line, MAX_QUOTED_WIDTH))));
    }

    fn captioned(&mut self, caption: &str, lines: impl Iterator<Item = String>) {
        let lines: String = lines.map(|line| format!("\n    {line}")).collect();
        if !lines.is_empty() {
            self.blocks.push(textwrap::fill(caption, wrapping(WIDTH)) + &lines);
        }
    }
}

impl Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.blocks.join("\n\n"))
    }
}

/// Cells as a table, in which the columns `numbers` stand to the right. Users' text must be escaped first.
pub fn aligned(lines: Vec<Vec<String>>, numbers: Range<usize>) -> String {
    let mut widths = vec![0; lines.iter().map(Vec::len).max().unwrap_or(0)];
    for (column, cell) in lines.iter().flat_map(|line| line.iter().enumerate()) {
        widths[column] = display_width(cell).max(widths[column]);
    }
    let pad = |(column, cell): (usize, &String)| {
        let gap = " ".repeat(widths[column] - display_width(cell));
        if numbers.contains(&column) { gap + cell } else { format!("{cell}{gap}") }
    };
    let line =
        |line: &Vec<String>| line.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned();
    lines.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The start of some text, with dots if there was more.
pub fn cut(text: &str, chars: usize) -> String {
    text.char_indices().nth(chars).map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

fn last_chars(text: &str, chars: usize) -> &str {
    text.char_indices().nth_back(chars - 1).map_or(text, |(start, _)| &text[start..])
}

/// Spells out whatever could steer a terminal or hide from the reader.
pub fn escape(text: &str) -> String {
    let shown = |c: char| if "\"'\\\t".contains(c) { c.to_string() } else { c.escape_debug().to_string() };
    text.chars().map(shown).collect()
}
