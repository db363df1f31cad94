//! Work on a stream across threads, with the order kept and the memory bounded.

pub mod kept;
pub mod printer;

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::limits::interrupted;
use crate::status::NO_THREAD;

/// How many quick items travel together, so that passing them on costs less than doing them.
pub(crate) const GROUP: usize = 256;
/// How many jobs may be done ahead of a slow one.
const WINDOW: usize = 32;
/// How often a wait for input looks out for Ctrl-C.
const POLL: Duration = Duration::from_millis(20);

type Job<T, U> = (Vec<T>, SyncSender<Vec<U>>);

/// Where the items come from.
pub trait Batches<T> {
    /// Hands on all the items, or stops once `give` returns false.
    fn each(self, give: &mut dyn FnMut(Vec<T>) -> bool) -> Result<()>;
}

impl<T, I: Iterator<Item = Result<Vec<T>>>> Batches<T> for I {
    fn each(self, give: &mut dyn FnMut(Vec<T>) -> bool) -> Result<()> {
        for batch in self {
            if !give(batch?) {
                break;
            }
        }
        Ok(())
    }
}

/// Where the answers go, on the calling thread.
pub(crate) trait Sink<U> {
    fn take(&mut self, answer: U) -> Result<()>;

    /// Called before each wait, so that no answer sits in a buffer.
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

impl<U, F: FnMut(U) -> Result<()>> Sink<U> for F {
    fn take(&mut self, answer: U) -> Result<()> {
        self(answer)
    }
}

/// Gives `sink` the answer to each item of `batches`, in order. Each thread has its own worker.
///
/// Items that are not `is_quick` are handed out one by one. After Ctrl-C, the work that has begun is delivered
/// and no more begins. The threads are not joined, since one may be blocked on input.
pub(crate) fn run<T: Send + 'static, U: Send + 'static, W: FnMut(T) -> U + Send + 'static>(
    batches: impl Batches<T> + Send + 'static,
    threads: NonZeroUsize,
    is_quick: fn(&T) -> bool,
    new_worker: impl Fn() -> W,
    sink: &mut impl Sink<U>,
) -> Result<()> {
    let (job_sender, jobs) = mpsc::channel::<Job<T, U>>();
    let (promise_sender, promises) = mpsc::sync_channel::<Result<Receiver<Vec<U>>>>(WINDOW.max(2 * threads.get()));
    let jobs = Arc::new(Mutex::new(jobs));
    for _ in 0..threads.get() {
        let (jobs, mut work) = (Arc::clone(&jobs), new_worker());
        thread::Builder::new()
            .stack_size(8 << 20)
            .spawn(move || {
                let next_job = || jobs.lock().ok()?.recv().ok().filter(|_| !interrupted());
                while let Some((items, promise)) = next_job() {
                    let _ = promise.send(items.into_iter().map(&mut work).collect());
                }
            })
            .context(NO_THREAD)?;
    }
    drop(jobs);
    let dealer = thread::Builder::new()
        .spawn(move || deal(batches, is_quick, &job_sender, &promise_sender))
        .context(NO_THREAD)?;
    while let Some(promise) = wait(&promises, sink, interrupted)? {
        let Some(answers) = wait(&promise?, sink, || false)? else {
            ensure!(interrupted(), "a thread stopped before its work was done");
            break;
        };
        answers.into_iter().try_for_each(|answer| sink.take(answer))?;
    }
    ensure!(interrupted() || dealer.join().is_ok(), "the thread that reads the input stopped early");
    sink.flush()
}

/// Cuts the input into jobs, until it ends or nobody listens.
fn deal<T, U>(
    batches: impl Batches<T>,
    is_quick: fn(&T) -> bool,
    jobs: &mpsc::Sender<Job<T, U>>,
    promises: &SyncSender<Result<Receiver<Vec<U>>>>,
) {
    let send = |batch: Vec<T>| {
        let mut items = batch.into_iter();
        while items.len() > 0 {
            let quick = items.as_slice().iter().take(GROUP).take_while(|item| is_quick(item)).count();
            // The whole of a batch goes on without a copy.
            let group = if quick == items.len() {
                std::mem::take(&mut items).collect()
            } else {
                items.by_ref().take(quick.max(1)).collect()
            };
            let (answers, promise) = mpsc::sync_channel(1);
            jobs.send((group, answers)).ok()?;
            promises.send(Ok(promise)).ok()?;
        }
        Some(())
    };
    if let Err(error) = batches.each(&mut |batch| send(batch).is_some()) {
        _ = promises.send(Err(error));
    }
}

/// The next message; `None` if no more can come, or if none is there and `give_up` says so.
fn wait<M, U>(messages: &Receiver<M>, sink: &mut impl Sink<U>, give_up: fn() -> bool) -> Result<Option<M>> {
    if let Ok(message) = messages.try_recv() {
        return Ok(Some(message));
    }
    sink.flush()?;
    loop {
        match messages.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) if !give_up() => {}
            message => return Ok(message.ok()),
        }
    }
}
