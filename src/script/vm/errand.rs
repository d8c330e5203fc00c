//! Runs some of our Lua while a script stands still in the middle of a call.

use std::ffi::CStr;

use mlua::ffi;

use super::reader::Reader;
use super::{registry, slots};

/// The hook's state in `global_State`, and two of its flags (`lj_obj.h`).
const HOOK_FLAGS_AT: usize = 145;
const IS_IN_HOOK: u8 = 0x10;
const IS_IN_FINALISER: u8 = 0x40;

/// # Safety
/// `state` must be live.
pub(super) unsafe fn is_in_finaliser(state: *mut ffi::lua_State) -> bool {
    // SAFETY: as the caller promised.
    unsafe { slots::global(state).add(HOOK_FLAGS_AT).read() & IS_IN_FINALISER != 0 }
}

/// On a thread of its own, so that it has room whatever the script's stack holds, and no line of the script is blamed.
/// Inside another errand it does nothing.
///
/// # Safety
/// `state` must be the running thread, with the host not borrowed.
pub(super) unsafe fn run(state: *mut ffi::lua_State, entry_point: &CStr) {
    // SAFETY: the registry keeps the thread alive, and whatever can raise does so inside lua_pcall.
    unsafe {
        let thread = Reader::new(state).above_top(|| {
            ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, registry::ERRAND_THREAD);
            ffi::lua_tothread(state, -1)
        });
        if slots::count(thread) > 0 || Reader::new(thread).level(0).is_some() {
            return;
        }
        // No hook fires inside a hook, and the watchdog needs one to end an errand that loops.
        let flags = slots::global(state).add(HOOK_FLAGS_AT);
        let was_in_hook = flags.read() & IS_IN_HOOK;
        flags.write(flags.read() & !IS_IN_HOOK);
        ffi::lua_rawgeti_(thread, ffi::LUA_REGISTRYINDEX, registry::ERROR_HANDLER);
        ffi::lua_rawgeti_(thread, ffi::LUA_REGISTRYINDEX, registry::ENTRY_POINTS);
        ffi::lua_getfield_(thread, -1, entry_point.as_ptr());
        ffi::lua_pcall(thread, 0, 0, 1);
        ffi::lua_settop(thread, 0);
        flags.write(flags.read() | was_in_hook);
    }
}
