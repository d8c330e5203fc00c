//! Interrupts a running script.

use mlua::ffi;

use super::entry::guarded;
use super::reader::Reader;
use super::watchdog::Alarm;
use super::writer::Writer;

/// Arms the hook of one VM, from any thread. The VM takes it back before it closes.
pub struct Trigger(pub(super) *mut ffi::lua_State);

// SAFETY: LuaJIT allows `lua_sethook` from a signal handler or another thread, and that is all a
// trigger does.
unsafe impl Send for Trigger {}

impl Trigger {
    /// The hook fires before every instruction from now on, so `pcall` cannot outlast it.
    pub fn arm(&self) {
        // SAFETY: the state is open for as long as a trigger exists.
        unsafe { ffi::lua_sethook(self.0, Some(on_instruction), ffi::LUA_MASKCOUNT, 1) };
    }
}

unsafe extern "C-unwind" fn on_instruction(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: Lua is calling, and the collection runs while the context is not borrowed.
    unsafe {
        if guarded(|context| context.watch.alarm()) == Some(Alarm::Memory) {
            ffi::lua_gc(state, ffi::LUA_GCCOLLECT, 0);
            let bytes = heap_bytes(state);
            guarded(|context| context.recheck_memory(bytes));
        }
        match guarded(|context| context.interrupted(Some(Reader::new(state)))) {
            Some(None) => drop(ffi::lua_sethook(state, None, 0, 0)),
            message => Writer::new(state).raise(message.flatten().unwrap_or_default().to_owned()),
        }
    }
}

/// # Safety
/// `state` must be live.
pub(super) unsafe fn heap_bytes(state: *mut ffi::lua_State) -> u64 {
    // SAFETY: counting changes nothing.
    let (kib, rest) = unsafe { (ffi::lua_gc(state, ffi::LUA_GCCOUNT, 0), ffi::lua_gc(state, ffi::LUA_GCCOUNTB, 0)) };
    kib as u64 * 1024 + rest as u64
}
