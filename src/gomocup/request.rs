//! One line from the manager.

use anyhow::{Context, Result};
use noughts_core::notation::quote;

/// A command, with its argument still as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request<'a> {
    Start(&'a str),
    RectStart(&'a str),
    Restart,
    TakeBack(&'a str),
    Begin,
    Turn(&'a str),
    Board,
    /// Yixin's `YXBOARD`, which asks for no move.
    SetBoard,
    /// Yixin's `YXSTOP`, which asks for the move at once.
    Stop,
    /// Yixin's `YXSHOWFORBID`.
    ShowForbidden,
    Done,
    Info {
        key: &'a str,
        value: &'a str,
    },
    About,
    End,
}

impl<'a> Request<'a> {
    /// `None` if the line is no command.
    pub fn read(line: &'a str) -> Option<Self> {
        let (word, rest) = first_word(line);
        Some(match (word.to_ascii_uppercase().as_str(), rest) {
            // Yixin's board gives both sides.
            ("START", sides) if sides.contains([' ', ',']) => Self::RectStart(sides),
            ("START", side) => Self::Start(side),
            ("RECTSTART", sides) => Self::RectStart(sides),
            ("RESTART", "") => Self::Restart,
            ("TAKEBACK", point) => Self::TakeBack(point),
            ("BEGIN", "") => Self::Begin,
            ("TURN", point) => Self::Turn(point),
            ("BOARD", "") => Self::Board,
            ("YXBOARD", "") => Self::SetBoard,
            ("YXSTOP", "") => Self::Stop,
            ("YXSHOWFORBID", "") => Self::ShowForbidden,
            ("DONE", "") => Self::Done,
            ("INFO", setting) => {
                let (key, value) = first_word(setting);
                Self::Info { key, value }
            }
            ("ABOUT", "") => Self::About,
            ("END", _) => Self::End,
            _ => return None,
        })
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// Whole numbers with commas or spaces between. `form` says what was expected, such as `x,y`.
pub fn numbers<const N: usize>(text: &str, form: &str) -> Result<[usize; N]> {
    let separator = if text.contains(',') { ',' } else { ' ' };
    let numbers: Option<Vec<usize>> = text.split(separator).map(|number| number.trim().parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).with_context(|| format!("{} is not {form}", quote(text)))
}
