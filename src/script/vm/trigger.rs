//! Says when the hook fires. Nothing else sets it.

use mlua::ffi;

use super::current::MAIN_THREAD;
use super::{lua54, luajit};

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
    pub(super) is_54: bool,
}

impl Trigger {
    /// Makes a running script stop at its next instruction. Lua 5.4's hook can be set only on its own thread,
    /// and otherwise looks at the alarm unasked.
    pub fn arm(&self) {
        if !self.is_54 || MAIN_THREAD.get() == self.state {
            self.set(Firing::EveryInstruction);
        }
    }

    /// Only on the VM's own thread.
    pub(super) fn set(&self, firing: Firing) {
        let mask = match firing {
            Firing::Never => 0,
            Firing::LinesAndReturns => ffi::LUA_MASKLINE | ffi::LUA_MASKRET,
            Firing::EveryInstruction => ffi::LUA_MASKCOUNT,
        };
        // SAFETY: the state is open for as long as a trigger exists.
        unsafe {
            match self.is_54 {
                true => lua54::hooks::set(self.state, self.hook, mask),
                false => luajit::hooks::set(self.state, self.hook, mask),
            }
        }
    }
}

// SAFETY: LuaJIT allows `lua_sethook` from a signal handler or another thread, and that is all
// `arm` does there.
unsafe impl Send for Trigger {}
