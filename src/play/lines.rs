//! Lines of a dialogue.

use std::collections::VecDeque;
use std::io;

use anyhow::Result;
use noughts_core::notation::Line;

use crate::input::lines;
use crate::input::text::Text;

/// Yields each line of standard input as soon as it ends, trimmed.
pub struct Lines {
    /// `None` once the input has ended.
    text: Option<Text>,
    splitter: lines::Lines,
    ready: VecDeque<String>,
    is_in_long_line: bool,
}

impl Lines {
    pub fn of_stdin() -> Self {
        let text = Some(Text::new("the input".to_owned(), io::stdin()));
        Self { text, splitter: lines::Lines::default(), ready: VecDeque::new(), is_in_long_line: false }
    }

    fn read(&mut self) -> Result<Option<String>> {
        while self.ready.is_empty()
            && let Some(text) = &mut self.text
        {
            let chunk = text.next_chunk()?;
            // A line too long to keep is refused like any other slip.
            let keep = |line: Line| match (std::mem::replace(&mut self.is_in_long_line, line.is_cut), line.is_cut) {
                (_, true) => {}
                (true, false) => self.ready.push_back("a-line-over-1-MiB".into()),
                (false, false) => self.ready.push_back(line.text.trim().into()),
            };
            self.splitter.feed(chunk, keep);
            if chunk.is_empty() {
                self.text = None;
            }
        }
        Ok(self.ready.pop_front())
    }
}

impl Iterator for Lines {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
