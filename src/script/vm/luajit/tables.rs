//! Reads a table's parts, and the serials of its keys.
//!
//! Every table, function, thread and userdata has four unused bytes in its header (`lj_obj.h`), and the allocator
//! numbers each new block there. A string has its id in that place, which [`super::seeding`] fixes.

use std::ffi::c_void;

use super::slots::Slot;

const SERIAL_AT: usize = 12;
/// Where these are in a table.
const ARRAY_AT: usize = 16;
const METATABLE_AT: usize = 32;
const NODES_AT: usize = 40;
const ARRAY_SIZE_AT: usize = 48;
const HASH_MASK_AT: usize = 52;

// SAFETY, for every block below: the caller promises a live object of the right type, or a new block of that size.

#[inline]
pub unsafe fn number(block: *mut c_void, size: usize, serial: u32) {
    if size >= SERIAL_AT + size_of::<u32>() {
        unsafe { block.byte_add(SERIAL_AT).cast::<u32>().write(serial) }
    }
}

#[inline]
unsafe fn field<T>(object: Slot, offset: usize) -> T {
    unsafe { (object.payload() as *const u8).add(offset).cast::<T>().read() }
}

/// Of a string or an object.
#[inline]
pub unsafe fn serial(key: Slot) -> u64 {
    unsafe { field::<u32>(key, SERIAL_AT) }.into()
}

/// How many items its array has room for. It starts at 0.
#[inline]
pub unsafe fn array_room(table: Slot) -> usize {
    unsafe { field::<u32>(table, ARRAY_SIZE_AT) }.saturating_sub(1) as usize
}

#[repr(C)]
struct Node {
    value: Slot,
    key: Slot,
    next: *const Node,
}

#[inline]
pub unsafe fn node_count(table: Slot) -> usize {
    unsafe { field::<u32>(table, HASH_MASK_AT) as usize + 1 }
}

#[inline]
unsafe fn node(table: Slot, place: usize) -> *const Node {
    unsafe { field::<*const Node>(table, NODES_AT).add(place) }
}

/// Whether an object is among the first keys in its nodes.
pub unsafe fn has_object_among(table: Slot, keys: usize) -> bool {
    let nodes = unsafe { std::slice::from_raw_parts(node(table, 0), node_count(table)) };
    let mut keys = nodes.iter().filter(|node| node.value != Slot::NIL).take(keys);
    keys.any(|node| node.key.type_of().is_object() && !node.key.is_light())
}

#[inline]
pub unsafe fn has_metatable(table: Slot) -> bool {
    unsafe { field::<u64>(table, METATABLE_AT) != 0 }
}

/// Gives each key and value to `visit` in the order of `next`, for as long as that returns true.
#[inline(always)]
pub unsafe fn entries(table: Slot, mut visit: impl FnMut(Slot, Slot) -> bool) {
    let (array, size) = unsafe { (field::<*const Slot>(table, ARRAY_AT), field::<u32>(table, ARRAY_SIZE_AT) as usize) };
    for place in 0..size + unsafe { node_count(table) } {
        let (key, value) = match place.checked_sub(size) {
            None => (Slot((place as f64).to_bits()), unsafe { array.add(place).read() }),
            Some(place) => unsafe { ((*node(table, place)).key, (*node(table, place)).value) },
        };
        if value != Slot::NIL && !visit(key, value) {
            return;
        }
    }
}

/// What it has under a string, without metamethods. Gives nothing for a key of another type.
#[inline]
pub unsafe fn under_name(table: Slot, key: Slot) -> Option<Slot> {
    unsafe {
        key.string()?;
        let mut node = node(table, serial(key) as usize & (node_count(table) - 1));
        while (*node).key != key {
            node = (*node).next.as_ref()?;
        }
        Some((*node).value)
    }
}
