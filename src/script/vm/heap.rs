//! Reads any value on the Lua heap, without allocating and without running metamethods.
//!
//! A [`HeapValue`] is a copy of a Lua stack slot, which keeps nothing alive. It is good for as
//! long as the [`Reader`] that it came from, since Lua neither runs nor collects meanwhile. To
//! ask the C API about one, it is laid just above a stack's top.

use std::ffi::c_int;
use std::marker::PhantomData;

use mlua::ffi;

use super::current::is_54;
use super::frames::{Level, describe};
use super::lua_type::LuaType;
use super::reader::{Reader, c_text};
use super::slots::{self, StackSlot, on_slot};
use super::{api, lua54, luajit, registry};
use crate::capture::LuaRef;

/// Finding a level takes as long as it is deep.
const MOST_LEVELS: c_int = 1000;

/// In Lua 5.4 a function has its globals in an upvalue of this name.
const ENVIRONMENT: &str = "_ENV";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct HeapValue<'a>(StackSlot, PhantomData<&'a ()>);

impl HeapValue<'_> {
    #[inline]
    pub(super) fn slot(self) -> StackSlot {
        self.0
    }

    #[inline]
    pub fn type_of(self) -> LuaType {
        self.0.type_of()
    }

    #[inline]
    pub fn is_light(self) -> bool {
        self.0.is_light()
    }

    #[inline]
    pub fn number(self) -> Option<f64> {
        self.0.double()
    }

    #[inline]
    pub fn is_c_function(self) -> bool {
        // SAFETY: a value is alive for as long as it can be used.
        unsafe { self.0.is_c_function() }
    }

    /// The same for the same value. An object's may be another's once it is collected.
    #[inline]
    pub fn id(self) -> u64 {
        self.0.id()
    }

    /// What a table, a string or a Lua function takes by itself.
    pub fn bytes(self) -> u64 {
        // SAFETY: a value is alive for as long as it can be used.
        unsafe { self.0.bytes() }
    }

    /// How many entries a table has room for. Anything else has none.
    #[inline]
    pub fn room(self) -> usize {
        // SAFETY: it is a table, and alive for as long as it can be used.
        let room = || unsafe { on_slot!(tables::array_room(self.0)) + on_slot!(tables::node_count(self.0)) };
        if self.type_of() == LuaType::Table { room() } else { 0 }
    }

    #[inline]
    pub fn is_table_without_metatable(self) -> bool {
        // SAFETY: as in `room`.
        self.type_of() == LuaType::Table && !unsafe { on_slot!(tables::has_metatable(self.0)) }
    }

    /// Whether a weak table would let it go.
    #[inline]
    pub fn is_collectable(self) -> bool {
        self.type_of().is_object() && !self.is_light()
    }
}

pub struct Upvalue<'a> {
    pub name: &'a str,
    pub value: HeapValue<'a>,
    /// The same for all the functions that share it.
    pub id: usize,
}

/// One call on a stack.
pub struct Activation<'a> {
    pub level: Level<'a>,
    pub function: HeapValue<'a>,
    /// Those of loops have names in brackets, and each extra argument is `...`.
    pub variables: Vec<(&'a str, HeapValue<'a>)>,
}

