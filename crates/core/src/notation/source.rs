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
        let texts =
            text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        (1..).zip(texts).map(|(number, text)| Self { number, text: text.into(), break_before: "\n", ..Self::default() })
    }
}

pub struct Source<'a> {
    lines: Option<&'a mut dyn Iterator<Item = Line>>,
    /// The lines that were given back, last first.
    again: Vec<Line>,
    is_drained: bool,
}

impl<'a> Source<'a> {
    pub fn new(lines: &'a mut dyn Iterator<Item = Line>) -> Self {
        Self { lines: Some(lines), again: Vec::new(), is_drained: false }
    }

    pub fn next(&mut self) -> Option<Line> {
        self.again.pop().or_else(|| {
            let line = self.lines.as_mut()?.next();
            self.is_drained = line.as_ref().is_some_and(|line| line.is_last_ready);
            line
        })
    }

    pub fn unread(&mut self, lines: impl IntoIterator<Item = Line, IntoIter: DoubleEndedIterator>) {
        self.again.extend(lines.into_iter().rev());
    }

    pub fn may_wait(&self) -> bool {
        self.is_drained && self.again.is_empty()
    }

    /// Leaves the rest unread.
    pub fn stop(&mut self) {
        (self.lines, self.again) = (None, Vec::new());
    }
}
