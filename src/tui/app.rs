//! The state of the full-screen game, and how actions and the engine's answers change it.

use noughts_core::notation::read_move;
use noughts_core::{Analysis, Cell, Position, Reply};

use super::action::Action;
use super::engine::{Answer, Job};
use super::setup::Setup;
use super::study::{Stage, Study};
use crate::output::moves::{leading, what_to_type};
use crate::play::{Series, centre};

pub enum Mode {
    Play,
    Setup(Setup),
    /// Waiting for the review.
    Reviewing,
    Study(Box<Study>),
}

/// What is said about the position in play. A move clears it.
#[derive(Default)]
pub struct Notes {
    pub reply: Option<Reply>,
    pub hint: Option<Reply>,
    pub wants_hint: bool,
    pub values: Option<Analysis>,
    values_done: bool,
}

pub struct App {
    pub series: Series,
    pub mode: Mode,
    pub cursor: Cell,
    /// The start of a move's name.
    pub typed: String,
    pub notes: Notes,
    pub shows_values: bool,
    /// Whether the list of keys covers the screen.
    pub shows_keys: bool,
    /// Why the last action did nothing.
    pub refusal: Option<String>,
}

impl App {
    pub fn new(series: Series) -> Self {
        let cursor = centre(series.position().size());
        let (notes, typed) = (Notes::default(), String::new());
        Self { series, mode: Mode::Play, cursor, typed, notes, shows_values: false, shows_keys: false, refusal: None }
    }

    /// Whether a move can be chosen now.
    pub fn is_choosing(&self) -> bool {
        match &self.mode {
            Mode::Play => self.series.position().outcome().is_none(),
            Mode::Study(study) => study.is_trying(),
            _ => false,
        }
    }

    /// Whether a small letter would now begin the name of a cell. Columns are chosen by number.
    pub fn starts_a_name(&self, letter: char) -> bool {
        let rules = self.series.position().rules();
        self.is_choosing() && !rules.is_by_column() && ('a'..=rules.size().last_cell().letter()).contains(&letter)
    }

    /// The search that the screen is waiting for.
    pub fn job(&self) -> Option<Job> {
        let (series, position) = (&self.series, *self.series.position());
        match &self.mode {
            Mode::Reviewing => Some(Job::Review(series.game().clone())),
            Mode::Study(study) => match study.stage() {
                Stage::Trying { pending, .. } => pending.map(|cell| Job::Attempt(*study.lesson().position(), cell)),
                _ => None,
            },
            Mode::Setup(_) => None,
            Mode::Play if position.outcome().is_some() => None,
            Mode::Play if series.is_computers_turn() => Some(Job::Reply(series.opponent(), position)),
            Mode::Play if self.notes.wants_hint => Some(Job::Hint(series.adviser(), position)),
            Mode::Play => (self.shows_values && !self.notes.values_done).then_some(Job::Values(position)),
        }
    }

    /// Takes an answer to the current [`job`](Self::job).
    pub fn receive(&mut self, answer: Answer) {
        match answer {
            Answer::Reply(reply) => {
                self.play(reply.cell());
                self.notes.reply = Some(reply);
                if self.series.position().outcome().is_some() {
                    self.typed.clear();
                }
            }
            Answer::Hint(hint) => {
                (self.cursor, self.notes.hint, self.notes.wants_hint) = (hint.cell(), Some(hint), false)
            }
            Answer::Values { analysis, done } => (self.notes.values, self.notes.values_done) = (Some(analysis), done),
            Answer::Review(review) => {
                self.mode =
                    Study::new(review, self.series.seats()).map_or(Mode::Play, |study| Mode::Study(study.into()));
                if let Mode::Study(study) = &self.mode {
                    self.cursor = study.lesson().cell();
                }
            }
            Answer::Attempt(lesson) => {
                if let Mode::Study(study) = &mut self.mode {
                    study.grade(lesson);
                }
            }
        }
    }

