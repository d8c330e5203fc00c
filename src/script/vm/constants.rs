//! Puts a table among the number constants of compiled functions, which is how coverage probes reach theirs.
//!
//! The instruction `KNUM` copies a constant's 64 bits to the stack whatever they are, and the collector does not look
//! at number constants. The layouts are those of the pinned LuaJIT (`lj_obj.h`).

use std::ffi::c_int;

use mlua::ffi;

use super::reader::Reader;
use super::registry;
use super::slots::{LuaType, StackSlot};
use super::writer::Writer;

/// `GCproto`. The function's bytecode follows it.
#[repr(C)]
struct Prototype {
    header: Header,
    _sizes_and_gray_list: [u64; 2],
    /// Numbers lie from here up, and objects below.
    constants: *mut u64,
    _upvalues: u64,
    object_count: u32,
    number_count: u32,
    _rest: [u64; 6],
}

/// How every collected object begins.
#[repr(C)]
struct Header {
    _next: u64,
    _marked: u8,
    type_tag: u8,
}

const PROTOTYPE_TAG: u8 = 7;
/// Where a function has the address of its bytecode.
const BYTECODE_AT: usize = 32;
const _: () = assert!(size_of::<Prototype>() == 104);

/// Changes each number constant of the function, and of all that are written inside it.
///
/// # Safety
/// `function` must be alive, and `change` must give only numbers and tables that the VM never frees.
unsafe fn change_numbers(function: StackSlot, change: impl Fn(StackSlot) -> StackSlot) {
    // SAFETY: a Lua function keeps its prototype alive, and that its constants and the prototypes among them.
    unsafe {
        if function.type_of() != LuaType::Function || function.is_c_function() {
            return;
        }
        let bytecode = (function.payload() as *const u8).add(BYTECODE_AT).cast::<*const Prototype>().read();
        let mut pending = vec![bytecode.sub(1)];
        while let Some(prototype) = pending.pop() {
            let Prototype { ref header, constants, object_count, number_count, .. } = *prototype;
            assert_eq!(header.type_tag, PROTOTYPE_TAG);
            for number in std::slice::from_raw_parts_mut(constants, number_count as usize) {
                *number = change(StackSlot(*number)).0;
            }
            let objects = (1..=object_count as usize).map(|below| constants.sub(below).read() as *const Header);
            pending.extend(objects.filter(|object| (**object).type_tag == PROTOTYPE_TAG).map(<*const Header>::cast));
        }
    }
}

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
            ffi::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::PLANTED);
            self.copy(table);
            self.boolean(true);
            ffi::lua_rawset(self.state, -3);
            ffi::lua_pop(self.state, 1);
            change_numbers(function, |constant| if constant.double() == Some(number) { planted } else { constant });
        }
    }

    /// Undoes that, so that the function can be dumped with no address in it.
    pub fn uproot_tables(&self, function: c_int, number: f64) {
        assert!(!number.is_nan());
        let restore = |constant: StackSlot| {
            if constant.type_of() == LuaType::Table { StackSlot(number.to_bits()) } else { constant }
        };
        // SAFETY: the function is on the stack.
        unsafe { change_numbers(Reader::new(self.state).slot(function), restore) }
    }
}
