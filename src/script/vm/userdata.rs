//! Full userdata: a header that says what it is, then a plain value.

use std::ffi::c_int;
use std::marker::PhantomData;

use mlua::ffi;

use super::luajit::slots::USERDATA_HEADER;
use super::reader::Reader;
use super::writer::Writer;
use super::{api, registry};
use crate::capture::{UserdataKind, UserdataLineId};

/// Trusted scripts can have files and libraries too. Those start with a pointer, whose first byte is even.
const MARK: [u8; 3] = [0xA7, b'T', b'N'];

/// A kind of userdata, by its number.
pub struct Kind<const NUMBER: u8>;

/// Says which type a kind holds. Rust allows one `impl` for each kind, so no two types can share one.
pub trait Holds {
    type Payload;
}

/// It is not exported, so nothing but a `Kind` has it.
pub trait Numbered {
    const NUMBER: u8;
}

impl<const NUMBER: u8> Numbered for Kind<NUMBER> {
    const NUMBER: u8 = NUMBER;
}

/// The contents of one kind of userdata. A header's kind is all that says which type follows it.
pub trait Payload: Copy + 'static {
    type Kind: Numbered + Holds<Payload = Self>;
    const KIND: UserdataKind;
    const HEAP_BYTES: u32 = (USERDATA_HEADER.0 + size_of::<Header>() + size_of::<Self>()) as u32;
}

/// It does not compile for a type that names one kind and is held by another.
#[inline]
fn kind_of<T: Payload>() -> UserdataKind {
    const { assert!(T::KIND as u8 == <T::Kind as Numbered>::NUMBER) };
    T::KIND
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Header {
    mark: [u8; 3],
    pub kind: UserdataKind,
    pub line: UserdataLineId,
}

/// A full userdata among the arguments.
pub struct Full<'a, T> {
    value: *mut T,
    pub position: c_int,
    call: PhantomData<&'a ()>,
}

impl<T: Payload> Full<'_, T> {
    #[inline]
    pub fn get(&self) -> T {
        // SAFETY: the header said that a T follows, and the stack keeps it alive. Lua aligns to 8 only.
        unsafe { self.value.read_unaligned() }
    }

    #[inline]
    pub fn set(&self, value: T) {
        // SAFETY: as in `get`; no reference to it exists.
        unsafe { self.value.write_unaligned(value) }
    }
}

impl<'a> Reader<'a> {
    /// Of any userdata that has room for a header.
    #[inline(always)]
    fn start(self, position: c_int) -> Option<*mut Header> {
        // SAFETY: the stack keeps it alive.
        unsafe {
            let block = self.slot(position).userdata().filter(|block| block.len() >= size_of::<Header>())?;
            debug_assert!(block.cast() == api::lua_touserdata(self.state, position));
            debug_assert!(block.len() == api::lua_objlen(self.state, position));
            Some(block.cast())
        }
    }

    #[inline]
    pub fn header(self, position: c_int) -> Option<Header> {
        // SAFETY: where the mark is, `Writer::userdata` wrote a header.
        unsafe { self.start(position).filter(|start| start.cast::<[u8; 3]>().read() == MARK).map(|start| start.read()) }
    }

    #[inline(always)]
    pub fn full<T: Payload>(self, position: c_int) -> Option<Full<'a, T>> {
        let marked = [MARK[0], MARK[1], MARK[2], kind_of::<T>() as u8];
        // SAFETY: where the mark is, `Writer::userdata` wrote a header, and a value of that kind right after it.
        let header = self.start(position).filter(|start| unsafe { start.cast::<[u8; 4]>().read() } == marked)?;
        Some(Full { value: unsafe { header.add(1) }.cast(), position, call: PhantomData })
    }
}

impl Writer {
    #[inline(always)]
    pub fn userdata<T: Payload>(&self, value: T, line: UserdataLineId) {
        self.make_room();
        // SAFETY: the block has room for both, and is filled before it gets its finaliser.
        unsafe {
            let header: *mut Header = api::lua_newuserdata(self.state, size_of::<Header>() + size_of::<T>()).cast();
            header.write(Header { mark: MARK, kind: kind_of::<T>(), line });
            header.add(1).cast::<T>().write_unaligned(value);
            api::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::metatable(T::KIND));
            api::lua_setmetatable(self.state, -2);
        }
    }

    /// Pushes a userdata that owns an argument, so that a cycle through it can be freed.
    pub fn userdata_owning<T: Payload>(&self, value: T, line: UserdataLineId, position: c_int) {
        self.userdata(value, line);
        self.table(vec![position], |position| self.copy(position), Vec::new(), |()| ());
        // SAFETY: a table is on top, above the userdata.
        unsafe { api::lua_setfenv(self.state, -2) };
    }

    /// Pushes what the userdata at `position` owns.
    pub fn owned_by(&self, position: c_int) {
        self.make_room();
        // SAFETY: the environment is read only if it is a table.
        unsafe {
            if Reader::new(self.state).header(position).is_none() {
                return self.nil();
            }
            api::lua_getfenv(self.state, position);
            if api::lua_type(self.state, -1) == ffi::LUA_TTABLE {
                api::lua_rawgeti_(self.state, -1, 1);
                api::lua_remove(self.state, -2);
            }
        }
    }
}
