//! What a debugger asks of threads, which is mostly where they stand.

use std::ffi::c_int;

use mlua::ffi;

use super::current::{either, is_54};
use super::heap::HeapValue;
use super::hook::heap_bytes;
use super::reader::Reader;
use super::{api, lua54, luajit, registry};

// SAFETY, for every block below: the state is live, and nothing here allocates or raises.
impl<'a> Reader<'a> {
    /// No other live thread has it.
    pub fn thread_id(self) -> usize {
        self.state as usize
    }

    /// How far up its thread's stack the running function is. What it calls is further up.
    #[inline]
    pub fn depth(self) -> u32 {
        unsafe { either!(frames::depth(self.state)) }
    }

    /// As `depth`, for any level.
    pub fn depth_of(self, level: c_int) -> Option<u32> {
        let debug = self.debug(level, c"")?;
        match is_54() {
            true => Some(unsafe { lua54::frames::depth_of(self.state, &debug.lua54) }),
            false => Some(luajit::frames::depth_of(debug.head())),
        }
    }

    /// Our own Lua keeps it, for [`Self::resumed_threads`].
    pub fn list_of_threads(self) -> HeapValue<'a> {
        self.pushed_by(|| unsafe { api::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::THREADS) })
    }

    /// The main thread, and then each coroutine that the one before has resumed.
    pub fn resumed_threads(self) -> Vec<Self> {
        let list = self.list_of_threads();
        (1..).map_while(|place| self.thread_of(self.item(list, place))).collect()
    }

    /// The table must be one.
    fn item(self, table: HeapValue<'a>, place: c_int) -> HeapValue<'a> {
        self.with(table, |table| self.pushed_by(|| unsafe { api::lua_rawgeti_(self.state, table, place) }))
    }

    /// Of a coroutine that is not running: whether it can go on.
    pub fn is_suspended(self) -> bool {
        unsafe { api::lua_status(self.state) == ffi::LUA_YIELD }
    }

    pub fn heap_bytes(self) -> u64 {
        unsafe { heap_bytes(self.state) }
    }
}
