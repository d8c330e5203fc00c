//! Lends the host to Rust code that Lua has called.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::current::HOST;
use super::host::Host;

/// Runs `body` with the host, under the panic guard. A panic halts the run, and gives nothing.
///
/// # Safety
/// Lua must be calling, so that nothing else borrows the host, and its VM must have been made with an `H`.
#[inline(always)]
pub(super) unsafe fn guarded<H: Host, T>(body: impl FnOnce(&mut H) -> T) -> Option<T> {
    // SAFETY: as the caller promised; the first borrow ends before the second begins.
    match catch_unwind(AssertUnwindSafe(|| body(unsafe { &mut *HOST.get().cast() }))) {
        Ok(value) => Some(value),
        Err(panic) => {
            unsafe { &mut *HOST.get().cast::<H>() }.on_panic(panic);
            None
        }
    }
}
