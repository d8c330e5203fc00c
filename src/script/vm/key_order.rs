//! An order for the keys of a table that has objects among them, which is the same in a replay.
//!
//! LuaJIT hashes an object by its address, and two states cannot have the same addresses. But they make their objects
//! in the same order. Every table, function, thread and userdata has four unused bytes in its header (`lj_obj.h`), and
//! the allocator numbers each new block there. A string has its id in that place, which [`super::seeding`] fixes.

use std::ffi::{c_int, c_void};

use mlua::ffi;

use super::heap::HeapValue;
use super::reader::Reader;
use super::slots::{LuaType, StackSlot};

const SERIAL_AT: usize = 12;
/// Where these are in a table.
const NODES_AT: usize = 40;
const ARRAY_SIZE_AT: usize = 48;
const HASH_MASK_AT: usize = 52;
/// A loop that ends at its first key should stay cheap. So only this many keys are looked at for an object,
const KEYS_SAMPLED: usize = 8;
/// and a table with room for more entries than this is left as it is.
const LARGEST_ORDERED: usize = 8192;

/// # Safety
/// `block` must have that size, and be new.
#[inline]
pub(super) unsafe fn number(block: *mut c_void, size: usize, serial: u32) {
    if size >= SERIAL_AT + size_of::<u32>() {
        // SAFETY: as the caller promised.
        unsafe { block.byte_add(SERIAL_AT).cast::<u32>().write(serial) }
    }
}

/// # Safety
/// The slot must have a live object, with a `T` at that offset.
unsafe fn field<T>(object: StackSlot, offset: usize) -> T {
    // SAFETY: as the caller promised.
    unsafe { (object.payload() as *const u8).add(offset).cast::<T>().read() }
}

fn is_object(slot: StackSlot) -> bool {
    matches!(slot.type_of(), LuaType::Table | LuaType::Function | LuaType::Thread | LuaType::Userdata)
        && !slot.is_light()
}

/// Numbers come first and from the least, as those of a list do under `next`.
fn rank(key: HeapValue) -> (u8, u64) {
    let slot = StackSlot(key.id());
    // SAFETY: a value is alive for as long as it can be used, and this is called for objects and strings alone.
    let serial = || u64::from(unsafe { field::<u32>(slot, SERIAL_AT) });
    match slot.type_of() {
        LuaType::Number => (0, slot.0),
        LuaType::String => (1, serial()),
        _ if is_object(slot) => (2, serial()),
        _ => (3, slot.0),
    }
}

impl Reader<'_> {
    /// How many keys the argument has, if it is a table whose order follows addresses.
    pub fn keys_to_order(self, position: c_int) -> Option<usize> {
        let table = Some(self.slot(position)).filter(|slot| slot.type_of() == LuaType::Table)?;
        // SAFETY: a table always has as many nodes as its mask says, each of a value, a key and a link.
        let (nodes, array_size) = unsafe {
            let count = field::<u32>(table, HASH_MASK_AT) as usize + 1;
            (
                std::slice::from_raw_parts(field::<*const [u64; 3]>(table, NODES_AT), count),
                field::<u32>(table, ARRAY_SIZE_AT),
            )
        };
        let keys = nodes.iter().filter(|node| StackSlot(node[0]) != StackSlot::NIL).map(|node| StackSlot(node[1]));
        if nodes.len() + array_size as usize > LARGEST_ORDERED || !keys.take(KEYS_SAMPLED).any(is_object) {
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
        let room = unsafe { field::<u32>(self.slot(list), ARRAY_SIZE_AT) };
        for (place, (_, key)) in (1..room as c_int).zip(keys) {
            self.with(key, |_| unsafe { ffi::lua_rawseti_(self.state, list, place) });
        }
    }
}
