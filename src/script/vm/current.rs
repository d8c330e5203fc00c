//! The VM of this thread, which has one at most. Lua's callbacks find their host through it.

use std::cell::Cell;

use mlua::ffi;

const MOST_FAMILIES: usize = 16;

thread_local! {
    /// Whether it is Lua 5.4, and not LuaJIT.
    pub(super) static IS_54: Cell<bool> = const { Cell::new(false) };
    /// Of the type that the VM was made with.
    pub(super) static HOST: Cell<*mut ()> = const { Cell::new(std::ptr::null_mut()) };
    pub(super) static MAIN_THREAD: Cell<*mut ffi::lua_State> = const { Cell::new(std::ptr::null_mut()) };
    /// The id of each family's table, or 0. The registry keeps them alive, and is slow to ask at each call.
    pub(super) static FAMILIES: [Cell<u64>; MOST_FAMILIES] = const { [const { Cell::new(0) }; MOST_FAMILIES] };
}

#[inline]
pub(super) fn is_54() -> bool {
    IS_54.get()
}

/// Calls the function of that name for this thread's Lua. The caller may know which that is.
macro_rules! either {
    ($($path:ident)::+($($argument:expr),*)) => {
        either!($crate::script::vm::current::is_54() => $($path)::+($($argument),*))
    };
    ($is_54:expr => $($path:ident)::+($($argument:expr),*)) => {
        match $is_54 {
            true => lua54::$($path)::+($($argument),*),
            false => luajit::$($path)::+($($argument),*),
        }
    };
}
pub(super) use either;
