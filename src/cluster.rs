//! A long proof whose claims are worked on elsewhere. The Python package puts Dask behind this.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use clap::{Args, Command, FromArgMatches};
use noughts_core::{Monitor, Solver};

use crate::commands::prove::{Ending, Prove};
use crate::limits::Room;
use crate::proof::part::Part;
use crate::proof::question::Question;
pub use crate::proof::work::Cluster;
use crate::status::Status;

/// Does what `noughts prove ARGS` does, and returns its exit code, its summary and what went wrong.
///
/// It catches no signal, so the cluster must say when to stop.
pub fn prove(args: Vec<String>, cluster: &dyn Cluster) -> (u8, Option<String>, Option<String>) {
    let command = Prove::augment_args(Command::new("python -m noughts.cluster").no_binary_name(true));
    let matches = command.mut_arg("work", |work| work.required(true)).try_get_matches_from(args);
    let ended = match matches.and_then(|matches| Prove::from_arg_matches(&matches)) {
        Ok(command) => command.conclude(Some(cluster)),
        Err(usage) => Err(anyhow::anyhow!(usage.to_string().trim_start_matches("error: ").trim_end().to_owned())),
    };
    match ended {
        Ok(Ending { status, summary, complaint }) => (status.into(), summary, complaint),
        Err(error) => (Status::of(&error).into(), None, Some(format!("{error:#}"))),
    }
}

/// A worker's task: searches a claim on this thread for about `nodes` nodes, and returns the bytes of its part.
pub fn work_on(claim: &str, nodes: u64, memory_mib: usize, monitor: &dyn Monitor) -> Result<Vec<u8>> {
    let question =
        Question::read(claim).context("the claim is unreadable; install the same noughts on every machine")?;
    let mut solver = Solver::with_limits(NonZeroUsize::MIN, memory_mib.min(Room::get().memory_mib));
    Ok(Part::make(question, nodes, &mut solver, monitor)?.to_bytes())
}
