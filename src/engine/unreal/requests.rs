//! Asynchronous loads: their handles, and their callbacks.

use std::rc::Rc;

use super::assets::{Callback, Request, Target};
use super::model::Unreal;
use crate::capture::{AssetChange, Moment};
use crate::engine::core::Core;
use crate::project::AssetPath;

impl Unreal {
    fn new_request(
        &mut self,
        targets: Vec<Target>,
        children: Vec<Rc<Request>>,
        priority: i32,
        now: Moment,
    ) -> Rc<Request> {
        let (is_released, is_cancelled, callback) = Default::default();
        let serial = self.assets.serials + 1;
        (self.assets.serials, self.assets.is_stirred) = (serial, true);
        Rc::new(Request { requested: now, targets, children, is_released, is_cancelled, callback, priority, serial })
    }

    pub fn request_assets(
        &mut self,
        core: &mut Core,
        paths: &[AssetPath],
        callback: Option<Callback>,
        priority: i32,
        now: Moment,
    ) -> Rc<Request> {
        let targets = paths.iter().map(|path| self.ask_for(core, path, priority, now)).collect();
        let request = self.new_request(targets, Vec::new(), priority, now);
        request.callback.set(callback);
        self.assets.pending.insert(request.serial, request.clone());
        self.assets.unexamined.push((request.serial, 0));
        request
    }

    pub fn combine_requests(&mut self, children: &[Rc<Request>], now: Moment) -> Rc<Request> {
        let mut seen = rustc_hash::FxHashSet::default();
        let leaves: Vec<_> =
            children.iter().flat_map(Request::leaves).filter(|leaf| seen.insert(Rc::as_ptr(leaf))).cloned().collect();
        self.new_request(leaves.iter().flat_map(|leaf| leaf.targets.clone()).collect(), leaves, 0, now)
    }

    /// Gives the number by which a script's handle finds it.
    pub fn keep_request(&mut self, request: Rc<Request>) -> u32 {
        self.assets.requests_made += 1;
        self.assets.handles.insert(self.assets.requests_made, request);
        self.assets.requests_made
    }

    /// Its callback still runs, unless it is cancelled. Its reads go on either way.
    pub fn end_request(&mut self, core: &mut Core, request: &Rc<Request>, cancel: bool, now: Moment) {
        if request.is_active() {
            for target in &request.targets {
                core.streamer.mark(target.asset, AssetChange::Released, now);
            }
        }
        self.assets.is_stirred = true;
        if !cancel {
            return request.is_released.set(true);
        }
        request.is_cancelled.set(true);
        if let Some(callback) = request.callback.take() {
            core.data.release(callback.function);
        }
        self.assets.pending.remove(&request.serial);
    }

    /// The share of its assets that have loaded or failed.
    pub fn request_progress(&self, core: &Core, request: &Request) -> f64 {
        let done = request.targets.iter().filter(|target| !core.streamer.is_under_way(target.asset)).count();
        done as f64 / request.targets.len().max(1) as f64
    }

    /// The requests that will call back at the start of this frame, in the order they completed.
    pub fn due_requests(&mut self, core: &mut Core) -> Vec<Rc<Request>> {
        let (assets, mut due) = (&mut self.assets, Vec::new());
        assets.is_stirred |= !core.streamer.arrivals.is_empty();
        for asset in core.streamer.arrivals.drain(..) {
            assets.unexamined.extend(assets.waiting.remove(&asset).into_iter().flatten());
        }
        for (serial, there) in std::mem::take(&mut assets.unexamined) {
            let Some(request) = assets.pending.get(&serial) else { continue };
            match (there..).zip(&request.targets[there..]).find(|(_, it)| core.streamer.is_under_way(it.asset)) {
                Some((there, target)) => assets.waiting.entry(target.asset).or_default().push((serial, there)),
                None => due.push(request.clone()),
            }
        }
        let completed =
            |request: &Request| request.targets.iter().map(|target| core.streamer.read_as(target.asset)).max();
        due.sort_by_cached_key(|request| (completed(request), std::cmp::Reverse(request.priority), request.serial));
        due
    }

    /// Takes a due request's callback, unless an earlier callback has cancelled it.
    pub fn take_callback(&mut self, core: &mut Core, request: &Request) -> Option<Callback> {
        let (callback, now) = (request.callback.take()?, Moment::new(core.frame(), request.requested.site));
        for target in &request.targets {
            core.streamer.mark(target.asset, AssetChange::CalledBack, now);
        }
        core.data.release(callback.function);
        Some(callback)
    }

    /// Call after their callbacks, during which their assets must stay in memory.
    pub fn retire_requests(&mut self, done: &[Rc<Request>]) {
        self.assets.is_stirred |= !done.is_empty();
        for request in done {
            self.assets.pending.remove(&request.serial);
        }
    }
}
