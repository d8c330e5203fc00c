//! What bindings work on, and how a callback begins.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::capture::{FileId, FindingId, HandleId, LuaRef, Moment, Phase, Site};
use crate::engine::Engine;
use crate::engine::core::{Clock, Result, held_bytes};
use crate::engine::unreal::values::Signature;
use crate::rules;
use crate::script::blame::{Blame, Cause, StandIns};
use crate::script::debugger::{Debugger, Evaluation, Operator, script_levels};
use crate::script::family::Family;
use crate::script::heap::Heap;
use crate::script::sites::Sites;
use crate::script::value::Value;
use crate::script::vm::{Alarm, Reader, Watch};
use crate::syntax::ParameterId;

/// A callback whose lines the debugger follows has this many times as long.
const HOOK_SLOWDOWN: f64 = 10.0;

/// The last error that ended a coroutine, in case the script throws it on.
pub struct CoroutineError {
    pub message: String,
    pub at: Moment,
    pub cause: Cause,
    pub stand_in: Option<String>,
}

/// For suggesting what a script may have meant. The bindings know, and they are built on this.
pub struct ApiNames {
    pub modelled: fn() -> Vec<String>,
    pub methods_of: fn(Family) -> Vec<&'static str>,
}

/// What an errand puts aside of the callback that stands.
pub(super) struct Interrupted {
    pub phase: Phase,
    pub requested: Option<Moment>,
    pub callback: Site,
    pub is_on_behalf: bool,
    pub error_seen: bool,
    pub failure: Option<FindingId>,
    pub raising: Option<FindingId>,
}

pub struct Context {
    pub engine: Engine,
    pub sites: Sites,
    pub watch: Arc<Watch>,
    /// The finding that last raised an error with each rule's mark.
    pub last_raised: FxHashMap<&'static str, FindingId>,
    pub coroutine_error: Option<CoroutineError>,
    pub stand_ins: StandIns,
    /// Whether this callback's error has been recorded.
    pub error_seen: bool,
    /// The finding for that error.
    pub failure: Option<FindingId>,
    pub collection_began: Instant,
    /// The userdata of declared structs, by type.
    pub constructors: FxHashMap<usize, LuaRef>,
    /// The parameters of each `UE.Function`, by their text and types.
    pub signatures: IndexMap<(String, Vec<usize>), Rc<Signature>>,
    /// What each const parameter of a class type was last given, and by which call.
    pub const_objects: FxHashMap<(FileId, ParameterId), (HandleId, Moment)>,
    /// When the model holds more than this for scripts, garbage is collected.
    pub(super) collect_at_held_bytes: u64,
    /// What the runner hands to the next entry point.
    pub arguments: Vec<Value>,
    pub api_names: ApiNames,
    pub debugger: Debugger,
    /// Without one, nothing stops inside a frame.
    pub operator: Option<Box<dyn Operator>>,
    /// The globals that there were before any script ran.
    pub built_in: BTreeSet<String>,
    /// Whether a watch is being evaluated between frames, which nothing stops.
    pub is_watching: bool,
    pub(super) is_standing: bool,
    pub(super) errand: Option<Interrupted>,
    /// The finding whose error the debugger has yet to let go.
    pub(super) raising: Option<FindingId>,
    /// Where the main thread stood when memory last passed a limit.
    pub(super) allocation: Moment,
    pub(super) panic: Option<String>,
}

#[inline]
fn limit_bytes(engine: &Engine) -> u64 {
    u64::from(engine.core.project.settings.limits.memory_mib) << 20
}

/// What the model holds is outside Lua's heap, where its collector feels no pressure from it. So that is called whenever
/// it has doubled, and the sum is held against the memory limit.
pub(super) fn next_collection(engine: &Engine) -> u64 {
    const LEAST_BYTES: u64 = 64 << 20;
    LEAST_BYTES.max(2 * held_bytes()).min(limit_bytes(engine))
}

impl Context {
    pub fn new(mut engine: Engine, watch: Arc<Watch>, api_names: ApiNames) -> Self {
        let shared = watch.clone();
        engine.core.clock = Clock(Some(Rc::new(move |work| shared.aside(work))));
        Self {
            collect_at_held_bytes: next_collection(&engine),
            arguments: Vec::new(),
            api_names,
            engine,
            sites: Sites::default(),
            watch,
            last_raised: FxHashMap::default(),
            coroutine_error: None,
            stand_ins: StandIns::default(),
            error_seen: false,
            failure: None,
            collection_began: Instant::now(),
            constructors: FxHashMap::default(),
            signatures: IndexMap::new(),
            const_objects: FxHashMap::default(),
            debugger: Debugger::default(),
            operator: None,
            built_in: BTreeSet::new(),
            is_watching: false,
            is_standing: false,
            errand: None,
            raising: None,
            allocation: Moment::default(),
            panic: None,
        }
    }

