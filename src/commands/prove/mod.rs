//! `noughts prove`.

mod predict;

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use indicatif::{HumanBytes, HumanCount};
use noughts_core::proof::{self, Claim, ProveError};
use noughts_core::{Monitor, Outcome, Position, Solver};
use noughts_verify::Error as CheckError;
use serde_json::{Value, json};

use crate::args::{SearchArgs, TextOrJson};
use crate::input::BoardArgs;
use crate::limits;
use crate::output::{self, thrashing::Thrashing};
use crate::proof::check;
use crate::proof::destination::Destination;
use crate::proof::file::ProofFile;
use crate::proof::folder::Folder;
use crate::proof::meter::{Listener, Meter, duration};
use crate::proof::work::{Cluster, Work};
use crate::status::{self, Status};

const REPORT_A_BUG: &str = "so no proof was written; please report this position as a bug";

/// Write and check a proof of who wins, which `noughts verify` or any other checker can check again
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  noughts prove 3x3 --text --output 3x3.txt\n  \
    noughts prove 9x7 -k 5 --work 9x7-parts --output 9x7.proof\n  noughts prove 12x5 -k 5 --estimate")]
pub struct Prove {
    #[command(flatten)]
    board: BoardArgs,
    /// The file to write, or - for standard output; it appears whole or not at all, and replaces only a proof
    #[arg(long, short, value_name = "FILE", required_unless_present = "estimate")]
    output: Option<PathBuf>,
    /// Write readable lines, without compression
    #[arg(long)]
    text: bool,
    /// Don't check the finished proof
    #[arg(long)]
    no_verify: bool,
    /// Keep finished parts in this folder, and go on from those that it holds
    #[arg(long, value_name = "DIR")]
    work: Option<PathBuf>,
    /// With --work or --estimate, split a claim that takes more nodes than this [default: grows with the work done]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    claim_nodes: Option<u64>,
    /// Write nothing, but time a sample of the claims and predict the cost with --work
    #[arg(long)]
    estimate: bool,
    /// How many paths through the claims --estimate follows
    #[arg(long, value_name = "N", default_value_t = 40, requires = "estimate", value_parser = value_parser!(u32).range(2..))]
    samples: u32,
    /// How to print the summary
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    search: SearchArgs,
}

/// How a run ended, and what it has to say on standard output and on standard error.
pub struct Ending {
    pub status: Status,
    pub summary: Option<String>,
    pub complaint: Option<String>,
}

impl Ending {
    fn without_proof(status: Status, complaint: String) -> Self {
        Self { status, summary: None, complaint: Some(complaint) }
    }
}

impl Prove {
    pub fn run(self) -> Result<Status> {
        limits::catch_interrupt()?;
        let Ending { status, summary, complaint } = self.conclude(None)?;
        complaint.into_iter().for_each(if status == Status::Limit { output::warning } else { output::error });
        status::reach(status);
        summary.map_or(Ok(()), |summary| writeln!(io::stdout(), "{summary}"))?;
        Ok(status)
    }

    /// Does the work, on a cluster if there is one.
    pub fn conclude(&self, cluster: Option<&dyn Cluster>) -> Result<Ending> {
        let (position, deadline) = (self.board.position()?, self.search.deadline());
        let should_stop = || deadline.should_stop() || cluster.is_some_and(Monitor::should_stop);
        let report = cluster.map(|cluster| |progress: &str| cluster.report(progress));
        let meter = Meter::start(report.as_ref().map(|report| report as Listener));
        let ended = match &self.output {
            Some(path) if !self.estimate => self.write(&position, path, cluster, &meter, &should_stop),
            _ => self.predict(&position, &meter, &should_stop).map(|summary| Ending {
                status: Status::Done,
                summary: Some(summary),
                complaint: None,
            }),
        };
        ended.or_else(|error| match error.downcast_ref() {
            Some(ProveError::Stopped) => Ok(Ending::without_proof(Status::Limit, self.advice_after_a_stop().into())),
            Some(ProveError::Refuted) => {
                Ok(Ending::without_proof(Status::Fault, format!("the solver contradicts itself, {REPORT_A_BUG}")))
            }
            Some(ProveError::Sink(_)) => Err(error.context("can't write the proof")),
            _ => Err(error),
        })
    }

