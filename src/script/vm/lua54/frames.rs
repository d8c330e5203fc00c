//! Reads the list of calls, which gives keys for places in the code at little cost.

use mlua::ffi::lua_State;

use super::layout::{CallInfo, Debug, State};

// SAFETY, for every block below: the caller promises a live state. Its list of calls ends in one that is no call.

#[inline]
unsafe fn position_in(call: *const CallInfo) -> u64 {
    unsafe { call.as_ref().filter(|call| call.is_lua()).map_or(0, |call| call.position as u64) }
}

#[inline]
pub unsafe fn caller_position(state: *mut lua_State) -> u64 {
    unsafe { position_in((*(*state.cast::<State>()).call).previous) }
}

#[inline]
unsafe fn positions(state: *mut lua_State, levels: usize) -> impl Iterator<Item = u64> {
    let before = |call: &*mut CallInfo| Some(unsafe { (**call).previous }).filter(|call| !call.is_null());
    let callers = std::iter::successors(before(unsafe { &(*state.cast::<State>()).call }), before);
    callers.take(levels).map(|call| unsafe { position_in(call) })
}

pub unsafe fn stack_key(state: *mut lua_State, levels: usize, key: &mut Vec<u64>) -> bool {
    key.extend(unsafe { positions(state, levels) });
    true
}

pub unsafe fn footprint(state: *mut lua_State, levels: usize, words: &mut Vec<(usize, u64)>) {
    words.extend(unsafe { positions(state, levels) }.enumerate());
}

pub unsafe fn has_footprint(state: *mut lua_State, levels: usize, words: &[(usize, u64)]) -> bool {
    !words.is_empty() && unsafe { positions(state, levels) }.eq(words.iter().map(|(_, position)| *position))
}

/// The caller must be a Lua function.
pub unsafe fn is_method_lookup(position: *const u32) -> bool {
    const OPCODE_SELF: u32 = 20;
    unsafe { position.sub(1).read() & 0x7F == OPCODE_SELF }
}

#[inline]
pub unsafe fn depth(state: *mut lua_State) -> u32 {
    unsafe { depth_of_call(state, (*state.cast::<State>()).call) }
}

pub unsafe fn depth_of(state: *mut lua_State, record: &Debug) -> u32 {
    unsafe { depth_of_call(state, record.call) }
}

#[inline]
unsafe fn depth_of_call(state: *mut lua_State, call: *const CallInfo) -> u32 {
    unsafe { (*call).function.offset_from_unsigned((*state.cast::<State>()).stack) as u32 + 1 }
}

/// While it reallocates a stack, Lua turns every pointer into it into an offset (`relstack` in `ldo.c`).
pub unsafe fn is_moving(state: *mut lua_State) -> bool {
    unsafe { (*state.cast::<State>()).top < (*state.cast::<State>()).stack }
}
