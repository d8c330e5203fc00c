//! Counts what scripts can reach. Garbage is not reached, so the counts do not depend on when the collector last ran.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::questions::Heap;
use super::steps::{Edge, NO_STEP, Step};
use super::targets::{Node, Target};
use super::walk::Walk;
use super::wording::Key;
use crate::capture::{HandleId, Line, Subject, UserdataLineId};
use crate::engine::Engine;
use crate::script::sites::file_of;
use crate::script::vm::{HeapValue, LuaType};

/// What lies deeper is counted with its holder at this depth.
const MOST_STEPS: usize = 7;

/// Lua does not say which line made a table or a string, so those go by their nearest holder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Population {
    Tables(Arc<str>),
    Strings(Arc<str>),
    Closures(Line),
    Userdata(UserdataLineId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Headcount {
    pub count: u64,
    /// Userdata have their size in the capture.
    pub bytes: u64,
}

#[derive(Debug, Default)]
pub struct Census {
    pub counts: BTreeMap<Population, Headcount>,
    /// The nearest holder of each that a script reaches.
    pub handles: FxHashMap<HandleId, Arc<str>>,
}

/// Paths in which each key that no script spells is `[*]`, so that the elements of a list or a cache share one.
struct Holders<'w, 'a> {
    walk: &'w Walk<'a>,
    engine: &'w Engine,
    /// Each is its parent's place and one more step. The first is the root.
    steps: IndexSet<(usize, String)>,
    /// The text and the depth of each.
    paths: Vec<(Arc<str>, usize)>,
    is_spelled: FxHashMap<&'a str, bool>,
}

impl<'a> Holders<'_, 'a> {
    fn below(&mut self, parent: usize, step: &Step<'a>) -> usize {
        let text = match step.edge {
            Edge::Field(key) if !self.is_spelled(key) => {
                if step.parent == NO_STEP { "_G[*]" } else { "[*]" }.to_owned()
            }
            _ => self.walk.text(self.engine, step),
        };
        let (path, depth) = self.paths[parent].clone();
        let is_a_link = text != "[*]" && text == self.steps[parent].1;
        if text.is_empty() || is_a_link || depth == MOST_STEPS {
            return parent;
        }
        let (place, is_new) = self.steps.insert_full((parent, text));
        if is_new {
            self.paths.push((format!("{path}{}", self.steps[place].1).into(), depth + 1));
        }
        place
    }

    fn is_spelled(&mut self, key: HeapValue<'a>) -> bool {
        let is_spelled = |name: &&str| self.engine.core.recorder.scripts().any(|(_, script)| script.spells(name));
        Key::of(self.walk.lua, key)
            .as_name()
            .is_some_and(|name| *self.is_spelled.entry(name).or_insert_with_key(is_spelled))
    }
}

impl Heap<'_> {
    pub fn census(self, engine: &Engine) -> Census {
        let (mut walk, lua) = (Walk::whole(self.main, engine), self.main);
        walk.add_stacks(engine, self.running);
        let (steps, paths) = (IndexSet::from([(0, String::new())]), vec![(Arc::from(""), 0)]);
        let mut holders = Holders { walk: &walk, engine, steps, paths, is_spelled: FxHashMap::default() };
        let (mut census, mut seen) = (Census::default(), FxHashSet::default());
        let mut count = |population: Population, value: HeapValue| {
            if seen.insert(value.id()) {
                let counted = census.counts.entry(population).or_default();
                *counted = Headcount { count: counted.count + 1, bytes: counted.bytes + value.bytes() };
            }
        };
        // Each step's holder, unless it is within a table of our own.
        let mut places: Vec<Option<usize>> = Vec::new();
        for step in &walk.steps {
            let is_ours =
                matches!((step.edge, step.node), (Edge::Hidden, Node::Lua(it)) if it.type_of() == LuaType::Table);
            let parent = if step.parent == NO_STEP { Some(0) } else { places[step.parent as usize] };
            let place = parent.filter(|_| !is_ours).map(|parent| holders.below(parent, step));
            places.push(place);
            let (Some(place), Node::Lua(value)) = (place, step.node) else { continue };
            let path = &holders.paths[place].0;
            let mut count_string = |member: HeapValue| {
                if member.type_of() == LuaType::String {
                    count(Population::Strings(path.clone()), member);
                }
                true
            };
            lua.entries(value, |key, member| count_string(key) && count_string(member));
            if let Some(level) = lua.definition_of(value)
                && let Some(file) = file_of(&level, &engine.core.recorder)
            {
                lua.upvalues(value).all(|upvalue| count_string(upvalue.value));
                count(Population::Closures(Line { file, number: level.defined_at.max(1) }), value);
            } else if value.type_of() == LuaType::Table {
                count(Population::Tables(path.clone()), value);
            }
        }
        lua.entries(lua.globals(), |_, value| {
            if value.type_of() == LuaType::String {
                count(Population::Strings("_G".into()), value);
            }
            true
        });
        for &(target, step) in &walk.holdings {
            match (target, walk.steps[step as usize].node, places[step as usize]) {
                (Target::Subject(Subject::Userdata(line)), Node::Lua(value), _) => {
                    count(Population::Userdata(line), value)
                }
                (Target::Subject(Subject::Handle(id)), _, Some(place)) => {
                    census.handles.entry(id).or_insert_with(|| holders.paths[place].0.clone());
                }
                _ => {}
            }
        }
        census
    }
}
