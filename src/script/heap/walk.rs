//! The walk itself: breadth first, so that the first path to anything is a shortest one.

use std::cell::RefCell;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::reached::Reached;
use super::steps::{Edge, Step};
use super::targets::{Node, Target, targets_of};
use super::wording::Key;
use crate::capture::UserdataKind;
use crate::engine::Engine;
use crate::engine::unreal::Link;
use crate::script::payloads::{Held, ObjectRef};
use crate::script::vm::{HeapValue, LuaType, Reader};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Everything,
    /// With no steps to the small tables that lead nowhere, which are most of a large heap.
    Holders,
    /// The same, and not into assets either.
    OutsideAssets,
}

/// Whether a table's keys are weak, and its values.
type Mode = (bool, bool);

pub struct Walk<'a> {
    pub lua: Reader<'a>,
    pub steps: Vec<Step<'a>>,
    pub labels: Vec<String>,
    /// Every slot that holds something of the engine's, the nearest first.
    pub holdings: Vec<(Target, u32)>,
    /// The steps of the holdings so far, and how many holdings those are.
    pub by_target: RefCell<(FxHashMap<Target, Vec<u32>>, usize)>,
    /// That of the finding whose holders are being told.
    pub code_at_hand: String,
    /// The tables that are known to have just one name in their holders.
    pub singly_named: RefCell<FxHashSet<(u32, HeapValue<'a>)>>,
    /// How many entries of tables, and other slots, it has looked at.
    pub effort: usize,
    pub(super) reached: Reached,
    pub(super) pending: VecDeque<u32>,
    extent: Extent,
    upvalues_seen: FxHashSet<usize>,
    modes: FxHashMap<HeapValue<'a>, Mode>,
    /// An entry of a weak table holds its other half only while something else holds this half.
    waiting: FxHashMap<HeapValue<'a>, Vec<Step<'a>>>,
    woken: Vec<Step<'a>>,
    entries: Vec<(Key<'a>, HeapValue<'a>, HeapValue<'a>)>,
}

impl<'a> Walk<'a> {
    pub(super) fn empty(lua: Reader<'a>, extent: Extent) -> Self {
        let (steps, labels, holdings, pending, upvalues_seen, modes, waiting, woken, entries) = Default::default();
        Self {
            lua,
            steps,
            labels,
            holdings,
            by_target: RefCell::default(),
            code_at_hand: String::new(),
            singly_named: RefCell::default(),
            effort: 0,
            extent,
            reached: Reached::default(),
            pending,
            upvalues_seen,
            modes,
            waiting,
            woken,
            entries,
        }
    }

    pub fn is_in_table(&self, step: u32) -> bool {
        matches!(self.steps[step as usize].edge, Edge::Field(_) | Edge::Key)
    }

    pub(super) fn label(&mut self, text: String) -> Edge<'a> {
        self.labels.push(text);
        Edge::Label(self.labels.len() as u32 - 1)
    }

    pub(super) fn finish(&mut self, engine: &Engine) {
        loop {
            if let Some(step) = self.woken.pop() {
                self.slot(engine, step);
            } else if let Some(step) = self.pending.pop_front() {
                self.expand(engine, step);
            } else {
                return;
            }
        }
    }

    #[inline]
    pub(super) fn lua_slot(&mut self, engine: &Engine, parent: u32, edge: Edge<'a>, value: HeapValue<'a>) {
        if matters(value) {
            self.slot(engine, Step { parent, edge, node: Node::Lua(value) });
        }
    }

    pub(super) fn slot(&mut self, engine: &Engine, step: Step<'a>) {
        self.effort += 1;
        let (index, held_before) = (self.steps.len() as u32, self.holdings.len());
        targets_of(self.lua, engine, step.node, |target| self.holdings.push((target, index)));
        let is_new = !matches!(step.node, Node::Lua(value) if value.is_light()) && self.reach(step.node);
        if is_new {
            self.pending.push_back(index);
        }
        if is_new || self.holdings.len() > held_before {
            self.steps.push(step);
        }
    }

    fn expand(&mut self, engine: &Engine, step: u32) {
        match self.steps[step as usize].node {
            Node::Engine(Link::Asset(_)) if self.extent == Extent::OutsideAssets => {}
            Node::Engine(Link::Object(id))
                if self.extent == Extent::OutsideAssets && engine.unreal.asset_of(&engine.core, id).is_some() => {}
            Node::Engine(link) => self.links(engine, step, engine.unreal.links_from(&engine.core, link)),
            Node::Lua(value) => match value.type_of() {
                LuaType::Table => self.table(engine, step, value),
                LuaType::Function => self.function(engine, step, value),
                LuaType::Thread => {
                    if let Some(thread) = self.lua.thread_of(value) {
                        self.thread(engine, step, thread);
                    }
                }
                _ => self.userdata(engine, step, value),
            },
        }
    }

    fn links(&mut self, engine: &Engine, parent: u32, links: Vec<(String, Link)>) {
        for (text, link) in links {
            let edge = self.label(text);
            self.slot(engine, Step { parent, edge, node: Node::Engine(link) });
        }
    }

    fn mode(&mut self, metatable: HeapValue<'a>) -> Mode {
        let lua = self.lua;
        *self.modes.entry(metatable).or_insert_with(|| {
            let mode = lua.field(metatable, "__mode").and_then(|mode| lua.text_of(mode));
            mode.map_or((false, false), |mode| (mode.contains(&b'k'), mode.contains(&b'v')))
        })
    }

    pub(super) fn table(&mut self, engine: &Engine, parent: u32, table: HeapValue<'a>) {
        let (lua, metatable) = (self.lua, self.lua.metatable(table));
        let mode = metatable.map(|metatable| self.mode(metatable)).unwrap_or_default();
        let skips_leaves = self.extent != Extent::Everything && mode == (false, false);
        let (is_in_order, mut entries) = (is_a_long_list(lua, table), std::mem::take(&mut self.entries));
        lua.entries(table, |key, value| {
            self.effort += 1;
            match matters(key) || matters(value) && !(skips_leaves && self.pass_leaf(value)) {
                true if is_in_order => self.entry(engine, parent, mode, key, value),
                true => entries.push((Key::of(lua, key), key, value)),
                false => {}
            }
            true
        });
        // The order of a table differs from run to run, and the paths should not.
        entries.sort_by(|a, b| a.0.order(&b.0));
        for (_, key, value) in entries.drain(..) {
            self.entry(engine, parent, mode, key, value);
        }
        self.entries = entries;
        // A stand-in keeps its fields aside, so that each use of one is noticed.
        if let Some(fields) = metatable
            .filter(|_| engine.core.project.has_stock_game())
            .and_then(|it| lua.field(it, "__stand_in").and(lua.field(it, "children")))
        {
            for (_, key, value) in lua.named_entries(fields) {
                self.lua_slot(engine, parent, Edge::Field(key), value);
            }
        }
        if let Some(metatable) = metatable {
            self.lua_slot(engine, parent, Edge::Fixed(" > metatable"), metatable);
        }
    }

    fn entry(
        &mut self,
        engine: &Engine,
        parent: u32,
        (weak_keys, weak_values): Mode,
        key: HeapValue<'a>,
        value: HeapValue<'a>,
    ) {
        match (weak_keys && key.is_collectable(), weak_values && value.is_collectable()) {
            (false, false) => {
                self.lua_slot(engine, parent, Edge::Key, key);
                self.lua_slot(engine, parent, Edge::Field(key), value);
            }
            (true, false) => self.once_reached(engine, key, parent, Edge::Field(key), value),
            (false, true) => self.once_reached(engine, value, parent, Edge::Key, key),
            (true, true) => {}
        }
    }

    /// Notes it as reached if it is a small table that leads nowhere, and gives whether it is.
    fn pass_leaf(&mut self, value: HeapValue<'a>) -> bool {
        // It is looked through for each slot that holds it.
        const LARGEST_LEAF: usize = 32;
        let mut is_leaf = value.is_table_without_metatable() && value.room() <= LARGEST_LEAF;
        if is_leaf {
            self.lua.entries(value, |key, value| {
                self.effort += 1;
                is_leaf = !matters(key) && !matters(value);
                is_leaf
            });
        }
        if is_leaf {
            self.reach(Node::Lua(value));
        }
        is_leaf
    }

    /// Gives whether it is new.
    fn reach(&mut self, node: Node<'a>) -> bool {
        let is_new = self.reached.insert(node);
        if let (Node::Lua(value), true) = (node, is_new && !self.waiting.is_empty()) {
            self.woken.extend(self.waiting.remove(&value).into_iter().flatten());
        }
        is_new
    }

    fn once_reached(
        &mut self,
        engine: &Engine,
        weak_half: HeapValue<'a>,
        parent: u32,
        edge: Edge<'a>,
        value: HeapValue<'a>,
    ) {
        if weak_half.is_c_function() || self.reached.contains(weak_half) {
            self.lua_slot(engine, parent, edge, value);
        } else if matters(value) {
            self.waiting.entry(weak_half).or_default().push(Step { parent, edge, node: Node::Lua(value) });
        }
    }

    fn function(&mut self, engine: &Engine, parent: u32, function: HeapValue<'a>) {
        let (lua, mut is_ours) = (self.lua, None);
        for upvalue in lua.upvalues(function).filter(|upvalue| matters(upvalue.value)) {
            if self.upvalues_seen.insert(upvalue.id) {
                let is_ours = is_ours.get_or_insert_with(|| lua.definition_of(function).is_some_and(|at| at.is_ours()));
                self.lua_slot(
                    engine,
                    parent,
                    if *is_ours { Edge::Hidden } else { Edge::Upvalue(upvalue.name) },
                    upvalue.value,
                );
            }
        }
        self.lua_slot(engine, parent, Edge::Fixed(" > environment"), lua.environment(function));
    }

    fn thread(&mut self, engine: &Engine, parent: u32, thread: Reader<'a>) {
        if let Some(body) = thread.unstarted_body() {
            self.lua_slot(engine, parent, Edge::Hidden, body);
        }
        for call in thread.activations() {
            for (name, value) in call.variables.into_iter().filter(|_| !call.level.is_ours()) {
                self.lua_slot(engine, parent, Edge::Local(name), value);
            }
            self.lua_slot(engine, parent, Edge::Hidden, call.function);
        }
    }

    fn userdata(&mut self, engine: &Engine, parent: u32, userdata: HeapValue<'a>) {
        let lua = self.lua;
        let (header, object, held) = lua.with(userdata, |position| {
            let object = lua.full::<ObjectRef>(position).map(|object| Link::Object(object.get().0));
            (lua.header(position), object, lua.full::<Held>(position).map(|held| held.get().0))
        });
        if let Some(object) = object.filter(|object| self.reached.insert(Node::Engine(*object))) {
            self.links(engine, parent, engine.unreal.links_from(&engine.core, object));
        }
        if object.is_some() {
            // There UnLua's objects have the fields that scripts gave them.
            if lua.environment(userdata) != lua.globals() {
                self.table(engine, parent, lua.environment(userdata));
            }
        } else if let Some(held) = held.and_then(|slot| engine.unreal.values.value(slot)) {
            let owner = held.root.object.map(|owner| (" > owner".to_owned(), Link::Object(owner)));
            self.links(engine, parent, held.node.links().into_iter().chain(owner).collect());
        } else if let (None, Some(metatable)) = (header, lua.metatable(userdata)) {
            self.lua_slot(engine, parent, Edge::Fixed(" > metatable"), metatable);
        } else if header.is_some_and(|header| header.kind == UserdataKind::Raycast)
            && lua.environment(userdata) != lua.globals()
        {
            let mut callback = None;
            lua.entries(lua.environment(userdata), |_, value| callback.replace(value).is_some());
            if let Some(callback) = callback {
                self.lua_slot(engine, parent, Edge::Fixed(" > callback"), callback);
            }
        }
    }
}

/// Whether its keys are many, and come as rising numbers. To copy and sort those would be a waste.
fn is_a_long_list<'a>(lua: Reader<'a>, table: HeapValue<'a>) -> bool {
    const LONG: usize = 256;
    let (mut is_rising, mut last) = (table.room() >= LONG, f64::NEG_INFINITY);
    if is_rising {
        lua.entries(table, |key, _| {
            is_rising = key.number().is_some_and(|number| std::mem::replace(&mut last, number) < number);
            is_rising
        });
    }
    is_rising
}

/// Whether it is or can hold something of the engine's.
#[inline]
fn matters(value: HeapValue) -> bool {
    value.is_collectable() && !value.is_c_function() || value.is_light()
}
