//! Interrupts a running script.

use mlua::ffi;

use super::entry::guarded;
use super::host::Host;
use super::reader::Reader;
use super::trigger::Trigger;
use super::watchdog::Alarm;
use super::writer::Writer;

pub(super) fn trigger<H: Host>(state: *mut ffi::lua_State) -> Trigger {
    Trigger { state, hook: on_instruction::<H> }
}

unsafe extern "C-unwind" fn on_instruction<H: Host>(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: Lua is calling, and the collection runs while the host is not borrowed.
    unsafe {
        if guarded(|host: &mut H| host.watch().alarm()) == Some(Alarm::Memory) {
            ffi::lua_gc(state, ffi::LUA_GCCOLLECT, 0);
            let bytes = heap_bytes(state);
            guarded(|host: &mut H| host.on_memory_collected(bytes));
        }
        match guarded(|host: &mut H| host.on_interrupt(Reader::new(state))) {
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
