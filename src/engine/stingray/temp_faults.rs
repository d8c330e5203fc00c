//! Diagnoses the temp buffer's faults.

use rustc_hash::FxHashMap;

use super::model::Stingray;
use super::temp_buffer::Serial;
use crate::capture::{Site, SlotStory, TempId, TempKind, TempValue};
use crate::engine::core::Core;
use crate::rules::{self, Fault};

impl Stingray {
    pub fn serial_of(&mut self, id: TempId) -> Option<Serial> {
        self.temp_history.serial_of(id, &mut self.temps)
    }

    #[cold]
    pub fn stale_temp(&mut self, serial: Serial) -> Fault {
        let Some(origin) = self.temp_history.origin(serial, &mut self.temps) else {
            return rules::stale_temp::forgotten(
                self.temp_history.remembered_from(),
                self.temp_history.running_frame(),
            );
        };
        let slot = origin.slot as usize;
        let would_read = self.temps.peek(slot, origin.kind).unwrap_or(TempValue::Vector3([0.0; 3]));
        let owner = self.temps.owner(slot);
        let changed = owner != origin.site || origin.value.is_some_and(|held| held != would_read);
        let story = SlotStory {
            slot: origin.slot,
            held: origin.value,
            would_read,
            overwritten_by: (changed || origin.slot < self.temps.used_slots()).then_some(owner),
            allocations_before_use: self.temps.log().0.allocations,
        };
        rules::stale_temp::used(&origin, self.temp_history.running_frame(), story)
    }

    #[cold]
    pub fn temp_overflow(&self, core: &Core, kind: TempKind) -> Fault {
        let mut bytes_by_line: FxHashMap<Site, u32> = FxHashMap::default();
        for (site, kind) in self.temps.live_allocations() {
            *bytes_by_line.entry(site.line()).or_default() += kind.bytes();
        }
        let mut ranked: Vec<(Site, u32)> = bytes_by_line.into_iter().collect();
        ranked.sort_by_key(|&(site, bytes)| (std::cmp::Reverse(bytes), site));
        let label = |&(site, bytes): &(Site, u32)| (core.recorder.sources.label(site), bytes);
        let fillers: Vec<(String, u32)> = ranked.iter().take(3).map(label).collect();
        rules::temp_overflow::full(kind, self.temps.capacity_bytes(), &fillers)
    }
}
