//! Values as trees. Reading one runs no Lua, and so no metamethod.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::targets::{Node, Target, targets_of};
use super::wording::{Key, describe};
use crate::capture::{Line, Subject};
use crate::engine::Engine;
use crate::script::sites::{file_of, name_of};
use crate::script::vm::{HeapValue, LuaType, Reader};
use crate::text::words;

/// A table with more entries opens on ranges of this many.
const PAGE: usize = 200;
const MOST_PREVIEWED: usize = 4;
const LARGEST_PREVIEWED: usize = 64;
const SNAPSHOT_DEPTH: usize = 5;
const SNAPSHOT_VALUES: usize = 5000;

/// The names on the way from a tree's root to one of its values.
pub type Trail = Vec<String>;
pub type Named<'a> = Vec<(String, HeapValue<'a>)>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variable {
    /// None of its siblings has it.
    pub name: String,
    pub value: String,
    /// For a temporary or a handle: whether it may still be used.
    pub is_good: Option<bool>,
    pub subject: Option<Subject>,
    /// Where a function begins.
    pub line: Option<Line>,
    pub can_open: bool,
    pub children: Vec<Variable>,
}

pub struct Unfolder<'a, 'e> {
    lua: Reader<'a>,
    engine: &'e mut Engine,
    /// Without these, tables are opened as far as a snapshot has room for.
    opened: Option<&'e BTreeSet<Trail>>,
    trail: Trail,
    values: usize,
}

impl<'a, 'e> Unfolder<'a, 'e> {
    pub fn new(lua: Reader<'a>, engine: &'e mut Engine, opened: &'e BTreeSet<Trail>) -> Self {
        Self { opened: Some(opened), ..Self::for_snapshots(lua, engine) }
    }

    /// For a value that is gone by the time it is opened. To hold on to it would change how long it lives.
    pub fn for_snapshots(lua: Reader<'a>, engine: &'e mut Engine) -> Self {
        Self { lua, engine, opened: None, trail: Vec::new(), values: 0 }
    }

