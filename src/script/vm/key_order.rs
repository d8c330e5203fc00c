//! An order for the keys of a table that has objects among them, which is the same in a replay.
//!
//! Lua hashes an object by its address, and two states cannot have the same addresses. But they make their objects in
//! the same order, and the allocator numbers each.

use std::ffi::c_int;

use super::api;
use super::heap::HeapValue;
use super::lua_type::LuaType;
use super::reader::Reader;
use super::slots::on_slot;
use super::{lua54, luajit};

/// A loop that ends at its first key should stay cheap. So only this many keys are looked at for an object,
const KEYS_SAMPLED: usize = 8;
/// and a table with room for more entries than this is left as it is.
const LARGEST_ORDERED: usize = 8192;

/// Numbers come first and from the least, as those of a list do under `next`.
fn rank(key: HeapValue) -> (u8, u64) {
    // SAFETY: a value is alive for as long as it can be used, and this is called for objects and strings alone.
    let serial = || unsafe { on_slot!(tables::serial(key.slot())) };
    match key.type_of() {
        LuaType::Number => (0, key.slot().double().unwrap_or_default().to_bits()),
        LuaType::String => (1, serial()),
        _ if key.is_collectable() => (2, serial()),
        _ => (3, key.id()),
    }
}

impl Reader<'_> {
    /// How many keys the argument has, if it is a table whose order follows addresses.
    pub fn keys_to_order(self, position: c_int) -> Option<usize> {
        let table = Some(self.slot(position)).filter(|slot| slot.type_of() == LuaType::Table)?;
        // SAFETY: it is a table.
        let has_objects = || unsafe { on_slot!(tables::has_object_among(table, KEYS_SAMPLED)) };
        if self.argument(position).room() > LARGEST_ORDERED || !has_objects() {
            return None;
        }
        let mut count = 0;
        self.entries(self.argument(position), |_, _| {
            count += 1;
            true
        });
        (count > 1).then_some(count)
    }

    /// Puts the keys of one argument into another, from 1 on, as far as its array has room.
    pub fn order_keys(self, table: c_int, list: c_int) {
        if self.slot(list).type_of() != LuaType::Table {
            return;
        }
        let mut keys = Vec::new();
        self.entries(self.argument(table), |key, _| {
            keys.push((rank(key), key));
            true
        });
        keys.sort_unstable_by_key(|(rank, _)| *rank);
        // SAFETY: it is a table. A store within its array neither allocates nor raises.
        let room = unsafe { on_slot!(tables::array_room(self.slot(list))) };
        for (place, (_, key)) in (1..=room as c_int).zip(keys) {
            self.with(key, |_| unsafe { api::lua_rawseti_(self.state, list, place) });
        }
    }
}