    fn advice_after_a_stop(&self) -> &'static str {
        match (self.estimate, &self.work, limits::interrupted()) {
            (true, _, true) => "stopped before two samples were done; lower --claim-nodes for quicker ones",
            (true, _, false) => "stopped before two samples were done; raise --time-limit, or lower --claim-nodes",
            (false, Some(_), _) => "stopped before the proof was done; run the same command to go on",
            (false, None, true) => "stopped before the proof was done; add --work DIR to keep finished parts",
            (false, None, false) => {
                "stopped before the proof was done; raise --time-limit, and add --work DIR to keep finished parts"
            }
        }
    }

    fn write(
        &self,
        position: &Position,
        path: &Path,
        cluster: Option<&dyn Cluster>,
        meter: &Meter,
        monitor: &dyn Monitor,
    ) -> Result<Ending> {
        // The board does not show which mark came last.
        let has_fouled =
            position.outcome() == Some(Outcome::Win(position.turn())) && position.winning_cells().is_empty();
        ensure!(!has_fouled, "X has lost by a forbidden move; give the position before that move");
        let destination = Destination::of(path)?;
        let create = || ProofFile::create(&destination, self.text);
        // Freeing a large table takes longer than a limit allows, so only a run that goes on to verify frees it.
        let mut solver = ManuallyDrop::new(self.search.solver());
        let (outcome, file) = match &self.work {
            Some(folder) => {
                let (folder, search, claim_nodes) = (&Folder::open(folder, position)?, self.search, self.claim_nodes);
                // A bad name should fail now, and not hours later.
                create()?;
                Work { position: *position, folder, search, claim_nodes, meter, monitor }
                    .finish(&solver, cluster, create)?
            }
            None => {
                let file = create()?;
                (write_at_once(&mut solver, position, &file, meter, monitor)?, file)
            }
        };
        drop(ManuallyDrop::into_inner(solver));
        let verifying = || {
            meter.tick(|| "verifying".to_owned());
            monitor.should_stop()
        };
        let (proof, limits) = (file.reopen()?, check::limits_after(self.search));
        let obstacle = match (!self.no_verify).then(|| check::watched(proof, limits, &verifying)) {
            None | Some(Some(Ok(_))) => None,
            Some(None) => Some("the run was stopped".to_owned()),
            Some(Some(Err(error @ (CheckError::TooLarge | CheckError::NoThread(_))))) => Some(error.to_string()),
            Some(Some(Err(error @ CheckError::Io(_)))) => return Err(error.into()),
            Some(Some(Err(error))) => {
                return Ok(Ending::without_proof(Status::Fault, format!("the check failed ({error}), {REPORT_A_BUG}")));
            }
        };
        let (bytes, verified) = (file.bytes(), !self.no_verify && obstacle.is_none());
        file.deliver()?;
        let (name, seconds) = (path.display(), meter.elapsed().as_secs_f64());
        let claim = match outcome {
            Outcome::Win(winner) => format!("{winner} wins"),
            Outcome::Draw => "neither side can force a win".to_owned(),
        };
        let (size, time) = (HumanBytes(bytes), duration(seconds));
        let text = match verified {
            true => format!("Wrote and verified {name} ({size}) in {time}. It proves that {claim}."),
            false => {
                format!("Wrote {name} ({size}) in {time}. It says that {claim}.\nCheck it with: noughts verify {name}")
            }
        };
        let record = json!({ "result": outcome.as_str(), "bytes": bytes, "seconds": seconds, "verified": verified });
        Ok(Ending {
            status: if obstacle.is_some() { Status::Limit } else { Status::Done },
            // The proof must not have the summary after it.
            summary: (!matches!(destination, Destination::Stdout)).then(|| self.summary(position, text, record)),
            complaint: obstacle
                .map(|why| format!("the proof is whole but not verified, as {why}; run `noughts verify`")),
        })
    }

    fn summary(&self, position: &Position, text: String, mut more: Value) -> String {
        let (rules, first) = (position.rules(), position.first().as_str());
        let mut record =
            json!({ "board": position.to_string(), "k": rules.k(), "first": first, "rules": rules.variant().as_str() });
        if position.is_set_up() {
            record["set_up"] = true.into();
        }
        if let (Value::Object(record), Value::Object(more)) = (&mut record, &mut more) {
            record.append(more);
        }
        match self.format {
            TextOrJson::Json => record.to_string(),
            TextOrJson::Text => text,
        }
    }
}

fn write_at_once(
    solver: &mut Solver,
    position: &Position,
    file: &ProofFile,
    meter: &Meter,
    outer: &dyn Monitor,
) -> Result<Outcome, ProveError> {
    let watch = Watch { outer, meter, nodes: AtomicU64::new(0), thrashing: Thrashing::default(), file };
    let outcome = solver.solve(position, &watch).outcome().ok_or(ProveError::Stopped)?;
    file.add_text(proof::header(position, outcome).as_bytes())?;
    for claim in Claim::behind(position, outcome) {
        solver.prove(&claim, &watch, &|lemmas| file.add_text(lemmas))?;
    }
    Ok(outcome)
}

/// Stops a proof that is made at once, and shows how far it is.
struct Watch<'a> {
    outer: &'a dyn Monitor,
    meter: &'a Meter<'a>,
    nodes: AtomicU64,
    thrashing: Thrashing,
    file: &'a ProofFile<'a>,
}

impl Monitor for Watch<'_> {
    fn should_stop(&self) -> bool {
        self.outer.should_stop()
    }

    fn searched(&self, nodes: u64) {
        let nodes = self.nodes.fetch_add(nodes, Relaxed);
        self.meter.tick(|| match self.file.bytes() {
            0 => format!("searching, {} nodes", HumanCount(nodes)),
            bytes => format!("writing, {}", HumanBytes(bytes)),
        });
    }

    fn memory_turned_over(&self) {
        self.thrashing.count_turnover().inspect(|warning| self.meter.warn(warning));
    }
}
