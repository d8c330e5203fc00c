//! The C functions through which Lua enters Rust.

use std::cell::Cell;
use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};

use mlua::ffi;

use super::reader::Reader;
use super::writer::Writer;
use crate::engine::core::Result;
use crate::rules::{self, Fault};
use crate::script::bind::{Call, Push, Return};
use crate::script::context::Context;

pub type CFunction = ffi::lua_CFunction;

thread_local! {
    /// The context of the VM that this thread is running.
    pub(super) static CONTEXT: Cell<*mut Context> = const { Cell::new(std::ptr::null_mut()) };
}

/// Runs `body` with the context, under the panic guard. A panic halts the run, and gives nothing.
///
/// # Safety
/// Lua must be calling, so that the VM has set the context and nothing else borrows it.
#[inline(always)]
pub(super) unsafe fn guarded<T>(body: impl FnOnce(&mut Context) -> T) -> Option<T> {
    // SAFETY: as the caller promised; the first borrow ends before the second begins.
    match catch_unwind(AssertUnwindSafe(|| body(unsafe { &mut *CONTEXT.get() }))) {
        Ok(value) => Some(value),
        Err(panic) => {
            unsafe { &mut *CONTEXT.get() }.halt_on_panic(panic);
            None
        }
    }
}

/// The C function for a binding. It must capture nothing, as it is made anew at each call.
/// `SKIP` arguments are not the script's own: a constructor first gets its table.
pub fn c_function<const SKIP: c_int, F, R>(_: F) -> CFunction
where
    F: Fn(&mut Call) -> Result<R> + Copy + 'static,
    R: Return,
{
    const { assert!(size_of::<F>() == 0, "a binding cannot capture anything") };
    enter::<SKIP, F, R>
}

unsafe extern "C-unwind" fn enter<const SKIP: c_int, F, R>(state: *mut ffi::lua_State) -> c_int
where
    F: Fn(&mut Call) -> Result<R> + Copy + 'static,
    R: Return,
{
    // SAFETY: Lua is calling, and `answer` has pushed the error if it gives nothing. Each frame
    // that an error unwinds costs about as much as making it, so it is raised from here.
    unsafe {
        match answer::<SKIP, F, R>(state) {
            Some(results) => results,
            None => lua_error(state),
        }
    }
}

unsafe extern "C-unwind" {
    /// As if it returned, so that it can be a tail call.
    fn lua_error(state: *mut ffi::lua_State) -> c_int;
}

/// Pushes the results and gives how many they are, or pushes an error.
#[inline(never)]
unsafe fn answer<const SKIP: c_int, F, R>(state: *mut ffi::lua_State) -> Option<c_int>
where
    F: Fn(&mut Call) -> Result<R> + Copy + 'static,
    R: Return,
{
    // SAFETY: Lua is calling. F has no size, is Copy, and `c_function` was given one. The writer
    // is made after the guard has returned.
    unsafe {
        let ready = guarded(|context| {
            let binding: F = std::mem::zeroed();
            let mut call = Call::new(context, Reader::new(state), SKIP);
            let ready = binding(&mut call)?.ready(&mut call);
            call.explain(Reader::new(state));
            ready
        });
        match ready {
            Some(Ok(results)) => Some(results.push(&Writer::new(state))),
            Some(Err(fault)) => retry_or_fail(state, Some(fault), answer::<SKIP, F, R>),
            None => retry_or_fail(state, None, answer::<SKIP, F, R>),
        }
    }
}

/// In a mod, a stand-in among the arguments becomes a value of the type wanted. A call that
/// has a fault has changed nothing, so it can be made again. There is no fault after a panic.
#[cold]
unsafe fn retry_or_fail(
    state: *mut ffi::lua_State,
    fault: Option<Fault>,
    retry: unsafe fn(*mut ffi::lua_State) -> Option<c_int>,
) -> Option<c_int> {
    // SAFETY: as in `answer`.
    unsafe {
        let is_a_stand_ins = fault.as_ref().is_some_and(|fault| fault.rule == rules::inspector_limit::RULE.id);
        let wanted = guarded(|context| context.stand_ins.wanted.take()).flatten().filter(|_| is_a_stand_ins);
        if wanted.is_some_and(|(position, of)| Writer::new(state).substitute(position, of.as_str())) {
            return retry(state);
        }
        let message = fault.and_then(|fault| guarded(|context| context.raise(fault, Reader::new(state))));
        Writer::new(state).bytes(message.as_deref().unwrap_or("Tenure failed, and the run is over").as_bytes());
        None
    }
}

/// The message handler of every callback. It sees the stack before it unwinds.
pub(super) unsafe extern "C-unwind" fn on_error(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: as in `enter`; `__tostring` runs before the context is borrowed.
    unsafe {
        ffi::lua_settop(state, 1);
        ffi::luaL_callmeta(state, 1, c"__tostring".as_ptr());
        guarded(|context| context.uncaught(Reader::new(state)));
    }
    1
}
