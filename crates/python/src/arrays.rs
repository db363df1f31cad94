//! Samples, puzzles and policies, as flat arrays. Python gives them their shapes.

use std::num::NonZeroUsize;

use noughts_core::dataset::{Difficulty, Puzzles, Sample};
use noughts_core::policy::{self, Exploit, ExploitError};
use noughts_core::{Mark, Position, TableError};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use serde_json::json;

use crate::given::Turn;
use crate::position::{PyPosition, cells, from_cells, index, push_legal};
use crate::value_error;
use crate::watch::Limits;

type Cells<'py> = Bound<'py, PyArray1<i8>>;

/// The `Drawing` of `_datasets.py`, once it is checked.
#[derive(FromPyObject)]
pub struct Drawing {
    marks: (usize, usize),
    plausible: bool,
    difficulty: Option<(usize, usize)>,
    seed: u64,
}

/// The boards, and whether there are no more.
#[pyfunction]
pub fn sample(
    py: Python<'_>,
    start: PyPosition,
    count: usize,
    drawing: Drawing,
    limits: Limits,
) -> PyResult<(Cells<'_>, bool)> {
    let Drawing { marks, plausible, difficulty, seed } = drawing;
    let source = if plausible { Sample::plausible } else { Sample::new };
    let mut sample = source(start.0.rules(), start.0.first(), marks.0..=marks.1, seed).map_err(value_error)?;
    if let Some((easiest, hardest)) = difficulty {
        sample = sample.spread(Difficulty::new(easiest, hardest).map_err(value_error)?);
    }
    let boards = limits.run(py, |watch| {
        watch.expect_steps(count);
        let mut boards = Vec::new();
        for position in std::iter::from_fn(|| sample.next_within(watch)).take(count) {
            boards.extend(cells(&position));
            watch.count_steps(1);
        }
        boards
    })?;
    Ok((boards.into_pyarray(py), sample.is_exhaustive()))
}

/// The boards, the index of each one's answer, and whether there are no more.
#[pyfunction]
pub fn puzzles(
    py: Python<'_>,
    start: PyPosition,
    count: usize,
    win_in: (NonZeroUsize, NonZeroUsize),
    plausible: bool,
    seed: u64,
    limits: Limits,
) -> PyResult<(Cells<'_>, Vec<usize>, bool)> {
    let puzzles = Puzzles::new(start.0.rules(), start.0.first(), win_in.0, seed).up_to(win_in.1);
    let mut puzzles = puzzles.plausible(plausible).threads(limits.threads);
    let (mut boards, mut answers) = (Vec::new(), Vec::new());
    limits.run(py, |watch| {
        watch.expect_steps(count);
        let deadline = watch.deadline();
        for puzzle in std::iter::from_fn(|| puzzles.next_within(&deadline)).take(count) {
            boards.extend(cells(puzzle.position()));
            answers.extend(puzzle.best().unwrap_or_default().iter().map(|&cell| index(&start.0, cell)));
            watch.count_steps(1);
        }
    })?;
    Ok((boards.into_pyarray(py), answers, puzzles.is_exhaustive()))
}

/// For each cell of a batch of unfinished boards, whether it is a legal move.
#[pyfunction]
pub fn legal<'py>(
    py: Python<'py>,
    start: PyPosition,
    turn: Turn,
    boards: PyReadonlyArray1<i8>,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    let mut mask = Vec::new();
    for (row, cells) in boards.as_slice()?.chunks(start.0.size().area()).enumerate() {
        push_legal(&mut mask, &unfinished(&start.0, turn, row, cells)?);
    }
    Ok(mask.into_pyarray(py))
}

fn unfinished(start: &Position, turn: Turn, row: usize, cells: &[i8]) -> PyResult<Position> {
    let position = from_cells(start, turn, cells).map_err(|problem| value_error(format!("row {row}: {problem}")))?;
    match position.outcome() {
        Some(_) => Err(value_error(format!("row {row} ({position}): the game is over; give only unfinished boards"))),
        None => Ok(position),
    }
}

/// Checks a policy's probabilities for a batch of boards, and makes each row sum to 1.
#[pyfunction]
pub fn normalize(
    start: PyPosition,
    turn: Turn,
    boards: PyReadonlyArray1<i8>,
    mut probabilities: PyReadwriteArray1<f64>,
) -> PyResult<()> {
    let area = start.0.size().area();
    for (row, (cells, chances)) in
        boards.as_slice()?.chunks(area).zip(probabilities.as_slice_mut()?.chunks_mut(area)).enumerate()
    {
        let position = unfinished(&start.0, turn, row, cells)?;
        policy::normalize(&position, chances)
            .map_err(|error| value_error(format!("row {row} ({position}): {error}")))?;
    }
    Ok(())
}

/// `policy` takes the cells of a batch of boards and which are legal moves, and returns a probability for each.
#[pyfunction]
pub fn exploit(py: Python<'_>, start: PyPosition, policy: Py<PyAny>, limits: Limits) -> PyResult<String> {
    let area = start.0.size().area();
    let measured = limits.run(py, |watch| {
        watch.expect_steps(area);
        let (deadline, mut ply) = (watch.deadline(), area);
        Exploit::measure(start.0.rules(), start.0.first(), limits.memory, &deadline, |positions: &[Position]| {
            watch.count_steps(std::mem::replace(&mut ply, positions[0].ply()) - ply);
            let (mut boards, mut legal) = (Vec::with_capacity(positions.len() * area), Vec::new());
            for position in positions {
                boards.extend(cells(position));
                push_legal(&mut legal, position);
            }
            Python::attach(|py| {
                let answer = policy.bind(py).call1((boards.into_pyarray(py), legal.into_pyarray(py)))?;
                Ok(answer.cast::<PyArray1<f64>>()?.to_vec()?)
            })
        })
    })?;
    let exploit = measured.map_err(|error| match error {
        ExploitError::Policy(exception) => exception,
        ExploitError::Table(TableError::Stopped) => {
            PyTimeoutError::new_err("time ran out; raise time_limit, or use evaluate")
        }
        ExploitError::Table(TableError::NeedsMemory { size, mib }) => value_error(format!(
            "walking {size} needs {mib} MiB; pass memory={mib}, or use evaluate, which takes a sample"
        )),
        ExploitError::Table(_) => value_error(format!(
            "{} has too many positions to walk; use evaluate, which takes a sample",
            start.0.size()
        )),
        _ => value_error(error),
    })?;
    let side = |side: Mark| {
        let weakness = exploit.side(side);
        json!({
            "side": side,
            "best_response": weakness.best_response,
            "loss_chance": weakness.loss_chance,
            "worst_line": weakness.worst_line,
            "worst_line_chance": weakness.worst_line_chance,
        })
    };
    Ok(json!({ "exploitability": exploit.exploitability(), "sides": [side(Mark::X), side(Mark::O)] }).to_string())
}
