//! Scripts that many runs of one project read.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::script::Script;

/// Each source is parsed once, and each answer worked out once.
#[derive(Default)]
pub struct Shelf(Mutex<FxHashMap<Arc<[u8]>, Arc<Script>>>);

impl Shelf {
    pub fn script(&self, source: Arc<[u8]>) -> Arc<Script> {
        let mut scripts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        scripts.entry(source.clone()).or_insert_with(|| Arc::new(Script::parse(source))).clone()
    }
}

impl fmt::Debug for Shelf {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Shelf")
    }
}
