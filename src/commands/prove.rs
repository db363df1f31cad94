//! `noughts prove`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;
use clap::{Args, value_parser};
use indicatif::{HumanBytes, HumanCount};
use noughts_core::proof::{self, Claim, ProveError};
use noughts_core::{Mark, Monitor, Outcome, Position};
use serde_json::{Value, json};

use crate::args::{SearchArgs, TextOrJson};
use crate::input::BoardArgs;
use crate::limits::{self, Deadline};
use crate::output::{self, count};
use crate::proof::estimate::{Cost, Sampler};
use crate::proof::file::ProofFile;
use crate::proof::folder::Folder;
use crate::proof::meter::{Meter, duration};
use crate::proof::part::{Part, Question};
use crate::proof::work::{self, Work};
use crate::status::Status;

/// Write a proof of who wins, which `noughts verify` or any other checker can check
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  noughts prove 3x3 --text --output 3x3.txt\n  \
    noughts prove 9x7 -k 5 --work 9x7-parts --output 9x7.proof\n  noughts prove 12x5 -k 5 --estimate")]
pub struct Prove {
    #[command(flatten)]
    board: BoardArgs,
    /// The file to write; it appears whole or not at all
    #[arg(long, short, value_name = "FILE", required_unless_present_any = ["estimate", "attacker"])]
    output: Option<PathBuf>,
    /// Write readable lines, without compression
    #[arg(long)]
    text: bool,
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
    /// Keep this many claims under way through standard output and input; for the cluster's client
    #[arg(long, hide = true, requires = "work")]
    relay: Option<NonZeroUsize>,
    /// Print the part for one claim, about this side's win; for the cluster's workers
    #[arg(long, hide = true, requires = "claim_nodes", conflicts_with_all = ["output", "work", "estimate"])]
    attacker: Option<Mark>,
    #[command(flatten)]
    search: SearchArgs,
}

