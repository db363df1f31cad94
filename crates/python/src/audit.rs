//! Audits a Python function.

use noughts::function_audit::{Fault, FunctionReport};
use noughts_audit::bot::{Audit, Bot, GamePath, Games};
use noughts_core::{Cell, Position};
use pyo3::exceptions::{PyException, PySystemExit};
use pyo3::prelude::*;

use crate::position::PyPosition;
use crate::watch::{Limits, Watch};
use crate::{records, value_error};

/// The `Player` of `_audit.py`.
struct Player<'a> {
    object: &'a Py<PyAny>,
    watch: &'a Watch<'a>,
}

impl Bot for Player<'_> {
    type Fault = Fault;

    fn choose(&mut self, game: &GamePath) -> Result<Cell, Fault> {
        let position = PyPosition(*game.position());
        Python::attach(|py| {
            let player = self.object.bind(py);
            let cell = player.call_method1("choose", (position,)).and_then(|index| position.cell(index.extract()?));
            cell.map_err(|exception| {
                // Ctrl-C and the like are not the bot's fault, and end the whole call.
                if !exception.is_instance_of::<PyException>(py) && !exception.is_instance_of::<PySystemExit>(py) {
                    self.watch.raise(exception.clone_ref(py));
                }
                Fault::of_function(words(player.call_method1("blame", (exception.into_value(py),))))
            })
        })
    }
}

/// Which games to play: the `Plan` of `_audit.py`.
#[derive(FromPyObject)]
pub struct Plan {
    sides: Vec<String>,
    games: Option<usize>,
    seed: u64,
    exhaustive: bool,
}

/// The command's record, the lesson of its example, the report for people, and its summary.
#[pyfunction]
pub fn audit(
    py: Python<'_>,
    start: PyPosition,
    player: Py<PyAny>,
    plan: Plan,
    limits: Limits,
) -> PyResult<(String, Option<String>, String, String)> {
    let mut audit = Audit::new(start.0.rules());
    (audit.first, audit.seed, audit.time_limit) = (start.0.first(), plan.seed, limits.time_limit);
    audit.sides = plan.sides.iter().map(|side| side.parse()).collect::<Result<_, _>>().map_err(value_error)?;
    audit.games = plan.games.map_or(if plan.exhaustive { Games::All } else { Games::BySize }, Games::Sample);
    let findings =
        limits.run(py, |watch| audit.run(&mut Player { object: &player, watch }, &mut limits.solver(), watch))?;
    let mistake = findings.example.as_ref().and_then(|example| example.mistake.as_ref());
    let lesson = mistake.map(|lesson| records::lesson(lesson).to_string());
    let arguments = |position: &Position| words(player.bind(py).call_method1("call", (PyPosition(*position),)));
    let FunctionReport { text, summary, record } = FunctionReport::new(findings, &arguments);
    Ok((record.to_string(), lesson, text, summary))
}

/// The text that a call returned, or else its exception, as when the user's own `repr` fails.
fn words(returned: PyResult<Bound<'_, PyAny>>) -> String {
    returned.and_then(|text| text.extract()).unwrap_or_else(|exception| exception.to_string())
}
