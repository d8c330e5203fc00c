//! Reads and writes the stack's slots in place, since each call of LuaJIT's API costs as much as a check.
//!
//! The layout is that of the pinned LuaJIT (`lj_obj.h`) with 64-bit references. A slot is a double, or else a 17-bit
//! type above a 47-bit payload. A light userdata's payload is 8 bits that number its address's upper part, in the
//! order of first use, and then the low 39 bits. Debug builds hold each read against the API's answer.

use std::ffi::{c_int, c_void};

use mlua::ffi;

use crate::script::vm::light::{Light, TAGS};
use crate::script::vm::lua_type::LuaType;

/// Where these are in `lua_State`, in 8-byte words.
const GLOBAL: usize = 2;
pub const BASE: usize = 4;
pub const TOP: usize = 5;
const MAX_STACK: usize = 6;
pub const STACK: usize = 7;
const STACK_SIZE: usize = 11;

/// What comes before the bytes of a string and of a userdata, and where in that their length is.
const STRING_HEADER: (usize, usize) = (24, 20);
pub const USERDATA_HEADER: (usize, usize) = (48, 24);

const TYPE_SHIFT: u32 = 47;
const LIGHT: i64 = 3;
const STRING: i64 = 4;
const USERDATA: i64 = 12;
/// On some processors, whole numbers have a type of their own.
const INTEGER: i64 = 13;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Slot(pub u64);

impl Slot {
    pub const NIL: Self = Self(u64::MAX);

    /// Types count down from nil, and everything below them is a double.
    #[inline]
    fn tag(self) -> i64 {
        !((self.0 as i64) >> TYPE_SHIFT)
    }

    #[inline]
    pub fn payload(self) -> u64 {
        self.0 & ((1 << TYPE_SHIFT) - 1)
    }

    #[inline]
    pub fn id(self) -> u64 {
        self.0
    }

    #[inline]
    pub fn type_of(self) -> LuaType {
        match self.tag() {
            0 => LuaType::Nil,
            1 | 2 => LuaType::Boolean,
            LIGHT | 10 | USERDATA => LuaType::Userdata,
            STRING => LuaType::String,
            6 => LuaType::Thread,
            8 => LuaType::Function,
            11 => LuaType::Table,
            _ => LuaType::Number,
        }
    }

    #[inline]
    pub fn is_true(self) -> bool {
        !matches!(self.tag(), 0 | 1)
    }

    #[inline]
    pub fn is_light(self) -> bool {
        self.tag() == LIGHT
    }

    #[inline]
    pub fn double(self) -> Option<f64> {
        (!(0..=INTEGER).contains(&self.tag())).then(|| f64::from_bits(self.0))
    }

    /// It has only one type of number.
    #[inline]
    pub fn integer(self) -> Option<i64> {
        self.double().filter(|number| number.fract() == 0.0).map(|number| number as i64)
    }

    /// Its bits if it is one of our light userdata, and else 0.
    #[inline]
    pub fn light(self) -> Light {
        Light::from_bits(self.0.wrapping_sub(Self::of_light(Light::NONE).0))
    }

    #[inline]
    pub const fn of_light(light: Light) -> Self {
        Self((!LIGHT as u64) << TYPE_SHIFT | light.bits())
    }

    /// # Safety
    /// It must be an object with that header, which something keeps alive.
    #[inline]
    unsafe fn contents(self, (header, length): (usize, usize)) -> *mut [u8] {
        let object = self.payload() as *mut u8;
        // SAFETY: as the caller promised.
        unsafe {
            std::ptr::slice_from_raw_parts_mut(object.add(header), object.add(length).cast::<u32>().read() as usize)
        }
    }

    /// # Safety
    /// Something must keep the slot's value alive. So too for those below.
    #[inline]
    pub unsafe fn string(self) -> Option<*mut [u8]> {
        // SAFETY: the tag says what it is.
        (self.tag() == STRING).then(|| unsafe { self.contents(STRING_HEADER) })
    }

    /// A function's number is 0 if it is Lua's.
    #[inline]
    pub unsafe fn is_c_function(self) -> bool {
        const NUMBER_AT: usize = 10;
        // SAFETY: the tag says what it is.
        self.type_of() == LuaType::Function && unsafe { (self.payload() as *const u8).add(NUMBER_AT).read() } != 0
    }

    #[inline]
    pub unsafe fn userdata(self) -> Option<*mut [u8]> {
        // SAFETY: the tag says what it is.
        (self.tag() == USERDATA).then(|| unsafe { self.contents(USERDATA_HEADER) })
    }

