//! A long proof on a cluster that `cluster.py` runs.

use noughts::cluster::{self, Cluster};
use noughts_core::Monitor;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::watch::{Limits, Watch};

/// A Python object with the methods of [`Cluster`]. An exception from one stops the proof, and is then raised.
struct Remote<'a> {
    object: &'a Py<PyAny>,
    watch: &'a Watch<'a>,
}

impl Remote<'_> {
    fn call<T>(&self, method: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> Option<T> {
        if self.should_stop() {
            return None;
        }
        Python::attach(|py| method(self.object.bind(py))).map_err(|exception| self.watch.raise(exception)).ok()
    }
}

impl Monitor for Remote<'_> {
    fn should_stop(&self) -> bool {
        self.watch.should_stop()
    }
}

impl Cluster for Remote<'_> {
    fn submit(&self, claim: &str, nodes: u64) {
        self.call(|object| object.call_method1("submit", (claim, nodes)).map(drop));
    }

    fn collect(&self) -> Option<(String, Vec<u8>)> {
        self.call(|object| object.call_method0("collect")?.extract())?
    }

    fn report(&self, progress: &str) {
        self.call(|object| object.call_method1("report", (progress,)).map(drop));
    }
}

/// The exit code of `noughts prove ARGS`, its summary and what went wrong.
#[pyfunction]
pub fn prove_on_cluster(
    py: Python<'_>,
    args: Vec<String>,
    cluster: Py<PyAny>,
    limits: Limits,
) -> PyResult<(u8, Option<String>, Option<String>)> {
    limits.run(py, |watch| cluster::prove(args, &Remote { object: &cluster, watch }))
}

/// The bytes of a claim's part.
#[pyfunction]
pub fn work_on_claim(py: Python<'_>, claim: &str, nodes: u64, limits: Limits) -> PyResult<Vec<u8>> {
    let part = limits.run(py, |watch| cluster::work_on(claim, nodes, limits.memory, watch))?;
    part.map_err(|error| PyRuntimeError::new_err(format!("{error:#}")))
}
