//! Puts a table among the constants of compiled functions, which is how coverage probes reach theirs.

use std::ffi::c_int;

use super::lua_type::LuaType;
use super::reader::Reader;
use super::slots::StackSlot;
use super::writer::Writer;
use super::{api, lua54, luajit, registry};

impl Writer {
    /// In the function at one position, puts the table at another in the place of a number. The table then lasts as
    /// long as the VM.
    pub fn plant_table(&self, function: c_int, number: f64, table: c_int) {
        // SAFETY: both are on the stack, and the registry holds the table before any function does.
        unsafe {
            let (function, planted) = (Reader::new(self.state).slot(function), Reader::new(self.state).slot(table));
            if planted.type_of() != LuaType::Table {
                return;
            }
            self.registered(registry::PLANTED);
            self.copy(table);
            self.boolean(true);
            api::lua_rawset(self.state, -3);
            api::lua_pop(self.state, 1);
            match (function, planted) {
                (StackSlot::Jit(function), StackSlot::Jit(planted)) => {
                    luajit::constants::change_constants(function, |it| {
                        if it.double() == Some(number) { planted } else { it }
                    })
                }
                (StackSlot::Lua54(function), StackSlot::Lua54(planted)) => lua54::constants::change_constants(
                    function,
                    |it| if it.double() == Some(number) { planted } else { it },
                ),
                _ => {}
            }
        }
    }

    /// Undoes that, so that the function can be dumped with no address in it.
    pub fn uproot_tables(&self, function: c_int, number: f64) {
        assert!(!number.is_nan());
        // SAFETY: the function is on the stack.
        unsafe {
            match Reader::new(self.state).slot(function) {
                StackSlot::Jit(function) => luajit::constants::change_constants(function, |it| {
                    if it.type_of() == LuaType::Table { luajit::slots::Slot(number.to_bits()) } else { it }
                }),
                StackSlot::Lua54(function) => lua54::constants::change_constants(function, |it| {
                    if it.type_of() == LuaType::Table { lua54::slots::Slot::of_number(number) } else { it }
                }),
            }
        }
    }
}
