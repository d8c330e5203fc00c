//! The order of things within a frame.

use std::ffi::CStr;

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use crate::capture::{End, FileId, Frame, Inventory, Moment, Phase, Reload, ScriptSummary, Site};
use crate::engine::checks::{Scan, check_load_budgets, report_idleness, report_leaks};
use crate::engine::core::{Core, Edge};
use crate::engine::{self, Engine};
use crate::project;
use crate::script::debugger::{Evaluation, Operator, Paused, Purpose};
use crate::script::{Outcome, Runtime, Value};
use crate::syntax::{Tree, quote};
use crate::text::words;

const COLLECT_EVERY: u32 = 60;
const SURVEY_EVERY: u32 = 10;
/// A survey goes through all that is loaded, so it rests for a frame for each so many assets.
const SURVEYED_IN_A_FRAME: usize = 500;

/// Each step gives the end of the run, if it came.
pub type Step = Result<(), End>;

pub struct Game {
    runtime: Runtime,
    /// Whether an action has run since the heap was last scanned.
    has_acted: bool,
    /// The first frame in which the assets may be surveyed again.
    next_survey: Frame,
}

impl Game {
    pub fn new(runtime: Runtime) -> Self {
        Self { runtime, has_acted: false, next_survey: Frame(0) }
    }

    pub fn engine(&mut self) -> &mut Engine {
        self.runtime.engine()
    }

    pub fn attach(&mut self, operator: Box<dyn Operator>) {
        self.runtime.attach(operator);
    }

    pub fn paused<T>(&mut self, read: impl FnOnce(Paused) -> T) -> T {
        self.runtime.paused(read)
    }

    /// Prints what `io.write` has left of a line.
    pub fn flush(&mut self) {
        self.runtime.run(c"flush", Phase::Collect);
    }

    /// Call before each thing that the user does after a frame.
    pub fn begin_part(&mut self) -> Step {
        self.next_survey = Frame(0);
        self.paused(|paused| paused.debugger.begin_part(paused.engine.core.frame(), false, paused.engine));
        self.arm_probes()
    }

    /// Those that lead to breakpoints, which have fired before.
    fn arm_probes(&mut self) -> Step {
        for (FileId(file), block) in self.paused(|paused| paused.debugger.stops.take_unarmed()) {
            ran_to_its_end(self.runtime.run_with(
                c"rearm",
                Phase::Collect,
                [file, block].map(|id| Value::Number(id.into())).into(),
            ))?;
        }
        Ok(())
    }

    /// Frame 0. Any uncaught error in it ends the run.
    pub fn boot(&mut self) -> Step {
        self.paused(|paused| paused.debugger.begin_part(Frame(0), true, paused.engine));
        self.runtime.reseed_strings();
        self.engine_step(|engine| engine.stingray.load_boot_package(&mut engine.core))?;
        if !self.is_a_trial() {
            self.take_inventory();
            check_load_budgets(&mut self.engine().core);
        }
        if self.engine().core.project.scenario.is_some() {
            self.run_vital(c"scenario", Phase::Scenario)?;
        }
        self.run_vital(c"boot", Phase::Boot)?;
        self.act(Edge::Beginning)?;
        self.run_vital(c"init", Phase::Init)?;
        let Engine { core, stingray, unreal, checks } = self.engine();
        report_idleness(core);
        checks.growth.begin(core, stingray, unreal);
        self.end_frame(true)
    }

    /// A search takes the inventory and the notes from its first run alone.
    fn is_a_trial(&mut self) -> bool {
        self.engine().core.recorder.shelf.is_some()
    }

    fn run_vital(&mut self, entry_point: &CStr, phase: Phase) -> Step {
        if self.run(entry_point, phase)? { Ok(()) } else { Err(End::Cut) }
    }

    fn take_inventory(&mut self) {
        let Core { project, recorder, is_stressed, seed, .. } = &mut self.engine().core;
        let mut inventory = Inventory {
            counts_branches: true,
            excluded: project.folders_left_out(),
            scenario: project.scenario.clone(),
            stress_seed: is_stressed.then_some(*seed),
            ..Inventory::default()
        };
        let paths = project.index.of_kind("lua").map(|(_, entry)| &entry.path);
        let (paths, files): (Vec<_>, _) = (paths.filter(|path| inventory.counts(path)).collect(), &project.files);
        let summary = |path: &String| {
            let tree = Tree::parse(project::script_bytes(&files.read(path).unwrap_or_default()).into());
            ScriptSummary::of(path.clone(), tree.outline())
        };
        // Even an empty job would start the threads.
        if !paths.is_empty() {
            inventory.scripts = paths.into_par_iter().map(summary).collect();
        }
        for file in project.flow_nodes() {
            match file {
                Ok(nodes) => inventory.flow_callbacks.extend(nodes.into_iter().map(|node| node.function)),
                Err(error) => {
                    let fault = recorder.broken_file(&error);
                    recorder.report(fault, Moment::default());
                }
            }
        }
        recorder.note_inventory(inventory);
    }

