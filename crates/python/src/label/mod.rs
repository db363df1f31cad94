//! Labels a batch of boards, straight into the arrays that Python gets.

mod cache;

use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use cache::Cache;
use noughts_core::{Detail, Label, Monitor, Outcome, Position, Solver};
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::given::Turn;
use crate::position::{PyPosition, from_cells, index};
use crate::value_error;
use crate::watch::{Limits, POLL, Watch};

/// In place of a result that is not proven, or of a move that is not legal.
pub const UNKNOWN: i8 = i8::MIN;
pub const UNKNOWN_SCORE: i16 = i16::MIN;

/// Up to this many cells nearly every board comes from the cache, and threads would only repeat each other's work.
const CACHED_CELLS: usize = 9;
const STACK_BYTES: usize = 8 << 20;

/// The labels of one board.
#[derive(Clone, Copy)]
struct Row<'a> {
    proven: bool,
    value: i8,
    score: i16,
    /// These have an entry for each cell, or none if the moves were not asked for.
    q: &'a [i8],
    best: &'a [bool],
    legal: &'a [bool],
}

/// Some boards that follow each other, and the parts of the arrays that are theirs.
struct Rows<'a> {
    first_row: usize,
    boards: &'a [i8],
    proven: &'a mut [bool],
    value: &'a mut [i8],
    score: &'a mut [i16],
    q: &'a mut [i8],
    best: &'a mut [bool],
    legal: &'a mut [bool],
}

#[derive(Clone, Copy)]
struct Job {
    start: Position,
    turn: Turn,
    detail: Detail,
    area: usize,
    /// The entries that a board has in each array of moves.
    width: usize,
}

#[pyfunction]
pub fn label<'py>(
    py: Python<'py>,
    start: PyPosition,
    turn: Turn,
    boards: PyReadonlyArray1<i8>,
    moves: bool,
    distances: bool,
    limits: Limits,
) -> PyResult<Bound<'py, PyDict>> {
    let (boards, area) = (boards.as_slice()?, start.0.size().area());
    let job =
        Job { start: start.0, turn, detail: Detail { moves, distances }, area, width: if moves { area } else { 0 } };
    let count = boards.len() / area;
    let (mut proven, mut value, mut score) = (vec![false; count], vec![0; count], vec![0; count]);
    let entries = count * job.width;
    let (mut q, mut best, mut legal) = (vec![0; entries], vec![false; entries], vec![false; entries]);
    let rows = Rows {
        first_row: 0,
        boards,
        proven: &mut proven,
        value: &mut value,
        score: &mut score,
        q: &mut q,
        best: &mut best,
        legal: &mut legal,
    };
    limits.run(py, |watch| job.run(rows, &limits, watch))?.map_err(value_error)?;
    let arrays = PyDict::new(py);
    arrays.set_item("value", value.into_pyarray(py))?;
    arrays.set_item("score", score.into_pyarray(py))?;
    arrays.set_item("q", q.into_pyarray(py))?;
    for (name, mask) in [("proven", proven), ("best", best), ("legal", legal)] {
        arrays.set_item(name, mask.into_pyarray(py))?;
    }
    Ok(arrays)
}

