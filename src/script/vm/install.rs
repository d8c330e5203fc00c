//! Fills a new VM with the engine's tables and our own Lua.

use std::ffi::{CString, c_int};

use mlua::ffi;

use super::current::FAMILIES;
use super::entry::{Function, on_error};
use super::frames::OWN_FOLDER;
use super::hook::trigger;
use super::host::Host;
use super::library::{Functions, Library, LuaTable, Scalar};
use super::light::Light;
use super::reader::c_text;
use super::trigger::Firing;
use super::writer::Writer;
use super::{api, registry};

// SAFETY, for every block below: the state is new and has no limit yet, so nothing raises, and
// each absolute index is that of a table pushed just before.

pub fn install<H: Host>(out: &Writer, library: &Library<H>) -> Result<(), String> {
    let state = out.state;
    unsafe { api::luaL_openlibs(state) };
    new_table(out);
    register(out, registry::REFS);
    new_table(out);
    register(out, registry::PLANTED);
    unsafe { api::lua_pushcclosure(state, on_error::<H>, 0) };
    register(out, registry::ERROR_HANDLER);
    let (objects, weak) = (new_table(out), new_table(out));
    set_field(out, weak, "__mode", || out.bytes(b"v"));
    unsafe { api::lua_setmetatable(state, objects) };
    register(out, registry::OBJECTS);

    let unreal = push_table(out, &library.unreal.0);
    fill(out, unreal, &library.unreal.1);
    let engine = new_table(out);
    fill(out, engine, &library.engine);
    out.copy(engine);
    register(out, registry::ENGINE);
    out.light(Light::NONE);
    push_metatable(out, new_table(out), &library.light_metamethods);
    unsafe {
        api::lua_setmetatable(state, engine + 1);
        api::lua_settop(state, engine);
    }

    let (native, entry_points) = (push_table(out, &library.native), new_table(out));
    for (name, key) in [("modules", registry::MODULES), ("roots", registry::ROOTS)] {
        set_field(out, native, name, || {
            new_table(out);
            out.duplicate();
            register(out, key);
        });
    }
    set_field(out, native, "threads", || {
        let threads = new_table(out);
        unsafe {
            api::lua_pushthread(state);
            api::lua_rawseti_(state, threads, 1);
        }
        out.duplicate();
        register(out, registry::THREADS);
    });
    trigger::<H>(unsafe { api::lua_newthread(state) }).set(Firing::Never);
    register(out, registry::ERRAND_THREAD);
    for (path, source) in &library.prelude {
        let name = CString::new(format!("={OWN_FOLDER}{path}")).map_err(|error| error.to_string())?;
        unsafe {
            let loaded = api::luaL_loadbuffer(state, source.as_ptr().cast(), source.len(), name.as_ptr()) == 0;
            if !loaded || {
                for table in [native, engine, entry_points, unreal] {
                    out.copy(table);
                }
                api::lua_pcall(state, 4, 0, 0) != 0
            } {
                return Err(c_text(api::lua_tostring(state, -1)).to_owned());
            }
        }
    }
    register(out, registry::ENTRY_POINTS);
    unsafe { api::lua_settop(state, 0) };
    Ok(())
}

/// Pops a value into the registry.
fn register(out: &Writer, key: c_int) {
    unsafe { api::lua_rawseti_(out.state, ffi::LUA_REGISTRYINDEX, key) };
}

/// `namespace` must be on top of the stack.
fn fill<H>(out: &Writer, namespace: c_int, tables: &[LuaTable<H>]) {
    for table in tables {
        let own = push_table(out, table);
        if let Some((kind, metamethods)) = &table.userdata {
            let metatable = push_metatable(out, own, metamethods);
            if metamethods.iter().all(|(name, _)| *name != "__index") {
                set_field(out, metatable, "__index", || out.copy(own));
            }
            register(out, registry::metatable(*kind));
        }
        if let Some(family) = table.family {
            out.copy(own);
            register(out, registry::methods(family));
            let id = out.stack().slot(own).id();
            FAMILIES.with(|tables| tables[usize::from(family)].set(id));
        }
        if !table.is_hidden {
            set_field(out, namespace, table.name, || out.copy(own));
        }
        unsafe { api::lua_settop(out.state, namespace) };
    }
}

/// Pushes an empty table and gives its index.
fn new_table(out: &Writer) -> c_int {
    new_table_for(out, 0)
}

fn new_table_for(out: &Writer, fields: usize) -> c_int {
    unsafe {
        out.make_room();
        api::lua_createtable(out.state, 0, fields as c_int);
        api::lua_gettop(out.state)
    }
}

fn set_field(out: &Writer, table: c_int, key: &str, push_value: impl FnOnce()) {
    out.bytes(key.as_bytes());
    push_value();
    unsafe { api::lua_rawset(out.state, table) };
}

fn push_binding<H>(out: &Writer, [table, name]: [&str; 2], owner: c_int, function: &Function<H>) {
    // Both strings are keys already. One that joined them would be a third of what each collection goes through.
    out.bytes(name.as_bytes());
    out.copy(owner);
    out.bytes(table.as_bytes());
    unsafe { api::lua_pushcclosure(out.state, function.for_this_thread(), 3) };
}

fn push_table<H>(out: &Writer, table: &LuaTable<H>) -> c_int {
    let own = new_table_for(out, table.functions.len() + table.constants.len());
    for (name, function) in &table.functions {
        set_field(out, own, name, || push_binding(out, [table.name, name], own, function));
    }
    for (name, value) in &table.constants {
        set_field(out, own, name, || match *value {
            Scalar::Bool(flag) => out.boolean(flag),
            Scalar::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => out.integer(number as i64),
            Scalar::Number(number) => out.number(number),
            Scalar::Text(text) => out.bytes(text.as_bytes()),
        });
    }
    if let Some(constructor) = &table.constructor {
        let metatable = new_table(out);
        set_field(out, metatable, "__call", || push_binding(out, ["", table.name], metatable, constructor));
        unsafe { api::lua_setmetatable(out.state, own) };
    }
    own
}

/// `getmetatable` gives `owner` in its place, so that scripts cannot reach the finaliser.
fn push_metatable<H>(out: &Writer, owner: c_int, metamethods: &Functions<H>) -> c_int {
    let metatable = new_table(out);
    set_field(out, metatable, "__metatable", || out.copy(owner));
    for (name, function) in metamethods {
        set_field(out, metatable, name, || push_binding(out, ["", name], owner, function));
    }
    metatable
}
