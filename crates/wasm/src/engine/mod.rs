//! The rules and the searches.

mod answers;
mod view;
mod watcher;

use std::num::NonZeroUsize;
use std::time::Duration;

use noughts_core::session::{Ending, Puzzle, ReviewBudget, Session};
use noughts_core::{Board, Book, Cell, Grade, Lesson, Mark, Opinion, Opponent, Position, Preset, Size, Solver, report};
use serde_json::to_string;
use wasm_bindgen::prelude::*;

use self::answers::{Analysis, Attempt, Defence, Reply, Review};
use self::view::View;
use self::watcher::Watcher;
use crate::game::Record;
use crate::parsed;
use crate::problem::Problem;

const TABLE_MIB: usize = 32;
/// A review's searches are timed for the command. This engine is slower, so the review's clock is slowed to match.
const SLOWNESS: f64 = 3.0;
/// The time for a move's lesson, once its result has been sought.
const LESSON_MS: f64 = 300.0;
const BEST_LINES: usize = 3;
/// The part of an opinion's time that goes to proofs, so that it offers no move that plainly loses.
const PROOF_SHARE: f64 = 0.4;

/// A game with no moves, or the problem with it. With no board, it begins at the usual one of the rules.
///
/// `turn` makes it a set-up position. Unless that or `first` says who started, X did if that is possible.
#[wasm_bindgen]
pub fn start(
    board: Option<String>,
    rules: &str,
    k: Option<usize>,
    first: Option<String>,
    turn: Option<String>,
) -> Result<String, JsError> {
    let (preset, first, turn): (Preset, _, _) = (rules.parse()?, parsed(first)?, parsed(turn)?);
    let board = board.as_deref().map_or(Ok(Board::empty(preset.size().unwrap_or(Size::CLASSIC))), str::parse);
    let start = board.map_err(Problem::from).and_then(|board| {
        let rules = preset.rules(board.size(), k)?;
        let start = match turn {
            Some(turn) => Position::set_up(board, rules, turn),
            None => Position::new(board, rules, first.unwrap_or(Mark::X)).or_else(|error| {
                Position::new(board, rules, error.legal_if_first().filter(|_| first.is_none()).ok_or(error)?)
            }),
        };
        Ok::<_, Problem>(Record::of(&start?, &[]))
    });
    Ok(to_string(&start)?)
}

/// Replays a game, as what the page draws or the problem with it.
#[wasm_bindgen]
pub fn view(game: Record) -> Result<String, JsError> {
    Ok(to_string(&View::of(&game))?)
}

/// How many moves stand after an undo or a redo, if there is one to make.
#[wasm_bindgen]
pub fn step(game: Record, seats: &str, redo: bool) -> Result<Option<usize>, JsError> {
    let mut session = Session::new(game.replay()?, seats.parse()?);
    let stepped = if redo { session.redo() } else { session.undo() };
    Ok(stepped.then(|| session.game().moves().len()))
}

/// What a game adds to the tally.
#[wasm_bindgen]
pub fn ending(game: Record, seats: &str) -> Result<Option<String>, JsError> {
    Ok(Session::new(game.replay()?, seats.parse()?).ending().map(Ending::as_str).map(String::from))
}

/// The usual time for a game's review.
#[wasm_bindgen]
pub fn review_ms(game: Record) -> Result<u32, JsError> {
    Ok(ReviewBudget::standard(game.replay()?.position().size()).total().as_millis() as u32)
}

/// A time as a review's clock tells it.
fn slowed(ms: f64) -> Duration {
    Duration::from_millis((ms / SLOWNESS) as u64)
}

/// A solver that keeps its table from one search to the next. Each takes a legal game, and at most `ms`.
#[wasm_bindgen]
pub struct Engine(Solver);

