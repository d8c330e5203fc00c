//! Reads a table's parts, and the serials of its keys.

use std::ffi::c_void;

use super::layout::{self, Table, Text, Value};
use super::seeding::PREFIX;
use super::slots::Slot;

// SAFETY, for every block below: the caller promises a live object of the right type.

pub unsafe fn number(block: *mut c_void, _size: usize, serial: u32) {
    unsafe { block.byte_sub(PREFIX).cast::<u32>().write(serial) }
}

/// Of a string or an object. A long string is hashed by the time it is a key.
pub unsafe fn serial(key: Slot) -> u64 {
    let serial_before = |offset: usize| unsafe { (key.bits as *const u32).byte_sub(offset).read() }.into();
    match key.tag {
        layout::SHORT_STRING | layout::LONG_STRING => unsafe { (*(key.bits as *const Text)).hash.into() },
        // It is no object, and its address lasts as long as the program.
        layout::LIGHT_C_FUNCTION => key.bits,
        // A thread's block starts with a pointer's worth of extra space.
        layout::THREAD => serial_before(PREFIX + size_of::<usize>()),
        _ => serial_before(PREFIX),
    }
}

/// How many items its array has room for.
pub unsafe fn array_room(table: Slot) -> usize {
    unsafe { (*(table.bits as *const Table)).array_size() as usize }
}

#[inline]
pub unsafe fn node_count(table: Slot) -> usize {
    1 << unsafe { (*(table.bits as *const Table)).nodes_log2 }
}

/// Whether an object is among the first keys in its nodes.
pub unsafe fn has_object_among(table: Slot, keys: usize) -> bool {
    let nodes = unsafe { std::slice::from_raw_parts((*(table.bits as *const Table)).nodes, node_count(table)) };
    let mut keys = nodes.iter().filter(|node| node.value_tag & 0x0F != layout::NIL).take(keys);
    keys.any(|node| node.key_tag & 0x0F >= layout::TABLE & 0x0F)
}

#[inline]
pub unsafe fn has_metatable(table: Slot) -> bool {
    !unsafe { (*(table.bits as *const Table)).metatable }.is_null()
}

/// Gives each key and value to `visit` in the order of `next`, for as long as that returns true.
#[inline(always)]
pub unsafe fn entries(table: Slot, mut visit: impl FnMut(Slot, Slot) -> bool) {
    let (Table { array, nodes, .. }, size) = unsafe { ((table.bits as *const Table).read(), array_room(table)) };
    for place in 0..size + unsafe { node_count(table) } {
        let (key, value) = match place.checked_sub(size) {
            None => (Slot::of_integer(place as i64 + 1), unsafe { Slot::at(array.add(place)) }),
            Some(place) => unsafe {
                let node = &*nodes.add(place);
                if node.value_tag & 0x0F == layout::NIL {
                    continue;
                }
                let slot = |bits, tag| Slot::at(&Value { bits, tag });
                (slot(node.key, node.key_tag), slot(node.value, node.value_tag))
            },
        };
        if value.tag & 0x0F != layout::NIL && !visit(key, value) {
            return;
        }
    }
}

/// What it has under a short string, without metamethods. Gives nothing for any other key.
#[inline]
pub unsafe fn under_name(table: Slot, key: Slot) -> Option<Slot> {
    if key.tag != layout::SHORT_STRING {
        return None;
    }
    unsafe {
        let first = (*(key.bits as *const Text)).hash as usize & (node_count(table) - 1);
        let mut node = (*(table.bits as *const Table)).nodes.add(first);
        while (*node).key_tag != key.tag || (*node).key.assume_init() != key.bits {
            node = node.offset(Some((*node).next as isize).filter(|next| *next != 0)?);
        }
        Some(Slot::at(&Value { bits: (*node).value, tag: (*node).value_tag }))
    }
}