    pub fn act(&mut self, action: Action) {
        self.refusal = None;
        // Any key puts the list of keys away, and a listed key also does its work.
        let was_showing_keys = std::mem::take(&mut self.shows_keys);
        let Some(action) = self.follow_typing(action) else { return };
        match (&mut self.mode, action) {
            (_, Action::Keys) => self.shows_keys = !was_showing_keys,
            (_, Action::Back) if was_showing_keys => {}
            (_, Action::Again) => {
                self.series.play_again();
                self.begin();
            }
            (_, Action::Setup) => self.mode = Mode::Setup(Setup::like(&self.series)),
            (Mode::Play, _) => self.act_in_play(action),

            (Mode::Setup(setup), Action::Arrow(0, down)) => setup.select(down),
            (Mode::Setup(setup), Action::Arrow(right, _)) => setup.adjust(setup.row(), right),
            (Mode::Setup(setup), Action::Adjust(row, step)) => setup.adjust(row, step),
            (Mode::Setup(setup), Action::Enter) => {
                setup.start(&mut self.series);
                self.begin();
            }

            (Mode::Study(study), Action::Reveal) => study.reveal(),
            (Mode::Study(study), Action::Follow) => study.follow(),
            (Mode::Study(study), Action::Resume) => {
                self.series.rewind(study.place());
                (self.mode, self.notes) = (Mode::Play, Notes::default());
            }
            (Mode::Study(study), Action::Back) if study.is_trying() => study.stop_trying(),
            (Mode::Study(study), _) if study.is_trying() => {
                let position = *study.lesson().position();
                if let Some(cell) = point(&mut self.cursor, &position, action) {
                    match position.play(cell) {
                        Ok(_) => study.attempt(cell),
                        Err(error) => self.refusal = Some(leading(&format!("{error}."))),
                    }
                }
            }
            (Mode::Study(study), Action::Arrow(right, down)) => study.step(right + down),
            (Mode::Study(study), Action::Enter) => {
                self.cursor = study.lesson().cell();
                study.retry();
            }

            (_, Action::Back) => self.mode = Mode::Play,
            _ => {}
        }
    }

    /// Keeps the name being typed, with the cursor on it, and gives the action that is left to do.
    fn follow_typing(&mut self, action: Action) -> Option<Action> {
        let mut name = std::mem::take(&mut self.typed);
        let position = self.series.position();
        let cell = |name: &str| read_move(name, position, None).ok();
        match action {
            Action::Type(letter @ 'a'..='z') => name = letter.to_string(),
            Action::Type(digit) if name.len() <= 3 => name.push(digit),
            Action::Type(_) => {}
            Action::Erase => drop(name.pop()),
            Action::Back if !name.is_empty() => name.clear(),
            Action::Enter if !name.is_empty() => {
                let refusal = || format!("{name} is not a {}.", what_to_type(position.rules()));
                self.refusal = cell(&name).is_none().then(refusal);
                return cell(&name).map(Action::Choose);
            }
            _ => return Some(action),
        }
        (self.cursor, self.typed) = (cell(&name).unwrap_or(self.cursor), name);
        None
    }

    fn act_in_play(&mut self, action: Action) {
        match action {
            Action::Hint => self.notes.wants_hint = !self.series.is_computers_turn(),
            Action::Values => self.shows_values = !self.shows_values,
            Action::Undo => self.step(Series::undo, "undo"),
            Action::Redo => self.step(Series::redo, "redo"),
            Action::Review => self.mode = Mode::Reviewing,
            _ if self.series.position().outcome().is_some() => {}
            _ => match point(&mut self.cursor, self.series.position(), action) {
                Some(_) if self.series.is_computers_turn() => {
                    self.refusal = Some("It is not your turn yet.".to_owned())
                }
                Some(cell) => self.play(cell),
                None => {}
            },
        }
    }

    fn play(&mut self, cell: Cell) {
        match self.series.play(cell) {
            Ok(()) => (self.notes, self.refusal) = (Notes::default(), None),
            Err(error) => self.refusal = Some(leading(&format!("{error}."))),
        }
    }

    fn step(&mut self, step: fn(&mut Series) -> bool, name: &str) {
        if step(&mut self.series) {
            self.notes = Notes::default();
        } else {
            self.refusal = Some(format!("There is no move to {name}."));
        }
    }

    fn begin(&mut self) {
        (self.mode, self.notes, self.cursor) = (Mode::Play, Notes::default(), centre(self.series.position().size()));
    }
}

/// The cell that the cursor stands for: under gravity, the one that a disc would fall to, or the top of a full column.
pub fn target(position: &Position, cursor: Cell) -> Cell {
    match position.drop_cell(cursor.column()) {
        _ if !position.rules().is_by_column() => cursor,
        Ok(landing) => landing,
        Err(_) => Cell::new(cursor.column(), 0).unwrap_or(cursor),
    }
}

/// Moves the cursor as an action asks, and gives the cell if the action chooses one.
fn point(cursor: &mut Cell, position: &Position, action: Action) -> Option<Cell> {
    match action {
        Action::Arrow(right, down) => {
            let next =
                Cell::new(cursor.column().saturating_add_signed(right), cursor.row().saturating_add_signed(down));
            *cursor = next.filter(|&cell| position.size().index(cell).is_some()).unwrap_or(*cursor);
            None
        }
        Action::Choose(cell) => {
            *cursor = cell;
            Some(target(position, cell))
        }
        Action::Enter => Some(target(position, *cursor)),
        _ => None,
    }
}
