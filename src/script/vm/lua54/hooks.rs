//! Sets the hook, and has it fire as LuaJIT's does.
//!
//! Each coroutine has a hook of its own, and to set one walks its calls, which no other thread may do. So the hook is
//! always on: it looks at the alarm every so many instructions, and new coroutines inherit it.

use std::cell::Cell;
use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use super::layout::{Closure, State};
use super::slots;

const INSTRUCTIONS_BETWEEN_LOOKS: c_int = 500;

thread_local! {
    static LOOKS: Cell<u64> = const { Cell::new(0) };
    static HAS_RETURNED: Cell<bool> = const { Cell::new(false) };
}

unsafe extern "C-unwind" {
    fn tenure_set_hook(state: *mut lua_State, hook: ffi::lua_Hook, mask: c_int, count: c_int);
}

/// Call from a count event.
pub fn note_look() {
    LOOKS.set(LOOKS.get() + 1);
}

/// Roughly, of all the VMs that this thread has had. It is the same on any machine.
pub fn instructions_run() -> u64 {
    LOOKS.get() * INSTRUCTIONS_BETWEEN_LOOKS as u64
}

// SAFETY, for every block below: the caller promises a live state, on its own thread.

/// `mask` is as for LuaJIT, where a count means every instruction.
pub unsafe fn set(state: *mut lua_State, hook: ffi::lua_Hook, mask: c_int) {
    let interval = if mask == ffi::LUA_MASKCOUNT { 1 } else { INSTRUCTIONS_BETWEEN_LOOKS };
    let (mask, own) = (mask | ffi::LUA_MASKCOUNT, state.cast::<State>());
    unsafe {
        if ((*own).hook_mask, (*own).hook_interval) != (mask, interval) {
            tenure_set_hook(state, hook, mask, interval);
        }
    }
}

/// The debugger counts on hearing of a line again when a Lua function returns to it. So the next instruction is
/// counted out, and then [`repeat_line`] has its say.
pub unsafe fn note_return(state: *mut lua_State) {
    HAS_RETURNED.set(true);
    unsafe { (*state.cast::<State>()).until_hook = 1 }
}

/// Call from a count event. Lua takes an instruction that it has seen already for a jump back, and tells of its line.
pub unsafe fn repeat_line(state: *mut lua_State) {
    if HAS_RETURNED.take() {
        unsafe {
            let (own, running) = (state.cast::<State>(), slots::running_function(state).bits as *const Closure);
            (*own).old_position = (*(*own).call).position.offset_from((*(*running).prototype).code) as c_int - 1;
        }
    }
}
