//! The form for a new game.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Padding, Widget};

use super::parts::{Targets, scroll};
use crate::tui::action::Action;
use crate::tui::setup::Setup;

const VALUE_WIDTH: u16 = 14;

pub fn draw(setup: &Setup, body: Rect, buffer: &mut Buffer, targets: &mut Targets) {
    let rows = setup.rows();
    let mut area = body.centered(Constraint::Max(36), Constraint::Max(rows.len() as u16 + 4));
    if area.width == 36 && usize::from(area.height) == rows.len() + 4 {
        let frame =
            Block::bordered().border_type(BorderType::Rounded).title(" New game ").padding(Padding::symmetric(2, 1));
        (&frame).render(area, buffer);
        area = frame.inner(area);
    }
    let first = scroll(setup.row(), area.height.into(), rows.len());
    for ((row, (name, value)), line) in rows.into_iter().enumerate().skip(first).zip(area.rows()) {
        let chosen = row == setup.row();
        let style = if chosen { Style::new().yellow().bold() } else { Style::new() };
        Line::styled(format!("{} {name}", if chosen { '›' } else { ' ' }), style).render(line, buffer);
        let field = Rect { x: line.right() - VALUE_WIDTH, width: VALUE_WIDTH, ..line };
        // A narrow window keeps the name, and gives the value only the room that it needs.
        let value = if line.width < 26 { format!(" {value}") } else { format!("◂ {value:^10} ▸") };
        Line::styled(value, style).right_aligned().render(field, buffer);
        let half = Rect { width: VALUE_WIDTH / 2, ..field };
        targets.0.extend([(half, -1), (field, 1), (line, 0)].map(|(place, step)| (place, Action::Adjust(row, step))));
    }
}
