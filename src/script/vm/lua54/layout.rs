//! The objects of the pinned Lua 5.4 (`lobject.h`, `lstate.h`), as far as they are read here.

use std::ffi::{c_char, c_int, c_void};

// A value's tag has its type in the low four bits, a variant in the next two, and then whether it can be collected.
pub const NIL: u8 = 0;
pub const FALSE: u8 = 0x01;
pub const LIGHT: u8 = 0x02;
pub const INTEGER: u8 = 0x03;
pub const FLOAT: u8 = 0x13;
pub const LIGHT_C_FUNCTION: u8 = 0x16;
pub const SHORT_STRING: u8 = 0x44;
pub const LONG_STRING: u8 = 0x54;
pub const TABLE: u8 = 0x45;
pub const LUA_FUNCTION: u8 = 0x46;
pub const C_FUNCTION: u8 = 0x66;
pub const USERDATA: u8 = 0x47;
pub const THREAD: u8 = 0x48;

/// `TValue`, and a slot of the stack.
#[repr(C)]
pub struct Value {
    /// Nil and booleans leave it unset.
    pub bits: std::mem::MaybeUninit<u64>,
    pub tag: u8,
}

#[repr(C)]
pub struct State {
    _header: [u64; 2],
    pub top: *mut Value,
    _global: *mut c_void,
    pub call: *mut CallInfo,
    pub stack_last: *mut Value,
    pub stack: *mut Value,
    _lists_and_jump: [u64; 5],
    _base_call: CallInfo,
    _hook_and_handler: [u64; 2],
    _c_calls: u32,
    /// The last instruction that the line hook saw.
    pub old_position: c_int,
    pub hook_interval: c_int,
    pub until_hook: c_int,
    pub hook_mask: c_int,
}

#[repr(C)]
pub struct CallInfo {
    pub function: *mut Value,
    pub top: *mut Value,
    pub previous: *mut CallInfo,
    _next: *mut CallInfo,
    /// In a call of a Lua function: the instruction after the one that is running.
    pub position: *const u32,
    _rest: [u16; 11],
    status: u16,
}

impl CallInfo {
    #[inline]
    pub fn is_lua(&self) -> bool {
        const IS_C: u16 = 2;
        self.status & IS_C == 0
    }
}

#[repr(C)]
pub struct Text {
    _next: u64,
    _flags: [u8; 3],
    pub short_length: u8,
    pub hash: u32,
    pub long_length: usize,
}

/// Its user values follow, and then its bytes. Without any, the bytes take the place of the last field.
#[repr(C)]
pub struct Userdata {
    _next: u64,
    _flags: [u8; 2],
    pub user_values: u16,
    pub length: usize,
    _metatable: u64,
    _gray_list: u64,
}

#[repr(C)]
pub struct Table {
    _next: u64,
    _tag_and_mark: [u8; 2],
    flags: u8,
    pub nodes_log2: u8,
    array_limit: u32,
    pub array: *mut Value,
    pub nodes: *const Node,
    /// Null if it has no nodes of its own.
    pub last_free: *const Node,
    pub metatable: *const Table,
    _gray_list: u64,
}

impl Table {
    /// As `luaH_realasize`.
    pub fn array_size(&self) -> u32 {
        let is_exact = self.flags & 0x80 == 0 || self.array_limit == 0;
        if is_exact { self.array_limit } else { self.array_limit.next_power_of_two() }
    }
}

#[repr(C)]
pub struct Node {
    pub value: std::mem::MaybeUninit<u64>,
    pub value_tag: u8,
    pub key_tag: u8,
    /// How far on the next of its chain is, or 0.
    pub next: c_int,
    pub key: std::mem::MaybeUninit<u64>,
}

#[repr(C)]
pub struct Closure {
    _next: u64,
    _flags: [u8; 2],
    pub upvalue_count: u8,
    _gray_list: u64,
    pub prototype: *const Prototype,
}

#[repr(C)]
pub struct Prototype {
    _header: [u64; 2],
    _upvalue_count: c_int,
    pub constant_count: c_int,
    _code_sizes: [c_int; 2],
    pub child_count: c_int,
    _sizes_and_lines: [c_int; 4],
    pub constants: *mut Value,
    pub code: *const u32,
    pub children: *const *const Prototype,
}

/// `lua_Debug`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Debug {
    _event: c_int,
    _texts: [*const c_char; 4],
    _source_length: usize,
    /// The current one, and the function's first and last.
    pub lines: [c_int; 3],
    _counts_and_short_source: [u8; 68],
    pub call: *const CallInfo,
}

const _: () = assert!(size_of::<Value>() == 16 && size_of::<CallInfo>() == 64 && size_of::<State>() == 200);
const _: () = assert!(size_of::<Table>() == 56 && size_of::<Node>() == 24 && size_of::<Debug>() == 136);
