//! Reads the call frames, which gives keys for places in the code at little cost.
//!
//! The layout is that of the pinned LuaJIT (`lj_obj.h`, `lj_frame.h`) with 64-bit references:
//!
//! ```text
//! base[-4]      base[-3]     base[-2]   base[-1]     base[0]...
//! continuation  caller's pc  function   link         arguments
//! (these two under a metamethod only)
//! ```
//!
//! A link whose low two bits are 0 is the caller's bytecode position. Any other is the distance in
//! bytes to the frame below, plus a 3-bit frame type.

use mlua::ffi;

use super::slots::{self, BASE, STACK};

const _: () = assert!(size_of::<usize>() == 8, "LuaJIT's frames are read as they are on 64-bit systems");

const FRAME_C: u64 = 1;
const FRAME_METAMETHOD: u64 = 2;
const FRAME_VARARG: u64 = 3;
const OPCODE_MOV: u32 = 18;

const _: () = assert!(size_of::<ffi::lua_Debug>() == 120);
/// The low half of its last field, which is private, is the place of the call's frame (`lua_getstack` in `lj_debug.c`).
const FRAME_PLACE_AT: usize = 116;

/// # Safety
/// `state` must be live. So too for the functions below.
#[inline]
unsafe fn link(state: *mut ffi::lua_State) -> *const u64 {
    // SAFETY: a running function has its link just under its base.
    unsafe { slots::word(state, BASE).read().sub(1) }
}

#[inline]
pub unsafe fn caller_position(state: *mut ffi::lua_State) -> u64 {
    // SAFETY: see the layout above.
    unsafe { position_of(link(state)) }
}

/// Gives each frame's link to `visit`, the innermost first. False if it meets a plain C frame.
#[inline(always)]
unsafe fn links(state: *mut ffi::lua_State, mut levels: usize, mut visit: impl FnMut(*const u64)) -> bool {
    // SAFETY: this is the walk of `lj_debug_frame`, which ends at the dummy frame at the bottom.
    unsafe {
        let bottom = state.cast::<*const u64>().add(STACK).read().add(1);
        let mut frame = link(state);
        while frame > bottom && levels > 0 {
            let link = frame.read();
            if link & 7 == FRAME_C {
                return false;
            }
            visit(frame);
            levels -= usize::from(link & 7 != FRAME_VARARG);
            frame = match link & 3 {
                0 => frame.sub(2 + operand_a((link as *const u32).sub(1).read()) as usize),
                _ => frame.byte_sub((link & !7) as usize),
            };
        }
    }
    true
}

pub unsafe fn stack_key(state: *mut ffi::lua_State, levels: usize, key: &mut Vec<u64>) -> bool {
    // SAFETY: each is a frame's link.
    unsafe { links(state, levels, |link| key.extend((link.read() & 7 != FRAME_VARARG).then(|| position_of(link)))) }
}

/// Every word that the walk for the key reads, with its place in the stack.
pub unsafe fn footprint(state: *mut ffi::lua_State, levels: usize, words: &mut Vec<(usize, u64)>) {
    // SAFETY: see the layout above.
    unsafe {
        let stack = slots::word(state, STACK).read();
        let mut note = |word: *const u64| words.push((word.offset_from_unsigned(stack), word.read()));
        links(state, levels, |link| {
            note(link);
            if link.read() & 7 == FRAME_METAMETHOD {
                note(link.sub(2));
            }
        });
    }
}

/// Each link says where the next is, so if the first is in its place and all are the same, so is the walk.
#[inline(always)]
pub unsafe fn has_footprint(state: *mut ffi::lua_State, _levels: usize, words: &[(usize, u64)]) -> bool {
    // SAFETY: the first place is in the stack, and `footprint` gave the rest in falling order.
    unsafe {
        let stack = slots::word(state, STACK).read();
        words.first().is_some_and(|(place, _)| *place == link(state).offset_from_unsigned(stack))
            && words.iter().all(|(place, word)| stack.add(*place).read() == *word)
    }
}

/// For `object:method()` the compiler copies the object to the first argument's place just before.
pub unsafe fn is_method_lookup(position: *const u32) -> bool {
    // SAFETY: the caller is a Lua function, whose code has at least its header and this look-up.
    // The instruction before is read only if the one after it is no header.
    unsafe {
        let lookup = position.sub(1).read();
        let copies_object = |code: u32| {
            code & 0xFF == OPCODE_MOV && operand_a(code) == operand_a(lookup) + 2 && code >> 16 == lookup >> 24
        };
        // With over 255 constants, the method's name is loaded in between.
        const OPCODE_KSTR: u32 = 39;
        let before = position.sub(2).read();
        copies_object(before) || (before & 0xFF == OPCODE_KSTR && copies_object(position.sub(3).read()))
    }
}

#[inline]
pub unsafe fn depth(state: *mut ffi::lua_State) -> u32 {
    // SAFETY: both point into the one stack.
    unsafe { slots::word(state, BASE).read().offset_from_unsigned(slots::word(state, STACK).read()) as u32 - 1 }
}

pub fn depth_of(record: &ffi::lua_Debug) -> u32 {
    // SAFETY: the field lies within the record.
    unsafe { (&raw const *record).byte_add(FRAME_PLACE_AT).cast::<u32>().read() & 0xffff }
}

/// # Safety
/// `link` must point at a frame's link.
#[inline]
unsafe fn position_of(link: *const u64) -> u64 {
    // SAFETY: see the layout above.
    unsafe {
        match link.read() {
            position if position & 3 == 0 => position,
            other if other & 7 == FRAME_METAMETHOD => link.sub(2).read(),
            _ => 0,
        }
    }
}

#[inline]
fn operand_a(instruction: u32) -> u32 {
    instruction >> 8 & 0xFF
}
