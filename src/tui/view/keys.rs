//! The keys on screen. Each can also be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::parts::Targets;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::bindings::{Binding, bindings, key};

const SPACING: u16 = 2;

/// Draws the keys at the bottom of `area`, and gives the rows kept for them.
/// That number depends only on the area, so that the board holds still.
pub fn draw_footer(app: &App, area: Rect, buffer: &mut Buffer, targets: &mut Targets) -> u16 {
    let height = match (area.width, area.height) {
        (70.., 16..) => 2,
        (44.., 20..) => 3,
        _ => 1,
    };
    let footer = Rect { y: area.bottom() - height, height, ..area };
    let all = bindings(app);
    let needed = flow(&all, footer, SPACING).last().map_or(1, |place| place.bottom() - footer.y);
    // The last key is the one that quits.
    let fewest: Vec<Binding> = [key("?", "keys", Action::Keys)].into_iter().chain(all.last().cloned()).collect();
    let (shown, rows) = if needed <= height { (&all, needed) } else { (&fewest, 1) };
    draw(shown, Rect { y: area.bottom() - rows, height: rows, ..area }, SPACING, buffer, targets);
    height
}

/// Draws every key over the whole of a small window.
pub fn draw_list(app: &App, area: Rect, buffer: &mut Buffer, targets: &mut Targets) {
    let all = bindings(app);
    draw(&all, area, if usize::from(area.height) < all.len() { 1 } else { area.width }, buffer, targets);
}

fn draw(bindings: &[Binding], area: Rect, spacing: u16, buffer: &mut Buffer, targets: &mut Targets) {
    for (binding, place) in bindings.iter().zip(flow(bindings, area, spacing)) {
        let place = place.intersection(area);
        line(binding).render(place, buffer);
        targets.0.extend(binding.action.map(|action| (place, action)));
    }
}

/// Places the keys as words fill a paragraph, which may run past the bottom.
fn flow(bindings: &[Binding], area: Rect, spacing: u16) -> Vec<Rect> {
    let (left, mut y) = (area.x + 1, area.y);
    let mut x = left;
    let place = |binding| {
        let width = line(binding).width() as u16;
        if x > left && x + width > area.right() {
            (x, y) = (left, y + 1);
        }
        x += width + spacing;
        Rect::new(x - width - spacing, y, width, 1)
    };
    bindings.iter().map(place).collect()
}

fn line(binding: &Binding) -> Line<'static> {
    Line::from(vec![binding.key.clone().bold(), " ".into(), binding.label.dim()])
}
