//! A position as an SVG picture, for notebooks and slides.

mod canvas;

use std::fmt;

use canvas::{BAD, Canvas, GOOD, MUTED, Tile};

use crate::{Analysis, Cell, Foul, Lesson, Mark, Outcome, Position, Reason, Value, Variant};

/// A drawing of a position. It prints as one line of SVG, which needs no style sheet, script or other file.
///
/// ```
/// use noughts_core::{Picture, Position, Solver, Unlimited};
///
/// let position: Position = "X../.O./..X".parse()?;
/// let analysis = Solver::new().analyze(&position, &Unlimited);
/// assert!(Picture::of_analysis(&analysis).to_string().contains("Loss in 2"));
/// # Ok::<(), noughts_core::notation::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    position: &'a Position,
    analysis: Option<&'a Analysis>,
    lesson: Option<&'a Lesson>,
}

impl<'a> Picture<'a> {
    /// The marks, and the winner's line if there is one.
    pub const fn of_position(position: &'a Position) -> Self {
        Self { position, analysis: None, lesson: None }
    }

    /// The marks, and in each empty cell the value of playing there.
    pub const fn of_analysis(analysis: &'a Analysis) -> Self {
        Self { analysis: Some(analysis), ..Self::of_position(analysis.position()) }
    }

    /// The marks, the lesson's move, the replies that decide it, and the lines that its reason is about.
    pub const fn of_lesson(lesson: &'a Lesson) -> Self {
        Self { lesson: Some(lesson), ..Self::of_position(lesson.position()) }
    }

    /// Adds a lesson to the picture of its position. A lesson on any other position is left out.
    #[must_use]
    pub fn with_lesson(self, lesson: Option<&'a Lesson>) -> Self {
        Self { lesson: lesson.filter(|lesson| lesson.position() == self.position), ..self }
    }

    fn value_of(&self, cell: Cell) -> Option<Value> {
        let taught = self.lesson.filter(|lesson| lesson.cell() == cell).map(Lesson::after);
        self.analysis.and_then(|analysis| analysis.value_of(cell)).or(taught)
    }

    fn is_best(&self, cell: Cell) -> bool {
        self.analysis.is_some_and(|analysis| {
            let has_top_score = analysis.value().score().is_some() && analysis.value_of(cell) == Some(analysis.value());
            has_top_score || analysis.best().is_some_and(|best| best.contains(&cell))
        })
    }

    /// A move's value for the mover, in words or as a letter, and its colour.
    fn label(&self, value: Value, is_brief: bool) -> (String, &'static str) {
        let (word, colour) = match value.outcome() {
            None => return ("?".to_owned(), MUTED),
            Some(Outcome::Draw) => ("Draw", MUTED),
            Some(Outcome::Win(winner)) if self.position.to_move() == Some(winner) => ("Win", GOOD),
            Some(Outcome::Win(_)) => ("Loss", BAD),
        };
        let (word, joint) = if is_brief { (&word[..1], "") } else { (word, " in ") };
        let moves = value.score().and_then(|score| score.moves_from(self.position));
        (moves.map_or_else(|| word.to_owned(), |moves| format!("{word}{joint}{moves}")), colour)
    }

