//! What the parts of the screen share.

use noughts_core::Mark;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use crate::tui::action::Action;

/// What a click does, by place.
#[derive(Default)]
pub struct Targets(pub(super) Vec<(Rect, Action)>);

impl Targets {
    pub fn at(&self, column: u16, row: u16) -> Option<Action> {
        self.0.iter().find(|(area, _)| area.contains(Position::new(column, row))).map(|&(_, action)| action)
    }
}

pub fn mark_style(mark: Mark) -> Style {
    Style::new().fg(if mark == Mark::X { Color::Cyan } else { Color::Magenta }).bold()
}

/// The first of `count` items to show, so that `focus` is near the middle of the `shown` that fit.
pub fn scroll(focus: usize, shown: usize, count: usize) -> usize {
    focus.saturating_sub(shown / 2).min(count.saturating_sub(shown))
}
