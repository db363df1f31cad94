//! Searches of one position or one game.

use std::path::PathBuf;

use noughts::GivenProof;
use noughts_core::report::Record;
use noughts_core::session::{ANALYSIS_TIME, ReviewBudget, time_before_opinion};
use noughts_core::{Basis, Game, Lesson, Level, Opinion, Opponent, Outcome, Picture, Review, Size, Solver, Step};
use pyo3::prelude::*;

use crate::position::{PyPosition, index};
use crate::watch::Limits;
use crate::{records, value_error};

#[pyfunction]
pub fn analyze(py: Python<'_>, position: PyPosition, top: Option<usize>, limits: Limits) -> PyResult<String> {
    limits.run(py, |watch| {
        let limit = limits.analysis_time(&position.0).or(top.map(|_| ANALYSIS_TIME));
        let (mut solver, deadline) = (limits.solver(), watch.deadline_after(limit));
        let handover = watch.deadline_after(limit.map(time_before_opinion));
        let (analysis, opinion) = match top {
            Some(top) => Opinion::with_analysis(&mut solver, &position.0, top, &handover, &deadline),
            None => (solver.analyze(&position.0, &deadline), None),
        };
        let is_small = position.0.board().empty_count() <= Size::CLASSIC.area();
        // The line of a draw fills the board, which on a large one costs far more than it teaches.
        let explain = |lesson: Lesson| match is_small || lesson.after().outcome() != Some(Outcome::Draw) {
            true => lesson.with_line(&mut solver, &deadline),
            false => lesson,
        };
        let lessons: Vec<Lesson> = Lesson::all(&analysis).into_iter().map(explain).collect();
        let record = Record::of_analysis(&analysis, &lessons).with("complete", &analysis.is_complete());
        record.with_opinion(opinion.as_ref()).with("_svg", &Picture::of_analysis(&analysis).to_string()).to_string()
    })
}

#[pyfunction]
pub fn solve(py: Python<'_>, position: PyPosition, score: bool, limits: Limits) -> PyResult<String> {
    limits.run(py, |watch| {
        let solve = if score { Solver::solve_with_score } else { Solver::solve };
        let (mut solver, deadline) = (limits.solver(), watch.deadline());
        let solution = solve(&mut solver, &position.0, &deadline);
        let record = Record::of_solution(&position.0, &solution, watch.elapsed().as_secs_f64());
        let line = Step::forcing_line(&mut solver, &position.0, &solution, &deadline);
        record.with_forcing_line(&line, &position.0).to_string()
    })
}

#[pyfunction]
pub fn explain(py: Python<'_>, position: PyPosition, index: usize, limits: Limits) -> PyResult<String> {
    let cell = position.cell(index)?;
    let limit = limits.analysis_time(&position.0);
    let lesson = limits
        .run(py, |watch| Lesson::search(&mut limits.solver(), &position.0, cell, &watch.deadline_after(limit)))?;
    Ok(records::lesson(&lesson.map_err(value_error)?).to_string())
}

/// The picture of every move's value, with the lesson on one move if it is given.
#[pyfunction]
pub fn picture(py: Python<'_>, position: PyPosition, index: Option<usize>, limits: Limits) -> PyResult<String> {
    let cell = index.map(|index| position.cell(index)).transpose()?;
    limits.run(py, |watch| {
        let (mut solver, deadline) = (limits.solver(), watch.deadline_after(limits.analysis_time(&position.0)));
        let analysis = solver.analyze(&position.0, &deadline);
        let lesson = cell.and_then(|cell| Lesson::of(&analysis, cell)).map(|it| it.with_line(&mut solver, &deadline));
        Picture::of_analysis(&analysis).with_lesson(lesson.as_ref()).to_string()
    })
}

/// The record of each move, and how the game was decided.
#[pyfunction]
pub fn review(
    py: Python<'_>,
    start: PyPosition,
    indices: Vec<usize>,
    limits: Limits,
) -> PyResult<(Vec<String>, String)> {
    let mut game = Game::new(start.0);
    for index in indices {
        game.record(start.cell(index)?).map_err(value_error)?;
    }
    limits.run(py, |watch| {
        let review = match limits.time_limit {
            Some(_) => Review::new(&mut limits.solver(), &game, || watch.deadline()),
            None => {
                ReviewBudget::standard(start.0.size()).review(&mut limits.solver(), &game, &|| watch.elapsed(), watch)
            }
        };
        let moves = Record::of_review(&review).zip(review.lessons());
        (moves.map(|(record, lesson)| records::in_full(record, lesson).to_string()).collect(), review.to_string())
    })
}

type Reply = (String, usize, String, bool, Option<usize>);

/// An opponent, with a solver that remembers its work from move to move.
#[pyclass(name = "Opponent", module = "noughts._native", frozen)]
pub struct PyOpponent {
    opponent: Opponent,
    solver: Solver,
    proof: Option<GivenProof>,
}

#[pymethods]
impl PyOpponent {
    #[new]
    fn new(py: Python<'_>, level: &str, seed: u64, proof: Option<PathBuf>, limits: Limits) -> PyResult<Self> {
        let level: Level = level.parse().map_err(value_error)?;
        let proof = py.detach(|| proof.as_deref().map(GivenProof::open_any).transpose());
        let proof = proof.map_err(|error| value_error(format!("{error:#}")))?;
        Ok(Self { opponent: Opponent::new(level, seed), solver: limits.solver(), proof })
    }

    /// The move's name and index, its reason, whether it is proven best, and its column under gravity.
    fn reply(&self, py: Python<'_>, position: PyPosition, limits: Limits) -> PyResult<Reply> {
        let (proven, played) = (self.proof.as_ref().map(|proof| proof.start().rules()), position.0.rules());
        if let Some(proven) = proven.filter(|&proven| proven != played) {
            return Err(value_error(format!("the proof is for {proven}, but the game is {played}")));
        }
        // Clones share the solver's memory, so Python's threads need no lock.
        let reply = limits.run(py, |watch| match &self.proof {
            Some(proof) => proof.reply(self.opponent, &mut self.solver.clone(), &position.0, &watch.deadline()),
            None => self.opponent.reply(&mut self.solver.clone(), &position.0, &watch.deadline()),
        })?;
        let reply = reply
            .ok_or_else(|| value_error(format!("the game is over in {}; there is no move to make", position.0)))?;
        let cell = reply.cell();
        let (is_proven, column) = (reply.basis() == Basis::Proof, position.0.rules().column(cell));
        Ok((cell.to_string(), index(&position.0, cell), reply.lesson().to_string(), is_proven, column))
    }
}
