//! Searches of one position or one game.

use noughts_core::session::ReviewBudget;
use noughts_core::{Basis, Game, Lesson, Level, Mark, Opponent, Outcome, Picture, Review, Size, Solver};
use pyo3::prelude::*;
use serde_json::json;

use crate::position::{PyPosition, index};
use crate::watch::Limits;
use crate::{records, value_error};

#[pyfunction]
pub fn analyze(py: Python<'_>, position: PyPosition, limits: Limits) -> PyResult<String> {
    limits.run(py, |watch| {
        let (mut solver, deadline) = (limits.solver(), watch.deadline());
        let analysis = solver.analyze(&position.0, &deadline);
        let is_small = position.0.board().empty_count() <= Size::CLASSIC.area();
        // The line of a draw fills the board, which on a large one costs far more than it teaches.
        let explain = |lesson: Lesson| match is_small || lesson.after().outcome() != Some(Outcome::Draw) {
            true => lesson.with_line(&mut solver, &deadline),
            false => lesson,
        };
        let lessons: Vec<Lesson> = Lesson::all(&analysis).into_iter().map(explain).collect();
        records::analysis(&analysis, &lessons).to_string()
    })
}

#[pyfunction]
pub fn solve(py: Python<'_>, position: PyPosition, limits: Limits) -> PyResult<String> {
    limits.run(py, |watch| {
        let solution = limits.solver().solve(&position.0, &watch.deadline());
        let answer = json!({
            "to_move": position.0.to_move(),
            "result": records::result(solution.outcome()),
            "move": solution.keeping_move(),
            "_earliest_wins": { "X": solution.earliest_win(Mark::X), "O": solution.earliest_win(Mark::O) },
            "nodes": solution.nodes(),
            "seconds": watch.elapsed().as_secs_f64(),
        });
        records::merged([records::position(&position.0), answer]).to_string()
    })
}

#[pyfunction]
pub fn explain(py: Python<'_>, position: PyPosition, index: usize, limits: Limits) -> PyResult<String> {
    let cell = position.cell(index)?;
    let lesson = limits.run(py, |watch| Lesson::search(&mut limits.solver(), &position.0, cell, &watch.deadline()))?;
    Ok(records::lesson(&lesson.map_err(value_error)?).to_string())
}

/// The picture of every move's value, with the lesson on one move if it is given.
#[pyfunction]
pub fn picture(py: Python<'_>, position: PyPosition, index: Option<usize>, limits: Limits) -> PyResult<String> {
    let cell = index.map(|index| position.cell(index)).transpose()?;
    limits.run(py, |watch| {
        let (mut solver, deadline) = (limits.solver(), watch.deadline());
        let analysis = solver.analyze(&position.0, &deadline);
        let lesson = cell.and_then(|cell| Lesson::of(&analysis, cell)).map(|it| it.with_line(&mut solver, &deadline));
        Picture::of_analysis(&analysis).with_lesson(lesson.as_ref()).to_string()
    })
}

#[pyfunction]
pub fn review(py: Python<'_>, start: PyPosition, indices: Vec<usize>, limits: Limits) -> PyResult<String> {
    let mut game = Game::new(start.0);
    for index in indices {
        game.play(start.cell(index)?).map_err(value_error)?;
    }
    limits.run(py, |watch| {
        let review = match limits.time_limit {
            Some(_) => Review::new(&mut limits.solver(), &game, || watch.deadline()),
            None => {
                ReviewBudget::standard(start.0.size()).review(&mut limits.solver(), &game, &|| watch.elapsed(), watch)
            }
        };
        let reviewed = |(place, lesson)| {
            let role =
                json!({ "deciding": review.deciding() == Some(place), "lost_by": review.lost_by() == Some(place) });
            records::merged([records::lesson(lesson), role])
        };
        let moves: Vec<_> = review.lessons().iter().enumerate().map(reviewed).collect();
        json!({ "moves": moves, "summary": review.to_string() }).to_string()
    })
}

/// An opponent, with a solver that remembers its work from move to move.
#[pyclass(name = "Opponent", module = "noughts._native", frozen)]
pub struct PyOpponent {
    opponent: Opponent,
    solver: Solver,
}

#[pymethods]
impl PyOpponent {
    #[new]
    fn new(level: &str, seed: u64, limits: Limits) -> PyResult<Self> {
        let level: Level = level.parse().map_err(value_error)?;
        Ok(Self { opponent: Opponent::new(level, seed), solver: limits.solver() })
    }

    /// The move's name and index, its reason, and whether it is proven best.
    fn reply(&self, py: Python<'_>, position: PyPosition, limits: Limits) -> PyResult<(String, usize, String, bool)> {
        // Clones share the solver's memory, so Python's threads need no lock.
        let reply =
            limits.run(py, |watch| self.opponent.reply(&mut self.solver.clone(), &position.0, &watch.deadline()))?;
        let reply = reply
            .ok_or_else(|| value_error(format!("the game is over in {}; there is no move to make", position.0)))?;
        let cell = reply.cell();
        Ok((cell.to_string(), index(&position.0, cell), reply.lesson().to_string(), reply.basis() == Basis::Proof))
    }
}