// SAFETY, for every block below: the state is live, and each call of the API is one that neither
// allocates nor raises once the stack cannot grow. `above_top` makes sure of the room.
impl<'a> Reader<'a> {
    /// The value at `offset` from the top, which is negative.
    #[inline]
    fn peek(self, offset: c_int) -> HeapValue<'a> {
        self.argument(self.count() + 1 + offset)
    }

    /// Lets `read` treat the value as the argument at the position that it is given.
    #[inline]
    pub fn with<T>(self, value: HeapValue<'a>, read: impl FnOnce(c_int) -> T) -> T {
        self.above_top(|| {
            unsafe { slots::lay(self.state, value.0) };
            read(self.count())
        })
    }

    pub(super) fn pushed_by(self, push: impl FnOnce()) -> HeapValue<'a> {
        self.above_top(|| {
            push();
            self.peek(-1)
        })
    }

    pub fn argument(self, position: c_int) -> HeapValue<'a> {
        HeapValue(self.slot(position), PhantomData)
    }

    /// In a hook: the function that is running.
    #[inline]
    pub fn running_function(self) -> HeapValue<'a> {
        HeapValue(unsafe { slots::running_function(self.state) }, PhantomData)
    }

    pub fn globals(self) -> HeapValue<'a> {
        self.pushed_by(|| unsafe { api::push_globals(self.state) })
    }

    pub fn modules(self) -> HeapValue<'a> {
        self.pushed_by(|| unsafe { api::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::MODULES) })
    }

    pub fn roots(self) -> HeapValue<'a> {
        self.pushed_by(|| unsafe { api::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::ROOTS) })
    }

    /// What the VM keeps for the engine.
    pub fn kept(self, reference: LuaRef) -> HeapValue<'a> {
        self.pushed_by(|| unsafe {
            api::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::REFS);
            api::lua_pushnumber(self.state, reference.0 as f64);
            api::lua_rawget_(self.state, -2);
        })
    }

    #[inline]
    pub fn text_of(self, value: HeapValue<'a>) -> Option<&'a [u8]> {
        unsafe { value.0.string().map(|bytes| &*bytes) }
    }

    /// Gives each key and value of a table to `visit`, for as long as that returns true.
    #[inline]
    pub fn entries(self, table: HeapValue<'a>, mut visit: impl FnMut(HeapValue<'a>, HeapValue<'a>) -> bool) {
        let mut visit = |key, value| visit(HeapValue(key, PhantomData), HeapValue(value, PhantomData));
        // No reader can make a table grow or move.
        match table.0 {
            _ if table.type_of() != LuaType::Table => {}
            StackSlot::Jit(table) => unsafe {
                luajit::tables::entries(table, |key, value| visit(StackSlot::Jit(key), StackSlot::Jit(value)))
            },
            StackSlot::Lua54(table) => unsafe {
                lua54::tables::entries(table, |key, value| visit(StackSlot::Lua54(key), StackSlot::Lua54(value)))
            },
        }
    }

    /// Without metamethods. It takes as long as the table is large.
    pub fn field(self, table: HeapValue<'a>, name: &str) -> Option<HeapValue<'a>> {
        let mut found = None;
        self.entries(table, |key, value| {
            found = Some(value).filter(|_| self.text_of(key) == Some(name.as_bytes()));
            found.is_none()
        });
        found
    }

    /// A table's entries under names, in the order of those.
    pub fn named_entries(self, table: HeapValue<'a>) -> Vec<(&'a [u8], HeapValue<'a>, HeapValue<'a>)> {
        let mut entries = Vec::new();
        self.entries(table, |key, value| {
            entries.push((self.text_of(key).unwrap_or_default(), key, value));
            true
        });
        entries.sort_by_key(|(text, ..)| *text);
        entries
    }

    #[inline]
    pub fn metatable(self, value: HeapValue<'a>) -> Option<HeapValue<'a>> {
        self.with(value, |position| unsafe { api::lua_getmetatable(self.state, position) != 0 }.then(|| self.peek(-1)))
    }

    /// Of a function or a full userdata. One that has none of its own has the globals.
    pub fn environment(self, value: HeapValue<'a>) -> HeapValue<'a> {
        let own = match is_54() && unsafe { value.0.userdata() }.is_none() {
            true => self.all_upvalues(value).find(|upvalue| upvalue.name == ENVIRONMENT).map(|upvalue| upvalue.value),
            false => Some(self.with(value, |at| self.pushed_by(|| unsafe { api::lua_getfenv(self.state, at) }))),
        };
        own.filter(|own| own.type_of() == LuaType::Table).unwrap_or_else(|| self.globals())
    }

    /// Those of a C function are its own business.
    pub fn upvalues(self, function: HeapValue<'a>) -> impl Iterator<Item = Upvalue<'a>> {
        self.all_upvalues(function).filter(|upvalue| !is_54() || upvalue.name != ENVIRONMENT)
    }

    fn all_upvalues(self, function: HeapValue<'a>) -> impl Iterator<Item = Upvalue<'a>> {
        (1..).map_while(move |index| {
            self.with(function, |position| unsafe {
                debug_assert_eq!(function.is_c_function(), api::lua_iscfunction(self.state, position) != 0);
                let is_lua = function.type_of() == LuaType::Function && !function.is_c_function();
                let name =
                    is_lua.then(|| api::lua_getupvalue(self.state, position, index)).filter(|name| !name.is_null())?;
                let id = api::lua_upvalueid(self.state, position, index) as usize;
                Some(Upvalue { name: c_text(name), value: self.peek(-1), id })
            })
        })
    }

    pub fn definition_of(self, function: HeapValue<'a>) -> Option<Level<'a>> {
        self.with(function, |position| self.definition(position))
    }

    pub fn thread_of(self, value: HeapValue<'a>) -> Option<Self> {
        self.with(value, |position| self.thread(position))
    }

    /// The calls on this thread's stack, the innermost first.
    pub fn activations(self) -> impl Iterator<Item = Activation<'a>> {
        (0..MOST_LEVELS).map_while(move |level| {
            let (debug, function) = self.above_top(|| Some((self.debug(level, c"Slf")?, self.peek(-1))))?;
            let variable = |index: c_int| {
                self.above_top(|| unsafe {
                    let name = api::lua_getlocal(self.state, &debug, index);
                    (!name.is_null()).then(|| (if index < 0 { "..." } else { c_text(name) }, self.peek(-1)))
                })
            };
            let named = (1..).map_while(variable).take_while(|(name, _)| !name.ends_with("temporary)"));
            // A C function has no line, and no extra arguments to ask for.
            let extra = (1..).take_while(|_| debug.lines()[0] > 0).map_while(|index| variable(-index));
            Some(Activation { level: describe(&debug), function, variables: named.chain(extra).collect() })
        })
    }

    /// All that a call has on the stack, with the operands of what it was doing.
    pub fn slots(self, level: c_int) -> Vec<(&'a str, HeapValue<'a>)> {
        let Some(debug) = self.debug(level, c"") else { return Vec::new() };
        let slot = |index: c_int| {
            self.above_top(|| unsafe {
                let name = api::lua_getlocal(self.state, &debug, index);
                (!name.is_null()).then(|| (c_text(name), self.peek(-1)))
            })
        };
        (1..).map_while(slot).collect()
    }

    /// The function of a coroutine that has not begun.
    pub fn unstarted_body(self) -> Option<HeapValue<'a>> {
        (self.level(0).is_none() && self.count() > 0).then(|| self.argument(1))
    }
}
