//! What becomes of a fault, an alarm or a panic, and how a callback ends.

use std::any::Any;
use std::ffi::{CStr, c_int};
use std::sync::Arc;

use super::state::{Context, next_collection};
use crate::capture::{Moment, Phase, Site};
use crate::engine::core::held_bytes;
use crate::rules::{self, Fault};
use crate::script::vm::{Alarm, Event, Host, Reader, Watch};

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

impl Context {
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

    /// Reports the alarm if it is new, and gives the error that ends the script, if it must end.
    fn interrupted(&mut self, lua: Option<Reader>) -> Option<&'static str> {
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
            if let Some(lua) = lua {
                self.explain(lua);
            }
        }
        Some("[tenure:over-limit] the run was stopped")
    }
}

impl Host for Context {
    type Fault = Fault;

    fn watch(&self) -> &Arc<Watch> {
        &self.watch
    }

    /// In a mod, a stand-in among the arguments becomes a value of the type wanted.
    fn wants_substitute(&mut self, fault: &Fault) -> Option<(c_int, &'static str)> {
        let (position, of) = self.stand_ins.wanted.take()?;
        (fault.rule == rules::inspector_limit::RULE.id).then_some((position, of.as_str()))
    }

    fn on_fault(&mut self, mut fault: Fault, lua: Reader) -> String {
        // An argument error is only the symptom when a colon has shifted the arguments.
        if fault.rule == rules::wrong_type::RULE.id
            && lua.first_is_own_table()
            && let (Some(table), function) = lua.binding()
        {
            fault = rules::colon_call::on_table(table, function);
        }
        if self.engine.stingray.counts_temps {
            fault.example = fault.example.map(|lua| lua.replace("temp_byte_count", "temp_count"));
        }
        let at = self.sites.moment(lua, &mut self.engine.core.recorder);
        let fault = self.blame().hedge(self.blame().judge_fault(self.engine.in_host(fault), at, lua));
        let (rule, recorder) = (fault.rule, &mut self.engine.core.recorder);
        let message = format!("{}: [tenure:{rule}] {}", recorder.sources.label(at.site), fault.message);
        if recorder.phase == Phase::Console && at.site == Site::ENGINE && rule != rules::over_limit::RULE.id {
            // A slip at the prompt is no fault of the project's.
            return fault.message;
        }
        let id = recorder.report(fault, at);
        if rule == rules::over_limit::RULE.id || recorder.is_overrun() {
            self.watch.halt();
        } else {
            if let Some(id) = if recorder.alerts.is_debugged { self.raising.replace(id) } else { Some(id) } {
                recorder.note_raised(id);
            }
            self.last_raised.insert(rule, id);
        }
        self.explain(lua);
        message
    }

    fn on_uncaught(&mut self, lua: Reader) {
        self.uncaught(lua);
    }

    fn on_panic(&mut self, panic: Box<dyn Any + Send>) {
        self.panic.get_or_insert(panic_message(&*panic));
        self.watch.halt();
    }

    fn on_memory_crossed(&mut self, main_thread: Reader) {
        self.note_allocation(main_thread);
    }

    /// If the memory is back within its limit, it was only garbage.
    fn on_memory_collected(&mut self, heap_bytes: u64) {
        self.engine.unreal.values.forget_dead_names();
        self.engine.stingray.resources.sweep();
        self.collect_at_held_bytes = next_collection(&self.engine);
        if heap_bytes + held_bytes() <= self.memory_limit_bytes() {
            self.watch.clear_memory_alarm();
        }
    }

    fn on_interrupt(&mut self, lua: Reader) -> Option<&'static str> {
        self.interrupted(Some(lua))
    }

    #[inline]
    fn follows_calls(&self) -> bool {
        self.engine.core.recorder.alerts.is_due
    }

    fn follows_lines(&self) -> bool {
        self.debugger.follows_lines()
    }

    fn on_event(&mut self, event: Event, lua: Reader) -> Option<&'static CStr> {
        self.debug(event, lua)
    }
}

pub fn panic_message(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<&str>().copied().or_else(|| panic.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or("a panic with no message").to_owned()
}
