//! Finds the statements that put one value in its holders, in a replay.
//!
//! Lua has no hook for stores. But a statement that has just stored a value still has it in a register, and the table
//! too. So after each statement that may store, the tables in its registers are searched, if the value is there as well.

use rustc_hash::{FxHashMap, FxHashSet};

use super::position::Position;
use crate::capture::{Frame, Line, Subject};
use crate::engine::Engine;
use crate::script::heap::{Heap, HoldingSlot, Node, Target, targets_of};
use crate::script::vm::{HeapValue, LuaType, Reader};
use crate::syntax::Stores;

/// A larger table is not searched only to learn that it has let the value go.
const LARGEST_RECHECKED: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Kept {
    pub holder: String,
    pub line: Line,
    /// Just before the statement runs.
    pub position: Position,
}

/// A script's statement. A store that the game made by itself has none.
pub type Statement = Option<(Line, Position)>;

pub struct Keeping {
    subject: Subject,
    pub since: Frame,
    target: Option<Target>,
    /// By table: each key that has the value or is it, the latest last.
    entries: FxHashMap<u64, Vec<(u64, Statement)>>,
    variables: FxHashMap<String, Statement>,
    /// The upvalues that have been seen with it.
    captured: FxHashSet<usize>,
    script_data: Statement,
}

impl Keeping {
    pub fn new(subject: Subject, since: Frame) -> Self {
        let (target, entries, variables, captured, script_data) = Default::default();
        Self { subject, since, target, entries, variables, captured, script_data }
    }

    /// Call in a hook, once some of a statement has run.
    pub fn look<'a>(&mut self, lua: Reader<'a>, engine: &mut Engine, line: Option<Line>, statement: Statement) {
        self.target = self.target.or_else(|| Target::of(engine, self.subject));
        let ours = Stores { in_a_table: true, ..Stores::default() };
        let stores = line.map_or(Some(&ours), |at| engine.core.recorder.script(at.file)?.stepping().stores(at.number));
        let (Some(target), Some(stores)) = (self.target, stores) else { return };
        let is_it = |value: HeapValue<'a>| {
            let mut is_it = false;
            targets_of(lua, engine, Node::Lua(value), |held| is_it |= held == target);
            is_it
        };
        let registers = lua.slots(0);
        let is_at_hand = registers.iter().any(|(_, value)| is_it(*value));
        let upvalues = || lua.upvalues(lua.running_function()).map(|upvalue| (upvalue.name, upvalue.value));
        for name in &stores.variables {
            match registers.iter().rev().copied().chain(upvalues()).find(|(other, _)| other == name) {
                Some((_, value)) if is_it(value) => drop(self.variables.insert(name.clone(), statement)),
                Some(_) => {}
                None => self.search(lua, lua.environment(lua.running_function()), is_at_hand, statement, is_it),
            }
        }
        // Lua 5.4 stores into an upvalue's table without putting that in a register.
        let is_named = |name| {
            line.and_then(|at| Some(engine.core.recorder.script(at.file)?.usage().is_mentioned(at.number, name)))
        };
        for (_, table) in upvalues().filter(|(name, _)| stores.in_a_table && is_named(name) == Some(true)) {
            self.search(lua, table, is_at_hand, statement, is_it);
        }
        for &(_, value) in &registers {
            if stores.in_a_table && value.type_of() == LuaType::Table {
                self.search(lua, value, is_at_hand, statement, is_it);
            } else if stores.in_a_closure {
                for upvalue in lua.upvalues(value).filter(|upvalue| is_it(upvalue.value)) {
                    let is_a_local = registers.iter().any(|(name, _)| *name == upvalue.name);
                    // A call's local is kept by the closure that takes it along, but a file's by its assignment.
                    if is_a_local
                        && self.captured.insert(upvalue.id)
                        && lua.level(0).is_some_and(|at| !at.is_main_chunk())
                    {
                        self.variables.insert(upvalue.name.to_owned(), statement);
                    }
                }
            }
        }
        if stores.in_script_data && is_at_hand {
            self.script_data = statement;
        }
    }

    fn search<'a>(
        &mut self,
        lua: Reader<'a>,
        table: HeapValue<'a>,
        is_at_hand: bool,
        statement: Statement,
        is_it: impl Fn(HeapValue<'a>) -> bool,
    ) {
        if !is_at_hand && !self.entries.contains_key(&table.id()) {
            return;
        }
        let (most, mut seen, mut keys) = (if is_at_hand { usize::MAX } else { LARGEST_RECHECKED }, 0, Vec::new());
        lua.entries(table, |key, value| {
            keys.extend((is_it(key) || is_it(value)).then_some(key.id()));
            seen += 1;
            seen < most
        });
        if seen == most {
            return;
        }
        let mut known = self.entries.remove(&table.id()).unwrap_or_default();
        // What has only moved to another key, as `table.remove` moves it, was not stored again.
        let mut moved: Vec<_> = known.extract_if(.., |(key, _)| !keys.contains(key)).collect();
        for key in keys {
            if known.iter().all(|(other, _)| *other != key) {
                let by = moved.pop().map(|(_, earlier)| earlier).or(is_at_hand.then_some(statement));
                known.extend(by.map(|by| (key, by)));
            }
        }
        if !known.is_empty() {
            self.entries.insert(table.id(), known);
        }
    }

    /// For each slot that holds the value now.
    pub fn conclude(&self, heap: Heap, engine: &mut Engine) -> Vec<Kept> {
        let slots = Target::of(engine, self.subject).map(|target| heap.slots(engine, target)).unwrap_or_default();
        let kept = |(holder, slot)| self.statement_for(slot).map(|(line, position)| Kept { holder, line, position });
        slots.into_iter().filter_map(kept).collect()
    }

    fn statement_for(&self, slot: HoldingSlot) -> Statement {
        match slot {
            HoldingSlot::Variable(name) => *self.variables.get(&name)?,
            HoldingSlot::ScriptData => self.script_data,
            HoldingSlot::Entry(table, key) => match self.entries.get(&table) {
                Some(known) => known.iter().find(|(other, _)| *other == key).or(known.last())?.1,
                // A stand-in keeps its fields in another table.
                None => {
                    let alike = self.entries.values().flatten().filter(|(other, _)| *other == key);
                    alike.filter_map(|(_, by)| *by).max_by_key(|(_, at)| (at.frame, at.statements_after))
                }
            },
        }
    }
}
