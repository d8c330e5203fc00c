//! What may be asked of the heap, each answered by one walk.

use rustc_hash::FxHashMap;

use super::paths::{HoldingSlot, MOST_PATHS};
use super::targets::Target;
use super::walk::Walk;
use super::wording::describe;
use crate::capture::{Holders, Locals, Subject};
use crate::engine::Engine;
use crate::engine::checks::{Scan, Sightings};
use crate::engine::core::Unexplained;
use crate::engine::unreal::ScriptRoot;
use crate::script::sites::site_of;
use crate::script::vm::{Activation, HeapValue, LuaType, Reader};

const MOST_STACK_LEVELS: usize = 16;

/// The threads whose stacks stand: the running one, and the main one if that is another.
#[derive(Clone, Copy)]
pub struct Heap<'a> {
    pub running: Reader<'a>,
    pub main: Reader<'a>,
}

impl Heap<'_> {
    pub fn scan(self, engine: &mut Engine, scan: Scan) {
        let (mut walk, mut sightings) = (Walk::outside_assets(self.main, engine), Sightings::default());
        walk.add_stacks(engine, self.running);
        for (target, step) in &walk.holdings {
            match *target {
                Target::Temp(serial) => sightings.temps.push(serial),
                Target::Subject(Subject::Handle(id)) => {
                    *sightings.handles.entry(id).or_default() |= walk.is_in_table(*step)
                }
                _ => {}
            }
        }
        engine.checks.scans.judge(&mut engine.core, &mut engine.stingray, scan, sightings);
        self.explain_from(engine, Some(walk));
    }

    /// Between frames: lets go of the stories of dead handles that no script can use any more.
    pub fn forget_stories(self, engine: &mut Engine) {
        let walk = Walk::new(self.main, engine);
        let handle = |(target, _): &(Target, u32)| match *target {
            Target::Subject(Subject::Handle(id)) => Some(id),
            _ => None,
        };
        let held = walk.holdings.iter().filter_map(handle).chain(self.running.objects_in_scripts());
        let held = held.chain(engine.stingray.destroyed_effects.latest());
        engine.core.handles.stories.forget(held, walk.effort);
    }

    pub fn holders(self, engine: &mut Engine, subject: Subject) -> Holders {
        let Some(target) = Target::of(engine, subject) else { return Holders::default() };
        let mut walk = Walk::new(self.main, engine);
        walk.add_stacks(engine, self.running);
        walk.holders(engine, target)
    }

    /// The slots that a finding about it would name, each with its path.
    pub fn slots(self, engine: &mut Engine, target: Target) -> Vec<(String, HoldingSlot)> {
        let mut walk = Walk::new(self.main, engine);
        if walk.slots_holding(target).next().is_none() {
            walk.add_stacks(engine, self.running);
        }
        let steps = walk.slots_to_tell(engine, target).into_iter().take(MOST_PATHS);
        steps.filter_map(|step| Some((walk.path(engine, step), walk.holding_slot(step)?))).collect()
    }

    /// Gives the new findings their holders, and their locals if they point at the running line.
    #[cold]
    pub fn explain(self, engine: &mut Engine) {
        self.explain_from(engine, None);
    }

    /// Works out what holds each asset, with the paths that lead to the scripts' references.
    pub fn survey_assets(self, engine: &mut Engine) {
        let walk = Walk::outside_assets(self.main, engine);
        let nearest: FxHashMap<Target, u32> = walk.holdings.iter().rev().copied().collect();
        let reached = engine.unreal.follow_references(&engine.core, self.running.objects_in_scripts());
        let path_to = |root: ScriptRoot| Some(walk.path(engine, *nearest.get(&root.into())?));
        let survey = engine.unreal.survey_assets(&engine.core, &reached, &path_to);
        engine.unreal.record_survey(&mut engine.core, &reached, survey);
    }

    fn locals(self, engine: &mut Engine) -> Vec<Locals> {
        let describe_call = |call: Activation| {
            let site = site_of(&call.level, &mut engine.core.recorder)?;
            let named = call.variables.iter().filter(|(name, _)| !name.starts_with('('));
            let variables = named.map(|(name, value)| ((*name).to_owned(), describe(self.running, engine, *value)));
            Some(Locals { site, variables: variables.collect() })
        };
        self.running.activations().take(MOST_STACK_LEVELS + 1).filter_map(describe_call).collect()
    }
}

impl<'a> Heap<'a> {
    pub fn seen_from(running: Reader<'a>) -> Self {
        Self { running, main: running.main_thread() }
    }

    /// It is the first argument of the call that reports its use.
    fn deleted_object(self) -> Option<HeapValue<'a>> {
        let lua = self.running;
        let object = (lua.count() > 0 && lua.type_of(1) == LuaType::Table).then(|| lua.argument(1))?;
        lua.field(lua.metatable(object)?, "__deleted_at").map(|_| object)
    }

    fn explain_from(self, engine: &mut Engine, mut walk: Option<Walk<'a>>) {
        let is_free = walk.is_some();
        for finding in std::mem::take(&mut engine.core.recorder.unexplained) {
            let (id, at, may_walk) = (finding.id, finding.at, is_free || engine.core.recorder.searches.may_walk());
            match (finding.subject, self.deleted_object()) {
                (Some(_), _) if !may_walk => engine.core.recorder.searches.put_off.push(finding),
                (Some(_), _) => self.find_holders(engine, &mut walk, finding),
                (None, Some(object)) if may_walk => {
                    let held_by =
                        walk.get_or_insert_with(|| Walk::new(self.main, engine)).holder_of_table(engine, object);
                    engine.core.recorder.note_holders(id, held_by);
                }
                (None, _) => {}
            }
            let locals = self.locals(engine);
            let innermost = engine.core.recorder.sources.stack(at).first().map(|entry| entry.site.line());
            if at.frame == engine.core.frame() && locals.first().map(|call| call.site.line()) == innermost {
                engine.core.recorder.note_locals(id, locals);
            }
        }
        engine.core.recorder.searches.spend(walk.filter(|_| !is_free).map_or(0, |walk| walk.effort));
    }

    /// Makes the searches that were put off, if they can be afforded or the run has come to rest.
    pub fn catch_up(self, engine: &mut Engine, is_at_rest: bool) {
        if is_at_rest || engine.core.recorder.searches.may_walk() {
            let mut walk = None;
            for finding in std::mem::take(&mut engine.core.recorder.searches.put_off) {
                self.find_holders(engine, &mut walk, finding);
            }
            engine.core.recorder.searches.spend(walk.map_or(0, |walk| walk.effort));
        }
    }

    fn find_holders(
        self,
        engine: &mut Engine,
        walk: &mut Option<Walk<'a>>,
        Unexplained { id, subject, at }: Unexplained,
    ) {
        let Some(target) = subject.and_then(|subject| Target::of(engine, subject)) else { return };
        let walk = walk.get_or_insert_with(|| Walk::new(self.main, engine));
        if walk.slots_holding(target).next().is_none() {
            walk.add_stacks(engine, self.running);
        }
        engine.core.recorder.sources.code(at.site).clone_into(&mut walk.code_at_hand);
        let held_by = walk.holders(engine, target);
        engine.core.recorder.note_holders(id, held_by);
    }
}