#[wasm_bindgen]
impl Engine {
    /// An engine on one thread.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(Solver::with_limits(NonZeroUsize::MIN, TABLE_MIB))
    }

    /// The opponent's move, with the help of a book's file if that is sound.
    pub fn reply(
        &mut self,
        game: Record,
        level: &str,
        seed: u32,
        book: Option<Vec<u8>>,
        watcher: &Watcher,
        ms: f64,
    ) -> Result<String, JsError> {
        let opponent = Opponent::new(level.parse()?, seed.into());
        let book = book.and_then(|bytes| Book::from_bytes(&bytes).ok());
        let reply = opponent.reply_with_book(&mut self.0, game.replay()?.position(), book.as_ref(), &watcher.until(ms));
        let reply = reply.ok_or_else(|| JsError::new("the game is over"))?;
        Ok(to_string(&Reply::from(&reply))?)
    }

    /// The lesson of one move.
    pub fn explain(&mut self, game: Record, cell: &str, watcher: &Watcher, ms: f64) -> Result<String, JsError> {
        Ok(to_string(&report::Lesson::from(&self.lesson(&game, cell, watcher, ms)?))?)
    }

    /// The lesson of a move, with the time spent on its result. It ends soon after that is proven.
    pub fn check(&mut self, game: Record, cell: &str, watcher: &Watcher, ms: f64) -> Result<String, JsError> {
        self.0.solve(&game.replay()?.position().play(cell.parse()?)?, &watcher.until(ms));
        self.explain(game, cell, watcher, watcher.elapsed() + LESSON_MS)
    }

    /// A move to advise where those of `lost` are proven to lose, and `refutation` wins against one of them.
    pub fn defend(
        &mut self,
        game: Record,
        lost: Vec<String>,
        refutation: Vec<String>,
        watcher: &Watcher,
        ms: f64,
    ) -> Result<String, JsError> {
        let cells = |names: Vec<String>| names.iter().map(|name| name.parse()).collect::<Result<Vec<Cell>, _>>();
        let (position, lost, refutation) = (*game.replay()?.position(), cells(lost)?, cells(refutation)?);
        let (clock, monitor) = (|| slowed(watcher.elapsed()), || watcher.is_cancelled());
        let defence =
            ReviewBudget::new(slowed(ms)).defence(&mut self.0, &position, &lost, &refutation, &clock, &monitor);
        Ok(to_string(&Defence::from(defence))?)
    }

    /// Judges a try at a puzzle, whose own move has this `grade`, and this better move as its `answer`.
    pub fn attempt(
        &mut self,
        game: Record,
        cell: &str,
        grade: Option<String>,
        answer: Option<String>,
        watcher: &Watcher,
        ms: f64,
    ) -> Result<String, JsError> {
        let grade = [Grade::Inaccurate, Grade::Blunder].into_iter().find(|it| Some(it.as_str()) == grade.as_deref());
        let puzzle = Puzzle::new(grade, parsed(answer)?);
        Ok(to_string(&Attempt::of(puzzle, &self.lesson(&game, cell, watcher, ms)?))?)
    }

    /// The lesson of every move, or `null` if the page has cancelled. The watcher is told of them as they are proven.
    pub fn analyse(&mut self, game: Record, watcher: &Watcher, ms: f64) -> Result<String, JsError> {
        let analysis = self.0.analyze(game.replay()?.position(), &watcher.until(ms));
        Ok(to_string(&(!watcher.is_cancelled()).then(|| Analysis::from(&analysis)))?)
    }

    /// Who is ahead, and the best lines; or the result, if that is proven on the way.
    pub fn opinion(&mut self, game: Record, watcher: &Watcher, ms: f64) -> Result<String, JsError> {
        let analysis = self.0.analyze(game.replay()?.position(), &|| watcher.is_past(ms * PROOF_SHARE));
        // On a slow phone the proofs may overrun, and an opinion with no search behind it would be noise.
        let end = watcher.elapsed() + ms * (1.0 - PROOF_SHARE);
        Ok(match Opinion::of_analysis(&analysis, BEST_LINES, &|| watcher.is_past(end)) {
            Some(opinion) => to_string(&report::Opinion::from(&opinion))?,
            None => to_string(&analysis.value().outcome())?,
        })
    }

    /// The lesson of each move made, and which of them are puzzles for the people who sit at `seats`.
    ///
    /// `winners` has the proven winner before each move, or else an empty text.
    pub fn review(
        &mut self,
        game: Record,
        seats: &str,
        winners: Vec<String>,
        watcher: &Watcher,
        ms: f64,
    ) -> Result<String, JsError> {
        let won: Vec<_> = (0..).zip(winners).filter_map(|(place, name)| Some((place, name.parse().ok()?))).collect();
        let (clock, monitor) = (|| slowed(watcher.elapsed()), || watcher.is_cancelled());
        let review = ReviewBudget::new(slowed(ms)).review_knowing(&mut self.0, &game.replay()?, &won, &clock, &monitor);
        Ok(to_string(&Review::of(&review, seats.parse()?))?)
    }
}

impl Engine {
    fn lesson(&mut self, game: &Record, cell: &str, watcher: &Watcher, ms: f64) -> Result<Lesson, JsError> {
        Ok(Lesson::search(&mut self.0, game.replay()?.position(), cell.parse()?, &watcher.until(ms))?)
    }
}
