//! `noughts._native`: the libraries as Python sees them.
//!
//! It converts values and releases the interpreter. Defaults, documentation and result types are in `python/noughts`,
//! whose `_native.pyi` declares all that is here.
#![cfg(feature = "extension")]

mod arrays;
mod audit;
mod cluster;
mod given;
mod label;
mod position;
mod records;
mod search;
mod watch;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::arrays::{exploit, legal, normalize, puzzles, sample};
    #[pymodule_export]
    use crate::audit::audit;
    #[pymodule_export]
    use crate::cluster::{prove_on_cluster, work_on_claim};
    #[pymodule_export]
    use crate::label::label;
    #[pymodule_export]
    use crate::position::PyPosition;
    #[pymodule_export]
    use crate::search::{PyOpponent, analyze, explain, picture, review, solve};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const UNKNOWN: i8 = crate::label::UNKNOWN;
    #[pymodule_export]
    const UNKNOWN_SCORE: i16 = crate::label::UNKNOWN_SCORE;

    /// Runs the command. It takes over the signals and may end the process, so it needs one of its own.
    #[pyfunction]
    fn run_command(py: Python<'_>, args: Vec<OsString>) -> u8 {
        py.detach(|| noughts::run(args))
    }
}
