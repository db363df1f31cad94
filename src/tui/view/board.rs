//! The board, as large as fits. One that does not fit at all scrolls with the cursor.

use noughts_core::{Cell, Mark};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Widget};

use super::parts::{Targets, mark_style, scroll};
use super::scene::{Room, Scene};
use crate::tui::action::Action;

/// The inside of a cell, and whether rules surround it.
#[derive(Clone, Copy)]
struct Scale {
    width: u16,
    height: u16,
    ruled: bool,
}

const SCALES: [Scale; 5] = [
    Scale { width: 11, height: 5, ruled: true },
    Scale { width: 9, height: 3, ruled: true },
    Scale { width: 3, height: 1, ruled: true },
    Scale { width: 3, height: 1, ruled: false },
    Scale { width: 1, height: 1, ruled: false },
];
/// The room for row numbers.
const MARGIN: u16 = 3;
const CROSS: &str = "▀█▄ ▄█▀\n  ███  \n▄█▀ ▀█▄";
const NOUGHT: &str = "▄█▀▀▀█▄\n██   ██\n▀█▄▄▄█▀";

impl Scale {
    fn pitch(self) -> (u16, u16) {
        (self.width + 1, self.height + u16::from(self.ruled))
    }

    /// The room that is not cells: labels, and the first rule.
    fn border(self) -> (u16, u16) {
        (MARGIN + 1, 1 + u16::from(self.ruled))
    }
}

/// Where the board is on the screen, and which of its cells show.
#[derive(Clone, Copy)]
pub struct Grid {
    scale: Scale,
    corner: (u16, u16),
    /// The first column and row shown, and how many.
    first: (usize, usize),
    count: (u16, u16),
    /// The rows under the board that number its columns.
    footer: u16,
}

impl Grid {
    pub fn fit(scene: &Scene, area: Rect) -> Self {
        let (size, focus) = (scene.position.size(), scene.focus());
        let footer = u16::from(scene.position.rules().is_by_column());
        let at = |scale: Scale| {
            let (pitch, border) = (scale.pitch(), scale.border());
            let columns = (area.width.saturating_sub(border.0) / pitch.0).min(size.width() as u16);
            let rows = (area.height.saturating_sub(border.1 + footer) / pitch.1).min(size.height() as u16);
            let first =
                (scroll(focus.column(), columns.into(), size.width()), scroll(focus.row(), rows.into(), size.height()));
            Self { scale, corner: (area.x, area.y), first, count: (columns, rows), footer }
        };
        let whole = SCALES.into_iter().map(at).find(|grid| usize::from(grid.quality().0) == size.area());
        whole.unwrap_or_else(|| at(SCALES[SCALES.len() - 1]))
    }

    /// Greater is better: more cells in view, and then larger ones.
    pub fn quality(&self) -> (u16, u16, u16) {
        (self.count.0 * self.count.1, self.scale.pitch().1, self.scale.width)
    }

    pub const fn room(&self) -> Room {
        match (self.scale.width, self.scale.height) {
            (1, _) => Room::Symbol,
            (_, 1) => Room::Short,
            _ => Room::Words,
        }
    }

    pub fn area(&self) -> Rect {
        let (pitch, border) = (self.scale.pitch(), self.scale.border());
        let height = border.1 + self.count.1 * pitch.1 + self.footer;
        Rect::new(self.corner.0, self.corner.1, border.0 + self.count.0 * pitch.0, height)
    }

    pub const fn placed(self, x: u16, y: u16) -> Self {
        Self { corner: (x, y), ..self }
    }

    pub fn draw(&self, scene: &Scene, buffer: &mut Buffer, targets: &mut Targets) {
        if self.scale.ruled {
            self.draw_rules(buffer);
        }
        let (size, winning) = (scene.position.size(), scene.position.winning_cells());
        for (cell, inside) in size.cells().filter_map(|cell| Some((cell, self.inside(cell)?))) {
            // An arrow takes the place of the label where more of the board lies beyond.
            let label =
                |place: usize, first: usize, count: u16, side: usize, arrows: [char; 2], name: String| match place
                    - first
                {
                    0 if first > 0 => arrows[0].to_string(),
                    shown if shown + 1 == usize::from(count) && place + 1 < side => arrows[1].to_string(),
                    _ => name,
                };
            let letter =
                label(cell.column(), self.first.0, self.count.0, size.width(), ['←', '→'], cell.letter().into());
            let number =
                label(cell.row(), self.first.1, self.count.1, size.height(), ['↑', '↓'], (cell.row() + 1).to_string());
            buffer.set_string(inside.x + inside.width / 2, self.corner.1, letter, Style::new().dim());
            buffer.set_string(self.corner.0, inside.y + inside.height / 2, format!("{number:>2}"), Style::new().dim());
            self.draw_cell(scene, cell, winning.contains(&cell), inside, buffer);
            // Without rules, a click in the gap after a cell counts for that cell.
            let target = Rect { width: inside.width + u16::from(!self.scale.ruled), ..inside };
            targets.0.push((target, Action::Choose(cell)));
            if cell.row() == self.first.1 {
                self.draw_column(scene, cell, target, buffer, targets);
            }
        }
        if let Some(inside) = scene.cursor.and_then(|cursor| self.inside(cursor)) {
            let style = Style::new().yellow().bold().not_dim();
            if self.scale.ruled {
                Block::bordered()
                    .border_type(BorderType::Thick)
                    .border_style(style)
                    .render(inside.outer(Margin::new(1, 1)), buffer);
            } else {
                buffer.set_string(inside.x - 1, inside.y, "[", style);
                buffer.set_string(inside.right(), inside.y, "]", style);
            }
        }
    }

