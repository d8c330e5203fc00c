//! Owns the Lua state, and enters it.

use std::ffi::CStr;
use std::rc::Rc;
use std::sync::Arc;

use mlua::ffi;

use super::current::{FAMILIES, HOST, IS_54, MAIN_THREAD, either, is_54};
use super::hook::{trigger, update_hooks};
use super::host::Host;
use super::library::Library;
use super::memory::Meter;
use super::reader::Reader;
use super::trigger::Firing;
use super::watchdog::Watch;
use super::writer::Writer;
use super::{api, install, lua54, luajit, registry};

pub struct Vm<H: Host> {
    state: *mut ffi::lua_State,
    /// Owned. Bindings reach it through `HOST`, so it cannot be a Box.
    host: *mut H,
    meter: Rc<Meter<H>>,
    watch: Arc<Watch>,
}

impl<H: Host> Vm<H> {
    pub fn new(host: H, library: &Library<H>) -> Result<Self, String> {
        super::allocator::return_memory_soon();
        if !HOST.get().is_null() {
            return Err("this thread has a Lua VM already".to_owned());
        }
        IS_54.set(library.is_54);
        let watch = host.watch().clone();
        // SAFETY: the state is checked and then owned by the Vm, whose drop removes the meter.
        unsafe {
            let state = either!(seeding::new_state());
            if state.is_null() {
                return Err("a Lua VM could not be made".to_owned());
            }
            let vm =
                Self { state, host: Box::into_raw(Box::new(host)), meter: Meter::install(state, watch.clone()), watch };
            HOST.set(vm.host.cast());
            MAIN_THREAD.set(state);
            install::install(&Writer::new(state), library)?;
            trigger::<H>(state).set(Firing::Never);
            vm.watch.set_trigger(Some(trigger::<H>(state)));
            Ok(vm)
        }
    }

    pub fn host(&mut self) -> &mut H {
        // SAFETY: Lua runs only inside `call` and `drop`, which hold no such borrow meanwhile.
        unsafe { &mut *self.host }
    }

    /// Decides the order of the string keys that are made from now on.
    pub fn reseed(&mut self, seed: u64) {
        if !is_54() {
            // SAFETY: the state is live.
            unsafe { luajit::seeding::reseed(self.state, seed) }
        }
    }

    /// Between calls.
    pub fn read<T>(&mut self, read: impl FnOnce(Reader, &mut H) -> T) -> T {
        // SAFETY: the state is live, and Lua cannot run while the Vm is borrowed.
        read(unsafe { Reader::new(self.state) }, self.host())
    }

    /// Calls one of our Lua's entry points, and gives the text of any error that ends it.
    pub fn call(&mut self, entry_point: &CStr, limit_bytes: u64) -> Option<String> {
        // A hook that is no longer wanted goes when it next fires. A trusted script may have its own.
        if self.host().follows_lines() {
            self.read(|lua, host| update_hooks(host, lua));
        }
        // SAFETY: the host is not borrowed, and whatever can raise does so inside lua_pcall.
        unsafe {
            api::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::ERROR_HANDLER);
            api::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::ENTRY_POINTS);
            api::lua_getfield_(self.state, -1, entry_point.as_ptr());
            self.meter.limit_bytes.set(limit_bytes as usize);
            let status = api::lua_pcall(self.state, 0, 0, 1);
            self.meter.limit_bytes.set(usize::MAX);
            let error =
                (status != ffi::LUA_OK).then(|| Reader::new(self.state).error_text(api::lua_gettop(self.state)));
            api::lua_settop(self.state, 0);
            error
        }
    }
}

impl<H: Host> Drop for Vm<H> {
    fn drop(&mut self) {
        self.watch.set_trigger(None);
        self.meter.remove();
        // SAFETY: finalisers run as the state closes, so the host is freed after it.
        unsafe {
            api::lua_close(self.state);
            drop(Box::from_raw(self.host));
        }
        HOST.set(std::ptr::null_mut());
        MAIN_THREAD.set(std::ptr::null_mut());
        FAMILIES.with(|tables| {
            for table in tables {
                table.set(0);
            }
        });
    }
}
