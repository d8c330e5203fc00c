//! The engine as a release build binds it: raw pointers, and no checks.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_int;

use glam::{Mat4, Quat, Vec3};
use mlua::ffi::{self, lua_State};
use rustc_hash::FxHashMap;

const SLOTS: usize = 1 << 16;

thread_local! {
    static NEXT: Cell<*mut Slot> = const { Cell::new(std::ptr::null_mut()) };
    static ENGINE: Cell<*mut Engine> = const { Cell::new(std::ptr::null_mut()) };
}

/// The registry's key for the boxes' metatable.
const BOX: c_int = 1000;

#[derive(Default)]
struct Engine {
    resources: FxHashMap<Vec<u8>, usize>,
    units: Vec<*mut Unit>,
    actors: Vec<*mut Actor>,
    array: Vec<i32>,
    map: FxHashMap<i32, i32>,
    finalised: u64,
}

/// As in Tenure's model, a unit has a resource, a scene graph and an actor, and its world lists both.
struct Unit {
    _resource: usize,
    place: usize,
    nodes: Vec<Mat4>,
}

struct Actor {
    _pose: Mat4,
}

impl Engine {
    fn resource(&mut self, name: &[u8]) -> usize {
        let next = self.resources.len();
        self.resources.get(name).copied().unwrap_or_else(|| *self.resources.entry(name.to_vec()).or_insert(next))
    }

    fn spawn(&mut self, name: &[u8], position: Vec3) -> *mut Unit {
        let pose = Mat4::from_rotation_translation(Quat::IDENTITY, position);
        let unit = Unit { _resource: self.resource(name), place: self.units.len(), nodes: vec![pose] };
        self.actors.push(Box::into_raw(Box::new(Actor { _pose: pose })));
        self.units.push(Box::into_raw(Box::new(unit)));
        self.units[self.units.len() - 1]
    }

    unsafe fn destroy(&mut self, unit: *mut Unit) {
        unsafe {
            let place = (*unit).place;
            if let Some(last) = self.units.last() {
                (**last).place = place;
            }
            drop((Box::from_raw(self.units.swap_remove(place)), Box::from_raw(self.actors.swap_remove(place))));
        }
    }
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Slot(Vec3);

// SAFETY, throughout: the workloads pass only live values of the right types, and make fewer than SLOTS vectors in a frame.

unsafe fn engine<'a>() -> &'a mut Engine {
    unsafe { &mut *ENGINE.get() }
}

unsafe fn pointer<T>(state: *mut lua_State, position: c_int) -> *mut T {
    unsafe { ffi::lua_touserdata(state, position).cast() }
}

unsafe fn integer(state: *mut lua_State, position: c_int) -> i32 {
    unsafe { ffi::lua_tonumber(state, position) as i32 }
}

unsafe fn text<'a>(state: *mut lua_State, position: c_int) -> &'a [u8] {
    let mut length = 0;
    unsafe { std::slice::from_raw_parts(ffi::lua_tolstring(state, position, &mut length).cast(), length) }
}

unsafe fn push_pointer<T>(state: *mut lua_State, pointer: *mut T) -> c_int {
    unsafe { ffi::lua_pushlightuserdata(state, pointer.cast()) };
    1
}

unsafe fn push_box(state: *mut lua_State, value: Vec3) -> c_int {
    unsafe {
        ffi::lua_newuserdata(state, size_of::<Vec3>()).cast::<Vec3>().write(value);
        ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, BOX);
        ffi::lua_setmetatable(state, -2);
    }
    1
}

fn no_results<T>(_: T) -> c_int {
    0
}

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
    for number in numbers.iter() {
        unsafe { ffi::lua_pushnumber(state, (*number).into()) };
    }
    numbers.len() as c_int
}

