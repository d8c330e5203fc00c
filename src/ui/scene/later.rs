//! A result that another thread works out, if it would hold the window up.

use std::sync::{Arc, OnceLock};

/// Work on no more items than this is done at once.
const FEW: usize = 2000;

pub struct Later<T>(Arc<OnceLock<Arc<T>>>);

impl<T: Send + Sync + 'static> Later<T> {
    pub fn new(items: usize, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let result = Arc::<OnceLock<Arc<T>>>::default();
        let theirs = result.clone();
        let finish = move || drop(theirs.set(Arc::new(work())));
        if items <= FEW {
            finish()
        } else {
            rayon::spawn(finish)
        }
        Self(result)
    }

    pub fn get(&self) -> Option<Arc<T>> {
        self.0.get().cloned()
    }
}
