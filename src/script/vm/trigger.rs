//! Says when the hook fires. Nothing else sets it.

use mlua::ffi;

#[derive(Clone, Copy)]
pub(super) enum Firing {
    Never,
    LinesAndReturns,
    /// `pcall` cannot outlast this.
    EveryInstruction,
}

/// Sets the hook of one VM, from any thread. The VM takes it back before it closes.
pub struct Trigger {
    pub(super) state: *mut ffi::lua_State,
    pub(super) hook: ffi::lua_Hook,
}

impl Trigger {
    /// Makes a running script stop at its next instruction.
    pub fn arm(&self) {
        self.set(Firing::EveryInstruction);
    }

    pub(super) fn set(&self, firing: Firing) {
        let mask = match firing {
            Firing::Never => 0,
            Firing::LinesAndReturns => ffi::LUA_MASKLINE | ffi::LUA_MASKRET,
            Firing::EveryInstruction => ffi::LUA_MASKCOUNT,
        };
        // SAFETY: the state is open for as long as a trigger exists.
        unsafe {
            if mask == ffi::LUA_MASKCOUNT || mask != ffi::lua_gethookmask(self.state) {
                ffi::lua_sethook(self.state, Some(self.hook), mask, 1);
            }
        }
    }
}

// SAFETY: LuaJIT allows `lua_sethook` from a signal handler or another thread, and that is all a
// trigger does.
unsafe impl Send for Trigger {}
