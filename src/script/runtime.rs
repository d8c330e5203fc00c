//! A VM with the engines' APIs, as the runner sees it.

use std::ffi::CStr;
use std::sync::Arc;

use super::bindings;
use super::context::{ApiNames, Context, Outcome};
use super::debugger::{Evaluation, Operator, Paused, Purpose};
use super::heap::Heap;
use super::value::Value;
use super::vm::{Vm, Watch};
use crate::capture::Phase;
use crate::engine::Engine;
use crate::project::own_script;

/// The files of `assets/lua` that run before any script, in their order.
const PRELUDE: [&str; 15] = [
    "runtime/dialect.lua",
    "runtime/library.lua",
    "runtime/time.lua",
    "runtime/files.lua",
    "runtime/sandbox.lua",
    "stand_ins/plain.lua",
    "runtime/modules.lua",
    "runtime/require.lua",
    "runtime/entry_points.lua",
    "runtime/reloading.lua",
    "runtime/key_order.lua",
    "runtime/unreal.lua",
    "runtime/streaming.lua",
    "runtime/console.lua",
    "runtime/scenario.lua",
];

pub struct Runtime(Vm<Context>);

impl Runtime {
    pub fn new(engine: Engine, watch: Arc<Watch>) -> Result<Self, String> {
        let prelude = PRELUDE.map(|path| (path, own_script(path).unwrap_or_default()));
        let library = bindings::library(&engine.core.project, prelude.into());
        let names = ApiNames { modelled: bindings::modelled_functions, methods_of: bindings::method_names };
        Vm::new(Context::new(engine, watch, names), &library).map(Self)
    }

    /// From now on a script can stand still inside a frame.
    pub fn attach(&mut self, operator: Box<dyn Operator>) {
        self.0.read(|lua, context| {
            let names =
                lua.named_entries(lua.globals()).into_iter().map(|(name, ..)| String::from_utf8_lossy(name).into());
            (context.built_in, context.operator) = (names.collect(), Some(operator));
        });
    }

    /// Between callbacks.
    pub fn paused<T>(&mut self, read: impl FnOnce(Paused) -> T) -> T {
        self.0.read(|lua, context| read(context.paused(lua)))
    }

    /// Between callbacks.
    pub fn evaluate(&mut self, evaluation: &Evaluation) -> Outcome {
        self.0.read(|lua, context| context.hand_over(evaluation, lua));
        self.0.host().is_watching = evaluation.purpose == Purpose::Watch;
        let outcome = self.run(c"evaluate", Phase::Console);
        self.0.host().is_watching = false;
        outcome
    }

    pub fn engine(&mut self) -> &mut Engine {
        &mut self.0.host().engine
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
        if phase == Phase::Collect {
            self.0.read(|lua, context| context.allow_for_collecting(lua.heap_bytes()));
        }
        let error = self.0.call(entry_point, limit_bytes);
        self.0.host().end_callback(error)
    }
}
