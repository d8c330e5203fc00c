//! A VM with the engines' APIs, as the runner sees it.

use std::ffi::CStr;
use std::sync::Arc;

use super::bindings;
use super::context::{ApiNames, Context, Outcome};
use super::heap::Heap;
use super::value::Value;
use super::vm::{Vm, Watch};
use crate::capture::Phase;
use crate::engine::Engine;
use crate::project::own_script;

/// The files of `assets/lua` that run before any script, in their order.
const PRELUDE: [&str; 10] = [
    "runtime/library.lua",
    "runtime/files.lua",
    "runtime/sandbox.lua",
    "stand_ins/plain.lua",
    "runtime/modules.lua",
    "runtime/entry_points.lua",
    "runtime/unreal.lua",
    "runtime/streaming.lua",
    "runtime/console.lua",
    "runtime/scenario.lua",
];

pub struct Runtime(Vm<Context>);

impl Runtime {
    pub fn new(engine: Engine, watch: Arc<Watch>) -> Result<Self, String> {
        let prelude = PRELUDE.map(|path| (path, own_script(path).unwrap_or_default()));
        let library = bindings::library(&engine.core.project.declarations, prelude.into());
        let names = ApiNames { modelled: bindings::modelled_functions, methods_of: bindings::method_names };
        Vm::new(Context::new(engine, watch, names), &library).map(Self)
    }

    pub fn engine(&mut self) -> &mut Engine {
        &mut self.0.host().engine
    }

    pub fn heap_bytes(&self) -> u64 {
        self.0.heap_bytes()
    }

    /// So that a string more or less in one frame does not change the order of keys in all later ones.
    pub fn reseed_strings(&mut self) {
        let core = &self.engine().core;
        let seed = u64::from(core.seed) << 32 | u64::from(core.frame().0);
        self.0.reseed(seed);
    }

    /// Between callbacks.
    pub fn with_heap<T>(&mut self, read: impl FnOnce(Heap, &mut Engine) -> T) -> T {
        self.0.read(|lua, context| read(Heap::seen_from(lua), &mut context.engine))
    }

    /// As `run`, for an entry point that asks for `native.arguments()`.
    pub fn run_with(&mut self, entry_point: &CStr, phase: Phase, arguments: Vec<Value>) -> Outcome {
        self.0.host().arguments = arguments;
        self.run(entry_point, phase)
    }

    /// Calls a function of `assets/lua/runtime/entry_points.lua`.
    pub fn run(&mut self, entry_point: &CStr, phase: Phase) -> Outcome {
        let limit_bytes = self.0.host().begin_callback(phase);
        let error = self.0.call(entry_point, limit_bytes);
        self.0.host().end_callback(error)
    }
}
