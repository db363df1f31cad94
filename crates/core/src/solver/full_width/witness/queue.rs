//! The lemmas that are cited and not yet written, shared by all threads.

use std::collections::HashSet;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::solver::proof::claim::ProveError;
use crate::solver::shared::table::Key;

/// A position for which the proof needs a lemma.
#[derive(Clone, Copy)]
pub(super) struct Lemma<B> {
    /// The attacker's marks, and the defender's.
    pub marks: [B; 2],
    pub attacking: bool,
    /// The bound under which the search knows the answer.
    pub moves_left: u32,
}

pub(super) struct Queue<B> {
    state: Mutex<State<B>>,
    changed: Condvar,
}

struct State<B> {
    /// A stack, so that neighbours in the text are alike, which compresses well.
    unwritten: Vec<Lemma<B>>,
    seen: HashSet<Key>,
    /// The threads that are writing a lemma, and so may cite more.
    writing: usize,
    waiting: usize,
    error: Option<ProveError>,
}

impl<B> Queue<B> {
    pub fn new(root: Lemma<B>) -> Self {
        let state = State { unwritten: vec![root], seen: HashSet::new(), writing: 0, waiting: 0, error: None };
        Self { state: Mutex::new(state), changed: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, State<B>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A thread's first lemma; `None` once the work is over.
    pub fn start(&self) -> Option<Lemma<B>> {
        self.take(self.lock())
    }

    /// Hands in what a finished lemma cited, and takes the next.
    pub fn exchange(&self, cited: &mut Vec<(Key, Lemma<B>)>) -> Option<Lemma<B>> {
        let mut state = self.lock();
        let State { unwritten, seen, .. } = &mut *state;
        unwritten.extend(cited.drain(..).rev().filter(|&(key, _)| seen.insert(key)).map(|(_, lemma)| lemma));
        state.writing -= 1;
        if state.waiting > 0 {
            self.changed.notify_all();
        }
        self.take(state)
    }

    fn take(&self, mut state: MutexGuard<State<B>>) -> Option<Lemma<B>> {
        state.waiting += 1;
        let must_wait = |state: &mut State<B>| state.unwritten.is_empty() && state.writing > 0 && state.error.is_none();
        let mut state = self.changed.wait_while(state, must_wait).unwrap_or_else(PoisonError::into_inner);
        state.waiting -= 1;
        let lemma = state.unwritten.pop().filter(|_| state.error.is_none())?;
        state.writing += 1;
        Some(lemma)
    }

    /// Ends the work of every thread. The first error is kept.
    pub fn abandon(&self, error: ProveError) {
        self.lock().error.get_or_insert(error);
        self.changed.notify_all();
    }

    pub fn into_result(self) -> Result<(), ProveError> {
        self.lock().error.take().map_or(Ok(()), Err)
    }
}
