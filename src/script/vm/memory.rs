//! The Lua memory limit, as a meter in front of Lua's own allocator.
//!
//! A refused allocation has no line and `pcall` swallows it. So crossing the limit succeeds and
//! arms the hook, and only past twice the limit is memory refused.

use std::cell::Cell;
use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::Arc;

use mlua::ffi;

use super::current::{either, is_54};
use super::guard::guarded;
use super::hook::{heap_bytes, trigger};
use super::host::Host;
use super::reader::Reader;
use super::trigger::Trigger;
use super::watchdog::{Alarm, Watch};
use super::{api, lua54, luajit};

pub struct Meter<H> {
    inner: (ffi::lua_Alloc, *mut c_void),
    used_bytes: Cell<usize>,
    blocks_made: Cell<u32>,
    /// In force only inside a protected call, where an error can be raised.
    pub limit_bytes: Cell<usize>,
    trigger: Trigger,
    watch: Arc<Watch>,
    host: PhantomData<H>,
}

impl<H: Host> Meter<H> {
    /// # Safety
    /// `state` must be live and have that host, and the meter must be removed before it is dropped.
    pub unsafe fn install(state: *mut ffi::lua_State, watch: Arc<Watch>) -> std::rc::Rc<Self> {
        // SAFETY: as the caller promised; the meter does not move inside its Rc.
        unsafe {
            let mut data = std::ptr::null_mut();
            let allocate = api::lua_getallocf(state, &mut data);
            let (used_bytes, limit_bytes) = (Cell::new(heap_bytes(state) as usize), Cell::new(usize::MAX));
            let meter = std::rc::Rc::new(Self {
                inner: (allocate, data),
                used_bytes,
                blocks_made: Cell::new(0),
                limit_bytes,
                trigger: trigger::<H>(state),
                watch,
                host: PhantomData,
            });
            api::lua_setallocf(state, metered::<H>, std::rc::Rc::as_ptr(&meter).cast_mut().cast());
            meter
        }
    }

    /// LuaJIT frees its arena on closing only if it finds its own allocator in place.
    pub fn remove(&self) {
        // SAFETY: every block came from this allocator.
        unsafe { api::lua_setallocf(self.trigger.state, self.inner.0, self.inner.1) }
    }

    /// Apart from `metered`, so that freeing a block saves no registers.
    #[inline(never)]
    unsafe fn resize(&self, block: *mut c_void, old: usize, new: usize, used: usize) -> *mut c_void {
        if used > self.limit_bytes.get() && used > self.used_bytes.get() && !self.allows(used) {
            return std::ptr::null_mut();
        }
        // SAFETY: these are the arguments that Lua gave, and a new block has the size that was asked for.
        unsafe {
            let moved = (self.inner.0)(self.inner.1, block, old, new);
            if !moved.is_null() {
                self.used_bytes.set(used);
                if block.is_null() {
                    self.blocks_made.update(|count| count.wrapping_add(1));
                    either!(tables::number(moved, new, self.blocks_made.get()));
                }
            }
            moved
        }
    }

    #[cold]
    fn allows(&self, bytes: usize) -> bool {
        let allowed = bytes / 2 <= self.limit_bytes.get();
        let alarm = if allowed { Alarm::Memory } else { Alarm::MemoryRefused };
        // SAFETY: the state is live.
        let is_moving = is_54() && unsafe { lua54::frames::is_moving(self.trigger.state) };
        if self.watch.alarm() < alarm && !is_moving {
            // SAFETY: the host is never borrowed while Lua allocates, and Lua keeps its frames
            // fit for raising an error at every other allocation.
            unsafe { guarded(|host: &mut H| host.on_memory_crossed(Reader::new(self.trigger.state))) };
        }
        self.watch.sound(alarm);
        self.trigger.arm();
        allowed
    }
}

unsafe extern "C" fn metered<H: Host>(meter: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: this is the pointer that `install` gave, and the rest is passed on as it came.
    unsafe {
        let meter = &*meter.cast::<Meter<H>>();
        // For a new block, Lua 5.4 gives its type in place of the old size.
        let had = if block.is_null() { 0 } else { old };
        let (before, (allocate, arena)) = (meter.used_bytes.get(), meter.inner);
        if new == 0 {
            meter.used_bytes.set(before.saturating_sub(had));
            return allocate(arena, block, old, new);
        }
        meter.resize(block, old, new, before.saturating_sub(had).saturating_add(new))
    }
}