    /// Runs the scenario's actions that are due.
    fn act(&mut self, edge: Edge) -> Step {
        let frame = self.engine().core.frame();
        for action in self.engine().core.agenda.take_due(frame, edge) {
            ran_to_its_end(self.runtime.run_with(c"act", Phase::Scenario, vec![Value::Number(action.into())]))?;
            self.finish_action()?;
        }
        if edge == Edge::Beginning {
            self.engine().stingray.input.apply_queued();
        }
        Ok(())
    }

    fn finish_action(&mut self) -> Step {
        self.has_acted = true;
        std::mem::take(&mut self.engine().core.agenda.reloads).iter().try_for_each(|path| self.reload(path))
    }

    /// Does now what a scenario would do as this frame ends.
    pub fn act_by_hand(&mut self, lua: &str) -> Step {
        let slips = self.engine().core.recorder.slips;
        self.run_on(c"act_by_hand", Phase::Console, lua)?;
        if self.engine().core.recorder.slips == slips {
            self.engine().core.recorder.note_user_action(lua.to_owned());
        }
        self.finish_action()?;
        self.scan_if(false);
        Ok(())
    }

    fn end_frame(&mut self, is_scan_due: bool) -> Step {
        self.act(Edge::End)?;
        self.scan_if(is_scan_due);
        let Engine { core, stingray, checks, .. } = self.engine();
        checks.budgets.check(core, stingray);
        if self.engine().core.recorder.is_overrun() { Err(End::Cut) } else { Ok(()) }
    }

    fn scan_if(&mut self, is_due: bool) {
        if std::mem::take(&mut self.has_acted) || is_due {
            self.scan(Scan::Everything);
        }
    }

    fn begin_frame(&mut self) -> Step {
        self.paused(|paused| paused.debugger.begin_part(paused.engine.core.frame().next(), true, paused.engine));
        self.engine_step(Engine::begin_frame)?;
        let core = &self.engine().core;
        if core.handles.stories.is_crowded(core.budget().worker_bytes()) {
            self.runtime.with_heap(|heap, engine| heap.forget_stories(engine));
        }
        self.runtime.reseed_strings();
        self.arm_probes()
    }

    pub fn frame(&mut self) -> Step {
        self.begin_frame()?;
        self.act(Edge::Beginning)?;
        self.deliver_loads()?;
        for _ in 0..self.engine().stingray.pending_casts.len() {
            self.run(c"deliver_cast", Phase::Callback)?;
        }
        self.collect_under_stress()?;
        self.run(c"update", Phase::Update)?;
        self.collect_under_stress()?;
        self.run(c"render", Phase::Render)?;
        self.collect_under_stress()?;
        let Frame(frame) = self.engine().core.frame();
        if frame.is_multiple_of(COLLECT_EVERY) {
            self.collect()?;
            self.report_churn();
        }
        if frame.is_multiple_of(self.engine().core.project.settings.objects.gc_frames) {
            self.run(c"collect_objects", Phase::Collect)?;
        }
        if frame.is_multiple_of(COLLECT_EVERY) {
            let Engine { core, stingray, unreal, checks } = self.engine();
            checks.growth.report(core, stingray, unreal);
        }
        self.end_frame(frame.is_power_of_two())
    }

    fn scan(&mut self, scan: Scan) {
        self.engine().core.recorder.phase = Phase::Collect;
        if !self.is_a_trial() {
            self.runtime.with_heap(|heap, engine| heap.scan(engine, scan));
        }
    }

    pub fn evaluate(&mut self, evaluation: &Evaluation) -> Step {
        if evaluation.purpose == Purpose::Prompt {
            self.engine().core.recorder.note_user_action(format!("console({})", quote(&evaluation.text)));
        }
        ran_to_its_end(self.runtime.evaluate(evaluation)).map(drop)
    }

