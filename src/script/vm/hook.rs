//! Interrupts a running script, and tells the host's debugger of its lines and calls.

use mlua::ffi;

use super::api::{self, Record};
use super::current::is_54;
use super::guard::guarded;
use super::host::{Event, Host};
use super::reader::Reader;
use super::trigger::{Firing, Trigger};
use super::watchdog::Alarm;
use super::writer::Writer;
use super::{errand, lua54, slots};

pub(super) fn trigger<H: Host>(state: *mut ffi::lua_State) -> Trigger {
    Trigger { state, hook: on_hook::<H>, is_54: is_54() }
}

/// In Lua 5.4 each coroutine has a hook of its own. That of one which is about to be resumed is in the list already.
pub fn update_hooks<H: Host>(host: &H, lua: Reader) {
    let threads = if is_54() { lua.resumed_threads() } else { vec![lua] };
    for thread in threads {
        trigger::<H>(thread.state).set(firing(host));
    }
}

pub(super) fn firing(host: &impl Host) -> Firing {
    match host.watch().alarm() {
        Alarm::None if host.follows_lines() => Firing::LinesAndReturns,
        Alarm::None => Firing::Never,
        _ => Firing::EveryInstruction,
    }
}

unsafe extern "C-unwind" fn on_hook<H: Host>(state: *mut ffi::lua_State, debug: *mut ffi::lua_Debug) {
    // SAFETY: Lua is calling.
    unsafe {
        match (*debug).event {
            ffi::LUA_HOOKLINE if is_54() => tell::<H>(state, Event::Line((*debug.cast::<Record>()).lines()[0] as u32)),
            ffi::LUA_HOOKLINE => tell::<H>(state, Event::Line((*debug).currentline as u32)),
            ffi::LUA_HOOKCOUNT => {
                if is_54() {
                    lua54::hooks::note_look();
                    lua54::hooks::repeat_line(state);
                }
                interrupt::<H>(state)
            }
            _ if !is_54() => tell::<H>(state, Event::Return),
            _ if slots::running_function(state).is_c_function() => {}
            _ => {
                tell::<H>(state, Event::Return);
                lua54::hooks::note_return(state);
            }
        }
    }
}

unsafe fn interrupt<H: Host>(state: *mut ffi::lua_State) {
    // SAFETY: Lua is calling, and the collection runs while the host is not borrowed.
    unsafe {
        if guarded(|host: &mut H| host.watch().alarm()) == Some(Alarm::Memory) {
            api::lua_gc(state, ffi::LUA_GCCOLLECT, 0);
            let bytes = heap_bytes(state);
            guarded(|host: &mut H| host.on_memory_collected(bytes));
        }
        match guarded(|host: &mut H| host.on_interrupt(Reader::new(state))) {
            Some(None) => drop(guarded(|host: &mut H| trigger::<H>(state).set(firing(host)))),
            message => Writer::new(state).raise(message.flatten().unwrap_or_default().to_owned()),
        }
    }
}

/// # Safety
/// As for [`guarded`].
#[inline(always)]
pub(super) unsafe fn tell_of_call<H: Host>(state: *mut ffi::lua_State) {
    // SAFETY: as the caller promised.
    unsafe {
        if guarded(|host: &mut H| host.follows_calls()) == Some(true) {
            tell::<H>(state, Event::Call);
        }
    }
}

#[cold]
#[inline(never)]
unsafe fn tell<H: Host>(state: *mut ffi::lua_State, mut event: Event) {
    // SAFETY: Lua is calling. An errand runs while the host is not borrowed.
    unsafe {
        // When a finaliser runs is the collector's choice, so no replay could return to it.
        if errand::is_in_finaliser(state) {
            return;
        }
        while let Some(entry_point) = guarded(|host: &mut H| host.on_event(event, Reader::new(state))).flatten() {
            errand::run(state, entry_point);
            event = Event::ErrandDone;
        }
        guarded(|host: &mut H| update_hooks(host, Reader::new(state)));
    }
}

/// # Safety
/// `state` must be live.
pub(super) unsafe fn heap_bytes(state: *mut ffi::lua_State) -> u64 {
    // SAFETY: counting changes nothing.
    let (kib, rest) = unsafe { (api::lua_gc(state, ffi::LUA_GCCOUNT, 0), api::lua_gc(state, ffi::LUA_GCCOUNTB, 0)) };
    kib.max(0) as u64 * 1024 + rest.max(0) as u64
}
