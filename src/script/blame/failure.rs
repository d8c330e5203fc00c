//! What went wrong in a Lua error, going by the stack as it struck.

use crate::script::vm::{OWN_FOLDER, Reader};

/// Our files that raise when a script cannot be found or compiled.
const LOADERS: [&str; 4] =
    ["runtime/modules.lua", "runtime/require.lua", "hosts/ue4ss/loader.lua", "hosts/fatshark/loader.lua"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// An instruction could not take its operand.
    Operation,
    /// One of Lua's own functions could not take an argument.
    Library,
    /// A script called `error` or `assert`. Its message may say anything.
    Raised,
    Loading,
}

/// A variable or a field, as the VM names the operand of the instruction that failed.
#[derive(Clone, Copy)]
pub struct Operand<'a> {
    /// "local", "upvalue", "global", "field" or "method".
    pub kind: &'a str,
    pub name: &'a str,
    pub is_nil: bool,
}

#[derive(Clone, Copy)]
pub struct Failure<'a> {
    pub cause: Cause,
    /// Without its place.
    pub message: &'a str,
}

impl Cause {
    /// `level` is that of the function that failed.
    pub fn at(lua: Reader, level: i32) -> Self {
        let is_a_loader = |source: &str| LOADERS.iter().any(|file| source == format!("={OWN_FOLDER}{file}"));
        match lua.c_function_name(level) {
            None => Self::Operation,
            Some("error") if lua.level(level + 1).is_some_and(|caller| is_a_loader(caller.source)) => Self::Loading,
            Some("error" | "assert") => Self::Raised,
            Some(_) => Self::Library,
        }
    }
}

impl<'a> Operand<'a> {
    /// From LuaJIT's "attempt to call field 'spawn' (a nil value)", or Lua 5.4's "attempt to call a nil value (field
    /// 'spawn')". They call an element that has no name `?`.
    pub fn described_in(message: &'a str) -> Option<Self> {
        if let Some((of, named)) = message.strip_suffix("')").and_then(|rest| rest.split_once(" value (")) {
            let (kind, name) = named.split_once(" '").filter(|(_, name)| *name != "?")?;
            return Some(Self { kind, name, is_nil: of.ends_with(" nil") });
        }
        let (named, of) = message.strip_suffix(" value)")?.rsplit_once("' (a ")?;
        let (before, name) = named.rsplit_once(" '").filter(|(_, name)| *name != "?")?;
        Some(Self { kind: before.rsplit(' ').next()?, name, is_nil: of == "nil" })
    }
}

impl<'a> Failure<'a> {
    /// Only then is the message the VM's own account of the operands.
    pub fn is_luas(self) -> bool {
        matches!(self.cause, Cause::Operation | Cause::Library)
    }

    pub fn operand(self) -> Option<Operand<'a>> {
        Operand::described_in(self.message).filter(|_| self.is_luas())
    }

    pub fn has_operand_of(self, type_name: &str) -> bool {
        let unquoted = self.message.split('\'').step_by(2).flat_map(|part| part.split([' ', '(', ')']));
        let words: Vec<&str> = unquoted.collect();
        let is_given = |place: usize| words.get(place + 1) != Some(&"expected,");
        self.is_luas() && (0..words.len()).any(|place| words[place] == type_name && is_given(place))
    }
}
