//! Changes the number constants of compiled functions.
//!
//! The instruction `KNUM` copies a constant's 64 bits to the stack whatever they are, and the collector does not look
//! at number constants. The layouts are those of the pinned LuaJIT (`lj_obj.h`).

use super::slots::Slot;
use crate::script::vm::lua_type::LuaType;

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
pub unsafe fn change_constants(function: Slot, change: impl Fn(Slot) -> Slot) {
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
                *number = change(Slot(*number)).0;
            }
            let objects = (1..=object_count as usize).map(|below| constants.sub(below).read() as *const Header);
            pending.extend(objects.filter(|object| (**object).type_tag == PROTOTYPE_TAG).map(<*const Header>::cast));
        }
    }
}
