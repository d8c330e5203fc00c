//! Reads a table's parts, and the serials of its keys.
//!
//! Every table, function, thread and userdata has four unused bytes in its header (`lj_obj.h`), and the allocator
//! numbers each new block there. A string has its id in that place, which [`super::seeding`] fixes.

use std::ffi::c_void;

use super::slots::Slot;

const SERIAL_AT: usize = 12;
/// Where these are in a table.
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

unsafe fn field<T>(object: Slot, offset: usize) -> T {
    unsafe { (object.payload() as *const u8).add(offset).cast::<T>().read() }
}

/// Of a string or an object.
pub unsafe fn serial(key: Slot) -> u64 {
    unsafe { field::<u32>(key, SERIAL_AT) }.into()
}

/// How many items its array has room for. It starts at 0.
pub unsafe fn array_room(table: Slot) -> usize {
    unsafe { field::<u32>(table, ARRAY_SIZE_AT) }.saturating_sub(1) as usize
}

/// How many nodes it has, and whether an object is among the first keys in them. A node is a value, a key and a link.
pub unsafe fn sample_nodes(table: Slot, keys: usize) -> (usize, bool) {
    let nodes = unsafe {
        let count = field::<u32>(table, HASH_MASK_AT) as usize + 1;
        std::slice::from_raw_parts(field::<*const [u64; 3]>(table, NODES_AT), count)
    };
    let mut keys = nodes.iter().filter(|node| Slot(node[0]) != Slot::NIL).take(keys).map(|node| Slot(node[1]));
    (nodes.len(), keys.any(|key| key.type_of().is_object() && !key.is_light()))
}