    /// Runs a file again in the same state. If it does not compile, nothing of it runs.
    pub fn reload(&mut self, path: &str) -> Step {
        let old = self.engine().core.recorder.versions(path).to_vec();
        let compiled = self.run_on(c"compile", Phase::Reload, path)?;
        let mut leftovers = Vec::new();
        if compiled {
            self.run(c"reload", Phase::Reload)?;
            self.run(c"carry_locals", Phase::Reload)?;
            leftovers = self.runtime.with_heap(|heap, engine| heap.leftovers(engine, &old));
        }
        let Core { recorder, agenda, .. } = &mut self.engine().core;
        let mut locals = std::mem::take(&mut agenda.reloaded_locals);
        locals.sort();
        let file = recorder.versions(path).last().copied().unwrap_or_default();
        recorder.note_reload(Reload { frame: recorder.frame, file, compiled, leftovers, locals });
        Ok(())
    }

    fn deliver_loads(&mut self) -> Step {
        let (unreal, core) = self.engine().unreal_mut();
        let due = unreal.due_requests(core);
        self.engine().unreal.assets.due = due.iter().cloned().collect();
        for _ in &due {
            self.run(c"deliver_load", Phase::Callback)?;
        }
        self.engine().unreal.retire_requests(&due);
        Ok(())
    }

    /// Works out what holds each asset, for the window. It takes a Lua collection, and a variable
    /// can let go without a word, so it is done after changes and otherwise now and then.
    pub fn survey(&mut self) -> Step {
        let Engine { core, unreal, .. } = self.runtime.engine();
        let (frame, assets) = (core.frame(), &mut unreal.assets);
        assets.is_stirred |= !core.streamer.arrivals.is_empty() || frame.0.is_multiple_of(SURVEY_EVERY);
        if core.is_watched && assets.is_stirred && !assets.loaded.is_empty() && frame >= self.next_survey {
            self.next_survey = Frame(frame.0 + (assets.loaded.len() / SURVEYED_IN_A_FRAME) as u32);
            self.run(c"survey_assets", Phase::Collect)?;
        }
        Ok(())
    }

    fn collect(&mut self) -> Step {
        self.run(c"collect", Phase::Collect).map(drop)
    }

    fn report_churn(&mut self) {
        let core = &mut self.engine().core;
        core.userdata.report_churn(&mut core.recorder);
    }

    fn collect_under_stress(&mut self) -> Step {
        if self.engine().core.is_stressed { self.collect() } else { Ok(()) }
    }

    /// What the user asks for: Lua's collection, and then that of objects.
    pub fn collect_all(&mut self) -> Step {
        self.collect()?;
        self.run(c"collect_objects", Phase::Collect).map(drop)
    }

    pub fn shut_down(&mut self) -> Step {
        if let waiting @ 1.. = self.engine().core.agenda.count() {
            let text = format!(
                "[The run ended with {} of the scenario still to come]",
                words::plural(waiting as u64, "action")
            );
            self.engine().core.recorder.print(Site::ENGINE, &text);
        }
        self.scan(Scan::Orphans);
        self.begin_frame()?;
        self.engine().core.shutting_down = true;
        // Churn is judged first, so that what `shutdown` lets go of is not taken for it.
        if !self.is_a_trial() {
            self.run(c"sweep", Phase::Collect)?;
            self.report_churn();
        }
        self.run(c"shutdown", Phase::Shutdown)?;
        self.collect()?;
        self.engine().core.recorder.phase = Phase::Shutdown;
        let Engine { core, stingray, unreal, .. } = self.engine();
        report_leaks(core, stingray, unreal);
        let (unreal, core) = self.engine().unreal_mut();
        unreal.report_unused_loads(core, |_| true);
        Err(End::Complete)
    }

    /// Gives whether the callback ran to its end.
    fn run(&mut self, entry_point: &CStr, phase: Phase) -> Result<bool, End> {
        ran_to_its_end(self.runtime.run(entry_point, phase))
    }

    fn run_on(&mut self, entry_point: &CStr, phase: Phase, text: &str) -> Result<bool, End> {
        ran_to_its_end(self.runtime.run_with(entry_point, phase, vec![Value::text(text)]))
    }

    fn engine_step(&mut self, step: impl FnOnce(&mut Engine) -> engine::Result<()>) -> Step {
        let engine = self.engine();
        step(engine).map_err(|fault| {
            engine.core.recorder.report(fault, Moment::new(engine.core.frame(), Site::ENGINE));
            End::Cut
        })
    }
}

fn ran_to_its_end(outcome: Outcome) -> Result<bool, End> {
    match outcome {
        Outcome::Done => Ok(true),
        Outcome::Failed => Ok(false),
        Outcome::Halted => Err(End::Cut),
        Outcome::Panicked(message) => Err(End::Crashed(message)),
    }
}
