//! Keeps the times of the loads that are on show, since each takes a pass over all the reads during it.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::capture::{AssetId, Assets, Frame, LoadTime};

const MOST_KEPT: usize = 256;

/// The asset, its request's frame, and the reads since. A replay's are the recording's, as far as it has come.
type Key = (AssetId, Frame, Range<usize>, bool);

#[derive(Default)]
pub struct LoadTimes(RefCell<FxHashMap<Key, Rc<LoadTime>>>);

impl LoadTimes {
    pub fn get(&self, assets: &Assets, asset: AssetId, frame: Frame) -> Option<Rc<LoadTime>> {
        let (load, mut known) = (assets.reads.load_at(asset, frame)?, self.0.borrow_mut());
        if known.len() > MOST_KEPT {
            known.clear();
        }
        let key = (asset, load.frame, assets.reads.span(load), load.is_over());
        Some(known.entry(key).or_insert_with(|| Rc::new(assets.load_time(asset, frame).unwrap_or_default())).clone())
    }
}
