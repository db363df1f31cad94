//! Runs a plan's claims on this machine's threads or through a relay, and keeps each part that verifies.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use noughts_core::proof::{self, ProveError};
use noughts_core::{Monitor, Outcome, Position};
use noughts_verify::Limits;

use super::file::ProofFile;
use super::folder::Folder;
use super::meter::{self, Meter};
use super::part::{Part, Question, Summary};
use super::plan::{Next, Plan};
use super::relay::Relay;
use crate::args::SearchArgs;
use crate::output::count;

/// About a second of search.
const LEAST_CLAIM_NODES: u64 = 1 << 18;
/// Larger claims share more of their work, but a part is held in memory.
const MOST_CLAIM_NODES: u64 = 1 << 24;
/// The solver's threads need this much.
const STACK_BYTES: usize = 8 << 20;

/// The budget of a claim grows with the work that is done, so that a kill loses only a small share of it.
pub fn claim_nodes(nodes_done: u64) -> u64 {
    (nodes_done / 64).clamp(LEAST_CLAIM_NODES, MOST_CLAIM_NODES)
}

pub struct Work {
    pub position: Position,
    pub folder: Arc<Folder>,
    pub search: SearchArgs,
    /// A fixed budget for each claim.
    pub claim_nodes: Option<u64>,
    /// How many claims to keep under way through the relay, in place of this machine's threads.
    pub relay: Option<usize>,
}

type Finished = Result<(Question, Summary)>;

fn verify_and_keep(part: &Part, folder: &Folder, limits: Limits) -> Finished {
    part.verify(limits).with_context(|| format!("the part for {} was not kept", part.question))?;
    folder.keep(part)?;
    Ok((part.question, part.summary))
}

impl Work {
    /// Works until the folder holds a whole proof, and then writes it to the file that `create` makes.
    pub fn finish(&self, create: impl FnOnce() -> Result<ProofFile>) -> Result<(Outcome, ProofFile)> {
        let (meter, mut plan) = (Meter::start(), Plan::new(&self.position, &self.folder));
        if plan.parts > 0 {
            meter.show(&format!("going on from {}", count(plan.parts as u64, "finished claim")));
        }
        let outcome = self.run(&mut plan, &meter)?;
        meter.show(&format!("100% done, {}; joining the parts", count(plan.parts as u64, "claim")));
        let file = create()?;
        file.add_text(proof::header(&self.position, outcome).as_bytes())?;
        plan.assemble(outcome, &file)?;
        Ok((outcome, file))
    }

    fn run(&self, plan: &mut Plan, meter: &Meter) -> Result<Outcome> {
        let ((finished, results), over) = (mpsc::channel(), AtomicBool::new(false));
        let (solver, deadline) = (self.search.solver(), self.search.deadline());
        let relay = self.relay.map(|_| self.listen(finished.clone())).transpose()?;
        let capacity = self.relay.unwrap_or(self.search.threads().get());
        let (done_before, _) = plan.seconds_done_and_left();
        let outcome = thread::scope(|scope| {
            let start = |question, nodes| {
                let (mut solver, finished, over) = (solver.clone(), finished.clone(), &over);
                let work = move || {
                    let part = Part::make(question, nodes, &mut solver, &|| over.load(Relaxed))?;
                    verify_and_keep(&part, &self.folder, Limits::default())
                };
                // A claim that never reported would leave the run waiting for ever.
                let report = move || {
                    let crashed = |_| Err(anyhow!("the work on {question} crashed"));
                    drop(finished.send(catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(crashed)));
                };
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, report).map(drop)
            };
            let mut running = 0;
            let mut steer = || loop {
                while running < capacity {
                    let nodes = self.claim_nodes.unwrap_or(claim_nodes(plan.nodes));
                    match plan.next() {
                        Next::Answered(outcome) => return Ok(outcome),
                        Next::Run(question) => relay
                            .as_ref()
                            .map_or_else(|| start(question, nodes), |relay| relay.send(question, nodes))?,
                        Next::Wait => break,
                    }
                    running += 1;
                }
                if deadline.should_stop() {
                    meter.show(&progress(plan, done_before, meter));
                    return Err(ProveError::Stopped.into());
                }
                if let Ok(result) = results.recv_timeout(Duration::from_millis(50)) {
                    let (question, summary) = result?;
                    plan.record(&question, summary);
                    running -= 1;
                }
                meter.tick(|| progress(plan, done_before, meter));
            };
            let outcome = steer();
            over.store(true, Relaxed);
            outcome
        });
        // Freeing a large table takes long, and the process is about to end.
        std::mem::forget(solver);
        outcome
    }

    /// The thread waits on standard input, so it is left to end with the process.
    fn listen(&self, finished: Sender<Finished>) -> Result<Arc<Relay>> {
        let (relay, folder) = (Arc::<Relay>::default(), Arc::clone(&self.folder));
        let (listener, limits) = (Arc::clone(&relay), Limits { threads: self.search.threads(), ..Limits::default() });
        thread::Builder::new().spawn(move || {
            loop {
                let result = listener.receive().and_then(|part| verify_and_keep(&part, &folder, limits));
                let is_last = result.is_err();
                if finished.send(result).is_err() || is_last {
                    break;
                }
            }
        })?;
        Ok(relay)
    }
}

fn progress(plan: &Plan, done_before: f64, meter: &Meter) -> String {
    let (done, left) = plan.seconds_done_and_left();
    let share = (100.0 * done / (done + left).max(f64::MIN_POSITIVE)).min(99.0);
    let time_left = match done - done_before {
        now if now > 0.0 => format!("about {} left", meter::duration(left * meter.elapsed().as_secs_f64() / now)),
        _ => "time left unknown".to_owned(),
    };
    format!("{share:.1}% done, {}, {time_left}", count(plan.parts as u64, "claim"))
}
