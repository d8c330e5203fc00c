//! Makes a running script stop at its next instruction.

use mlua::ffi;

/// Arms the hook of one VM, from any thread. The VM takes it back before it closes.
pub struct Trigger {
    pub(super) state: *mut ffi::lua_State,
    pub(super) hook: ffi::lua_Hook,
}

impl Trigger {
    /// The hook fires before every instruction from now on, so `pcall` cannot outlast it.
    pub fn arm(&self) {
        // SAFETY: the state is open for as long as a trigger exists.
        unsafe { ffi::lua_sethook(self.state, Some(self.hook), ffi::LUA_MASKCOUNT, 1) };
    }
}

// SAFETY: LuaJIT allows `lua_sethook` from a signal handler or another thread, and that is all a
// trigger does.
unsafe impl Send for Trigger {}