impl Job {
    fn run(&self, rows: Rows, limits: &Limits, watch: &Watch) -> Result<(), String> {
        let (count, is_cached) = (rows.proven.len(), self.area <= CACHED_CELLS);
        watch.expect_steps(count);
        if !is_cached {
            // A bad board should not come to light after hours of search.
            for (row, cells) in rows.boards.chunks(self.area).enumerate().take_while(|_| !watch.should_stop()) {
                self.position(row, cells)?;
            }
        }
        let threads = if is_cached { 1 } else { limits.threads.get().min(count) };
        let share = if is_cached { 4096 } else { (count / (64 * limits.threads.get())).clamp(1, 64) };
        let (rows, solver) = (Mutex::new(rows), limits.solver());
        let work = || {
            let (mut solver, mut cache) = (solver.clone(), Cache::new(self.area, self.width, count));
            let next = || rows.lock().unwrap_or_else(PoisonError::into_inner).take(share, self);
            while let Some(rows) = next().filter(|_| !watch.should_stop()) {
                self.fill(rows, &mut solver, &mut cache, watch)?;
            }
            Ok(())
        };
        thread::scope(|scope| {
            let (working, all_done) = mpsc::channel::<()>();
            for working in vec![working; threads].into_iter().skip(1) {
                // Only small boards can fail here, and they have no helpers. Without a helper, the others do its share.
                let _ =
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || drop((work(), working)));
            }
            let result = work();
            // Only this thread can notice Ctrl-C, so it keeps looking while the others finish.
            while all_done.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {
                watch.should_stop();
            }
            result
        })
    }

    fn position(&self, row: usize, cells: &[i8]) -> Result<Position, String> {
        from_cells(&self.start, self.turn, cells).map_err(|problem| format!("row {row}: {problem}"))
    }

    fn fill(&self, mut rows: Rows, solver: &mut Solver, cache: &mut Cache, watch: &Watch) -> Result<(), String> {
        for (place, cells) in rows.boards.chunks_exact(self.area).enumerate() {
            if let Some(row) = cache.get(cells) {
                rows.set(place, row);
                continue;
            }
            let position = self.position(rows.first_row + place, cells)?;
            let label = solver.label(&position, self.detail, &watch.deadline());
            cache.put(cells, rows.write(place, &position, &label, self));
        }
        watch.count_steps(rows.proven.len());
        Ok(())
    }
}

impl<'a> Rows<'a> {
    /// Splits off up to `count` rows from the front.
    fn take(&mut self, count: usize, job: &Job) -> Option<Self> {
        let count = Some(count.min(self.proven.len())).filter(|&count| count > 0)?;
        self.first_row += count;
        Some(Self {
            first_row: self.first_row - count,
            boards: self.boards.split_off(..count * job.area)?,
            proven: self.proven.split_off_mut(..count)?,
            value: self.value.split_off_mut(..count)?,
            score: self.score.split_off_mut(..count)?,
            q: self.q.split_off_mut(..count * job.width)?,
            best: self.best.split_off_mut(..count * job.width)?,
            legal: self.legal.split_off_mut(..count * job.width)?,
        })
    }

    fn set(&mut self, place: usize, row: Row) {
        let cells = place * row.q.len()..(place + 1) * row.q.len();
        (self.proven[place], self.value[place], self.score[place]) = (row.proven, row.value, row.score);
        self.q[cells.clone()].copy_from_slice(row.q);
        self.best[cells.clone()].copy_from_slice(row.best);
        self.legal[cells].copy_from_slice(row.legal);
    }

    fn write(&mut self, place: usize, position: &Position, label: &Label, job: &Job) -> Row<'_> {
        // A finished game is seen from the side whose turn it would be.
        let side = position.turn();
        let number = |outcome: Option<Outcome>| match outcome {
            Some(Outcome::Win(winner)) => {
                if winner == side {
                    1
                } else {
                    -1
                }
            }
            Some(Outcome::Draw) => 0,
            None => UNKNOWN,
        };
        let cells = place * job.width..(place + 1) * job.width;
        let (q, best, legal) = (&mut self.q[cells.clone()], &mut self.best[cells.clone()], &mut self.legal[cells]);
        q.fill(UNKNOWN);
        for played in label.moves().take(job.width) {
            let index = index(position, played.cell);
            (q[index], best[index], legal[index]) = (number(played.outcome), played.is_best, true);
        }
        let (proven, value) = (label.is_complete(), number(label.value().outcome()));
        let score = label.value().score().map_or(UNKNOWN_SCORE, |score| score.get() as i16);
        (self.proven[place], self.value[place], self.score[place]) = (proven, value, score);
        Row { proven, value, score, q, best, legal }
    }
}
