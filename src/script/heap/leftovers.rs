//! What the old versions of a reloaded file made, and is still there.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::questions::Heap;
use super::targets::{Node, Target};
use super::walk::Walk;
use crate::capture::{FileId, Leftover, Line, Site, Subject};
use crate::engine::Engine;
use crate::engine::checks::scripts_handles;
use crate::script::sites::site_of;
use crate::script::vm::LuaType;

impl Heap<'_> {
    pub fn leftovers(self, engine: &mut Engine, old: &[FileId]) -> Vec<Leftover> {
        let walk = Walk::new(self.main, engine);
        let nearest: FxHashMap<Target, u32> = walk.holdings.iter().rev().copied().collect();
        // Each thing's line and type, and a slot that holds it.
        let mut things: Vec<(Site, String, Option<u32>)> = Vec::new();
        for id in scripts_handles(&engine.core, &engine.stingray, &engine.unreal) {
            let (entry, slot) = (engine.core.handles.entry(id), nearest.get(&Target::Subject(Subject::Handle(id))));
            things.push((entry.made.site, entry.kind.name().to_owned(), slot.copied()));
        }
        let mut seen = FxHashSet::default();
        for &(target, step) in &walk.holdings {
            if let Target::Subject(Subject::Userdata(line)) = target
                && seen.insert(walk.steps[step as usize].node)
            {
                let (site, type_name) = engine.core.userdata.line(line);
                if **type_name != *"World" {
                    things.push((site, type_name.to_string(), Some(step)));
                }
            }
        }
        for (index, step) in (0..).zip(&walk.steps) {
            if let Node::Lua(value) = step.node
                && value.type_of() == LuaType::Function
                && let Some(level) = walk.lua.definition_of(value).filter(|at| !at.is_main_chunk())
            {
                things.extend(
                    site_of(&level, &mut engine.core.recorder).map(|site| (site, "function".to_owned(), Some(index))),
                );
            }
        }

        let mut groups = BTreeMap::<_, (Site, u64, Option<u32>)>::new();
        for (site, type_name, slot) in things {
            if let Some(line) = engine.core.recorder.sources.line(site).filter(|line| old.contains(&line.file)) {
                let (_, count, first) = groups.entry((line, type_name)).or_insert((site.line(), 0, None));
                (*count, *first) = (*count + 1, first.or(slot));
            }
        }
        let leftover = |((_, type_name), (site, count, slot)): ((Line, String), (Site, u64, Option<u32>))| Leftover {
            type_name,
            site,
            count,
            holder: slot.map(|step| walk.holder(engine, step)),
        };
        groups.into_iter().map(leftover).collect()
    }
}
