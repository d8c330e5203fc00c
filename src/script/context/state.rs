//! What bindings work on, and how a callback begins, fails and ends.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::uncaught::CoroutineError;
use crate::capture::{FindingId, LuaRef, Moment, Phase, Site};
use crate::engine::Engine;
use crate::engine::unreal::values::{self, Parameter};
use crate::project::GameGlobals;
use crate::rules::{self, Fault};
use crate::script::bind::Value;
use crate::script::blame::StandIns;
use crate::script::heap::Heap;
use crate::script::sites::Sites;
use crate::script::vm::{Alarm, MainThread, Outcome, Reader, Watch};

/// Values that take less than this never cause a collection.
const LEAST_VALUE_BYTES: u64 = 64 << 20;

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
    /// Which module of the game's checkout defines each global.
    pub game_globals: Option<GameGlobals>,
    pub collection_began: Instant,
    /// The userdata of declared structs, by type.
    pub constructors: FxHashMap<usize, LuaRef>,
    /// The parameters of each `UE.Function`, by their text and types.
    pub signatures: IndexMap<(String, Vec<usize>), Rc<[Parameter]>>,
    pub collect_at_value_bytes: u64,
    /// What the runner hands to the next entry point.
    pub arguments: Vec<Value>,
    pub main_thread: MainThread,
    /// Where the main thread stood when memory last passed a limit.
    allocation: Moment,
    panic: Option<String>,
}

impl Context {
    pub fn new(engine: Engine, watch: Arc<Watch>, main_thread: MainThread) -> Self {
        Self {
            arguments: Vec::new(),
            main_thread,
            engine,
            sites: Sites::default(),
            watch,
            last_raised: FxHashMap::default(),
            coroutine_error: None,
            stand_ins: StandIns::default(),
            error_seen: false,
            failure: None,
            game_globals: None,
            collection_began: Instant::now(),
            constructors: FxHashMap::default(),
            signatures: IndexMap::new(),
            collect_at_value_bytes: LEAST_VALUE_BYTES,
            allocation: Moment::default(),
            panic: None,
        }
    }

    pub fn memory_limit_bytes(&self) -> u64 {
        u64::from(self.engine.core.project.settings.limits.memory_mib) << 20
    }

    /// Gives the memory limit in bytes.
    pub fn begin_callback(&mut self, phase: Phase) -> u64 {
        (self.engine.core.recorder.phase, self.engine.core.recorder.requested) = (phase, None);
        self.sites.callback = Site::ENGINE;
        self.sites.is_on_behalf = false;
        self.error_seen = false;
        self.stand_ins.begin(None);
        self.restart_clock();
        self.memory_limit_bytes()
    }

    /// Each callback has the whole time limit.
    pub fn restart_clock(&self) {
        let seconds = self.engine.core.project.settings.limits.frame_seconds;
        self.watch.begin(Moment::new(self.engine.core.frame(), Site::ENGINE), self.engine.core.recorder.phase, seconds);
    }

    /// Says where the callback starts, for whatever happens with no line of its own.
    pub fn locate_callback(&mut self, site: Site) {
        (self.sites.callback, self.sites.is_on_behalf) = (site, false);
        self.watch.locate(Moment::new(self.engine.core.frame(), site));
    }

    pub fn end_callback(&mut self, error: Option<String>) -> Outcome {
        self.watch.end();
        // A memory alarm that the hook has not weighed yet stays armed for the next callback.
        let halted = self.watch.alarm() > Alarm::Memory && self.interrupted(None).is_some();
        match self.panic.take() {
            Some(message) => Outcome::Panicked(message),
            None if halted || self.engine.core.recorder.is_overrun() => Outcome::Halted,
            None => error.map_or(Outcome::Done, |message| {
                // LuaJIT skips the handler when a stack overflow leaves it no room.
                self.report_uncaught(&message, None);
                Outcome::Failed
            }),
        }
    }

    pub fn heap<'a>(&self, running: Reader<'a>) -> Heap<'a> {
        Heap { running, main: self.main_thread.beside(running) }
    }

    /// Gives new findings their holders and locals, while the stack stands as it did.
    #[inline]
    pub fn explain(&mut self, running: Reader) {
        if !self.engine.core.recorder.unexplained.is_empty() {
            self.heap(running).explain(&mut self.engine);
        }
    }

    /// Records a binding's fault, and gives the text of the Lua error to raise.
    pub fn raise(&mut self, mut fault: Fault, lua: Reader) -> String {
        // An argument error is only the symptom when a colon has shifted the arguments.
        if fault.rule == rules::wrong_type::RULE.id
            && lua.first_is_own_table()
            && let Some((table, function)) = lua.binding_name().split_once('.')
        {
            fault = rules::colon_call::on_table(table, function);
        }
        let fault = self.doubt_fault(fault, lua);
        let (rule, recorder) = (fault.rule, &mut self.engine.core.recorder);
        let at = self.sites.moment(lua, recorder);
        let message = format!("{}: [tenure:{rule}] {}", recorder.sources.label(at.site), fault.message);
        if recorder.phase == Phase::Console && at.site == Site::ENGINE && rule != rules::over_limit::RULE.id {
            // A slip at the prompt is no fault of the project's.
            return fault.message;
        }
        let id = recorder.report(fault, at);
        if rule == rules::over_limit::RULE.id || recorder.is_overrun() {
            self.watch.halt();
        } else {
            recorder.note_raised(id);
            self.last_raised.insert(rule, id);
        }
        self.explain(lua);
        message
    }

    /// The hook comes an instruction too late for the line, and after a refusal perhaps not at all.
    pub fn note_allocation(&mut self, main_thread: Reader) {
        self.allocation = self.sites.innermost(main_thread, &mut self.engine.core.recorder);
    }

    /// After a full collection: if the memory is back within its limit, it was only garbage.
    pub fn recheck_memory(&mut self, heap_bytes: u64) {
        self.engine.unreal.values.forget_dead_names();
        self.collect_at_value_bytes = LEAST_VALUE_BYTES.max(2 * values::live_bytes());
        if heap_bytes + values::live_bytes() <= self.memory_limit_bytes() {
            self.watch.clear_memory_alarm();
        }
    }

    /// Reports the alarm if it is new, and gives the error that ends the script, if it must end.
    pub fn interrupted(&mut self, lua: Option<Reader>) -> Option<&'static str> {
        let alarm = self.watch.alarm();
        let fault = match alarm {
            Alarm::None => return None,
            Alarm::Halt => None,
            Alarm::Memory | Alarm::MemoryRefused => Some(rules::over_limit::memory(self.memory_limit_bytes())),
            Alarm::Time => Some(rules::over_limit::time(
                self.engine.core.recorder.phase,
                self.engine.core.project.settings.limits.frame_seconds,
            )),
        };
        if let Some(fault) = fault {
            let recorder = &mut self.engine.core.recorder;
            let at = match lua {
                _ if alarm != Alarm::Time && lua.is_none_or(Reader::is_main_thread) => self.allocation,
                Some(lua) => self.sites.innermost(lua, recorder),
                None => Moment::new(recorder.frame, self.sites.callback),
            };
            recorder.report(fault, at);
            self.watch.halt();
            lua.into_iter().for_each(|lua| self.explain(lua));
        }
        Some("[tenure:over-limit] the run was stopped")
    }

    pub fn halt_on_panic(&mut self, panic: Box<dyn Any + Send>) {
        self.panic.get_or_insert(panic_message(&*panic));
        self.watch.halt();
    }
}

pub fn panic_message(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<&str>().copied().or_else(|| panic.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or("a panic with no message").to_owned()
}
