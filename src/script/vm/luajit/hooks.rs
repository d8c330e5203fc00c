//! Sets the hook, which all of a VM's threads share, and reads its flags.

use std::ffi::c_int;

use mlua::ffi;

use super::slots;

/// The hook's state in `global_State`, and two of its flags (`lj_obj.h`).
const FLAGS_AT: usize = 145;
const IS_IN_HOOK: u8 = 0x10;
const IS_IN_FINALISER: u8 = 0x40;

// SAFETY, for every block below: the caller promises a live state.

/// LuaJIT allows this from another thread.
pub unsafe fn set(state: *mut ffi::lua_State, hook: ffi::lua_Hook, mask: c_int) {
    unsafe {
        if mask == ffi::LUA_MASKCOUNT || mask != ffi::lua_gethookmask(state) {
            ffi::lua_sethook(state, Some(hook), mask, 1);
        }
    }
}

pub unsafe fn is_in_finaliser(state: *mut ffi::lua_State) -> bool {
    unsafe { slots::global(state).add(FLAGS_AT).read() & IS_IN_FINALISER != 0 }
}

/// No hook fires inside a hook, on any thread, unless this is around it.
pub unsafe fn with_hooks(state: *mut ffi::lua_State, run: impl FnOnce()) {
    unsafe {
        let flags = slots::global(state).add(FLAGS_AT);
        let was_in_hook = flags.read() & IS_IN_HOOK;
        flags.write(flags.read() & !IS_IN_HOOK);
        run();
        flags.write(flags.read() | was_in_hook);
    }
}
