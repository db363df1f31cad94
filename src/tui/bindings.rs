//! Which key asks for what. One table gives both the keys on screen and their effect.

use std::borrow::Cow;

use noughts_core::{Cell, Size};
use ratatui::crossterm::event::KeyCode;

use super::action::Action;
use super::app::{App, Mode};
use super::study::Stage;

/// On a wider board, one digit does not yet name a column.
const MOST_COLUMNS_BY_DIGIT: usize = 9;

/// A key as the screen lists it.
#[derive(Clone)]
pub struct Binding {
    pub key: Cow<'static, str>,
    pub label: &'static str,
    /// `None` for a group of keys.
    pub action: Option<Action>,
}

pub const fn key(key: &'static str, label: &'static str, action: Action) -> Binding {
    Binding { key: Cow::Borrowed(key), label, action: Some(action) }
}

const fn keys(key: &'static str, label: &'static str) -> Binding {
    Binding { key: Cow::Borrowed(key), label, action: None }
}

/// The keys that work now, the most needed first.
pub fn bindings(app: &App) -> Vec<Binding> {
    let pointing = |verb| {
        let rules = app.series.position().rules();
        let (arrows, other_ways) = match rules.column(rules.size().last_cell()) {
            Some(last) => ("←→", Binding { key: format!("1-{last}").into(), label: "or click a column", action: None }),
            None if rules.size() == Size::CLASSIC => ("←↑↓→", keys("1-9", "or click a cell")),
            None => ("←↑↓→", keys("b2", "type a cell")),
        };
        [keys(arrows, "move"), key("Enter", verb, Action::Enter), other_ways].into_iter()
    };
    let (undo, new) = (key("u", "undo", Action::Undo), key("n", "new game", Action::Setup));
    let (back, reveal) = (key("Esc", "back", Action::Back), key("s", "show answer", Action::Reveal));
    let mut bindings: Vec<Binding> = match &app.mode {
        Mode::Play if app.series.position().outcome().is_some() => {
            vec![key("Enter", "review", Action::Review), key("a", "play again", Action::Again), undo, new]
        }
        Mode::Play => {
            let aids = [key("h", "hint", Action::Hint), key("v", "values", Action::Values)];
            pointing("play").chain(aids).chain([undo, key("r", "redo", Action::Redo), new]).collect()
        }
        Mode::Setup(_) => vec![keys("↑↓", "choose"), keys("←→", "change"), key("Enter", "start", Action::Enter), back],
        Mode::Reviewing => vec![back],
        Mode::Study(study) => {
            let steps = [key("←", "previous", Action::Arrow(-1, 0)), key("→", "next", Action::Arrow(1, 0))];
            let leave = [key("p", "resume here", Action::Resume), key("a", "play again", Action::Again), new, back];
            match study.stage() {
                Stage::Trying { .. } => pointing("try").chain([reveal]).chain(leave).collect(),
                Stage::Hidden => {
                    steps.into_iter().chain([key("Enter", "try again", Action::Enter), reveal]).chain(leave).collect()
                }
                Stage::Shown | Stage::Solved(_) => {
                    let follow = (!study.forcing_line().is_empty()).then(|| key("f", "follow the win", Action::Follow));
                    steps.into_iter().chain(follow).chain(leave).collect()
                }
            }
        }
    };
    bindings.push(key("q", "quit", Action::Quit));
    // A letter that starts a cell's name can't also be a command, so the command takes the capital.
    for binding in &mut bindings {
        if binding.key.parse().is_ok_and(|letter| app.starts_a_name(letter)) {
            binding.key = binding.key.to_uppercase().into();
        }
    }
    bindings
}

pub fn action_of(code: KeyCode, app: &App) -> Option<Action> {
    let listed = |name: &str| bindings(app).into_iter().find(|it| it.key.eq_ignore_ascii_case(name))?.action;
    let rules = app.series.position().rules();
    match code {
        KeyCode::Left => Some(Action::Arrow(-1, 0)),
        KeyCode::Right => Some(Action::Arrow(1, 0)),
        KeyCode::Up => Some(Action::Arrow(0, -1)),
        KeyCode::Down => Some(Action::Arrow(0, 1)),
        // A lone letter is no move, so it is taken as the command that it would be on a narrower board.
        KeyCode::Enter | KeyCode::Char(' ') => listed(&app.typed).or_else(|| listed("Enter")),
        KeyCode::Backspace => Some(Action::Erase),
        KeyCode::Esc => Some(Action::Back),
        KeyCode::Char('?') => Some(Action::Keys),
        KeyCode::Char(digit @ '0'..='9') if !app.typed.is_empty() => Some(Action::Type(digit)),
        KeyCode::Char(digit @ '1'..='9') if rules.is_by_column() && app.is_choosing() => {
            let top = Cell::new(digit as usize - '1' as usize, 0).filter(|&top| rules.size().index(top).is_some());
            if rules.size().width() <= MOST_COLUMNS_BY_DIGIT {
                top.map(Action::Choose)
            } else {
                Some(Action::Type(digit))
            }
        }
        KeyCode::Char(digit @ '1'..='9') if rules.size() == Size::CLASSIC => {
            Size::CLASSIC.cell(digit as usize - '1' as usize).map(Action::Choose)
        }
        KeyCode::Char(letter) if app.starts_a_name(letter) => Some(Action::Type(letter)),
        KeyCode::Char(letter) => {
            let small = letter.to_ascii_lowercase();
            listed(&letter.to_string()).or(app.starts_a_name(small).then_some(Action::Type(small)))
        }
        _ => None,
    }
}