    fn caption(&self) -> String {
        let (position, k) = (self.position, self.position.rules().k());
        let rules = match position.rules().variant() {
            Variant::Freestyle => String::new(),
            variant => format!(", {variant} rules"),
        };
        let Some(mover) = position.to_move() else {
            return match position.outcome() {
                Some(Outcome::Win(winner)) if position.winning_cells().is_empty() => {
                    format!("{winner} has won{rules}.")
                }
                Some(Outcome::Win(winner)) => format!("{winner} has won, with {k} in a row{rules}."),
                _ => format!("The game is a draw{rules}."),
            };
        };
        let verdict = match (self.lesson, self.analysis.map(Analysis::value)) {
            (Some(lesson), _) => format!(" {lesson}"),
            (None, None) => String::new(),
            (None, Some(value)) => {
                match (value.outcome(), value.score().and_then(|score| score.moves_from(position))) {
                    (None, _) => " The result is not proven.".to_owned(),
                    (Some(Outcome::Draw), _) => " Best play draws.".to_owned(),
                    (Some(winner), Some(moves)) => format!(" {winner} wins in {moves}."),
                    (Some(winner), None) => format!(" {winner} wins."),
                }
            }
        };
        let set_up = if position.is_set_up() { ", set up" } else { "" };
        let fouls: Vec<String> = self.fouls().iter().map(|(cell, foul)| format!("{cell} ({foul})")).collect();
        let fouls = if fouls.is_empty() { String::new() } else { format!(" X may not play {}.", fouls.join(", ")) };
        format!("{mover} to move, {k} in a row{rules}{set_up}.{verdict}{fouls}")
    }

    fn fouls(&self) -> Vec<(Cell, Foul)> {
        if self.position.to_move() == Some(Mark::X) { self.position.forbidden() } else { Vec::new() }
    }

    fn draw_cell(&self, canvas: &mut Canvas, cell: Cell, is_winning: bool, play: &[(Cell, Mark)]) {
        let label = self.value_of(cell).map(|value| self.label(value, canvas.is_crowded()));
        let mark = self.position.board().get(cell);
        let tint = mark.filter(|_| is_winning).map(canvas::colour).or(label.as_ref().map(|label| label.1));
        canvas.tile(cell, Tile { tint: tint.filter(|&tint| tint != MUTED), is_best: self.is_best(cell) });
        let turn = play.iter().position(|&(played, _)| played == cell);
        match (mark, turn) {
            (Some(mark), _) => canvas.mark(cell, mark),
            (None, Some(turn)) => canvas.future_mark(cell, play[turn].1, (play.len() > 1).then_some(turn + 1)),
            (None, None) => {}
        }
        let is_target = || self.lesson.is_some_and(|it| it.reason().threats().iter().any(|it| it.cell() == cell));
        if let Some((text, colour)) = label {
            canvas.label(cell, &text, colour, turn.is_some() || is_target());
        }
    }
}

/// The lesson's move, and then the replies that show its point.
fn play(lesson: &Lesson) -> Vec<(Cell, Mark)> {
    let line = || lesson.line().unwrap_or_default().to_vec();
    let replies = match lesson.reason() {
        Reason::KeepsWin | Reason::WinsSlowly | Reason::AllowsWin => line(),
        Reason::Forces(_) if lesson.after().outcome() == Some(Outcome::Win(lesson.mover())) => line(),
        Reason::AllowsFork { fork, .. } => vec![fork.cell()],
        _ => lesson.refutation().into_iter().collect(),
    };
    let sides = [lesson.mover(), lesson.mover().other()].into_iter().cycle();
    [lesson.cell()].into_iter().chain(replies).zip(sides).collect()
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut canvas = Canvas::new(self.position.rules());
        let (play, winning) = (self.lesson.map(play).unwrap_or_default(), self.position.winning_cells());
        for cell in self.position.size().cells() {
            self.draw_cell(&mut canvas, cell, winning.contains(&cell), &play);
        }
        for (cell, _) in self.fouls().into_iter().filter(|&(cell, _)| self.value_of(cell).is_none()) {
            canvas.label(cell, if canvas.is_crowded() { "F" } else { "Foul" }, BAD, false);
        }
        if let Some(lesson) = self.lesson {
            let owner = if lesson.reason().has_own_threats() { lesson.mover() } else { lesson.mover().other() };
            for threat in lesson.reason().threats() {
                let target = Some(threat.cell()).filter(|&target| play.iter().all(|&(cell, _)| cell != target));
                canvas.line(threat.line(), owner, target);
            }
        }
        canvas.finish(f, &self.position.to_string(), &self.caption())
    }
}
