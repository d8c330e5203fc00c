//! The C functions through which Lua enters Rust.

use std::ffi::c_int;
use std::marker::PhantomData;

use mlua::ffi;

use super::api;
use super::current::is_54;
use super::guard::guarded;
use super::hook::tell_of_call;
use super::host::Host;
use super::reader::Reader;
use super::writer::{Push, Writer};

/// A binding, as a C function that only a VM with this host can be given. It is compiled for LuaJIT and for Lua 5.4, since
/// to ask which it is at each read would take a fifth of a small call.
pub struct Function<H>([ffi::lua_CFunction; 2], PhantomData<fn(&mut H)>);

impl<H> Function<H> {
    pub(super) fn for_this_thread(&self) -> ffi::lua_CFunction {
        self.0[usize::from(is_54())]
    }
}

impl<H: Host> Function<H> {
    /// The binding must capture nothing, as it is made anew at each call.
    pub fn new<F, R>(_: F) -> Self
    where
        F: for<'a> Fn(&'a mut H, Reader<'a>) -> Result<R, H::Fault> + Copy + 'static,
        R: Push,
    {
        const { assert!(size_of::<F>() == 0, "a binding cannot capture anything") };
        Self([enter::<false, H, F, R>, enter::<true, H, F, R>], PhantomData)
    }

    /// An `__index`. If `family` names one whose table has the key, that is the answer, and the binding is not called.
    pub fn indexing<S, F, R>(_family: S, _: F) -> Self
    where
        S: for<'a> Fn(&'a mut H, Reader<'a>) -> Option<u8> + Copy + 'static,
        F: for<'a> Fn(&'a mut H, Reader<'a>) -> Result<R, H::Fault> + Copy + 'static,
        R: Push,
    {
        const { assert!(size_of::<(S, F)>() == 0, "a binding cannot capture anything") };
        Self([enter_index::<false, H, S, F, R>, enter_index::<true, H, S, F, R>], PhantomData)
    }
}

unsafe extern "C-unwind" fn enter_index<const IS_54: bool, H: Host, S, F, R: Push>(state: *mut ffi::lua_State) -> c_int
where
    S: for<'a> Fn(&'a mut H, Reader<'a>) -> Option<u8> + Copy + 'static,
    F: for<'a> Fn(&'a mut H, Reader<'a>) -> Result<R, H::Fault> + Copy + 'static,
{
    // SAFETY: as in `answer`, for S too.
    unsafe {
        let family = guarded(
            #[inline(always)]
            |host: &mut H| std::mem::zeroed::<S>()(host, Reader::of_lua(state, IS_54)),
        )
        .flatten();
        if family.is_some_and(|family| Writer::of_lua(state, IS_54).found_method(family)) {
            1
        } else {
            enter::<IS_54, H, F, R>(state)
        }
    }
}

unsafe extern "C-unwind" fn enter<const IS_54: bool, H: Host, F, R: Push>(state: *mut ffi::lua_State) -> c_int
where
    F: for<'a> Fn(&'a mut H, Reader<'a>) -> Result<R, H::Fault> + Copy + 'static,
{
    // SAFETY: Lua is calling, and `answer` has pushed the error if it gives nothing. Each frame
    // that an error unwinds costs about as much as making it, so it is raised from here.
    unsafe {
        match answer::<IS_54, H, F, R>(state) {
            Some(results) => results,
            None => api::lua_error(state),
        }
    }
}

/// Pushes the results and gives how many they are, or pushes an error.
#[inline(never)]
unsafe fn answer<const IS_54: bool, H: Host, F, R: Push>(state: *mut ffi::lua_State) -> Option<c_int>
where
    F: for<'a> Fn(&'a mut H, Reader<'a>) -> Result<R, H::Fault> + Copy + 'static,
{
    // SAFETY: Lua is calling. `install` chose this by IS_54. F has no size, is Copy, and `Function::new` was given one. The writer
    // is made after the guard has returned.
    unsafe {
        match guarded(
            #[inline(always)]
            |host: &mut H| std::mem::zeroed::<F>()(host, Reader::of_lua(state, IS_54)),
        ) {
            Some(Ok(results)) => {
                let out = Writer::of_lua(state, IS_54);
                let arguments = out.stack().count();
                results.push(&out);
                let count = out.stack().count() - arguments;
                tell_of_call::<H>(state);
                Some(count)
            }
            Some(Err(fault)) => retry_or_fail::<H>(state, Some(fault), answer::<IS_54, H, F, R>),
            None => retry_or_fail::<H>(state, None, answer::<IS_54, H, F, R>),
        }
    }
}

/// A call that has a fault has changed nothing, so it can be made again. There is no fault after a panic.
#[cold]
unsafe fn retry_or_fail<H: Host>(
    state: *mut ffi::lua_State,
    fault: Option<H::Fault>,
    retry: unsafe fn(*mut ffi::lua_State) -> Option<c_int>,
) -> Option<c_int> {
    // SAFETY: as in `answer`.
    unsafe {
        let wanted = guarded(|host: &mut H| host.wants_substitute(fault.as_ref()?)).flatten();
        if wanted.is_some_and(|(position, of)| Writer::new(state).substitute(position, of)) {
            return retry(state);
        }
        let message = fault.and_then(|fault| guarded(|host: &mut H| host.on_fault(fault, Reader::new(state))));
        Writer::new(state).bytes(message.as_deref().unwrap_or("Tenure failed, and the run is over").as_bytes());
        drop(message);
        tell_of_call::<H>(state);
        None
    }
}

/// The message handler of every callback. It sees the stack before it unwinds.
pub(super) unsafe extern "C-unwind" fn on_error<H: Host>(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: as in `enter`; `__tostring` runs before the host is borrowed.
    unsafe {
        api::lua_settop(state, 1);
        api::luaL_callmeta(state, 1, c"__tostring".as_ptr());
        guarded(|host: &mut H| host.on_uncaught(Reader::new(state)));
        tell_of_call::<H>(state);
    }
    1
}
