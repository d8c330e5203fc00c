//! Vectors as an engine's release build binds them: raw pointers into a buffer, and no checks.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_int;

use glam::Vec3;
use mlua::ffi::{self, lua_State};

const SLOTS: usize = 1 << 16;

thread_local! {
    static NEXT: Cell<*mut Slot> = const { Cell::new(std::ptr::null_mut()) };
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Slot(Vec3);

// SAFETY, throughout: the workload passes only live vectors and makes fewer than SLOTS in a frame.

unsafe fn vector(state: *mut lua_State, position: c_int) -> Vec3 {
    unsafe { (*ffi::lua_touserdata(state, position).cast::<Slot>()).0 }
}

unsafe fn number(state: *mut lua_State, position: c_int) -> f32 {
    unsafe { ffi::lua_tonumber(state, position) as f32 }
}

unsafe fn push(state: *mut lua_State, value: Vec3) -> c_int {
    unsafe {
        let slot = NEXT.replace(NEXT.get().add(1));
        slot.write(Slot(value));
        ffi::lua_pushlightuserdata(state, slot.cast());
    }
    1
}

unsafe fn push_numbers(state: *mut lua_State, numbers: &[f32]) -> c_int {
    numbers.iter().for_each(|number| unsafe { ffi::lua_pushnumber(state, (*number).into()) });
    numbers.len() as c_int
}

macro_rules! bindings {
    ($state:ident; $($name:ident => $body:expr;)*) => {
        [$({
            unsafe extern "C-unwind" fn $name($state: *mut lua_State) -> c_int {
                unsafe { $body }
            }
            (stringify!($name), $name as ffi::lua_CFunction)
        }),*]
    };
}

/// Runs the script for some frames, and gives what it printed.
pub fn run(script: &str, frames: u32) -> mlua::Result<String> {
    let functions = bindings! { s;
        new => push(s, Vec3::new(number(s, 2), number(s, 3), number(s, 4)));
        add => push(s, vector(s, 1) + vector(s, 2));
        sub => push(s, vector(s, 1) - vector(s, 2));
        mul => push(s, vector(s, 1) * number(s, 2));
        cross => push(s, vector(s, 1).cross(vector(s, 2)));
        normalize => push(s, vector(s, 1).normalize_or_zero());
        index => push_numbers(s, &[vector(s, 1)[(*ffi::lua_tostring(s, 2) as u8 - b'x') as usize]]);
        to_elements => push_numbers(s, &vector(s, 1).to_array());
    };
    // LuaJIT's own allocator, as Tenure has it.
    let state = unsafe { ffi::luaL_newstate() };
    unsafe { ffi::luaL_openlibs(state) };
    let lua = unsafe { mlua::Lua::get_or_init_from_ptr(state) };
    let table = lua.create_table()?;
    for (name, function) in functions {
        table.set(name, unsafe { lua.create_c_function(function) }?)?;
    }
    let setup = "local f, any_light = ...
        jit.off()
        Vector3 = setmetatable(f, { __call = f.new })
        debug.setmetatable(any_light, { __add = f.add, __sub = f.sub, __mul = f.mul, __index = f.index })
        function print(text) printed = text end";
    let mut buffer = vec![Slot(Vec3::ZERO); SLOTS];
    lua.load(setup).call::<()>((table, mlua::LightUserData(buffer.as_mut_ptr().cast())))?;
    lua.load(script).exec()?;
    let update: mlua::Function = lua.globals().get("update")?;
    for _ in 0..frames {
        NEXT.set(buffer.as_mut_ptr());
        update.call::<()>(1.0 / 60.0)?;
    }
    lua.load("shutdown() return printed").eval()
}
