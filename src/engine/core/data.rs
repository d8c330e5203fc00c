//! Script data, and the Lua values that the VM keeps alive on the engine's behalf.

use rustc_hash::{FxHashMap, FxHashSet};

use super::charge::Charge;
use crate::capture::{DataKey, DataValue, HandleId, LuaRef, ScriptData};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum DataOwner {
    Handle(HandleId),
    Application,
    UserSettings,
}

#[derive(Default)]
pub struct DataStore {
    data: FxHashMap<DataOwner, ScriptData>,
    changed: FxHashSet<HandleId>,
    /// The handles that got their first data since the last batch.
    pub begun: Vec<HandleId>,
    /// The last data of handles that changed and then died in this frame.
    final_changes: Vec<(HandleId, ScriptData)>,
    charge: Charge,
    refs_made: u64,
    released: Vec<LuaRef>,
}

impl DataStore {
    pub fn get(&self, owner: DataOwner, path: &[DataKey]) -> Option<&DataValue> {
        self.data.get(&owner)?.get(path)
    }

    pub fn set(&mut self, owner: DataOwner, path: &[DataKey], value: DataValue) {
        let data = self.data.entry(owner).or_default();
        if let DataOwner::Handle(id) = owner {
            if data.is_empty() {
                self.begun.push(id);
            }
            self.changed.insert(id);
        }
        self.charge.add(data.bytes_to_set(path, &value));
        if let Some(displaced) = data.set(path, value) {
            self.charge.subtract(displaced.bytes());
            self.release_within(&displaced);
        }
    }

    /// In the order of their owners.
    pub fn all(&self) -> Vec<(DataOwner, &ScriptData)> {
        let mut all: Vec<_> = self.data.iter().map(|(owner, data)| (*owner, data)).collect();
        all.sort_by_key(|(owner, _)| *owner);
        all
    }

    /// Gives a new object the data that its files describe.
    pub fn start(&mut self, id: HandleId, data: ScriptData) {
        if !data.is_empty() {
            self.charge.add(data.bytes());
            self.data.insert(DataOwner::Handle(id), data);
            self.begun.push(id);
            self.changed.insert(id);
        }
    }

    /// Data dies with its owner.
    #[inline(always)]
    pub fn end(&mut self, id: HandleId) {
        if self.data.contains_key(&DataOwner::Handle(id)) {
            self.remove(id);
        }
    }

    fn remove(&mut self, id: HandleId) {
        let data = self.data.remove(&DataOwner::Handle(id)).unwrap_or_default();
        self.charge.subtract(data.bytes());
        for (_, value) in data.entries() {
            self.release_within(value);
        }
        if self.changed.remove(&id) {
            self.final_changes.push((id, data));
        }
    }

    fn release_within(&mut self, value: &DataValue) {
        match value {
            DataValue::Lua(reference, _) => self.release(*reference),
            DataValue::Nested(nested) => {
                for (_, value) in nested.entries() {
                    self.release_within(value);
                }
            }
            _ => {}
        }
    }

    pub fn new_ref(&mut self) -> LuaRef {
        self.refs_made += 1;
        LuaRef(self.refs_made)
    }

    pub fn release(&mut self, reference: LuaRef) {
        self.released.push(reference);
    }

    /// The references that the VM may now let go.
    pub fn take_released(&mut self) -> Vec<LuaRef> {
        std::mem::take(&mut self.released)
    }

    pub fn take_changes(&mut self) -> Vec<(HandleId, ScriptData)> {
        let mut changes = std::mem::take(&mut self.final_changes);
        changes.extend(self.changed.drain().map(|id| (id, self.data[&DataOwner::Handle(id)].clone())));
        changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_running_count_of_bytes_is_that_of_what_is_held() {
        let (mut store, mut random) = (DataStore::default(), fastrand::Rng::with_seed(3));
        for _ in 0..2000 {
            let id = HandleId(random.u64(..3));
            let path =
                Vec::from_iter((0..random.usize(1..4)).map(|_| DataKey::Name("k".repeat(random.usize(..3)).into())));
            store.set(DataOwner::Handle(id), &path, DataValue::Text(vec![0; random.usize(..50)].into()));
            if random.u8(..20) == 0 {
                store.end(id);
            }
            assert_eq!(store.charge.bytes(), store.all().iter().map(|(_, data)| data.bytes()).sum::<usize>());
        }
    }
}
