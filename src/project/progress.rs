//! How far the reading of a project has come.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;

/// How far indexing has come, for another thread to show or to stop.
#[derive(Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    /// The files read, and how many there are.
    pub fn get(&self) -> (usize, usize) {
        (self.done.load(Ordering::Relaxed), self.total.load(Ordering::Relaxed))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Does the work for each item, on all cores. After a cancel it gives fewer results, or none.
    pub(super) fn map<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        // Even an empty job would start the threads.
        if items.is_empty() {
            return Vec::new();
        }
        self.total.fetch_add(items.len(), Ordering::Relaxed);
        let one = |item| (!self.is_cancelled()).then(|| (work(item), self.done.fetch_add(1, Ordering::Relaxed)).0);
        items.par_iter().map(one).collect::<Option<_>>().unwrap_or_default()
    }
}
