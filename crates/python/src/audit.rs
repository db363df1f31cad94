//! Audits a Python function.

use std::time::Duration;

use noughts_audit::bot::{Audit, Bot, Coverage, Findings, Flaw, GamePath, Sample};
use noughts_core::{Cell, MoveError};
use pyo3::exceptions::{PyException, PySystemExit};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::position::PyPosition;
use crate::watch::{Limits, Watch};
use crate::{records, value_error};

/// A function from a position to the index of a move.
struct Function<'a> {
    choose: &'a Py<PyAny>,
    watch: &'a Watch<'a>,
}

struct Raised(PyErr);

impl From<MoveError> for Raised {
    fn from(error: MoveError) -> Self {
        Self(value_error(error))
    }
}

impl Bot for Function<'_> {
    type Fault = Raised;

    fn choose(&mut self, game: &GamePath) -> Result<Cell, Raised> {
        let position = PyPosition(*game.position());
        Python::attach(|py| {
            let cell = self.choose.bind(py).call1((position,)).and_then(|index| position.cell(index.extract()?));
            cell.map_err(|exception| {
                // Ctrl-C and the like are not the bot's fault, and end the whole call.
                if !exception.is_instance_of::<PyException>(py) && !exception.is_instance_of::<PySystemExit>(py) {
                    self.watch.raise(exception.clone_ref(py));
                }
                Raised(exception)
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

/// The findings as JSON, and the exception that ended the audit.
#[pyfunction]
pub fn audit(
    py: Python<'_>,
    start: PyPosition,
    choose: Py<PyAny>,
    plan: Plan,
    limits: Limits,
) -> PyResult<(String, Option<Py<PyAny>>)> {
    let mut audit = Audit::new(start.0.rules());
    (audit.first, audit.time_limit) = (start.0.first(), limits.time_limit);
    audit.sides = plan.sides.iter().map(|side| side.parse()).collect::<Result<_, _>>().map_err(value_error)?;
    audit.coverage = match (plan.games, audit.coverage) {
        (Some(games), _) => Coverage::Sample(Sample { seed: plan.seed, games, duration: Duration::MAX }),
        (None, Coverage::Sample(sample)) if !plan.exhaustive => Coverage::Sample(Sample { seed: plan.seed, ..sample }),
        (None, _) => Coverage::EveryLine,
    };
    let findings =
        limits.run(py, |watch| audit.run(&mut Function { choose: &choose, watch }, &mut limits.solver(), watch))?;
    Ok((record(&findings).to_string(), findings.breakdown.map(|breakdown| breakdown.fault.0.into_value(py).into_any())))
}

fn record(findings: &Findings<Raised>) -> Value {
    let game =
        |path: &GamePath| json!({ "bot": path.bot(), "moves": path.moves(), "board": path.position().to_string() });
    let example = findings.example.as_ref().map(|example| {
        let mistake =
            json!({ "lost": example.path.is_lost(), "mistake": example.mistake.as_ref().map(records::lesson) });
        records::merged([game(&example.path), mistake])
    });
    let (total, start) = (findings.total(), &findings.start);
    let counts = [
        ("games", total.games()),
        ("wins", total.wins),
        ("draws", total.draws),
        ("losses", total.losses),
        ("positions", findings.positions),
        ("asked_again", findings.asked_again),
        ("best_moves", findings.best),
        ("losing_moves", findings.count(Flaw::LosingMove)),
        ("missed_wins", findings.count(Flaw::MissedWin)),
        ("slow_wins", findings.count(Flaw::SlowWin)),
        ("hasty_losses", findings.count(Flaw::HastyLoss)),
        ("unknown_moves", findings.ungraded),
    ];
    let rest = json!({
        "verdict": findings.verdict().as_str(),
        "size": start.size().to_string(),
        "k": start.rules().k(),
        "first": start.first(),
        "sides": findings.results.keys().collect::<Vec<_>>(),
        "exhaustive": findings.is_exhaustive(),
        "all_best": findings.all_best(),
        "varies": findings.variation.as_ref().map(|it| json!({ "board": it.path.position().to_string(), "played": it.cells })),
        "example": example,
        "breakdown": findings.breakdown.as_ref().map(|breakdown| game(&breakdown.path)),
    });
    records::merged([counts.into_iter().collect(), rest])
}