impl Prove {
    pub fn run(self) -> Result<Status> {
        let position = self.board.position()?;
        limits::catch_interrupt()?;
        let ended = match (self.attacker, &self.output) {
            (Some(attacker), _) => self.print_part(Question { position, attacker }),
            (None, Some(path)) if !self.estimate => self.write(&position, path),
            (None, _) => self.predict(&position),
        };
        let Err(error) = ended else { return Ok(Status::Done) };
        match error.downcast_ref() {
            Some(ProveError::Stopped) => {
                output::warning(self.advice_after_a_stop());
                Ok(Status::Limit)
            }
            Some(ProveError::Refuted) => {
                output::error(
                    "the solver contradicts itself, so no proof was written; please report this position as a bug",
                );
                Ok(Status::Fault)
            }
            _ => Err(error),
        }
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

    fn write(&self, position: &Position, path: &Path) -> Result<()> {
        let (start, create) = (Instant::now(), || ProofFile::create(path, self.text));
        let (outcome, file) = match &self.work {
            Some(folder) => {
                let folder = Arc::new(Folder::open(folder, position)?);
                // A bad name should fail now, and not hours later. Opening a pipe twice would end it.
                if !path.exists() || path.is_file() || path.is_dir() {
                    create()?;
                }
                let (search, claim_nodes, relay) = (self.search, self.claim_nodes, self.relay.map(NonZeroUsize::get));
                Work { position: *position, folder, search, claim_nodes, relay }.finish(create)?
            }
            None => {
                let file = create()?;
                (self.write_at_once(position, &file)?, file)
            }
        };
        let (bytes, seconds) = (file.finish()?, start.elapsed().as_secs_f64());
        let claim = match outcome {
            Outcome::Win(winner) => format!("{winner} wins"),
            Outcome::Draw => "neither side can force a win".to_owned(),
        };
        let (name, size, time) = (path.display(), HumanBytes(bytes), duration(seconds));
        let text =
            format!("Wrote {name} ({size}) in {time}. It proves that {claim}.\nCheck it with: noughts verify {name}");
        // A proof that went to a pipe must not have the summary after it.
        if path.is_file() || self.relay.is_some() {
            self.print(position, &text, json!({ "result": outcome.as_str(), "bytes": bytes, "seconds": seconds }))?;
        }
        Ok(())
    }

    fn write_at_once(&self, position: &Position, file: &ProofFile) -> Result<Outcome> {
        let watch = Watch { deadline: self.search.deadline(), meter: Meter::start(), nodes: AtomicU64::new(0), file };
        // Freeing a large table takes longer than a limit allows, and the process is about to end.
        let mut solver = std::mem::ManuallyDrop::new(self.search.solver());
        let outcome = solver.solve(position, &watch).outcome().ok_or(ProveError::Stopped)?;
        file.add_text(proof::header(position, outcome).as_bytes())?;
        for claim in Claim::behind(position, outcome) {
            solver.prove(&claim, &watch, &|lemmas| file.add_text(lemmas))?;
        }
        Ok(outcome)
    }

    fn print_part(&self, question: Question) -> Result<()> {
        let mut solver = std::mem::ManuallyDrop::new(self.search.solver());
        let part = Part::make(question, self.claim_nodes.unwrap_or(u64::MAX), &mut solver, &self.search.deadline())?;
        Ok(io::stdout().write_all(&part.to_bytes())?)
    }

    fn predict(&self, position: &Position) -> Result<()> {
        let solver = self.search.on_one_thread().solver();
        let mut sampler = Sampler::new(solver, self.claim_nodes.unwrap_or(work::claim_nodes(0)));
        let (meter, deadline, mut costs) = (Meter::start(), self.search.deadline(), Vec::new());
        while costs.len() < self.samples as usize {
            meter.tick(|| format!("{} of {} samples", costs.len(), self.samples));
            match sampler.sample(position, &deadline) {
                Err(ProveError::Stopped) if costs.len() >= 2 => break,
                cost => costs.push(cost?),
            }
        }
        drop(meter);
        let (samples, timed) = (costs.len(), sampler.claims_timed());
        let Cost { seconds, bytes, claims } =
            costs.iter().fold(Cost::default(), |mean, &cost| mean.plus(cost, 1.0 / samples as f64));
        let squares: f64 = costs.iter().map(|cost| (cost.seconds - seconds).powi(2)).sum();
        let error = (squares / (samples * (samples - 1)) as f64).sqrt();
        let on_all = match self.search.threads().get() {
            1 => String::new(),
            threads => format!(", or {} on {threads}", duration(seconds / threads as f64)),
        };
        let text = format!(
            "Estimate: {} on one thread (standard error {}){on_all}, for {} and {} of proof.\n\
             It rests on {samples} samples, which timed {}. A few hard claims that they missed could cost far more.",
            duration(seconds),
            duration(error),
            count(claims.round() as u64, "claim"),
            HumanBytes(bytes as u64),
            count(timed as u64, "claim"),
        );
        let record = json!({ "thread_seconds": seconds, "standard_error": error, "claims": claims.round(), "bytes": bytes.round(), "samples": samples });
        self.print(position, &text, record)
    }

    fn print(&self, position: &Position, text: &str, mut more: Value) -> Result<()> {
        let mut record =
            json!({ "board": position.to_string(), "k": position.rules().k(), "first": position.first().as_str() });
        if let (Value::Object(record), Value::Object(more)) = (&mut record, &mut more) {
            record.append(more);
        }
        Ok(match self.format {
            TextOrJson::Json => writeln!(io::stdout(), "{record}"),
            TextOrJson::Text => writeln!(io::stdout(), "{text}"),
        }?)
    }
}

/// Stops a proof that is made at once, and shows how far it is.
struct Watch<'a> {
    deadline: Deadline,
    meter: Meter,
    nodes: AtomicU64,
    file: &'a ProofFile,
}

impl Monitor for Watch<'_> {
    fn should_stop(&self) -> bool {
        self.deadline.should_stop()
    }

    fn searched(&self, nodes: u64) {
        let nodes = self.nodes.fetch_add(nodes, Relaxed);
        self.meter.tick(|| match self.file.bytes() {
            0 => format!("searching, {} nodes", HumanCount(nodes)),
            bytes => format!("writing, {}", HumanBytes(bytes)),
        });
    }
}
