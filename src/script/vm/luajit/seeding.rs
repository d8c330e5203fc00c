//! Makes the order of a table's string keys the same in every run, so that a run can be played again.
//!
//! That order follows the strings' ids, which LuaJIT draws from a generator that it seeds from the system. Its build
//! flag for a fixed seed cannot be passed through `luajit-src`, so the generator's state is written here. The offsets
//! are those of `global_State` in the pinned LuaJIT (`lj_obj.h`).

use std::cell::Cell;
use std::ffi::c_void;

use mlua::ffi;

use super::slots;

const STRINGS_UNTIL_RESEED_AT: usize = 172;
const MAIN_THREAD_AT: usize = 192;
const GENERATOR_AT: usize = 400;

/// Stands before LuaJIT's allocator while a state is made.
struct Seeder {
    inner: (ffi::lua_Alloc, *mut c_void),
    /// The first block holds the state. Its generator is filled before the second is asked for, and read after.
    state: Cell<*mut ffi::lua_State>,
    has_seeded: Cell<bool>,
}

/// Gives null if there is no memory, or the state is not laid out as we expect.
pub fn new_state() -> *mut ffi::lua_State {
    // SAFETY: the seeder outlives its use. LuaJIT's allocator is to be had only from a state, and closing the second
    // frees the whole arena, with the first in it.
    unsafe {
        let (lender, mut arena) = (ffi::luaL_newstate(), std::ptr::null_mut());
        if lender.is_null() {
            return lender;
        }
        let allocate = ffi::lua_getallocf(lender, &mut arena);
        let seeder = Seeder { inner: (allocate, arena), state: Cell::default(), has_seeded: Cell::new(false) };
        let state = ffi::lua_newstate(seeding, (&raw const seeder).cast_mut().cast());
        if state.is_null() || !seeder.has_seeded.get() {
            ffi::lua_close(lender);
            return std::ptr::null_mut();
        }
        ffi::lua_setallocf(state, allocate, arena);
        if !slots::claim_tags(state) {
            ffi::lua_close(state);
            return std::ptr::null_mut();
        }
        state
    }
}

unsafe extern "C" fn seeding(seeder: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: this is the pointer that `new_state` gave, and the rest is passed on as it came.
    unsafe {
        let seeder = &*seeder.cast::<Seeder>();
        let (state, moved) = (seeder.state.get(), (seeder.inner.0)(seeder.inner.1, block, old, new));
        if state.is_null() {
            seeder.state.set(moved.cast());
        } else if !seeder.has_seeded.get()
            && slots::global(state).add(MAIN_THREAD_AT).cast::<*mut ffi::lua_State>().read() == state
        {
            reseed(state, 0);
            seeder.has_seeded.set(true);
        }
        moved
    }
}

/// The ids of the strings that are made from now on depend on the seed, and on nothing that came before.
///
/// # Safety
/// `state` must be live.
pub unsafe fn reseed(state: *mut ffi::lua_State, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    // The generator needs a high bit set in each word (`lj_prng.c`).
    let words: [u64; 4] = std::array::from_fn(|_| random.u64(..) | 1 << 63);
    // SAFETY: any such words and any count are valid.
    unsafe {
        slots::global(state).add(GENERATOR_AT).cast::<[u64; 4]>().write(words);
        slots::global(state).add(STRINGS_UNTIL_RESEED_AT).write(0);
    }
}
