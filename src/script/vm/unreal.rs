//! The registry tables behind Unreal's types: each family's methods, and each object's userdata.

use std::cell::Cell;
use std::ffi::c_int;

use mlua::ffi;

use super::current::FAMILIES;
use super::lua_type::LuaType;
use super::reader::Reader;
use super::userdata::Payload;
use super::writer::Writer;
use super::{api, registry, slots};
use crate::capture::{HandleId, UserdataLineId};

// SAFETY, for every block below: the registry has these tables, a reader pushes only above the top and a
// writer grows the stack, and raw reads do not allocate.
impl Reader<'_> {
    /// Whether the argument at `position` is that family's table.
    pub fn is_family(self, position: c_int, family: u8) -> bool {
        self.type_of(position) == LuaType::Table
            && self.above_top(|| unsafe {
                api::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::methods(family));
                api::lua_rawequal(self.state, position, -1) != 0
            })
    }

    /// Whether the family's table has the second argument as a key.
    #[inline]
    pub fn family_has_key(self, family: u8) -> bool {
        self.above_top(|| unsafe {
            push_method(self.state, family);
            self.type_of(self.count()) != LuaType::Nil
        })
    }

    /// The objects that have a userdata. After a collection, those that Lua still holds.
    pub fn objects_in_scripts(self) -> Vec<HandleId> {
        let mut objects = Vec::new();
        self.above_top(|| unsafe {
            api::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::OBJECTS);
            api::lua_pushnil(self.state);
            while api::lua_next(self.state, -2) != 0 {
                objects.push(HandleId(api::lua_tonumber(self.state, -2) as u64));
                api::lua_pop(self.state, 1);
            }
        });
        objects
    }
}

#[inline]
unsafe fn push_method(state: *mut ffi::lua_State, family: u8) {
    unsafe {
        api::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, registry::methods(family));
        // A family that has no table leaves its nil.
        let stack = Reader::new(state);
        if stack.type_of(stack.count()) == LuaType::Table {
            api::lua_pushvalue(state, 2);
            api::lua_rawget_(state, -2);
            api::lua_remove(state, -2);
        }
    }
}

impl Writer {
    /// Looks the second argument up in the family's table.
    #[inline]
    pub fn method(&self, family: u8) {
        self.make_room();
        unsafe { push_method(self.state, family) }
    }

    /// As `method`, reading the table in place. It pushes nothing unless the key is a name that the table has.
    #[inline(always)]
    pub(super) fn found_method(&self, family: u8) -> bool {
        // Unlike `with`, this is always inlined.
        let Ok(Some(table @ 1..)) = FAMILIES.try_with(|tables| tables.get(usize::from(family)).map(Cell::get)) else {
            return false;
        };
        // A C function begins with room for twenty values.
        unsafe {
            let method = slots::under_name(table, self.stack().slot(2)).filter(|method| method.is_true());
            method.map(|method| slots::lay(self.state, method)).is_some()
        }
    }

    /// Pushes the object's one userdata, so that `==` and table keys work on objects.
    pub fn object(&self, id: HandleId, payload: impl Payload) {
        unsafe {
            self.registered(registry::OBJECTS);
            self.integer(id.0 as i64);
            api::lua_rawget_(self.state, -2);
            if api::lua_type(self.state, -1) == ffi::LUA_TNIL {
                api::lua_pop(self.state, 1);
                self.userdata(payload, UserdataLineId::default());
                self.integer(id.0 as i64);
                self.copy(api::lua_gettop(self.state) - 1);
                api::lua_rawset(self.state, -4);
            }
            api::lua_remove(self.state, -2);
        }
    }
}
