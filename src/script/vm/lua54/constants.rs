//! Changes the constants of compiled functions. The instruction `LOADK` copies one to the stack whatever its type.

use super::layout::{self, Closure};
use super::slots::Slot;

/// Changes each constant of the function, and of all that are written inside it.
///
/// # Safety
/// `function` must be alive, and `change` must give only what it got, numbers, and tables that the VM never frees.
pub unsafe fn change_constants(function: Slot, change: impl Fn(Slot) -> Slot) {
    if function.tag != layout::LUA_FUNCTION {
        return;
    }
    // SAFETY: a Lua function keeps its prototype alive, and that its constants and its children.
    unsafe {
        let mut pending = vec![(*(function.bits as *const Closure)).prototype];
        while let Some(prototype) = pending.pop().and_then(|prototype| prototype.as_ref()) {
            for constant in (0..prototype.constant_count as usize).map(|index| prototype.constants.add(index)) {
                change(Slot::at(constant)).write_to(constant);
            }
            pending.extend((0..prototype.child_count as usize).map(|index| prototype.children.add(index).read()));
        }
    }
}
