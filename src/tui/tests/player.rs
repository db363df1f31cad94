//! Drives the game by keys and clicks, and looks at the screen.

use std::sync::Mutex;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use noughts_core::notation::Reader;
use noughts_core::session::Seats;
use noughts_core::{Lesson, Level, Monitor, Position, Review, Solver, Unlimited};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use crate::play::{Series, Thinker};
use crate::tui::app::App;
use crate::tui::bindings::action_of;
use crate::tui::engine::{Answer, Job};
use crate::tui::view;

pub struct Player {
    pub app: App,
    thinker: Thinker,
    /// The nodes that each search of a review may take, so that what it proves does not depend on the machine.
    pub nodes: Option<u64>,
}

struct NodeLimit(AtomicI64);

impl Monitor for NodeLimit {
    fn should_stop(&self) -> bool {
        self.0.load(Relaxed) <= 0
    }

    fn searched(&self, nodes: u64) {
        self.0.fetch_sub(nodes as i64, Relaxed);
    }
}

pub fn thinker() -> Thinker {
    Thinker { solver: Solver::new(), time: Duration::from_secs(3600), proof: None }
}

impl Player {
    pub fn new(board: &str, seats: Seats) -> Self {
        Self::at(board.parse().unwrap(), seats)
    }

    pub fn under(rules: &str, board: &str) -> Self {
        Self::at(Reader::new().rules(rules.parse().ok()).position(board).unwrap(), Seats::Both)
    }

    fn at(start: Position, seats: Seats) -> Self {
        Self { app: App::new(Series::new(start, seats, Level::Perfect, 0)), thinker: thinker(), nodes: None }
    }

    fn answer(&mut self, job: Job) -> Vec<Answer> {
        let (solver, limit) = (&mut self.thinker.solver, |nodes: u64| NodeLimit((nodes as i64).into()));
        match (job, self.nodes) {
            (Job::Review(game), Some(nodes)) => vec![Answer::Review(Review::new(solver, &game, || limit(nodes)))],
            (Job::Attempt(position, cell), Some(nodes)) => {
                vec![Answer::Attempt(Lesson::search(solver, &position, cell, &limit(nodes)).unwrap())]
            }
            (job, _) => {
                let answers = Mutex::new(Vec::new());
                job.run(&mut self.thinker, &Unlimited, &|answer| answers.lock().unwrap().push(answer));
                answers.into_inner().unwrap()
            }
        }
    }

    /// Presses keys, with `<`, `>`, `^` and `_` for the arrows and `~` for Esc, and lets the engine finish after each.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.tap(key);
            while let Some(job) = self.app.job() {
                self.answer(job).into_iter().for_each(|answer| self.app.receive(answer));
            }
        }
        self
    }

    pub fn tap(&mut self, key: char) {
        let code = match key {
            '<' => KeyCode::Left,
            '>' => KeyCode::Right,
            '^' => KeyCode::Up,
            '_' => KeyCode::Down,
            '~' => KeyCode::Esc,
            '\n' => KeyCode::Enter,
            '\u{8}' => KeyCode::Backspace,
            _ => KeyCode::Char(key),
        };
        action_of(code, &self.app).into_iter().for_each(|action| self.app.act(action));
    }

    pub fn draw(&self, width: u16, height: u16) -> (Buffer, view::Targets) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let targets = view::draw(&self.app, 0, &mut buffer);
        (buffer, targets)
    }

    pub fn screen_of(&self, width: u16, height: u16) -> String {
        let (buffer, _) = self.draw(width, height);
        let row = |y| (0..width).map(|x| buffer[(x, y)].symbol()).collect::<String>().trim_end().to_owned() + "\n";
        (0..height).map(row).collect()
    }

    pub fn screen(&self) -> String {
        self.screen_of(80, 24)
    }

    /// Clicks the first place where the screen shows some text.
    pub fn click(&mut self, text: &str) {
        let screen = self.screen();
        let (y, row) = screen.lines().enumerate().find(|(_, row)| row.contains(text)).unwrap();
        let x = row[..row.find(text).unwrap()].chars().count();
        self.app.act(self.draw(80, 24).1.at(x as u16, y as u16).unwrap());
    }

    pub fn board(&self) -> String {
        self.app.series.position().to_string()
    }
}
