//! Draws the game. Colour only ever repeats what a shape or a word says.

mod board;
mod form;
mod keys;
mod panel;
mod parts;
mod scene;

use noughts_core::session::Seats;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::app::{App, Mode};
use board::Grid;
pub use parts::Targets;
use scene::Scene;

const SMALLEST: (u16, u16) = (20, 8);
/// A larger window is used only as far as the board needs it.
const USUAL: (u16, u16) = (80, 24);
/// The rows of the header, the footer and a blank line.
const CHROME: u16 = 4;
const PANEL_WIDTHS: (u16, u16) = (28, 38);
const GAP: u16 = 3;

/// `beat` counts up to turn the spinner.
pub fn draw(app: &App, beat: usize, buffer: &mut Buffer) -> Targets {
    let mut targets = Targets::default();
    let scene = Scene::of(app);
    let area = stage(&scene, buffer.area);
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        Paragraph::new("Enlarge the window, or q to quit.").wrap(Wrap { trim: true }).render(area, buffer);
        return targets;
    }
    if app.shows_keys {
        keys::draw_list(app, area, buffer, &mut targets);
        return targets;
    }
    draw_header(app, Rect { height: 1, ..area }, buffer);
    let footer = keys::draw_footer(app, area, buffer, &mut targets);
    let body = Rect { y: area.y + 1, height: area.height - 1 - footer, ..area };
    if let Mode::Setup(setup) = &app.mode {
        form::draw(setup, body, buffer, &mut targets);
        return targets;
    }
    let (grid, panel) = arrange(&scene, body);
    grid.draw(&scene, buffer, &mut targets);
    Text::from(panel::lines(app, beat, panel, grid.room())).render(panel, buffer);
    targets
}

/// The middle of the window, where everything is drawn.
fn stage(scene: &Scene, window: Rect) -> Rect {
    let room =
        Rect::new(0, 0, window.width.saturating_sub(PANEL_WIDTHS.0 + GAP + 1), window.height.saturating_sub(CHROME));
    let board = Grid::fit(scene, room).area();
    let (width, height) = (USUAL.0.max(board.width + GAP + PANEL_WIDTHS.1), USUAL.1.max(board.height + CHROME));
    window.centered(Constraint::Max(width), Constraint::Max(height))
}

/// Puts the panel beside the board, or under it if that shows the board better.
fn arrange(scene: &Scene, body: Rect) -> (Grid, Rect) {
    let beside = Grid::fit(scene, Rect { width: body.width.saturating_sub(PANEL_WIDTHS.0 + GAP + 1), ..body });
    let under = Grid::fit(scene, Rect { height: body.height - (body.height / 3).clamp(1, 7), ..body });
    if under.quality() > beside.quality() {
        let top = under.area().height + body.y;
        let panel = Rect { x: body.x + 1, y: top, width: body.width - 2, height: body.bottom() - top };
        return (under.placed(body.x + (body.width - under.area().width) / 2, body.y), panel);
    }
    let board = beside.area();
    let width = body.width.saturating_sub(board.width + GAP + 1).min(PANEL_WIDTHS.1);
    let x = body.x + body.width.saturating_sub(board.width + GAP + width) / 2;
    // A small board sits higher, to leave its panel room.
    let y = body.y + (body.height - board.height.max(body.height.min(18))).div_ceil(2);
    (beside.placed(x, y), Rect { x: x + board.width + GAP, y: y + 1, width, height: body.bottom() - y - 1 })
}

fn draw_header(app: &App, area: Rect, buffer: &mut Buffer) {
    let series = &app.series;
    let rival = if series.seats() == Seats::Both { "two people" } else { series.level().as_str() };
    let set_up = if series.position().is_set_up() { ", set up" } else { "" };
    let game = format!("  {}{set_up} · {rival}", series.position().rules());
    let (mut title, tally) = (Line::from(vec![" Noughts".bold(), game.into()]), Line::from(series.tally() + " "));
    // Long rules take the place of the name, so that a usual window keeps the tally.
    if title.width() + tally.width() >= area.width.into() && area.width >= USUAL.0 {
        title.spans.remove(0);
    }
    let both_fit = title.width() + tally.width() < area.width.into();
    if both_fit {
        title.render(area, buffer);
        tally.right_aligned().render(area, buffer);
    } else if series.position().outcome().is_some() {
        tally.centered().render(area, buffer);
    } else if title.width() <= area.width.into() {
        title.render(area, buffer);
    } else {
        Line::from(series.position().rules().to_string()).centered().render(area, buffer);
    }
}
