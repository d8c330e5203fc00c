//! The files as a run's scripts read them, so that a replay reads the same whatever has been saved since.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

/// The contents of one file, each with how many reads came before its first.
type Versions = Vec<(u32, Vec<u8>)>;

/// A run writes it, and its replays read it.
#[derive(Clone, Debug, Default)]
pub struct ReadLog(Arc<Mutex<FxHashMap<String, Versions>>>);

#[derive(Clone)]
pub struct Readings {
    log: ReadLog,
    is_replay: bool,
    /// How often this run has read each.
    counts: FxHashMap<String, u32>,
}

impl Readings {
    pub fn new(log: ReadLog, is_replay: bool) -> Self {
        Self { log, is_replay, counts: FxHashMap::default() }
    }

    pub(super) fn read(&mut self, path: &str, from_disk: impl FnOnce() -> io::Result<Vec<u8>>) -> io::Result<Vec<u8>> {
        let earlier = *self.counts.entry(path.to_owned()).and_modify(|count| *count += 1).or_insert(0);
        let mut log = self.log.0.lock().unwrap_or_else(PoisonError::into_inner);
        let versions = log.entry(path.to_owned()).or_default();
        let latest = versions.iter().rfind(|(since, _)| *since <= earlier).map(|(_, bytes)| bytes);
        if self.is_replay {
            return latest.cloned().map_or_else(from_disk, Ok);
        }
        let bytes = from_disk()?;
        if latest != Some(&bytes) {
            versions.push((earlier, bytes.clone()));
        }
        Ok(bytes)
    }
}
