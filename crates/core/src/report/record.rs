//! Positions, analyses, solutions and reviewed moves as objects of JSON.

use std::fmt;

use serde::Serialize;

use super::Opinion;
use super::append::{Append, plies, result, score};
use super::lesson::{Step, Why};
use super::ruled_out::RuledOut;
use crate::{Analysis, Cell, Grade, Lesson, Mark, Position, Review, Solution, Value};

/// One object of JSON, to which a caller may add keys of its own. It prints on one line.
///
/// ```
/// use noughts_core::report::Record;
///
/// let record = Record::of_position(&"X../.../...".parse()?).with("id", &7);
/// assert_eq!(
///     record.to_string(),
///     r#"{"board":"X../.../...","k":3,"first":"X","to_move":"O","rules":"freestyle","id":7}"#
/// );
/// # Ok::<(), noughts_core::notation::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    /// All but the closing brace.
    text: Vec<u8>,
}

impl Record {
    /// A position alone.
    pub fn of_position(position: &Position) -> Self {
        Self::build(|record| record.board(position).turn(position).rules(position))
    }

    /// An analysis, with the reason for each move if `lessons` has one for each.
    pub fn of_analysis(analysis: &Analysis, lessons: &[Lesson]) -> Self {
        let position = analysis.position();
        Self::build(|record| {
            record.board(position).turn(position).value(analysis.value(), position);
            record.cells("best", analysis.best()).cells("line", analysis.line()).key("moves").text("[");
            for (number, &(cell, value)) in analysis.moves().iter().enumerate() {
                record.text.text(if number == 0 { "{" } else { ",{" });
                record.played("cell", Some(cell), position).index(cell, position).value(value, position);
                if let Some(lesson) = lessons.get(number) {
                    record.grade(lesson).reason(lesson);
                }
                record.text.push(b'}');
            }
            record.text.push(b']');
            record.rules(position).forbidden(position)
        })
    }

    /// What a search of so many seconds found. It has `score` and `plies` if a score was asked for.
    pub fn of_solution(position: &Position, solution: &Solution, seconds: f64) -> Self {
        let ruled_out = RuledOut::by(solution);
        Self::build(|record| {
            record.board(position).turn(position);
            match solution.value() {
                Some(value) => record.value(value, position),
                None => record.word("result", Some(result(solution.outcome()))),
            };
            record.played("move", solution.keeping_move(), position).key("nodes").number(solution.nodes());
            record.json("seconds", &seconds).json("no_win_within", &ruled_out.no_win_within());
            record.word("cannot_win", ruled_out.cannot_win().map(Mark::as_str)).rules(position)
        })
    }

    /// One move, with the board before it and the value after it.
    pub fn of_lesson(lesson: &Lesson) -> Self {
        Self::build(|record| record.lesson(lesson).outcome_of(lesson))
    }

    /// Each move of a game as [`of_lesson`](Self::of_lesson) gives it, with its part in the result.
    pub fn of_review(review: &Review) -> impl Iterator<Item = Self> {
        let missed: Vec<usize> = review.missed_wins().collect();
        review.lessons().iter().enumerate().map(move |(place, lesson)| {
            Self::build(|record| {
                record.lesson(lesson).json("deciding", &(review.deciding() == Some(place)));
                record.json("lost_by", &(review.lost_by() == Some(place)));
                record.json("missed_win", &missed.contains(&place)).outcome_of(lesson);
                match review.x_chance(place) {
                    Some(chance) => record.json("x_chance", &chance),
                    None => record,
                }
            })
        })
    }

    /// Adds a key, which must need no escaping and be new to the record.
    #[must_use]
    pub fn with(mut self, key: &'static str, value: &impl Serialize) -> Self {
        self.json(key, value);
        self
    }

    /// Adds `opinion`, which is null if the result is proven.
    #[must_use]
    pub fn with_opinion(self, opinion: Option<&crate::Opinion>) -> Self {
        self.with("opinion", &opinion.map(Opinion::from))
    }

    /// Adds `forcing_line`, a win from the record's position, unless it is empty.
    #[must_use]
    pub fn with_forcing_line(self, steps: &[crate::Step], position: &Position) -> Self {
        let steps: Vec<Step> = steps.iter().map(|&step| Step::new(step, position.rules())).collect();
        if steps.is_empty() { self } else { self.with("forcing_line", &steps) }
    }

