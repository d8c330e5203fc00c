//! Reads a table's parts, and the serials of its keys.

use std::ffi::c_void;

use super::layout::{self, Table, Text};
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

/// How many nodes it has, and whether an object is among the first keys in them.
pub unsafe fn sample_nodes(table: Slot, keys: usize) -> (usize, bool) {
    let nodes = unsafe {
        let table = &*(table.bits as *const Table);
        std::slice::from_raw_parts(table.nodes, 1 << table.nodes_log2)
    };
    let mut tags = nodes.iter().filter(|node| node.value_tag & 0x0F != layout::NIL).take(keys).map(|node| node.key_tag);
    (nodes.len(), tags.any(|tag| tag & 0x0F >= layout::TABLE & 0x0F))
}
