//! The order of things within a frame.

use std::ffi::CStr;

use super::End;
use crate::capture::{Batch, Moment, Phase, Site};
use crate::engine::{self, Engine};
use crate::script::{Outcome, Vm};

const COLLECT_EVERY: u32 = 60;
const SURVEY_EVERY: u32 = 10;

/// Each step gives the end of the run, if it came.
pub type Step = Result<(), End>;

pub struct Game {
    vm: Vm,
}

impl Game {
    pub fn new(vm: Vm) -> Self {
        Self { vm }
    }

    pub fn engine(&mut self) -> &mut Engine {
        self.vm.engine()
    }

    pub fn take_batch(&mut self) -> Batch {
        self.vm.run(c"flush", Phase::Collect);
        let lua_bytes = self.vm.heap_bytes();
        self.engine().take_batch(lua_bytes)
    }

    /// Frame 0. Any uncaught error in it ends the run.
    pub fn boot(&mut self) -> Step {
        self.engine_step(Engine::load_boot_package)?;
        for (entry_point, phase) in [(c"boot", Phase::Boot), (c"init", Phase::Init)] {
            if !self.run(entry_point, phase)? {
                return Err(End::Cut);
            }
        }
        Ok(())
    }

    pub fn frame(&mut self) -> Step {
        self.engine_step(Engine::begin_frame)?;
        self.deliver_loads()?;
        for _ in 0..self.engine().pending_casts.len() {
            self.run(c"deliver_cast", Phase::Callback)?;
        }
        self.run(c"update", Phase::Update)?;
        self.run(c"render", Phase::Render)?;
        if self.engine().frame().0.is_multiple_of(COLLECT_EVERY) {
            self.collect()?;
            self.engine().report_churn();
        }
        if self.engine().frame().0.is_multiple_of(self.engine().project.settings.objects.gc_frames) {
            self.run(c"collect_objects", Phase::Collect)?;
        }
        Ok(())
    }

    fn deliver_loads(&mut self) -> Step {
        let due = self.engine().due_requests();
        self.engine().assets.due = due.iter().cloned().collect();
        for _ in &due {
            self.run(c"deliver_load", Phase::Callback)?;
        }
        self.engine().retire_requests(&due);
        Ok(())
    }

    /// Works out what holds each asset, for the window. It takes a Lua collection, and a variable
    /// can let go without a word, so it is done after changes and otherwise now and then.
    pub fn survey(&mut self) -> Step {
        let engine = self.engine();
        let is_due = engine.assets.is_stirred || engine.frame().0.is_multiple_of(SURVEY_EVERY);
        if engine.is_watched && is_due && !engine.assets.loaded.is_empty() {
            self.run(c"survey_assets", Phase::Collect)?;
        }
        Ok(())
    }

    fn collect(&mut self) -> Step {
        self.run(c"collect", Phase::Collect).map(drop)
    }

    /// What the user asks for: Lua's collection, and then that of objects.
    pub fn collect_all(&mut self) -> Step {
        self.collect()?;
        self.run(c"collect_objects", Phase::Collect).map(drop)
    }

    pub fn shut_down(&mut self) -> Step {
        self.engine_step(Engine::begin_frame)?;
        self.engine().shutting_down = true;
        // Churn is judged first, so that what `shutdown` lets go of is not taken for it.
        self.run(c"sweep", Phase::Collect)?;
        self.engine().report_churn();
        self.run(c"shutdown", Phase::Shutdown)?;
        self.collect()?;
        self.engine().recorder.phase = Phase::Shutdown;
        self.engine().report_leaks();
        self.engine().report_unused_loads(|_| true);
        Err(End::Complete)
    }

    /// Gives whether the callback ran to its end.
    fn run(&mut self, entry_point: &CStr, phase: Phase) -> Result<bool, End> {
        match self.vm.run(entry_point, phase) {
            Outcome::Done => Ok(true),
            Outcome::Failed => Ok(false),
            Outcome::Halted => Err(End::Cut),
            Outcome::Panicked(message) => Err(End::Crashed(message)),
        }
    }

    fn engine_step(&mut self, step: impl FnOnce(&mut Engine) -> engine::Result<()>) -> Step {
        let engine = self.engine();
        step(engine).map_err(|fault| {
            engine.recorder.report(fault, Moment::new(engine.frame(), Site::ENGINE));
            End::Cut
        })
    }
}
