//! Spells the way from a root to a slot.

use rustc_hash::FxHashSet;

use super::steps::{Edge, NO_STEP, Step};
use super::targets::{Node, Target};
use super::walk::Walk;
use super::wording::{Key, describe, handle_name};
use crate::capture::{Holder, HolderStep, Holders, Site, Subject};
use crate::engine::Engine;
use crate::engine::unreal::Link;
use crate::script::sites::site_of;
use crate::script::vm::{HeapValue, LuaType};
use crate::syntax::tokenize;
use crate::text::words;

pub const MOST_PATHS: usize = 5;
const MOST_COMPARED: usize = 50;
/// A longer path, as down a linked list, shows this many steps at each end.
const STEPS_AT_EACH_END: usize = 8;

/// Where a value is, in terms that the statement which put it there can be found by.
pub enum HoldingSlot {
    /// By the ids of the table and of the key.
    Entry(u64, u64),
    Variable(String),
    ScriptData,
}

impl<'a> Walk<'a> {
    /// The nearest first.
    pub fn slots_holding(&self, target: Target) -> impl Iterator<Item = u32> {
        // One walk may be asked about thousands of things.
        let (sorted, count) = &mut *self.by_target.borrow_mut();
        for (held, step) in &self.holdings[std::mem::replace(count, self.holdings.len())..] {
            sorted.entry(*held).or_default().push(*step);
            if let Target::HandleTo(asset) = held {
                sorted.entry(Target::Subject(Subject::Asset(*asset))).or_default().push(*step);
            }
        }
        sorted.get(&target).cloned().unwrap_or_default().into_iter()
    }

    /// What the mod framework holds for a mod is told of only if nothing else holds it.
    pub fn slots_to_tell(&self, engine: &Engine, target: Target) -> Vec<u32> {
        let is_internal = |step: &u32| engine.core.project.has_stock_game() && self.passes_through_ours(*step);
        let (internal, slots): (Vec<_>, Vec<_>) = self.slots_holding(target).partition(is_internal);
        if slots.is_empty() { internal } else { slots }
    }

    pub fn holders(&self, engine: &mut Engine, target: Target) -> Holders {
        let slots = self.slots_to_tell(engine, target);
        // Slots read alike when their keys do, as two units of one resource.
        let mut told = FxHashSet::default();
        let steps = slots.iter().take(MOST_COMPARED).filter(|step| told.insert(self.path(engine, **step)));
        let steps: Vec<u32> = steps.take(MOST_PATHS).copied().collect();
        let paths = steps.into_iter().map(|step| self.holder(engine, step)).collect();
        Holders { paths, slots: slots.len() as u64 }
    }

    pub fn holding_slot(&self, step: u32) -> Option<HoldingSlot> {
        let id_of = |node| if let Node::Lua(value) = node { Some(value.id()) } else { None };
        let Step { parent, edge, node } = self.steps[step as usize];
        let table =
            if parent == NO_STEP { Some(self.lua.globals().id()) } else { id_of(self.steps[parent as usize].node) };
        match edge {
            Edge::Field(key) => Some(HoldingSlot::Entry(table?, key.id())),
            Edge::Key => Some(HoldingSlot::Entry(table?, id_of(node)?)),
            Edge::Upvalue(name) | Edge::Local(name) => Some(HoldingSlot::Variable(name.to_owned())),
            Edge::Label(_) if parent == NO_STEP => Some(HoldingSlot::ScriptData),
            _ => None,
        }
    }

    /// The walk enters a table once, so it knows only the nearest holder.
    pub fn holder_of_table(&self, engine: &mut Engine, table: HeapValue<'a>) -> Holders {
        let step = self.steps.iter().position(|step| step.node == Node::Lua(table));
        Holders {
            paths: Vec::from_iter(step.map(|step| self.holder(engine, step as u32))),
            slots: step.is_some().into(),
        }
    }

