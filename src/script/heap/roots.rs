//! Where a walk starts: the globals, the modules, what the engine keeps for scripts, and the running functions.

use rustc_hash::FxHashMap;

use super::steps::{Edge, NO_STEP, Step};
use super::targets::Node;
use super::walk::{Extent, Walk};
use crate::capture::DataValue;
use crate::engine::Engine;
use crate::engine::core::DataOwner;
use crate::engine::unreal::Link;
use crate::rules;
use crate::script::sites::name_of;
use crate::script::vm::Reader;

impl<'a> Walk<'a> {
    /// From the globals, the modules and what the engine keeps for scripts.
    pub fn new(lua: Reader<'a>, engine: &Engine) -> Self {
        Self::from_roots(lua, engine, Extent::Holders)
    }

    /// With a step to every table.
    pub fn whole(lua: Reader<'a>, engine: &Engine) -> Self {
        Self::from_roots(lua, engine, Extent::Everything)
    }

    /// For what scripts themselves hold. An asset may lead to thousands of others.
    pub fn outside_assets(lua: Reader<'a>, engine: &Engine) -> Self {
        Self::from_roots(lua, engine, Extent::OutsideAssets)
    }

    fn from_roots(lua: Reader<'a>, engine: &Engine, extent: Extent) -> Self {
        let mut walk = Self::empty(lua, extent);
        // The running threads come last, by their functions' names.
        for table in [lua.globals(), lua.modules(), lua.list_of_threads()] {
            walk.reached.insert(Node::Lua(table));
        }
        for (name, _, value) in lua.named_entries(lua.roots()) {
            let edge = walk.label(String::from_utf8_lossy(name).into_owned());
            walk.lua_slot(engine, NO_STEP, edge, value);
        }
        walk.table(engine, NO_STEP, lua.globals());
        for (_, name, module) in lua.named_entries(lua.modules()) {
            walk.lua_slot(engine, NO_STEP, Edge::Module(name), module);
        }
        walk.engine_roots(engine);
        walk.finish(engine);
        walk
    }

    /// Goes on from the running functions. What it finds comes after all that was found before.
    pub fn add_stacks(&mut self, engine: &Engine, running: Reader<'a>) {
        for call in running
            .resumed_threads()
            .into_iter()
            .rev()
            .flat_map(Reader::activations)
            .filter(|call| !call.level.is_ours())
        {
            if !self.reached.insert(Node::Lua(call.function)) && call.variables.is_empty() {
                continue;
            }
            let edge = self.label(name_of(&call.level, &engine.core.recorder).to_owned());
            let root = self.steps.len() as u32;
            self.steps.push(Step { parent: NO_STEP, edge, node: Node::Lua(call.function) });
            for (name, value) in call.variables {
                self.lua_slot(engine, root, Edge::Local(name), value);
            }
            self.pending.push_back(root);
        }
        self.finish(engine);
    }

    fn engine_roots(&mut self, engine: &Engine) {
        for (owner, data) in engine.core.data.all() {
            for (path, value) in data.leaves() {
                let node = match *value {
                    DataValue::Lua(reference, _) => Node::Lua(self.lua.kept(reference)),
                    DataValue::Handle(_, id) => Node::Engine(Link::Object(id)),
                    _ => continue,
                };
                let owner = match owner {
                    DataOwner::Handle(id) => {
                        rules::named(engine.core.handles.entry(id).kind, &engine.core.handles.entry(id).resource)
                    }
                    DataOwner::Application => "Application".to_owned(),
                    DataOwner::UserSettings => "user settings".to_owned(),
                };
                let edge = self.label(format!("{owner} > data {path}"));
                self.slot(engine, Step { parent: NO_STEP, edge, node });
            }
        }
        let casts = engine.stingray.pending_casts.iter().map(|cast| ("raycast", cast.requested, cast.callback));
        let loads =
            engine.unreal.assets.pending.values().filter_map(|load| Some(("load", load.requested, load.callback()?)));
        let (sources, mut edges) = (&engine.core.recorder.sources, FxHashMap::default());
        for (what, requested, callback) in casts.chain(loads) {
            let label = || self.label(format!("callback of the {what} at {}", sources.label(requested.site)));
            let edge = *edges.entry((what, requested.site)).or_insert_with(label);
            self.lua_slot(engine, NO_STEP, edge, self.lua.kept(callback));
        }
    }
}
