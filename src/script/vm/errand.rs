//! Runs some of our Lua while a script stands still in the middle of a call.

use std::ffi::CStr;

use mlua::ffi;

use super::current::is_54;
use super::reader::Reader;
use super::{api, luajit, registry};

/// # Safety
/// `state` must be live.
pub(super) unsafe fn is_in_finaliser(state: *mut ffi::lua_State) -> bool {
    // SAFETY: as the caller promised. Lua 5.4's collector answers nothing while it runs one.
    unsafe { if is_54() { api::lua_gc(state, ffi::LUA_GCCOUNT, 0) < 0 } else { luajit::hooks::is_in_finaliser(state) } }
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
            api::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, registry::ERRAND_THREAD);
            api::lua_tothread(state, -1)
        });
        if Reader::new(thread).count() > 0 || Reader::new(thread).level(0).is_some() {
            return;
        }
        let run = || {
            api::lua_rawgeti_(thread, ffi::LUA_REGISTRYINDEX, registry::ERROR_HANDLER);
            api::lua_rawgeti_(thread, ffi::LUA_REGISTRYINDEX, registry::ENTRY_POINTS);
            api::lua_getfield_(thread, -1, entry_point.as_ptr());
            api::lua_pcall(thread, 0, 0, 1);
            api::lua_settop(thread, 0);
        };
        // The watchdog needs the hook to end an errand that loops. In Lua 5.4 this thread has its own.
        if is_54() { run() } else { luajit::hooks::with_hooks(state, run) }
    }
}