    /// A value that is only a list of others.
    pub fn group(&mut self, name: String, members: &[(String, HeapValue<'a>)]) -> Variable {
        self.trail.push(name.clone());
        let children = if self.is_open(true) { self.children(members) } else { Vec::new() };
        self.trail.pop();
        Variable { name, can_open: self.opened.is_some() || !children.is_empty(), children, ..Variable::default() }
    }

    pub fn variable(&mut self, name: String, value: HeapValue<'a>) -> Variable {
        let (is_table, (subject, is_good)) = (value.type_of() == LuaType::Table, self.subject(value));
        self.values += 1;
        self.trail.push(name.clone());
        let is_open = self.is_open(is_table && !name.starts_with('('));
        let members = members(self.lua, self.engine, value, if is_open { usize::MAX } else { 1 });
        let children = if is_open { self.children(&members) } else { Vec::new() };
        self.trail.pop();
        let can_open = !children.is_empty() || self.opened.is_some() && !members.is_empty();
        let (text, line) = self.words_for(value);
        Variable { name, value: text, is_good, subject, line, can_open, children }
    }

    fn is_open(&self, suits_snapshots: bool) -> bool {
        let has_room = suits_snapshots && self.trail.len() <= SNAPSHOT_DEPTH && self.values < SNAPSHOT_VALUES;
        self.opened.map_or(has_room, |opened| opened.contains(&self.trail))
    }

    fn children(&mut self, members: &[(String, HeapValue<'a>)]) -> Vec<Variable> {
        if members.len() > PAGE {
            let size = PAGE.max(members.len().div_ceil(PAGE));
            let name = |page: usize, length: usize| format!("{} … {}", page * size + 1, page * size + length);
            return members
                .chunks(size)
                .enumerate()
                .map(|(page, them)| self.group(name(page, them.len()), them))
                .collect();
        }
        let mut seen = FxHashMap::<&str, u32>::default();
        let mut children = Vec::new();
        for (name, value) in members {
            let copies = *seen.entry(name).and_modify(|copies| *copies += 1).or_insert(1);
            children.push(self.variable(if copies > 1 { format!("{name} #{copies}") } else { name.clone() }, *value));
        }
        children
    }

    fn subject(&mut self, value: HeapValue<'a>) -> (Option<Subject>, Option<bool>) {
        let mut targets = Vec::new();
        targets_of(self.lua, self.engine, Node::Lua(value), |target| targets.push(target));
        let (stingray, core) = self.engine.stingray_mut();
        let telling = targets.iter().find(|target| !matches!(target, Target::Subject(Subject::Userdata(_))));
        match telling.or(targets.first()).copied() {
            Some(Target::Temp(serial)) => {
                let origin = stingray.temp_history.origin(serial, &mut stingray.temps);
                (origin.map(|origin| Subject::Temp(origin.id)), Some(stingray.temps.slot_of(serial).is_some()))
            }
            Some(Target::Subject(subject @ Subject::Handle(id))) => {
                (Some(subject), Some(core.handles.entry(id).ended.is_none()))
            }
            Some(Target::Subject(subject)) => (Some(subject), None),
            Some(Target::HandleTo(asset)) => (Some(Subject::Asset(asset)), None),
            None => (None, None),
        }
    }

    fn words_for(&self, value: HeapValue<'a>) -> (String, Option<Line>) {
        let (lua, recorder) = (self.lua, &self.engine.core.recorder);
        if let Some(level) = lua.definition_of(value)
            && let Some(file) = file_of(&level, recorder)
        {
            let line = Line { file, number: level.defined_at.max(1) };
            return (format!("function {}", name_of(&level, recorder).replace("anonymous function", "")), Some(line));
        }
        let text = match stand_in(lua, value) {
            Some((name, _)) => format!("made up: {}", String::from_utf8_lossy(name)),
            None => self.preview(value).unwrap_or_else(|| describe(lua, self.engine, value)),
        };
        (text, None)
    }

    /// `{ 1, 2, name = "rat", … }`, if it is a small table.
    fn preview(&self, table: HeapValue<'a>) -> Option<String> {
        let entries = entries(self.lua, self.engine, table, LARGEST_PREVIEWED);
        if table.type_of() != LuaType::Table || entries.len() == LARGEST_PREVIEWED {
            return None;
        }
        let part = |(place, (name, value)): (usize, &(String, HeapValue<'a>))| {
            let text = if value.type_of() == LuaType::Table {
                "{…}".to_owned()
            } else {
                describe(self.lua, self.engine, *value)
            };
            if *name == format!("[{}]", place + 1) { text } else { format!("{name} = {text}") }
        };
        let more = (entries.len() > MOST_PREVIEWED).then(|| format!("… {} in all", words::count(entries.len() as u64)));
        let parts: Vec<String> = entries.iter().enumerate().take(MOST_PREVIEWED).map(part).chain(more).collect();
        Some(if parts.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", parts.join(", ")) })
    }
}

/// Its name, and the table in which it keeps its fields.
pub fn stand_in<'a>(lua: Reader<'a>, value: HeapValue<'a>) -> Option<(&'a [u8], HeapValue<'a>)> {
    let metatable = lua.metatable(value).filter(|_| value.type_of() == LuaType::Table)?;
    Some((lua.text_of(lua.field(metatable, "__stand_in")?)?, lua.field(metatable, "children")?))
}

/// In the order of their keys.
pub fn entries<'a>(lua: Reader<'a>, engine: &Engine, table: HeapValue<'a>, most: usize) -> Named<'a> {
    let mut entries = Vec::new();
    lua.entries(table, |key, value| {
        entries.push((Key::of(lua, key), key, value));
        entries.len() < most
    });
    entries.sort_by(|a, b| a.0.order(&b.0));
    let name =
        |order: Key, key| order.as_name().map_or_else(|| format!("[{}]", describe(lua, engine, key)), str::to_owned);
    entries.into_iter().map(|(order, key, value)| (name(order, key), value)).collect()
}

/// What opening it shows: a table's entries, a script function's upvalues, or a coroutine's variables.
fn members<'a>(lua: Reader<'a>, engine: &Engine, value: HeapValue<'a>, most: usize) -> Named<'a> {
    let mut members = entries(lua, engine, value, most);
    match (value.type_of(), stand_in(lua, value)) {
        (_, Some((_, fields))) => members.extend(entries(lua, engine, fields, most)),
        (LuaType::Table, None) => members.extend(lua.metatable(value).map(|meta| ("(metatable)".to_owned(), meta))),
        (LuaType::Function, _) if lua.definition_of(value).is_some_and(|at| !at.is_ours()) => {
            members.extend(lua.upvalues(value).map(|upvalue| (upvalue.name.to_owned(), upvalue.value)));
        }
        (LuaType::Thread, _) => {
            let calls = lua.thread_of(value).into_iter().flat_map(Reader::activations);
            let variables = calls.filter(|call| !call.level.is_ours()).flat_map(|call| call.variables);
            members
                .extend(variables.filter(|(name, _)| !name.starts_with('(')).map(|(name, it)| (name.to_owned(), it)));
        }
        _ => {}
    }
    members
}
