//! What the names in one call stand for, found without running any Lua.

use std::collections::BTreeSet;

use super::variables::{Named, stand_in};
use super::wording::Key;
use crate::script::vm::{Activation, HeapValue, LuaType, Reader};
use crate::syntax::{Path, PathKey, unfinished_name};

const MOST_INHERITED: usize = 16;
const MOST_COMPLETIONS: usize = 200;

pub struct Scope<'a> {
    lua: Reader<'a>,
    /// Each name once, as the innermost has it.
    pub locals: Named<'a>,
    pub upvalues: Named<'a>,
    environment: HeapValue<'a>,
}

impl<'a> Scope<'a> {
    pub fn of(lua: Reader<'a>, call: &Activation<'a>) -> Self {
        let mut locals = Named::new();
        for (name, value) in call.variables.iter().filter(|(name, _)| !name.starts_with('(')) {
            locals.retain(|(outer, _)| outer != name || outer == "...");
            locals.push(((*name).to_owned(), *value));
        }
        let upvalues = lua.upvalues(call.function).map(|upvalue| (upvalue.name.to_owned(), upvalue.value)).collect();
        Self { lua, locals, upvalues, environment: lua.environment(call.function) }
    }

    /// Between frames, the upvalues of the global functions stand in: they are their files' top-level locals.
    pub fn global(lua: Reader<'a>) -> Self {
        let globals = lua.named_entries(lua.globals()).into_iter().map(|(.., value)| value);
        let functions = globals.filter(|value| lua.definition_of(*value).is_some_and(|at| !at.is_ours()));
        let all = functions.flat_map(|function| lua.upvalues(function));
        let mut upvalues: Named = all.map(|upvalue| (upvalue.name.to_owned(), upvalue.value)).collect();
        upvalues.sort_by(|a, b| a.0.cmp(&b.0));
        upvalues.dedup_by(|a, b| a.0 == b.0);
        Self { lua, locals: Named::new(), upvalues, environment: lua.globals() }
    }

    /// Gives nothing if it is no path, leads to no entry, or would need a metamethod to run.
    pub fn find(&self, expression: &str) -> Option<HeapValue<'a>> {
        let path = Path::parse(expression)?;
        let mut value = self.variable(path.variable)?;
        for key in path.keys {
            value = match key {
                PathKey::Text(text) => self.entry(value, |key| Key::of(self.lua, key) == Key::Text(text.as_bytes())),
                PathKey::Number(number) => self.entry(value, |key| Key::of(self.lua, key) == Key::Number(number)),
                PathKey::Variable(name) => {
                    self.variable(name).and_then(|wanted| self.entry(value, |key| key == wanted))
                }
            }?;
        }
        Some(value)
    }

    /// The names that could finish the one that the text ends in.
    pub fn completions(&self, typed: &str) -> Vec<String> {
        let (owner, begun) = unfinished_name(typed);
        let variables = self.locals.iter().chain(&self.upvalues).filter(|_| owner.is_none());
        let mut names: BTreeSet<&str> = variables.map(|(name, _)| &**name).collect();
        let table = owner.map_or(Some(self.environment), |owner| self.find(owner));
        for table in table.into_iter().flat_map(|table| self.lineage(table)) {
            self.lua.entries(table, |key, _| {
                names.extend(Key::of(self.lua, key).as_name().filter(|name| name.starts_with(begun)));
                true
            });
        }
        let fits =
            |name: &&str| name.starts_with(begun) && *name != "..." && (!name.starts_with("__") || !begun.is_empty());
        names.into_iter().filter(fits).take(MOST_COMPLETIONS).map(str::to_owned).collect()
    }

    fn variable(&self, name: &str) -> Option<HeapValue<'a>> {
        let own = self.locals.iter().chain(&self.upvalues).find(|(other, _)| other == name).map(|(_, value)| *value);
        own.or_else(|| self.entry(self.environment, |key| self.lua.text_of(key) == Some(name.as_bytes())))
    }

    /// The table, and those that it inherits from.
    fn lineage(&self, table: HeapValue<'a>) -> impl Iterator<Item = HeapValue<'a>> {
        let lua = self.lua;
        let parent = move |table: &HeapValue<'a>| {
            let fields = stand_in(lua, *table).map(|(_, fields)| fields);
            fields.or_else(|| lua.field(lua.metatable(*table)?, "__index"))
        };
        let lineage = std::iter::successors(Some(table), parent).take(MOST_INHERITED);
        lineage.filter(|table| table.type_of() == LuaType::Table)
    }

    fn entry(&self, table: HeapValue<'a>, is_wanted: impl Fn(HeapValue<'a>) -> bool) -> Option<HeapValue<'a>> {
        self.lineage(table).find_map(|table| {
            let mut found = None;
            self.lua.entries(table, |key, value| {
                found = is_wanted(key).then_some(value);
                found.is_none()
            });
            found
        })
    }
}
