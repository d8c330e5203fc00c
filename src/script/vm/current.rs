//! The VM of this thread, which has one at most. Lua's callbacks find their host through it.

use std::cell::Cell;

use mlua::ffi;

thread_local! {
    /// Of the type that the VM was made with.
    pub(super) static HOST: Cell<*mut ()> = const { Cell::new(std::ptr::null_mut()) };
    pub(super) static MAIN_THREAD: Cell<*mut ffi::lua_State> = const { Cell::new(std::ptr::null_mut()) };
}