    /// From the step back to its root.
    fn steps_to(&self, last: u32) -> impl Iterator<Item = Step<'a>> {
        let step_at = |index: u32| (index != NO_STEP).then(|| self.steps[index as usize]);
        std::iter::successors(step_at(last), move |step| step_at(step.parent))
    }

    fn passes_through_ours(&self, last: u32) -> bool {
        let is_a_table = |node| matches!(node, Node::Lua(value) if value.type_of() == LuaType::Table);
        self.steps_to(last).any(|step| matches!(step.edge, Edge::Hidden) && is_a_table(step.node))
    }

    pub fn path(&self, engine: &Engine, step: u32) -> String {
        self.route(engine, step).into_iter().map(|(text, _)| text).collect()
    }

    pub fn holder(&self, engine: &mut Engine, step: u32) -> Holder {
        let route = self.route(engine, step);
        let describe_step = |(text, node): (String, Option<Node<'a>>)| {
            let (value, site) = node.map(|node| self.contents(engine, node)).unwrap_or_default();
            HolderStep { text, value, site }
        };
        Holder { steps: route.into_iter().map(describe_step).collect() }
    }

    fn contents(&self, engine: &mut Engine, node: Node<'a>) -> (String, Site) {
        match node {
            Node::Engine(Link::Object(id)) => (handle_name(engine, id), Site::ENGINE),
            Node::Engine(Link::Asset(_)) => ("asset".to_owned(), Site::ENGINE),
            Node::Lua(value) => {
                let calls = self.lua.thread_of(value).into_iter().flat_map(|thread| thread.activations());
                let mut levels = calls.map(|call| call.level).chain(self.lua.definition_of(value));
                let site = levels.find_map(|level| site_of(&level, &mut engine.core.recorder));
                (describe(self.lua, engine, value), site.unwrap_or_default())
            }
        }
    }

    /// Each step's text and what it finds, from the root on.
    fn route(&self, engine: &Engine, last: u32) -> Vec<(String, Option<Node<'a>>)> {
        let mut steps: Vec<Step> = self.steps_to(last).collect();
        steps.reverse();
        steps.dedup_by(|step, shown| {
            let is_hidden = matches!(step.edge, Edge::Hidden);
            // What `coroutine.wrap` gives stands for its coroutine.
            if is_hidden && self.is_our_function(shown.node) {
                shown.node = step.node;
            }
            is_hidden
        });
        let spell = |step: &Step<'a>| (self.text(engine, &self.as_written(engine, *step)), Some(step.node));
        match steps.len().checked_sub(2 * STEPS_AT_EACH_END) {
            None | Some(0 | 1) => steps.iter().map(spell).collect(),
            Some(left_out) => {
                let gap = (format!(" > … {} > ", words::plural(left_out as u64, "step")), None);
                let (first, last) = (&steps[..STEPS_AT_EACH_END], &steps[STEPS_AT_EACH_END + left_out..]);
                first.iter().map(spell).chain([gap]).chain(last.iter().map(spell)).collect()
            }
        }
    }

    /// A table may have several names, as `ALIVE` is `POSITION_LOOKUP` in Vermintide 2. The walk comes by the first in
    /// the alphabet, and the one to tell is that of the finding's line, or else one that a script spells.
    fn as_written(&self, engine: &Engine, step: Step<'a>) -> Step<'a> {
        let holder =
            if step.parent == NO_STEP { Node::Lua(self.lua.globals()) } else { self.steps[step.parent as usize].node };
        let (Edge::Field(key), Node::Lua(value), Node::Lua(holder)) = (step.edge, step.node, holder) else {
            return step;
        };
        if value.type_of() != LuaType::Table
            || self.lua.text_of(key).is_none()
            || self.singly_named.borrow().contains(&(step.parent, value))
        {
            return step;
        }
        let mut names = Vec::new();
        self.lua.entries(holder, |key, other| {
            names.extend((other == value).then(|| Key::of(self.lua, key).as_name().map(|name| (name, key))).flatten());
            true
        });
        self.singly_named.borrow_mut().extend((names.len() < 2).then_some((step.parent, value)));
        let rank = |name: &str| {
            let is_at_hand = tokenize(&self.code_at_hand).iter().any(|(_, token)| *token == name);
            (!is_at_hand, !engine.core.recorder.scripts().any(|(_, script)| script.spells(name)))
        };
        let best = names.iter().filter(|_| names.len() > 1).min_by_key(|(name, _)| (rank(name), *name));
        best.map_or(step, |(_, key)| Step { edge: Edge::Field(*key), ..step })
    }

    fn is_our_function(&self, node: Node<'a>) -> bool {
        matches!(node, Node::Lua(value) if self.lua.definition_of(value).is_some_and(|at| at.is_ours()))
    }

    pub fn text(&self, engine: &Engine, step: &Step<'a>) -> String {
        let globals = if step.parent == NO_STEP { "_G" } else { "" };
        let in_brackets = |key: HeapValue<'a>| format!("{globals}[{}]", describe(self.lua, engine, key));
        match step.edge {
            Edge::Field(key) => match Key::of(self.lua, key).as_name() {
                Some(name) if step.parent == NO_STEP => name.to_owned(),
                Some(name) => format!(".{name}"),
                None => in_brackets(key),
            },
            Edge::Key => format!("{globals} > key"),
            Edge::Module(name) => format!("require({})", describe(self.lua, engine, name)),
            Edge::Upvalue(name) => format!(" > upvalue {name}"),
            Edge::Local(name) if name.starts_with("(for") => " > a loop".to_owned(),
            Edge::Local(name) => format!(" > local {name}"),
            Edge::Fixed(text) => format!("{globals}{text}"),
            Edge::Label(index) => self.labels[index as usize].clone(),
            Edge::Hidden => String::new(),
        }
    }
}