    /// Adds a move in the record's position under a key. Under gravity it comes with its `column`.
    #[must_use]
    pub fn with_move(mut self, key: &'static str, cell: Cell, position: &Position) -> Self {
        self.played(key, Some(cell), position);
        self
    }

    /// The record and a line feed.
    pub fn into_line(mut self) -> Vec<u8> {
        self.text.text("}\n");
        self.text
    }

    fn build(fill: impl FnOnce(&mut Self) -> &mut Self) -> Self {
        let mut record = Self { text: Vec::with_capacity(1024) };
        record.text.push(b'{');
        fill(&mut record);
        record
    }

    fn board(&mut self, position: &Position) -> &mut Self {
        self.key("board").text("\"").board(position).text("\"");
        self.key("k").number(position.rules().k());
        self.word("first", Some(position.first().as_str()))
    }

    fn turn(&mut self, position: &Position) -> &mut Self {
        self.word("to_move", position.to_move().map(Mark::as_str))
    }

    fn rules(&mut self, position: &Position) -> &mut Self {
        self.word("rules", Some(position.rules().variant().as_str()));
        if position.is_set_up() { self.json("set_up", &true) } else { self }
    }

    fn forbidden(&mut self, position: &Position) -> &mut Self {
        if !position.rules().has_fouls(Mark::X) {
            return self;
        }
        let (cells, fouls): (Vec<_>, Vec<_>) =
            position.forbidden().into_iter().map(|(at, it)| (at, it.as_str())).unzip();
        self.cells("forbidden", Some(&cells)).json("fouls", &fouls)
    }

    fn value(&mut self, value: Value, from: &Position) -> &mut Self {
        self.word("result", Some(result(value.outcome()))).key("score").number_or(score(value), "null");
        self.key("plies").number_or(plies(value, from), "null");
        self
    }

    fn played(&mut self, key: &str, cell: Option<Cell>, position: &Position) -> &mut Self {
        match cell {
            Some(cell) => self.key(key).text("\"").cell(cell).text("\""),
            None => self.key(key).text("null"),
        };
        if position.rules().is_by_column() {
            self.key("column").number_or(cell.and_then(|cell| position.rules().column(cell)), "null");
        }
        self
    }

    fn index(&mut self, cell: Cell, position: &Position) -> &mut Self {
        self.key("index").number(position.size().index_of(cell));
        self
    }

    fn lesson(&mut self, lesson: &Lesson) -> &mut Self {
        self.key("ply").number(lesson.position().ply() + 1);
        self.word("player", Some(lesson.mover().as_str())).played("cell", Some(lesson.cell()), lesson.position());
        self.grade(lesson).cells("best", lesson.best()).reason(lesson)
    }

    fn outcome_of(&mut self, lesson: &Lesson) -> &mut Self {
        let after = lesson.after();
        self.board(lesson.position()).word("result", Some(result(after.outcome())));
        self.key("score").number_or(score(after), "null");
        self.rules(lesson.position())
    }

    fn grade(&mut self, lesson: &Lesson) -> &mut Self {
        self.word("grade", Some(lesson.grade().map_or("unknown", Grade::as_str)))
    }

    fn reason(&mut self, lesson: &Lesson) -> &mut Self {
        self.json("reason", &lesson.to_string()).json("why", &Why::from(lesson))
    }

    #[inline(always)]
    fn key(&mut self, key: &str) -> &mut Vec<u8> {
        if self.text.last() != Some(&b'{') {
            self.text.push(b',');
        }
        self.text.text("\"").text(key).text("\":")
    }

    #[inline]
    fn word(&mut self, key: &str, word: Option<&str>) -> &mut Self {
        match word {
            Some(word) => self.key(key).text("\"").text(word).text("\""),
            None => self.key(key).text("null"),
        };
        self
    }

    fn cells(&mut self, key: &str, cells: Option<&[Cell]>) -> &mut Self {
        let Some(cells) = cells else { return self.word(key, None) };
        self.key(key).text("[");
        for (number, &cell) in cells.iter().enumerate() {
            self.text.text(if number == 0 { "\"" } else { ",\"" }).cell(cell).text("\"");
        }
        self.text.push(b']');
        self
    }

    fn json(&mut self, key: &str, value: &impl Serialize) -> &mut Self {
        serde_json::to_writer(self.key(key), value).expect("the keys of our maps are words");
        self
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}}}", String::from_utf8_lossy(&self.text))
    }
}
