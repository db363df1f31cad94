//! Runs a plan's claims on this machine's threads or on a cluster, and keeps each part that verifies.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use noughts_core::proof::{self, ProveError};
use noughts_core::{Monitor, Outcome, Position, Solver};

use super::check;
use super::file::ProofFile;
use super::folder::Folder;
use super::meter::{self, Meter};
use super::part::{Part, Summary};
use super::plan::{Next, Plan};
use super::question::Question;
use crate::args::SearchArgs;
use crate::output::count;
use crate::output::thrashing::Thrashing;
use crate::status::NO_THREAD;

/// About a second of search.
const LEAST_CLAIM_NODES: u64 = 1 << 18;
/// Larger claims share more of their work, but a part is held in memory.
const MOST_CLAIM_NODES: u64 = 1 << 24;
/// The solver's threads need this much.
const STACK_BYTES: usize = 8 << 20;
/// Enough to keep several hundred workers busy.
const CLAIMS_ON_A_CLUSTER: usize = 1024;

/// Workers elsewhere, each of which runs [`work_on`](crate::cluster::work_on). A cluster that fails stops the proof.
pub trait Cluster: Monitor {
    /// Has a claim searched for about so many nodes.
    fn submit(&self, claim: &str, nodes: u64);

    /// Waits a moment for a claim to finish, and returns it with the bytes of its part.
    fn collect(&self) -> Option<(String, Vec<u8>)>;

    /// Told a line about the progress, now and then.
    fn report(&self, progress: &str);
}

/// The budget of a claim grows with the work that is done, so that a kill loses only a small share of it.
pub fn claim_nodes(nodes_done: u64) -> u64 {
    (nodes_done / 64).clamp(LEAST_CLAIM_NODES, MOST_CLAIM_NODES)
}

pub struct Work<'a> {
    pub position: Position,
    pub folder: &'a Folder,
    pub search: SearchArgs,
    /// A fixed budget for each claim.
    pub claim_nodes: Option<u64>,
    pub meter: &'a Meter<'a>,
    pub monitor: &'a dyn Monitor,
}

type Finished = Result<(Question, Summary)>;

impl Work<'_> {
    /// Works until the folder holds a whole proof, and then writes it to the file that `create` makes.
    pub fn finish<'a>(
        &self,
        solver: &Solver,
        cluster: Option<&dyn Cluster>,
        create: impl FnOnce() -> Result<ProofFile<'a>>,
    ) -> Result<(Outcome, ProofFile<'a>)> {
        let mut plan = Plan::new(&self.position, self.folder, self.monitor);
        if plan.parts > 0 {
            self.meter.show(&format!("going on from {}", count(plan.parts as u64, "finished claim")));
        }
        let outcome = match cluster {
            Some(cluster) => self.on_cluster(&mut plan, cluster),
            None => self.on_threads(&mut plan, solver),
        }?;
        self.meter.show(&format!("100% done, {}; joining the parts", count(plan.parts as u64, "claim")));
        let file = create()?;
        file.add_text(proof::header(&self.position, outcome).as_bytes())?;
        plan.assemble(outcome, &file)?;
        Ok((outcome, file))
    }

    fn on_threads(&self, plan: &mut Plan, solver: &Solver) -> Result<Outcome> {
        let ((finished, results), over) = (mpsc::channel(), AtomicBool::new(false));
        let search = self.search.on_one_thread();
        thread::scope(|scope| {
            let start = |question, nodes| {
                let (mut solver, finished, over) = (solver.clone(), finished.clone(), &over);
                let work = move || {
                    let watch = ClaimWatch { over, thrashing: Thrashing::default(), meter: self.meter };
                    self.verify_and_keep(&Part::make(question, nodes, &mut solver, &watch)?, search, &watch)
                };
                // A claim that never reported would leave the run waiting for ever.
                let report = move || {
                    let crashed = |_| Err(anyhow!("the work on {question} crashed"));
                    drop(finished.send(catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(crashed)));
                };
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, report).map(drop).context(NO_THREAD)
            };
            let collect = || results.recv_timeout(Duration::from_millis(50)).ok();
            let outcome = self.steer(plan, self.search.threads().get(), start, collect);
            over.store(true, Relaxed);
            outcome
        })
    }

    fn on_cluster(&self, plan: &mut Plan, cluster: &dyn Cluster) -> Result<Outcome> {
        let under_way = std::cell::RefCell::new(HashMap::new());
        let start = |question: Question, nodes| {
            cluster.submit(&question.to_string(), nodes);
            under_way.borrow_mut().insert(question.to_string(), question);
            Ok(())
        };
        let keep = |(claim, bytes): (String, Vec<u8>)| {
            let part = under_way.borrow_mut().remove(&claim).and_then(|question| Part::from_bytes(question, &bytes));
            let fault = "a worker's part is damaged or of another version; install the same noughts on every machine";
            self.verify_and_keep(&part.context(fault)?, self.search, self.monitor)
        };
        self.steer(plan, CLAIMS_ON_A_CLUSTER, start, || cluster.collect().map(keep))
    }

    /// Keeps up to `capacity` claims under way until the plan has its answer.
    fn steer(
        &self,
        plan: &mut Plan,
        capacity: usize,
        start: impl Fn(Question, u64) -> Result<()>,
        collect: impl Fn() -> Option<Finished>,
    ) -> Result<Outcome> {
        let ((done_before, _), mut running) = (plan.seconds_done_and_left(), 0);
        loop {
            while running < capacity {
                match plan.next() {
                    Next::Answered(outcome) => return Ok(outcome),
                    Next::Run(question) => start(question, self.claim_nodes.unwrap_or(claim_nodes(plan.nodes)))?,
                    Next::Wait => break,
                }
                running += 1;
            }
            if self.monitor.should_stop() {
                self.meter.show(&progress(plan, done_before, self.meter));
                return Err(ProveError::Stopped.into());
            }
            if let Some((question, summary)) = collect().transpose()? {
                plan.record(&question, summary);
                running -= 1;
            }
            self.meter.tick(|| progress(plan, done_before, self.meter));
        }
    }

    fn verify_and_keep(&self, part: &Part, search: SearchArgs, monitor: &dyn Monitor) -> Finished {
        let limits = check::limits_after(search);
        part.verify(limits, monitor).with_context(|| format!("the part for {} was not kept", part.question))?;
        self.folder.keep(part)?;
        Ok((part.question, part.summary))
    }
}

/// Stops a claim once the run is over.
struct ClaimWatch<'a> {
    over: &'a AtomicBool,
    thrashing: Thrashing,
    meter: &'a Meter<'a>,
}

impl Monitor for ClaimWatch<'_> {
    fn should_stop(&self) -> bool {
        self.over.load(Relaxed)
    }

    fn memory_turned_over(&self) {
        self.thrashing.count_turnover().inspect(|warning| self.meter.warn(warning));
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
