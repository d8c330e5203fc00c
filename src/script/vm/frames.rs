//! Finds out who is calling.
//!
//! `lua_getinfo` costs as much as a whole vector operation, so the fast paths read the call frames directly. They give
//! only keys; what a key means is asked of `lua_getinfo`, once.

use std::ffi::{CStr, c_int};

use super::api::{self, Record};
use super::current::{either, is_54};
use super::lua_type::LuaType;
use super::reader::{Reader, c_text};
use super::{lua54, luajit};

/// What the names of our own chunks start with. Windows allows no folder of that name.
pub const OWN_FOLDER: &str = "<tenure>/";

/// One level of the stack, as `lua_getinfo` describes it.
pub struct Level<'a> {
    /// Its chunk's name: `@` and a file's, or `=` and one of our own.
    pub source: &'a str,
    pub line: u32,
    pub defined_at: u32,
    pub ends_at: u32,
}

impl Level<'_> {
    pub fn is_main_chunk(&self) -> bool {
        self.defined_at == 0
    }

    pub fn is_ours(&self) -> bool {
        self.source.strip_prefix('=').is_some_and(|name| name.starts_with(OWN_FOLDER))
    }
}

/// By this a stack with the same key is known again, sooner than by that. No stack has the default.
#[derive(Default)]
pub struct Footprint(Vec<(usize, u64)>);

/// How the caller spelled the function that it called.
pub enum Callee<'a> {
    /// A variable, which holds a Lua function or does not.
    Variable {
        is_lua_function: bool,
    },
    /// A global, field, method or metamethod.
    Named(&'a str),
    Unknown,
}

impl<'a> Reader<'a> {
    /// The bytecode position from which Lua called this binding, or 0 if C did.
    /// It is unique for as long as no other chunk is loaded.
    #[inline]
    pub fn caller_position(self) -> u64 {
        // SAFETY: the state is live.
        unsafe { either!(self.is_54 => frames::caller_position(self.state)) }
    }

    /// Writes a key for the innermost `levels` of the stack. False if no key can tell it apart:
    /// under a plain C frame there may be a Lua function whose position is kept elsewhere.
    #[inline]
    pub fn stack_key(self, levels: usize, key: &mut Vec<u64>) -> bool {
        key.clear();
        // SAFETY: the state is live.
        unsafe { either!(frames::stack_key(self.state, levels, key)) }
    }

    /// Call only for a stack that has a key.
    pub fn leave_footprint(self, levels: usize, footprint: &mut Footprint) {
        footprint.0.clear();
        // SAFETY: the state is live.
        unsafe { either!(frames::footprint(self.state, levels, &mut footprint.0)) }
    }

    #[inline(always)]
    pub fn has_footprint(self, levels: usize, footprint: &Footprint) -> bool {
        // SAFETY: the state is live, and a footprint is empty or as `leave_footprint` wrote it.
        unsafe { either!(self.is_54 => frames::has_footprint(self.state, levels, &footprint.0)) }
    }

    /// Inside `__index`: whether the look-up is the first half of `object:method()`.
    pub fn is_method_lookup(self) -> bool {
        let position = self.caller_position() as *const u32;
        if position.is_null() || self.level(1).is_none_or(|caller| caller.line == 0) {
            return false;
        }
        // SAFETY: the caller is a Lua function.
        unsafe { either!(frames::is_method_lookup(position)) }
    }

    pub(super) fn debug(self, level: c_int, what: &CStr) -> Option<Record> {
        // SAFETY: these options neither push nor allocate.
        unsafe {
            let mut debug = Record::empty();
            let found = api::lua_getstack(self.state, level, &mut debug) != 0
                && api::lua_getinfo(self.state, what.as_ptr(), &mut debug) != 0;
            found.then_some(debug)
        }
    }

    /// Level 0 is the running function.
    pub fn level(self, level: c_int) -> Option<Level<'a>> {
        self.debug(level, c"Sl").map(|debug| describe(&debug))
    }

    /// As its caller spelled it. Gives nothing for a Lua function.
    pub fn c_function_name(self, level: c_int) -> Option<&'a str> {
        let debug = self.debug(level, c"Sn")?;
        // SAFETY: both belong to functions that are on the stack.
        unsafe { (c_text(debug.head().what) == "C").then(|| c_text(debug.head().name)) }
    }

    /// The coroutine that is the argument at `position`.
    pub fn thread(self, position: c_int) -> Option<Self> {
        // SAFETY: the stack keeps the thread alive, and its frames stay as they are while we run.
        (self.type_of(position) == LuaType::Thread)
            .then(|| unsafe { Self::new(api::lua_tothread(self.state, position)) })
    }

    /// Where the function that is the argument at `position` begins.
    pub fn definition(self, position: c_int) -> Option<Level<'a>> {
        if self.type_of(position) != LuaType::Function {
            return None;
        }
        // SAFETY: there is room for the function that `>` pops.
        self.above_top(|| unsafe {
            let mut debug = Record::empty();
            api::lua_pushvalue(self.state, position);
            api::lua_getinfo(self.state, c">S".as_ptr(), &mut debug);
            Some(describe(&debug))
        })
    }

    /// It is for finding tail calls, and in Lua 5.4 a tail call of a C function leaves its caller on the stack.
    pub fn callee(self) -> Callee<'a> {
        let Some(debug) = self.debug(0, c"n").filter(|_| !is_54()) else { return Callee::Unknown };
        // SAFETY: both belong to the caller's function, which is on the stack.
        let (kind, name) = unsafe { (c_text(debug.head().namewhat), c_text(debug.head().name)) };
        match kind {
            "" => Callee::Unknown,
            "local" | "upvalue" => {
                Callee::Variable { is_lua_function: self.above_top(|| self.holds_lua_function(kind == "local", name)) }
            }
            _ => Callee::Named(name),
        }
    }

    /// Looks at the caller's innermost local, or its upvalue, of that name.
    fn holds_lua_function(self, is_local: bool, name: &str) -> bool {
        let Some(caller) = self.debug(1, c"f") else { return false };
        let mut holds = false;
        // SAFETY: `f` pushed the caller; each look-up that gives a name pushes one value, which is
        // popped again. The caller has made room for these two.
        unsafe {
            for index in 1.. {
                let found = match is_local {
                    true => api::lua_getlocal(self.state, &caller, index),
                    false => api::lua_getupvalue(self.state, -1, index),
                };
                if found.is_null() {
                    break;
                } else if c_text(found) == name {
                    holds =
                        self.type_of(self.count()) == LuaType::Function && api::lua_iscfunction(self.state, -1) == 0;
                }
                api::lua_pop(self.state, 1);
            }
            api::lua_pop(self.state, 1);
        }
        holds
    }
}

pub(super) fn describe<'a>(debug: &Record) -> Level<'a> {
    // SAFETY: the name belongs to a function that is on a stack, and so outlives the call.
    let source = unsafe { c_text(debug.head().source) };
    let [line, defined_at, ends_at] = debug.lines().map(|line| line.max(0) as u32);
    Level { source, line, defined_at, ends_at }
}
