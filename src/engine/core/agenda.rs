//! When the scenario's actions are due. The actions themselves are in `assets/lua/runtime/scenario.lua`.

use std::collections::BTreeMap;

use crate::capture::Frame;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    Beginning,
    End,
}

#[derive(Default)]
pub struct Agenda {
    actions: BTreeMap<(Frame, Edge), Vec<u32>>,
    /// The files that the running action wants run again.
    pub reloads: Vec<String>,
    /// Of the reload under way: each top-level local, and whether it has kept its value.
    pub reloaded_locals: Vec<(String, bool)>,
}

impl Agenda {
    pub fn add(&mut self, frame: Frame, edge: Edge, action: u32) {
        self.actions.entry((frame, edge)).or_default().push(action);
    }

    /// With any whose time has passed.
    pub fn take_due(&mut self, frame: Frame, edge: Edge) -> Vec<u32> {
        let mut due = Vec::new();
        while let Some(first) = self.actions.first_entry().filter(|first| *first.key() <= (frame, edge)) {
            due.extend(first.remove());
        }
        due
    }

    pub fn count(&self) -> usize {
        self.actions.values().map(Vec::len).sum()
    }
}
