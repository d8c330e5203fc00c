//! Owns the Lua state, and enters it under the watchdog.

use std::ffi::CStr;
use std::rc::Rc;
use std::sync::Arc;

use mlua::ffi;

use super::entry::CONTEXT;
use super::hook::{Trigger, heap_bytes};
use super::memory::Meter;
use super::reader::{MainThread, Reader};
use super::watchdog::Watch;
use super::writer::Writer;
use super::{install, registry, slots};
use crate::capture::Phase;
use crate::engine::Engine;
use crate::script::bind::Value;
use crate::script::bindings;
use crate::script::context::{Context, describe};
use crate::script::heap::Heap;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done,
    /// An error ended the callback, and has been recorded.
    Failed,
    /// A limit was passed or the user stopped the run, and nothing more can be run.
    Halted,
    /// A bug of ours, with its message.
    Panicked(String),
}

pub struct Vm {
    state: *mut ffi::lua_State,
    /// Owned. Bindings reach it through `CONTEXT`, so it cannot be a Box.
    context: *mut Context,
    meter: Rc<Meter>,
}

impl Vm {
    pub fn new(engine: Engine, watch: Arc<Watch>) -> Result<Self, String> {
        let api = bindings::api(&engine.core.project.declarations);
        // SAFETY: the state is checked and then owned by the Vm, whose drop removes the meter.
        unsafe {
            let state = ffi::luaL_newstate();
            if state.is_null() {
                return Err("there is no memory for a Lua VM".to_owned());
            }
            if !slots::claim_tags(state) {
                ffi::lua_close(state);
                return Err("this build's LuaJIT lays its values out in a way that Tenure does not know".to_owned());
            }
            let context = Box::into_raw(Box::new(Context::new(engine, watch.clone(), MainThread(state))));
            let vm = Self { state, context, meter: Meter::install(state, watch.clone()) };
            CONTEXT.set(context);
            install::install(&Writer::new(state), &api)?;
            watch.set_trigger(Some(Trigger(state)));
            Ok(vm)
        }
    }

    fn context(&mut self) -> &mut Context {
        // SAFETY: Lua runs only inside `run` and `drop`, which hold no such borrow meanwhile.
        unsafe { &mut *self.context }
    }

    pub fn engine(&mut self) -> &mut Engine {
        &mut self.context().engine
    }

    pub fn heap_bytes(&self) -> u64 {
        // SAFETY: the state is live.
        unsafe { heap_bytes(self.state) }
    }

    /// Between callbacks.
    pub fn with_heap<T>(&mut self, read: impl FnOnce(Heap, &mut Engine) -> T) -> T {
        // SAFETY: the state is live, and Lua cannot run while the Vm is borrowed.
        let main = unsafe { Reader::new(self.state) };
        read(Heap { running: main, main }, self.engine())
    }

    /// As `run`, for an entry point that asks for `native.arguments()`.
    pub fn run_with(&mut self, entry_point: &CStr, phase: Phase, arguments: Vec<Value>) -> Outcome {
        self.context().arguments = arguments;
        self.run(entry_point, phase)
    }

    /// Calls a function of `assets/lua/entry_points.lua`.
    pub fn run(&mut self, entry_point: &CStr, phase: Phase) -> Outcome {
        let limit_bytes = self.context().begin_callback(phase);
        CONTEXT.set(self.context);
        // SAFETY: the context is not borrowed, and whatever can raise does so inside lua_pcall.
        let error = unsafe {
            ffi::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::ERROR_HANDLER);
            ffi::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::ENTRY_POINTS);
            ffi::lua_getfield_(self.state, -1, entry_point.as_ptr());
            self.meter.limit_bytes.set(limit_bytes as usize);
            let status = ffi::lua_pcall(self.state, 0, 0, 1);
            self.meter.limit_bytes.set(usize::MAX);
            let error = (status != ffi::LUA_OK).then(|| describe(Reader::new(self.state), ffi::lua_gettop(self.state)));
            ffi::lua_settop(self.state, 0);
            error
        };
        self.context().end_callback(error)
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        self.context().watch.set_trigger(None);
        self.meter.remove();
        CONTEXT.set(self.context);
        // SAFETY: finalisers run as the state closes, so the context is freed after it.
        unsafe {
            ffi::lua_close(self.state);
            drop(Box::from_raw(self.context));
        }
    }
}
