//! Tells whether a stand-in is to blame for an error. `assets/lua/stand_ins/plain.lua` makes them.

use std::cell::Cell;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::failure::{Cause, Failure, Operand};
use crate::capture::{HandleId, Site};
use crate::engine::core::Core;
use crate::script::vm::{HeapValue, LuaType, Reader};
use crate::text::Name;

/// A script's own check follows the value that it checks within this many statements.
const STATEMENTS_BACK: u32 = 3;
const MOST_LEVELS: usize = 8;

/// Why the game gave nil.
#[derive(Clone)]
pub enum Nil {
    /// It was asked about this.
    Dead(HandleId),
    Absent(Absence),
}

/// Something that the game does not have now.
#[derive(Clone)]
pub struct Absence {
    pub what: String,
    /// When it does exist.
    pub when: String,
    /// The field or global by which it was asked for.
    pub key: String,
}

#[derive(Default)]
pub struct StandIns {
    /// The latest module that was replaced.
    pub module: Option<String>,
    /// Within the running callback.
    pub last_use: Option<(Site, String)>,
    pub uses: u32,
    /// In a mod: why a value may be missing that the real game would have had it set.
    pub assumption: Option<String>,
    /// In a mod: the argument that was a stand-in, and the type that the engine wanted there.
    pub wanted: Cell<Option<(i32, Name)>>,
    /// In a mod: where the game answered nil within the running callback, and why. The latest comes last.
    pub nils: IndexMap<Site, Nil>,
    /// In a mod: the globals that were absent as a file's main chunk read them, and that its upvalues may keep so.
    pub absent_at_load: Vec<(Site, Absence)>,
    /// In a mod: whether the running callback was given a box, where the game may have a vector.
    pub has_made_up_a_box: bool,
    /// In a mod: the fields and globals for which nil was made up.
    pub withheld: FxHashSet<String>,
    /// In a mod: whether the real game might not make the running call at this time.
    pub is_order_assumed: bool,
}

impl StandIns {
    /// `sites` are the line that asked and those that led to it, since a function may return the nil.
    pub fn note_nil(&mut self, sites: Vec<Site>, nil: Nil) {
        for site in sites.into_iter().rev() {
            self.nils.shift_remove(&site);
            self.nils.insert(site, nil.clone());
        }
    }

    pub fn begin(&mut self, assumption: Option<String>) {
        *self = Self {
            module: self.module.take(),
            absent_at_load: std::mem::take(&mut self.absent_at_load),
            withheld: std::mem::take(&mut self.withheld),
            assumption,
            ..Self::default()
        };
    }
}

fn name_of<'a>(lua: Reader<'a>, value: HeapValue<'a>) -> Option<String> {
    let metatable = lua.metatable(value).filter(|_| value.type_of() == LuaType::Table)?;
    Some(String::from_utf8_lossy(lua.text_of(lua.field(metatable, "__stand_in")?)?).into_owned())
}

pub fn name_at(lua: Reader, position: i32) -> Option<String> {
    (lua.type_of(position) == LuaType::Table).then(|| name_of(lua, lua.argument(position)))?
}

/// What an error is judged by.
pub struct Blame<'a> {
    pub core: &'a Core,
    pub stand_ins: &'a StandIns,
}

impl Blame<'_> {
    /// `lua` is the stack as the error struck.
    pub fn stand_in_to_blame(&self, failure: Failure, site: Site, lua: Reader) -> Option<String> {
        match failure.operand() {
            Some(Operand { kind: "global", name, is_nil: true }) => {
                self.stand_ins.module.clone().filter(|_| self.is_nowhere(name, lua))
            }
            // What is done to a named operand is a call, a look-up or arithmetic, and a stand-in takes all those.
            Some(_) => None,
            None if failure.cause == Cause::Raised => self.used_just_before(site),
            // The VM does not say what the bound of a loop was.
            None if failure.has_operand_of("table") || failure.is_luas() && failure.message.starts_with("'for'") => {
                self.among_operands(failure.cause, site, lua)
            }
            None => None,
        }
    }

    /// Whether no script sets the global or one like it, so that a missing module may have.
    fn is_nowhere(&self, name: &str, lua: Reader) -> bool {
        let mut scripts = self.core.recorder.scripts();
        let mut is_misspelt = false;
        lua.entries(lua.globals(), |key, _| {
            is_misspelt = lua
                .text_of(key)
                .is_some_and(|key| strsim::damerau_levenshtein(name, &String::from_utf8_lossy(key)) <= 1);
            !is_misspelt
        });
        !is_misspelt && !scripts.any(|(_, script)| script.definitions().globals.contains(name))
    }

    /// From the failing function out to the script's line, where only a comparison or a loop fails on a stand-in.
    fn among_operands(&self, cause: Cause, site: Site, lua: Reader) -> Option<String> {
        let is_an_operand = |name| {
            self.core.recorder.script_at(site).is_some_and(|(script, line)| match cause {
                Cause::Library => script.usage().is_mentioned(line, name),
                _ => script.usage().is_compared(line, name),
            })
        };
        let scripts_level = lua.activations().take(MOST_LEVELS).position(|call| call.level.source.starts_with('@'))?;
        let slots = (0..=scripts_level as i32).flat_map(|level| lua.slots(level));
        slots
            .filter(|(name, _)| name.starts_with('(') || is_an_operand(name))
            .find_map(|(_, value)| name_of(lua, value))
    }

    fn used_just_before(&self, site: Site) -> Option<String> {
        self.stand_ins.last_use.clone().filter(|(used_at, _)| self.is_just_before(*used_at, site)).map(|(_, name)| name)
    }

    fn is_just_before(&self, earlier: Site, site: Site) -> bool {
        let recorder = &self.core.recorder;
        let (Some((script, first)), Some((other, then))) = (recorder.script_at(earlier), recorder.script_at(site))
        else {
            return false;
        };
        std::ptr::eq(script, other) && script.usage().statements.follows_within(first, then, STATEMENTS_BACK)
    }
}