    #[inline]
    pub fn memory_limit_bytes(&self) -> u64 {
        limit_bytes(&self.engine)
    }

    /// Gives the memory limit in bytes.
    pub fn begin_callback(&mut self, phase: Phase) -> u64 {
        (self.engine.core.recorder.phase, self.engine.core.recorder.requested) = (phase, None);
        self.sites.callback = Site::ENGINE;
        self.sites.is_on_behalf = false;
        self.error_seen = false;
        self.stand_ins.begin(None);
        self.debugger.begin_callback(&mut self.engine);
        self.restart_clock();
        self.memory_limit_bytes()
    }

    /// Each callback has the whole time limit.
    pub fn restart_clock(&self) {
        let slowdown = if self.debugger.follows_lines() && self.errand.is_none() { HOOK_SLOWDOWN } else { 1.0 };
        let seconds = self.engine.core.project.settings.limits.frame_seconds * slowdown;
        self.watch.begin(Moment::new(self.engine.core.frame(), Site::ENGINE), self.engine.core.recorder.phase, seconds);
    }

    /// The clock cannot stand still for a collection of ours, since a script's finaliser may never return. So it gets
    /// far more time than a heap of that size can need.
    pub fn allow_for_collecting(&self, heap_bytes: u64) {
        const BYTES_IN_A_SECOND: f64 = 5e6;
        let bytes = heap_bytes + held_bytes();
        self.watch.extend(Duration::from_secs_f64(bytes as f64 / BYTES_IN_A_SECOND));
    }

    /// Leaves the arguments of the entry point `evaluate`.
    pub fn hand_over(&mut self, Evaluation { text, call, purpose }: &Evaluation, lua: Reader) {
        self.arguments = vec![Value::text(text), Value::text(&format!("{purpose:?}"))];
        if let Some((place, _, level)) = script_levels(lua, &self.engine.core.recorder).nth(*call) {
            self.arguments.extend([place as f64 + 1.0, level.into()].map(Value::Number));
        }
    }

    /// Says where the callback starts, for whatever happens with no line of its own.
    pub fn locate_callback(&mut self, site: Site) {
        (self.sites.callback, self.sites.is_on_behalf) = (site, false);
        self.watch.locate(Moment::new(self.engine.core.frame(), site));
    }

    pub fn blame(&self) -> Blame<'_> {
        Blame { core: &self.engine.core, stand_ins: &self.stand_ins }
    }

    /// Gives new findings their holders and locals, while the stack stands as it did.
    #[inline]
    pub fn explain(&mut self, running: Reader) {
        if !self.engine.core.recorder.unexplained.is_empty() {
            self.aside(|engine| Heap::seen_from(running).explain(engine));
        }
    }

    /// Call after each binding, since most can make the model hold more.
    #[inline(always)]
    pub fn weigh_model(&mut self, running: Reader) -> Result<()> {
        if held_bytes() > self.collect_at_held_bytes { self.ask_for_collection(running) } else { Ok(()) }
    }

    /// Refuses a call that would go far past the memory limit, before the hook could end the run.
    #[inline]
    pub fn check_value_memory(&self, more_bytes: u64) -> Result<()> {
        let limit_bytes = self.memory_limit_bytes();
        match more_bytes > limit_bytes || held_bytes() + more_bytes > 2 * limit_bytes {
            true => Err(rules::over_limit::memory(limit_bytes)),
            false => Ok(()),
        }
    }

    #[cold]
    fn ask_for_collection(&mut self, running: Reader) -> Result<()> {
        // No hook runs inside a finaliser.
        self.check_value_memory(0)?;
        if self.watch.alarm() == Alarm::None {
            self.note_allocation(running);
            self.watch.interrupt(Alarm::Memory);
        }
        Ok(())
    }

    /// Our own work, which does not count against the script's time. A script must not be able to repeat it for ever.
    #[cold]
    pub fn aside<T>(&mut self, work: impl FnOnce(&mut Engine) -> T) -> T {
        self.watch.aside(|| work(&mut self.engine))
    }

    /// The hook comes an instruction too late for the line, and after a refusal perhaps not at all.
    pub fn note_allocation(&mut self, main_thread: Reader) {
        self.allocation = self.sites.innermost(main_thread, &mut self.engine.core.recorder);
    }
}
