//! Finds out who is calling.
//!
//! `lua_getinfo` costs as much as a whole vector operation, so the fast paths read LuaJIT's call
//! frames directly. They give only keys; what a key means is asked of `lua_getinfo`, once. The
//! layout is that of the pinned LuaJIT (`lj_obj.h`, `lj_frame.h`) with 64-bit references:
//!
//! ```text
//! base[-4]      base[-3]     base[-2]   base[-1]     base[0]...
//! continuation  caller's pc  function   link         arguments
//! (these two under a metamethod only)
//! ```
//!
//! A link whose low two bits are 0 is the caller's bytecode position. Any other is the distance in
//! bytes to the frame below, plus a 3-bit frame type.

use std::ffi::{CStr, c_int};

use mlua::ffi;

use super::reader::{Reader, c_text};
use super::slots::{BASE, LuaType, STACK};

const _: () = assert!(size_of::<usize>() == 8, "LuaJIT's frames are read as they are on 64-bit systems");

const FRAME_C: u64 = 1;
const FRAME_METAMETHOD: u64 = 2;
const FRAME_VARARG: u64 = 3;
const OPCODE_MOV: u32 = 18;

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
    #[inline]
    fn link(self) -> *const u64 {
        // SAFETY: the state is live, and a running function has its link just under its base.
        unsafe { self.state.cast::<*const u64>().add(BASE).read().sub(1) }
    }

    /// The bytecode position from which Lua called this binding, or 0 if C did.
    /// It is unique for as long as no other chunk is loaded.
    #[inline]
    pub fn caller_position(self) -> u64 {
        // SAFETY: see the layout above.
        unsafe { position_of(self.link()) }
    }

    /// Writes a key for the innermost `levels` of the stack. False if no key can tell it apart:
    /// under a plain C frame there may be a Lua function whose position is kept elsewhere.
    pub fn stack_key(self, levels: usize, key: &mut Vec<u64>) -> bool {
        key.clear();
        // SAFETY: this is the walk of `lj_debug_frame`, which ends at the dummy frame at the bottom.
        unsafe {
            let bottom = self.state.cast::<*const u64>().add(STACK).read().add(1);
            let mut frame = self.link();
            while frame > bottom && key.len() < levels {
                let link = frame.read();
                if link & 7 == FRAME_C {
                    return false;
                } else if link & 7 != FRAME_VARARG {
                    key.push(position_of(frame));
                }
                frame = match link & 3 {
                    0 => frame.sub(2 + operand_a((link as *const u32).sub(1).read()) as usize),
                    _ => frame.byte_sub((link & !7) as usize),
                };
            }
        }
        true
    }

    /// Inside `__index`: whether the look-up is the first half of `object:method()`. The compiler
    /// then copies the object to the first argument's place just before.
    pub fn is_method_lookup(self) -> bool {
        let position = self.caller_position() as *const u32;
        if position.is_null() || self.level(1).is_none_or(|caller| caller.line == 0) {
            return false;
        }
        // SAFETY: the caller is a Lua function, whose code has at least its header and this look-up.
        // The instruction before is read only if the one after it is no header.
        unsafe {
            let lookup = position.sub(1).read();
            let copies_object = |code: u32| {
                code & 0xFF == OPCODE_MOV && operand_a(code) == operand_a(lookup) + 2 && code >> 16 == lookup >> 24
            };
            // With over 255 constants, the method's name is loaded in between.
            const OPCODE_KSTR: u32 = 39;
            let before = position.sub(2).read();
            copies_object(before) || (before & 0xFF == OPCODE_KSTR && copies_object(position.sub(3).read()))
        }
    }

    pub(super) fn debug(self, level: c_int, what: &CStr) -> Option<ffi::lua_Debug> {
        // SAFETY: all zeros is a valid lua_Debug, and these options neither push nor allocate.
        unsafe {
            let mut debug: ffi::lua_Debug = std::mem::zeroed();
            let found = ffi::lua_getstack(self.state, level, &mut debug) != 0
                && ffi::lua_getinfo(self.state, what.as_ptr(), &mut debug) != 0;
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
        unsafe { (c_text(debug.what) == "C").then(|| c_text(debug.name)) }
    }

    /// The coroutine that is the argument at `position`.
    pub fn thread(self, position: c_int) -> Option<Self> {
        // SAFETY: the stack keeps the thread alive, and its frames stay as they are while we run.
        (self.type_of(position) == LuaType::Thread)
            .then(|| unsafe { Self::new(ffi::lua_tothread(self.state, position)) })
    }

    /// Where the function that is the argument at `position` begins.
    pub fn definition(self, position: c_int) -> Option<Level<'a>> {
        if self.type_of(position) != LuaType::Function {
            return None;
        }
        // SAFETY: all zeros is a valid lua_Debug, and there is room for the function that `>` pops.
        self.above_top(|| unsafe {
            let mut debug: ffi::lua_Debug = std::mem::zeroed();
            ffi::lua_pushvalue(self.state, position);
            ffi::lua_getinfo(self.state, c">S".as_ptr(), &mut debug);
            Some(describe(&debug))
        })
    }

    pub fn callee(self) -> Callee<'a> {
        let Some(debug) = self.debug(0, c"n") else { return Callee::Unknown };
        // SAFETY: both belong to the caller's function, which is on the stack.
        let (kind, name) = unsafe { (c_text(debug.namewhat), c_text(debug.name)) };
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
                    true => ffi::lua_getlocal(self.state, &caller, index),
                    false => ffi::lua_getupvalue(self.state, -1, index),
                };
                if found.is_null() {
                    break;
                } else if c_text(found) == name {
                    holds = ffi::lua_isfunction(self.state, -1) != 0 && ffi::lua_iscfunction(self.state, -1) == 0;
                }
                ffi::lua_pop(self.state, 1);
            }
            ffi::lua_pop(self.state, 1);
        }
        holds
    }
}

/// # Safety
/// `link` must point at a frame's link.
#[inline]
unsafe fn position_of(link: *const u64) -> u64 {
    // SAFETY: see the layout above.
    unsafe {
        match link.read() {
            position if position & 3 == 0 => position,
            other if other & 7 == FRAME_METAMETHOD => link.sub(2).read(),
            _ => 0,
        }
    }
}

fn operand_a(instruction: u32) -> u32 {
    instruction >> 8 & 0xFF
}

pub(super) fn describe<'a>(debug: &ffi::lua_Debug) -> Level<'a> {
    // SAFETY: the name belongs to a function that is on a stack, and so outlives the call.
    let source = unsafe { c_text(debug.source) };
    let (line, defined_at) = (debug.currentline.max(0) as u32, debug.linedefined.max(0) as u32);
    Level { source, line, defined_at, ends_at: debug.lastlinedefined.max(0) as u32 }
}