    /// Under gravity, numbers the column of a top cell, and makes all of it the target of a click.
    fn draw_column(&self, scene: &Scene, top: Cell, place: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let Some(number) = scene.position.rules().column(top) else { return };
        let area = self.area();
        let is_aimed_at = scene.cursor.is_some_and(|cursor| cursor.column() == top.column());
        let style = if is_aimed_at { Style::new().yellow().bold() } else { Style::new().bold() };
        // The narrowest cells have room for one digit.
        let number = if self.room() == Room::Symbol { number % 10 } else { number };
        buffer.set_string(place.x + self.scale.width / 2, area.bottom() - 1, number.to_string(), style);
        targets.0.push((Rect { y: area.y, height: area.height, ..place }, Action::Choose(top)));
    }

    /// The inside of a cell, if it is in view.
    fn inside(&self, cell: Cell) -> Option<Rect> {
        let column = cell.column().checked_sub(self.first.0)? as u16;
        let row = cell.row().checked_sub(self.first.1)? as u16;
        let (pitch, border) = (self.scale.pitch(), self.scale.border());
        let (x, y) = (self.corner.0 + border.0 + column * pitch.0, self.corner.1 + border.1 + row * pitch.1);
        (column < self.count.0 && row < self.count.1).then(|| Rect::new(x, y, self.scale.width, self.scale.height))
    }

    fn draw_rules(&self, buffer: &mut Buffer) {
        let (pitch, last) = (self.scale.pitch().1, self.count.1 * self.scale.pitch().1);
        for line in 0..=last {
            let [left, fill, joint, right] = match line {
                0 => ["╭", "─", "┬", "╮"],
                _ if line == last => ["╰", "─", "┴", "╯"],
                _ if line % pitch == 0 => ["├", "─", "┼", "┤"],
                _ => ["│", " ", "│", "│"],
            };
            let spans = vec![fill.repeat(self.scale.width.into()); self.count.0.into()].join(joint);
            let rule = format!("{left}{spans}{right}");
            buffer.set_string(self.corner.0 + MARGIN, self.corner.1 + 1 + line, rule, Style::new().dim());
        }
    }

    fn draw_cell(&self, scene: &Scene, cell: Cell, winning: bool, inside: Rect, buffer: &mut Buffer) {
        let (large, is_last) = (self.room() == Room::Words, scene.last_move == Some(cell));
        let (text, style) = match (scene.mark(cell), scene.notes.get(&cell)) {
            (Some(mark), _) if large => (if mark == Mark::X { CROSS } else { NOUGHT }.to_owned(), mark_style(mark)),
            (Some(mark), _) if is_last && self.room() == Room::Short => (format!("›{mark}‹"), mark_style(mark)),
            (Some(mark), _) => (mark.to_string(), mark_style(mark)),
            (None, Some(note)) => (note.text(self.room()), note.style),
            (None, None) => (if self.scale.ruled { "" } else { "·" }.to_owned(), Style::new().dim()),
        };
        let style = if winning { style.reversed() } else { style };
        buffer.set_style(inside, Style::reset().patch(style));
        let top = inside.height.saturating_sub(text.lines().count() as u16) / 2;
        Text::raw(text).centered().render(Rect { y: inside.y + top, height: inside.height - top, ..inside }, buffer);
        if large && is_last {
            let middle = Rect { y: inside.y + inside.height / 2, height: 1, ..inside };
            Line::from("›").bold().render(middle, buffer);
            Line::from("‹").bold().right_aligned().render(middle, buffer);
        } else if is_last && self.room() == Room::Symbol {
            buffer.set_string(inside.x - 1, inside.y, "›", Style::new().bold());
            buffer.set_string(inside.right(), inside.y, "‹", Style::new().bold());
        }
    }
}
