//! Several runs of a program at once.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::thread;

/// The answers of `work` to the items in order, up to the first that `is_last`, or before the first `None`.
///
/// Unlike the pipeline of streams it joins its threads, so no program outlives it.
pub fn until<T: Sync, U: Send>(
    items: &[T],
    threads: NonZeroUsize,
    work: impl Fn(&T) -> Option<U> + Sync,
    is_last: impl Fn(&U) -> bool + Sync,
) -> Vec<U> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(items.len()));
    let answers = Mutex::new(items.iter().map(|_| None).collect::<Vec<_>>());
    let worker = || {
        while let Some(place) = Some(next.fetch_add(1, Relaxed)).filter(|&place| place < end.load(Relaxed)) {
            let answer = work(&items[place]);
            if answer.as_ref().is_none_or(&is_last) {
                end.fetch_min(place + 1, Relaxed);
            }
            answers.lock().unwrap_or_else(PoisonError::into_inner)[place] = answer;
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.get().min(items.len()) {
            // With fewer threads it only takes longer.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    let answers = answers.into_inner().unwrap_or_else(PoisonError::into_inner);
    answers.into_iter().take(end.into_inner()).map_while(|answer| answer).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answers_do_not_depend_on_the_threads() {
        let items: Vec<u32> = (0..1000).collect();
        for threads in (1..5).filter_map(NonZeroUsize::new) {
            assert_eq!(until(&items, threads, |&item| Some(item), |item| item % 300 == 299), items[..300]);
            assert_eq!(until(&items, threads, |&item| (item != 40).then_some(item), |_| false), items[..40]);
        }
    }
}
