//! The full-screen game. [`App`] holds the state and knows no terminal, thread or clock.

mod action;
mod app;
mod bindings;
mod engine;
mod screen;
mod setup;
mod study;
#[cfg(test)]
mod tests;
mod view;

use std::io;
use std::time::{Duration, Instant};

use action::Action;
use app::App;
use engine::Engine;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use screen::Screen;
use signal_hook::consts::SIGINT;

use crate::play::{Series, Thinker};

/// How often the screen is drawn while the engine works.
const FRAME: Duration = Duration::from_millis(40);
const IDLE: Duration = Duration::from_secs(60);

pub fn run(series: Series, thinker: Thinker) -> io::Result<()> {
    let (mut app, mut engine) = (App::new(series), Engine::start(thinker));
    let mut screen = Screen::open()?;
    let opened = Instant::now();
    loop {
        // A quick answer arrives before the next key is read, so fast typing loses no move.
        while let Some(answer) = engine.answer(app.job(), FRAME) {
            app.receive(answer);
        }
        let beat = (opened.elapsed().as_millis() / 120) as usize;
        let targets = screen.draw(|buffer| view::draw(&app, beat, buffer))?;
        if !event::poll(if app.job().is_some() { FRAME } else { IDLE })? {
            continue;
        }
        let action = match event::read()? {
            Event::Key(key) if key.kind == KeyEventKind::Release => None,
            Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                if key.code == KeyCode::Char('c') {
                    drop(screen);
                    return signal_hook::low_level::emulate_default_handler(SIGINT);
                }
                (key.code == KeyCode::Char('d')).then_some(Action::Quit)
            }
            Event::Key(key) => bindings::action_of(key.code, &app),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                targets.at(mouse.column, mouse.row)
            }
            _ => None,
        };
        match action {
            Some(Action::Quit) => return Ok(()),
            Some(action) => app.act(action),
            None => {}
        }
    }
}