macro_rules! bindings {
    ($state:ident; $($name:ident => $body:expr;)*) => {
        [$({
            unsafe extern "C-unwind" fn $name($state: *mut lua_State) -> c_int {
                let _ = $state;
 unsafe { $body }
            }
            (stringify!($name), $name as ffi::lua_CFunction)
        }),*]
    };
}

fn functions() -> impl IntoIterator<Item = (&'static str, ffi::lua_CFunction)> {
    bindings! { s;
        new => push(s, Vec3::new(number(s, 2), number(s, 3), number(s, 4)));
        add => push(s, vector(s, 1) + vector(s, 2));
        sub => push(s, vector(s, 1) - vector(s, 2));
        mul => push(s, vector(s, 1) * number(s, 2));
        cross => push(s, vector(s, 1).cross(vector(s, 2)));
        normalize => push(s, vector(s, 1).normalize_or_zero());
        index => push_numbers(s, &[vector(s, 1)[(*ffi::lua_tostring(s, 2) as u8 - b'x') as usize]]);
        to_elements => push_numbers(s, &vector(s, 1).to_array());
        new_box => push_box(s, Vec3::new(number(s, 2), number(s, 3), number(s, 4)));
        unbox => push(s, *pointer(s, 1));
        finalise => no_results(std::mem::replace(&mut engine().finalised, 1));
        spawn => push_pointer(s, engine().spawn(text(s, 2), vector(s, 3)));
        destroy => { engine().destroy(pointer(s, 2)); 0 };
        position => push(s, (&*pointer::<Unit>(s, 1)).nodes[0].w_axis.truncate());
        new_package => push_pointer(s, Box::into_raw(Box::new([engine().resource(text(s, 1)), 0])));
        advance => { (*pointer::<[usize; 2]>(s, 1))[1] += 1; 0 };
        release_package => no_results(Box::from_raw(pointer::<[usize; 2]>(s, 1)));
        array_add => { engine().array.push(integer(s, 2)); 0 };
        array_get => push_numbers(s, &[engine().array[integer(s, 2) as usize - 1] as f32]);
        array_clear => { engine().array.clear(); 0 };
        map_add => no_results(engine().map.insert(integer(s, 2), integer(s, 3)));
        map_find => push_numbers(s, &[engine().map[&integer(s, 2)] as f32]);
        map_clear => { engine().map.clear(); 0 };
    }
}

/// Runs the script for some frames, on this binding or on the table mock, and gives what it printed.
pub fn run(script: &str, frames: u32, is_mocked: bool) -> mlua::Result<String> {
    // LuaJIT's own allocator, as Tenure has it.
    let state = unsafe { ffi::luaL_newstate() };
    unsafe { ffi::luaL_openlibs(state) };
    let lua = unsafe { mlua::Lua::get_or_init_from_ptr(state) };
    let (mut buffer, mut engine) = (vec![Slot(Vec3::ZERO); SLOTS], Engine::default());
    ENGINE.set(&raw mut engine);
    NEXT.set(buffer.as_mut_ptr());
    lua.load("jit.off() function print(text) printed = text end").exec()?;
    if is_mocked {
        lua.load(include_str!("mock.lua")).exec()?;
    } else {
        let table = lua.create_table()?;
        for (name, function) in functions() {
            table.set(name, unsafe { lua.create_c_function(function) }?)?;
        }
        let boxes: mlua::Table =
            lua.load(include_str!("unchecked.lua")).call((table, mlua::LightUserData(NEXT.get().cast())))?;
        unsafe { lua.exec_raw::<()>(boxes, |state| ffi::lua_rawseti_(state, ffi::LUA_REGISTRYINDEX, BOX)) }?;
    }
    lua.load(script).exec()?;
    let update: mlua::Function = lua.globals().get("update")?;
    for _ in 0..frames {
        NEXT.set(buffer.as_mut_ptr());
        update.call::<()>(1.0 / 60.0)?;
    }
    NEXT.set(buffer.as_mut_ptr());
    lua.load("shutdown() return printed").eval()
}