    pub unsafe fn bytes(self) -> u64 {
        let object = self.payload() as *const u8;
        // SAFETY: its type says how it is laid out.
        let field = |offset: usize| u64::from(unsafe { object.add(offset).cast::<u32>().read() });
        match self.type_of() {
            LuaType::Table => 64 + 8 * field(48) + if field(52) > 0 { 24 * (field(52) + 1) } else { 0 },
            LuaType::String => 24 + (field(20) + 4) / 4 * 4,
            LuaType::Function => 40 + 8 * (field(8) >> 24),
            _ => 0,
        }
    }
}

/// # Safety
/// `state` must be live. So too for the functions below.
#[inline]
pub unsafe fn word(state: *mut ffi::lua_State, index: usize) -> *mut *mut u64 {
    // SAFETY: as the caller promised.
    unsafe { state.cast::<*mut u64>().add(index) }
}

/// What all the threads of a VM share.
#[inline]
pub unsafe fn global(state: *mut ffi::lua_State) -> *mut u8 {
    // SAFETY: as the caller promised.
    unsafe { word(state, GLOBAL).read().cast() }
}

#[inline]
pub unsafe fn count(state: *mut ffi::lua_State) -> usize {
    // SAFETY: both point into the one stack, and the top is never below the base.
    unsafe { word(state, TOP).read().offset_from_unsigned(word(state, BASE).read()) }
}

/// Positions count from 1. Any other, or one past the top, reads as nil.
#[inline]
pub unsafe fn read(state: *mut ffi::lua_State, position: c_int) -> Slot {
    let index = (position as usize).wrapping_sub(1);
    // SAFETY: the slot is between the base and the top.
    unsafe { if index < count(state) { Slot(word(state, BASE).read().add(index).read()) } else { Slot::NIL } }
}

/// A frame's function lies two slots under its base, and so does the thread under the first.
#[inline]
pub unsafe fn running_function(state: *mut ffi::lua_State) -> Slot {
    // SAFETY: as the caller promised.
    unsafe { Slot(word(state, BASE).read().sub(2).read()) }
}

/// There must be room.
#[inline]
pub unsafe fn lay(state: *mut ffi::lua_State, slot: Slot) {
    // SAFETY: as the caller promised.
    unsafe {
        let top = word(state, TOP).read();
        top.write(slot.0);
        word(state, TOP).write(top.add(1));
    }
}

/// False if the stack would have to grow. The slot must hold nothing that can be collected.
#[inline]
pub unsafe fn push(state: *mut ffi::lua_State, slot: Slot) -> bool {
    // SAFETY: there is room above the top.
    unsafe {
        let has_room = word(state, TOP).read().add(1) < word(state, MAX_STACK).read();
        if has_room {
            lay(state, slot);
        }
        has_room
    }
}

/// While it lasts, pushes do not grow the stack. They use the 8 spare slots that LuaJIT keeps above `maxstack`.
pub struct Scratch {
    state: *mut ffi::lua_State,
    top: *mut u64,
    max_stack: *mut u64,
}

impl Scratch {
    #[inline]
    pub unsafe fn open(state: *mut ffi::lua_State, room: usize) -> Self {
        // SAFETY: the state is live, and these are its own fields.
        unsafe {
            let (top, size) = (word(state, TOP).read(), word(state, STACK_SIZE).cast::<u32>().read() as usize);
            let used = top.offset_from_unsigned(word(state, STACK).read());
            assert!(used + room <= size, "the Lua stack has no spare slots left");
            Self { state, top, max_stack: word(state, MAX_STACK).replace(usize::MAX as *mut u64) }
        }
    }
}

/// Drops what was pushed, after a panic too.
impl Drop for Scratch {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: the stack has not moved, since it could not grow.
        unsafe {
            word(self.state, TOP).write(self.top);
            word(self.state, MAX_STACK).write(self.max_stack);
        }
    }
}

/// Uses each of our tags in turn, so that LuaJIT's number for it is the tag itself. False if it is not.
pub(super) unsafe fn claim_tags(state: *mut ffi::lua_State) -> bool {
    (0..TAGS).map(|tag| Light::new(tag, 1)).all(|light| {
        // SAFETY: a new state has room for one value.
        unsafe {
            ffi::lua_settop(state, 0);
            ffi::lua_pushlightuserdata(state, light.address() as *mut c_void);
            let slot = read(state, 1);
            ffi::lua_settop(state, 0);
            slot == Slot::of_light(light)
        }
    })
}
