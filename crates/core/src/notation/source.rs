//! The lines of a text, which a format may look at and give back.

/// A line without its ending, or a part of a line that is too long for a record, as a list of records may be.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Its number, from 1.
    pub number: u64,
    /// Its text.
    pub text: String,
    /// What ended the line before it. A quoted field of a table keeps that.
    pub break_before: &'static str,
    /// Whether the line goes on in the next part.
    pub is_cut: bool,
    /// Whether the next line may be long in coming, so that an answer should not wait for it.
    pub is_last_ready: bool,
}

impl Line {
    /// The lines of a text, whichever system ended them.
    pub fn all(text: &str) -> impl Iterator<Item = Self> {
        let texts = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        (1..).zip(texts).map(|(number, text)| Self { number, text: text.into(), break_before: "\n", ..Self::default() })
    }
}

#[derive(Default)]
pub struct Source<'a> {
    pub lines: Option<&'a mut dyn Iterator<Item = Line>>,
    /// The lines that were given back, last first.
    again: Vec<Line>,
    is_drained: bool,
}

impl Source<'_> {
    pub fn next(&mut self) -> Option<Line> {
        self.again.pop().or_else(|| {
            let mut line = self.lines.as_mut()?.next()?;
            // Files that were joined have a byte-order mark in the middle too.
            _ = line.text.starts_with('\u{feff}').then(|| line.text.remove(0));
            self.is_drained = line.is_last_ready;
            Some(line)
        })
    }

    pub fn unread(&mut self, lines: impl IntoIterator<Item = Line>) {
        let start = self.again.len();
        self.again.extend(lines);
        self.again[start..].reverse();
    }

    /// The next few lines that count, which stay to be read.
    pub fn peek(&mut self, most: usize, counts: impl Fn(&str) -> bool) -> Vec<String> {
        let (mut ahead, mut texts) = (Vec::new(), Vec::new());
        while let Some(line) = (texts.len() < most && ahead.len() < 1000).then(|| self.next()).flatten() {
            texts.extend(counts(&line.text).then(|| line.text.clone()));
            ahead.push(line);
        }
        self.unread(ahead);
        texts
    }

    pub fn may_wait(&self) -> bool {
        self.is_drained && self.again.is_empty()
    }

    /// Leaves the rest unread.
    pub fn stop(&mut self) {
        *self = Self::default();
    }
}
