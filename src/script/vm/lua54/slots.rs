//! Reads and writes the stack's slots in place. Debug builds hold each read against the API's answer.

use std::ffi::c_int;
use std::mem::MaybeUninit;

use mlua::ffi::lua_State;

use super::layout::{self, Closure, State, Table, Text, Userdata, Value};
use crate::script::vm::light::Light;
use crate::script::vm::lua_type::LuaType;

/// How many slots a stack has beyond its last.
const SPARE_SLOTS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot {
    pub bits: u64,
    pub tag: u8,
}

impl Slot {
    pub const NIL: Self = Self { bits: 0, tag: layout::NIL };

    /// # Safety
    /// It must point at a value.
    #[inline]
    pub unsafe fn at(value: *const Value) -> Self {
        // SAFETY: every type above the booleans sets its bits.
        unsafe {
            let tag = (*value).tag;
            Self { bits: if tag & 0x0F > layout::FALSE { (*value).bits.assume_init() } else { 0 }, tag }
        }
    }

    /// # Safety
    /// It must point at a value. A union may have its other members beyond the tag.
    #[inline]
    pub unsafe fn write_to(self, value: *mut Value) {
        // SAFETY: as the caller promised.
        unsafe { ((*value).bits, (*value).tag) = (MaybeUninit::new(self.bits), self.tag) }
    }

    #[inline]
    pub fn of_number(number: f64) -> Self {
        Self { bits: number.to_bits(), tag: layout::FLOAT }
    }

    #[inline]
    pub fn of_integer(integer: i64) -> Self {
        Self { bits: integer as u64, tag: layout::INTEGER }
    }

    #[inline]
    pub fn of_light(light: Light) -> Self {
        Self { bits: light.address(), tag: layout::LIGHT }
    }

    /// From its id.
    #[inline]
    pub fn of_table(id: u64) -> Self {
        Self { bits: id ^ u64::from(layout::TABLE) << 56, tag: layout::TABLE }
    }

    #[inline]
    pub fn id(self) -> u64 {
        self.bits ^ u64::from(self.tag) << 56
    }

    #[inline]
    pub fn type_of(self) -> LuaType {
        match self.tag & 0x0F {
            0 => LuaType::Nil,
            1 => LuaType::Boolean,
            3 => LuaType::Number,
            4 => LuaType::String,
            5 => LuaType::Table,
            6 => LuaType::Function,
            8 => LuaType::Thread,
            _ => LuaType::Userdata,
        }
    }

    #[inline]
    pub fn is_true(self) -> bool {
        self.type_of() != LuaType::Nil && self.tag != layout::FALSE
    }

    #[inline]
    pub fn is_light(self) -> bool {
        self.tag == layout::LIGHT
    }

    #[inline]
    pub fn double(self) -> Option<f64> {
        match self.tag {
            layout::FLOAT => Some(f64::from_bits(self.bits)),
            layout::INTEGER => Some(self.bits as i64 as f64),
            _ => None,
        }
    }

    #[inline]
    pub fn integer(self) -> Option<i64> {
        (self.tag == layout::INTEGER).then_some(self.bits as i64)
    }

    #[inline]
    pub fn light(self) -> Light {
        Light::from_address(self.bits).filter(|_| self.is_light()).unwrap_or(Light::NONE)
    }

    /// # Safety
    /// Something must keep the slot's value alive. So too for those below.
    #[inline]
    pub unsafe fn string(self) -> Option<*mut [u8]> {
        let text = self.bits as *mut Text;
        // SAFETY: the tag says what it is.
        unsafe {
            let length = match self.tag {
                layout::SHORT_STRING => (*text).short_length.into(),
                layout::LONG_STRING => (*text).long_length,
                _ => return None,
            };
            Some(std::ptr::slice_from_raw_parts_mut(text.add(1).cast(), length))
        }
    }

    #[inline]
    pub unsafe fn is_c_function(self) -> bool {
        matches!(self.tag, layout::C_FUNCTION | layout::LIGHT_C_FUNCTION)
    }

    #[inline]
    pub unsafe fn userdata(self) -> Option<*mut [u8]> {
        let userdata = self.bits as *mut Userdata;
        // SAFETY: the tag says what it is.
        (self.tag == layout::USERDATA).then(|| unsafe {
            let header = match usize::from((*userdata).user_values) {
                0 => size_of::<Userdata>() - size_of::<u64>(),
                values => size_of::<Userdata>() + values * size_of::<Value>(),
            };
            std::ptr::slice_from_raw_parts_mut(userdata.byte_add(header).cast(), (*userdata).length)
        })
    }

    pub unsafe fn bytes(self) -> u64 {
        // SAFETY: the tag says what it is.
        let bytes = unsafe {
            match self.tag {
                layout::TABLE => {
                    let table = &*(self.bits as *const Table);
                    let nodes = if table.last_free.is_null() { 0 } else { 1 << table.nodes_log2 };
                    let array = table.array_size() as usize;
                    size_of::<Table>() + array * size_of::<Value>() + nodes * size_of::<layout::Node>()
                }
                layout::LUA_FUNCTION => {
                    size_of::<Closure>() + 8 * usize::from((*(self.bits as *const Closure)).upvalue_count)
                }
                _ => self.string().map_or(0, |text| size_of::<Text>() + text.len() + 1),
            }
        };
        bytes as u64
    }
}

// SAFETY, for every block below: the caller promises a live state, whose top lies above its running function.

#[inline]
unsafe fn function(state: *mut lua_State) -> *mut Value {
    unsafe { (*(*state.cast::<State>()).call).function }
}

#[inline]
unsafe fn top(state: *mut lua_State) -> *mut *mut Value {
    unsafe { &raw mut (*state.cast::<State>()).top }
}

#[inline]
pub unsafe fn count(state: *mut lua_State) -> usize {
    unsafe { top(state).read().offset_from_unsigned(function(state)) - 1 }
}

#[inline]
pub unsafe fn read(state: *mut lua_State, position: c_int) -> Slot {
    let index = (position as usize).wrapping_sub(1);
    unsafe { if index < count(state) { Slot::at(function(state).add(index + 1)) } else { Slot::NIL } }
}

#[inline]
pub unsafe fn running_function(state: *mut lua_State) -> Slot {
    unsafe { Slot::at(function(state)) }
}

/// How many values the running call may push without asking for room.
#[inline]
pub unsafe fn room(state: *mut lua_State) -> isize {
    unsafe { (*(*state.cast::<State>()).call).top.offset_from(top(state).read()) }
}

/// There must be room.
#[inline]
pub unsafe fn lay(state: *mut lua_State, slot: Slot) {
    unsafe {
        let place = top(state).read();
        slot.write_to(place);
        top(state).write(place.add(1));
    }
}

/// This Lua's pushes never grow the stack. While one lasts, they may use the spare slots.
pub struct Scratch(*mut lua_State, *mut Value);

impl Scratch {
    #[inline]
    pub unsafe fn open(state: *mut lua_State, room: usize) -> Self {
        unsafe {
            let (top, last) = (top(state).read(), (*state.cast::<State>()).stack_last);
            assert!(top.wrapping_add(room) <= last.wrapping_add(SPARE_SLOTS), "the Lua stack has no spare slots left");
            Self(state, top)
        }
    }
}

impl Drop for Scratch {
    #[inline]
    fn drop(&mut self) {
        unsafe { top(self.0).write(self.1) }
    }
}
