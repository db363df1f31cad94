//! The form for a new game.

use noughts_core::session::Seats;
use noughts_core::{Level, Mark, Position, Preset, Rules, Size, Variant};

use crate::play::Series;

#[derive(Clone, Copy)]
enum Field {
    Rules,
    Size,
    Columns,
    Rows,
    K,
    Seats,
    First,
    Level,
}

const FIELDS: [Field; 8] =
    [Field::Rules, Field::Size, Field::Columns, Field::Rows, Field::K, Field::Seats, Field::First, Field::Level];

pub struct Setup {
    rules: Rules,
    seats: Seats,
    first: Mark,
    level: Level,
    row: usize,
}

impl Setup {
    pub fn like(series: &Series) -> Self {
        let position = series.position();
        Self { rules: position.rules(), seats: series.seats(), first: position.first(), level: series.level(), row: 0 }
    }

    pub fn start(&self, series: &mut Series) {
        series.restart(Position::start(self.rules, self.first), self.seats, self.level);
    }

    pub const fn row(&self) -> usize {
        self.row
    }

    /// Each row's name and value.
    pub fn rows(&self) -> [(&'static str, String); FIELDS.len()] {
        let size = self.rules.size();
        FIELDS.map(|field| match field {
            Field::Rules => ("Rules", self.rules.variant().to_string()),
            Field::Size => ("Size", size.to_string()),
            Field::Columns => ("  columns", size.width().to_string()),
            Field::Rows => ("  rows", size.height().to_string()),
            Field::K => ("In a row", self.rules.k().to_string()),
            Field::Seats if self.seats == Seats::Both => ("You play", "two people".to_owned()),
            Field::Seats => ("You play", if self.seats == Seats::X { "X" } else { "O" }.to_owned()),
            Field::First => ("First move", self.first.to_string()),
            Field::Level => ("Level", self.level.to_string()),
        })
    }

    pub fn select(&mut self, step: isize) {
        self.row = wrapped(self.row, step, FIELDS.len());
    }

    /// Steps a row's value. Other rules bring their usual board. A size or `k` that makes no game is not taken.
    pub fn adjust(&mut self, row: usize, step: isize) {
        self.row = row;
        if step == 0 {
            return;
        }
        let (size, stepped) = (self.rules.size(), |number: usize| number.saturating_add_signed(step));
        let preset = Preset::from(self.rules.variant());
        let resized =
            |width, height| Size::new(width, height).and_then(|size| preset.rules(size, None)).unwrap_or(self.rules);
        match FIELDS[row] {
            Field::Rules => {
                let preset = Preset::from(cycled(&Variant::ALL, self.rules.variant(), step));
                self.rules = preset.rules(preset.size().unwrap_or(Size::CLASSIC), None).unwrap_or(self.rules);
            }
            Field::Size => {
                let side = stepped(size.width().min(size.height()));
                self.rules = resized(side, side);
            }
            Field::Columns => self.rules = resized(stepped(size.width()), size.height()),
            Field::Rows => self.rules = resized(size.width(), stepped(size.height())),
            Field::K => self.rules = preset.rules(size, Some(stepped(self.rules.k()))).unwrap_or(self.rules),
            Field::Seats => self.seats = cycled(&Seats::ALL, self.seats, step),
            Field::First => self.first = self.first.other(),
            Field::Level => self.level = cycled(Level::ALL, self.level, step),
        }
    }
}

fn wrapped(place: usize, step: isize, count: usize) -> usize {
    (place + count).saturating_add_signed(step) % count
}

fn cycled<T: Copy + PartialEq>(values: &[T], value: T, step: isize) -> T {
    values[wrapped(values.iter().position(|&other| other == value).unwrap_or(0), step, values.len())]
}
