//! What each cell of the board shows.

use std::collections::HashMap;

use noughts_core::{Cell, Lesson, Mark, Outcome, Position, Reason, Size, Step, Value};
use ratatui::style::Style;

use crate::tui::app::{App, Mode, target};
use crate::tui::study::{Stage, Study};

/// More would hide the marks and the proven values, so unproven cells are then left plain.
const MOST_QUESTION_MARKS: usize = 36;

/// What fits in a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Room {
    Words,
    /// Three characters.
    Short,
    Symbol,
}

/// Text in an empty cell, in a form for each [`Room`].
pub struct Note {
    long: String,
    short: String,
    symbol: char,
    pub style: Style,
}

impl Note {
    fn new(long: impl Into<String>, short: impl Into<String>, style: Style) -> Self {
        let short: String = short.into();
        Self { long: long.into(), symbol: short.chars().next().unwrap_or(' '), short, style }
    }

    pub fn text(&self, room: Room) -> String {
        match room {
            Room::Words => self.long.clone(),
            Room::Short => self.short.clone(),
            Room::Symbol => self.symbol.to_string(),
        }
    }

    fn of_value(position: &Position, value: Value) -> Self {
        let (word, letter, style) = match value.outcome() {
            None => return Self::new("?", "?", Style::new().dim()),
            Some(Outcome::Draw) => return Self::new("draw", "=", Style::new()),
            Some(Outcome::Win(winner)) if Some(winner) == position.to_move() => {
                ("win", 'W', Style::new().green().bold())
            }
            Some(Outcome::Win(_)) => ("lose", 'L', Style::new().red()),
        };
        match value.score().and_then(|score| score.moves_from(position)) {
            Some(moves) => Self::new(format!("{word} in {moves}"), format!("{letter}{moves}"), style),
            None => Self::new(word, letter, style),
        }
    }
}

pub struct Scene {
    pub position: Position,
    /// The cell that the keys act on.
    pub cursor: Option<Cell>,
    pub last_move: Option<Cell>,
    pub notes: HashMap<Cell, Note>,
}

impl Scene {
    pub fn of(app: &App) -> Self {
        let mut scene = match &app.mode {
            Mode::Study(study) => Self::of_study(study, app.cursor),
            _ => Self::of_game(app),
        };
        scene.cursor = scene.cursor.map(|cursor| target(&scene.position, cursor));
        if scene.position.to_move() == Some(Mark::X) {
            for (cell, _) in scene.position.forbidden() {
                scene.notes.entry(cell).or_insert_with(|| Note::new("foul", "F", Style::new().red().bold()));
            }
        }
        if scene.cursor.is_some() && scene.position.size() == Size::CLASSIC && !scene.position.rules().is_by_column() {
            for (digit, cell) in (1..).zip(Size::CLASSIC.cells()) {
                scene
                    .notes
                    .entry(cell)
                    .or_insert_with(|| Note::new(digit.to_string(), digit.to_string(), Style::new().dim()));
            }
        }
        scene
    }

    /// The cell to keep in view.
    pub fn focus(&self) -> Cell {
        self.cursor.or(self.last_move).unwrap_or(self.position.size().last_cell())
    }

    pub fn mark(&self, cell: Cell) -> Option<Mark> {
        self.position.board().get(cell)
    }

    fn of_game(app: &App) -> Self {
        let position = *app.series.position();
        let mut notes = HashMap::new();
        if let Some(hint) = &app.notes.hint {
            notes.insert(hint.cell(), Note::new("hint", "+", Style::new().green().bold()));
        }
        if app.shows_values && !app.series.is_computers_turn() {
            let value = |cell| app.notes.values.as_ref().and_then(|analysis| analysis.value_of(cell));
            let values: Vec<_> = position.moves().map(|cell| (cell, value(cell).unwrap_or(Value::Unknown))).collect();
            let is_sparse = values.iter().filter(|&&(_, value)| value == Value::Unknown).count() > MOST_QUESTION_MARKS;
            let shown = values.into_iter().filter(|&(_, value)| !is_sparse || value != Value::Unknown);
            notes.extend(shown.map(|(cell, value)| (cell, Note::of_value(&position, value))));
        }
        let cursor = position.to_move().map(|_| app.cursor);
        Self { position, cursor, last_move: app.series.game().moves().last().copied(), notes }
    }

    fn of_study(study: &Study, cursor: Cell) -> Self {
        let played = study.lesson();
        match study.stage() {
            Stage::Trying { missed, .. } => {
                let tries = [(played, "played")].into_iter().chain(missed.iter().map(|missed| (missed, "tried")));
                let notes = tries.map(|(lesson, word)| (lesson.cell(), Note::new(word, "-", Style::new().red())));
                Self { position: *played.position(), cursor: Some(cursor), last_move: None, notes: notes.collect() }
            }
            Stage::Hidden => Self { notes: HashMap::new(), ..Self::of_lesson(played) },
            Stage::Solved(_) | Stage::Shown => Self::of_lesson(study.shown()).after(&study.followed()),
        }
    }

    /// The scene with some more moves made. The notes were about the board before them.
    fn after(self, steps: &[Step]) -> Self {
        let Some(last) = steps.last() else { return self };
        let position =
            steps.iter().fold(self.position, |position, step| position.play(step.cell()).unwrap_or(position));
        Self { position, last_move: Some(last.cell()), notes: HashMap::new(), ..self }
    }

    /// The board after a move, with the cells of its reason named.
    fn of_lesson(lesson: &Lesson) -> Self {
        let mut notes = HashMap::new();
        let (warning, advice) = (Style::new().yellow().bold(), Style::new().green().bold());
        // A stopped fork never came about, so its threats would mislead.
        if !matches!(lesson.reason(), Reason::StopsFork(_)) {
            notes.extend(lesson.reason().threats().iter().map(|it| (it.cell(), Note::new("threat", "!", warning))));
            let note = || Note { symbol: '*', ..Note::new("fork", "!!", warning) };
            notes.extend(lesson.reason().fork().map(|fork| (fork.cell(), note())));
        }
        if let Some(better) = lesson.better() {
            for &cell in lesson.best().unwrap_or(&[better.cell()]) {
                let (long, short) =
                    notes.get(&cell).map_or_else(Default::default, |it| (format!("{}\n", it.long), it.short.clone()));
                notes.insert(cell, Note { symbol: '+', ..Note::new(long + "better", short + "+", advice) });
            }
        }
        notes.extend(lesson.instead().map(|other| (other.cell(), Note::new("try", "+", advice))));
        let position = lesson.position().record(lesson.cell()).unwrap_or(*lesson.position());
        Self { position, cursor: None, last_move: Some(lesson.cell()), notes }
    }
}
