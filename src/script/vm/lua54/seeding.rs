//! Makes a state whose objects are numbered, so that a run can be played again. Strings need no seed: this build of
//! Lua hashes them alike in every run.

use std::alloc::{self, Layout};
use std::ffi::c_void;

use mlua::ffi::{self, lua_State};

/// Each block has this much before it, for its serial. Lua needs no wider alignment either.
pub const PREFIX: usize = 8;

unsafe extern "C-unwind" {
    fn tenure_lua_newstate(allocate: ffi::lua_Alloc, data: *mut c_void) -> *mut lua_State;
}

/// Gives null if there is no memory.
pub fn new_state() -> *mut lua_State {
    // SAFETY: the allocator has no data.
    unsafe { tenure_lua_newstate(allocate, std::ptr::null_mut()) }
}

unsafe extern "C" fn allocate(_: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    let layout = |size: usize| Layout::from_size_align(size.saturating_add(PREFIX), PREFIX);
    let (Ok(before), Ok(after)) = (layout(old), layout(new)) else { return std::ptr::null_mut() };
    let start = block.cast::<u8>().wrapping_sub(PREFIX);
    // SAFETY: Lua gives a block's true size, and every block came from here.
    unsafe {
        let moved = match (block.is_null(), new) {
            (true, 0) => return block,
            (true, _) => alloc::alloc(after),
            (false, 0) => {
                alloc::dealloc(start, before);
                std::ptr::null_mut()
            }
            (false, _) => alloc::realloc(start, before, after.size()),
        };
        if moved.is_null() {
            return moved.cast();
        } else if block.is_null() {
            moved.cast::<u32>().write(0);
        }
        moved.add(PREFIX).cast()
    }
}
