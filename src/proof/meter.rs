//! Progress of a proof on standard error: one changing line on a terminal, and plain lines elsewhere.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::output;

/// Takes each report in place of standard error.
pub type Listener<'a> = &'a (dyn Fn(&str) + Sync);

pub struct Meter<'a> {
    began: Instant,
    listener: Option<Listener<'a>>,
    /// How long after the start the next report is due.
    due: Mutex<Duration>,
    line: Option<ProgressBar>,
}

impl<'a> Meter<'a> {
    pub fn start(listener: Option<Listener<'a>>) -> Self {
        let style = ProgressStyle::with_template("{wide_msg}").unwrap_or(ProgressStyle::default_spinner());
        let is_drawn = listener.is_none() && io::stderr().is_terminal();
        let line = is_drawn.then(|| ProgressBar::no_length().with_style(style));
        Self { began: Instant::now(), listener, due: Mutex::new(Duration::from_secs(1)), line }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Reports, if that is due. Plain lines thin out to one a minute, so that a log stays short.
    pub fn tick(&self, message: impl FnOnce() -> String) {
        let (Ok(mut due), elapsed) = (self.due.try_lock(), self.elapsed()) else { return };
        if elapsed >= *due {
            let second = Duration::from_secs(1);
            *due = elapsed + if self.line.is_some() { second / 2 } else { (elapsed / 5).clamp(second, 60 * second) };
            self.show(&message());
        }
    }

    pub fn show(&self, message: &str) {
        let message = format!("{}: {message}", duration(self.elapsed().as_secs_f64()));
        match (&self.line, self.listener) {
            (Some(line), _) => line.set_message(message),
            (None, Some(listener)) => listener(&message),
            // With stderr closed there is nobody left to tell.
            (None, None) => drop(writeln!(io::stderr(), "{message}")),
        }
    }

    pub fn warn(&self, message: &str) {
        match &self.line {
            Some(line) => line.suspend(|| output::warning(message)),
            None => output::warning(message),
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.line.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// Seconds, in the unit that suits them.
pub fn duration(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3_600.0, "h"), (60.0, "min")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= 2.0 * size).unwrap_or((1.0, "s"));
    let count = seconds / size;
    format!("{count:.*} {unit}", usize::from(count < 10.0) + usize::from(count < 1.0))
}
