//! Searches on a thread of their own, so that the screen stays responsive.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use noughts_core::{Analysis, Cell, Game, Lesson, Monitor, Opponent, Position, Reply, Review};

use crate::limits::Deadline;
use crate::play::Thinker;

/// Values fill in while the player thinks, so they get this many thinking times.
const VALUES_TIME: u32 = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    Reply(Opponent, Position),
    Hint(Opponent, Position),
    Values(Position),
    Review(Game),
    Attempt(Position, Cell),
}

pub enum Answer {
    Reply(Reply),
    Hint(Reply),
    Values { analysis: Analysis, done: bool },
    Review(Review),
    Attempt(Lesson),
}

type Report<'a> = &'a (dyn Fn(Answer) + Sync);

#[derive(Clone, Copy)]
struct Watch<'a> {
    deadline: Deadline,
    cancelled: &'a dyn Monitor,
    report: Option<Report<'a>>,
}

impl Monitor for Watch<'_> {
    fn should_stop(&self) -> bool {
        self.cancelled.should_stop() || self.deadline.should_stop()
    }

    fn settled(&self, analysis: &Analysis) {
        if let Some(report) = self.report {
            report(Answer::Values { analysis: analysis.clone(), done: false });
        }
    }
}

impl Job {
    pub fn run(self, thinker: &mut Thinker, cancelled: &dyn Monitor, report: Report<'_>) {
        let Thinker { solver, time, .. } = thinker;
        let watch = Watch { deadline: Deadline::after(Some(*time)), cancelled, report: None };
        let answer = match self {
            Self::Reply(opponent, position) => thinker.reply_within(opponent, &position, &watch).map(Answer::Reply),
            Self::Hint(adviser, position) => thinker.reply_within(adviser, &position, &watch).map(Answer::Hint),
            Self::Attempt(position, cell) => Lesson::search(solver, &position, cell, &watch).ok().map(Answer::Attempt),
            Self::Values(position) => {
                let watch =
                    Watch { deadline: Deadline::after(time.checked_mul(VALUES_TIME)), report: Some(report), ..watch };
                Some(Answer::Values { analysis: solver.analyze(&position, &watch), done: true })
            }
            Self::Review(game) => Some(Answer::Review(thinker.review(&game, cancelled))),
        };
        answer.into_iter().for_each(report);
    }
}

/// Runs one job at a time. Each has a number, and only the latest number's work counts.
pub struct Engine {
    job: Option<Job>,
    latest: Arc<AtomicU64>,
    jobs: Sender<(u64, Job)>,
    answers: Receiver<(u64, Answer)>,
}

impl Engine {
    pub fn start(mut thinker: Thinker) -> Self {
        let ((jobs, inbox), (outbox, answers)) = (mpsc::channel::<(u64, Job)>(), mpsc::channel());
        let latest = Arc::new(AtomicU64::new(0));
        let wanted = Arc::clone(&latest);
        thread::spawn(move || {
            for (number, job) in inbox {
                let cancelled = || wanted.load(Ordering::Relaxed) != number;
                job.run(&mut thinker, &cancelled, &|answer| drop(outbox.send((number, answer))));
            }
        });
        Self { job: None, latest, jobs, answers }
    }

    /// An answer to `job`, if one is ready. A new job cancels the last, and is given `grace` to answer.
    pub fn answer(&mut self, job: Option<Job>, grace: Duration) -> Option<Answer> {
        let mut wait = Duration::ZERO;
        if job != self.job {
            let number = self.latest.fetch_add(1, Ordering::Relaxed) + 1;
            self.job = job;
            self.jobs.send((number, self.job.clone()?)).ok()?;
            wait = grace;
        }
        let latest = self.latest.load(Ordering::Relaxed);
        let mut answers = std::iter::from_fn(|| self.answers.recv_timeout(wait).ok());
        answers.find(|&(number, _)| number == latest).map(|(_, answer)| answer)
    }
}
