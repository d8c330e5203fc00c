//! Rust's allocator. It is here because tuning it is unsafe; Lua keeps its own.

use std::sync::Once;

/// A long run mixes each frame's large buffers with small values that stay. Under glibc's allocator the holes that
/// this leaves grow without end.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// By default freed memory is held for a second, in which a run at full speed frees tens of megabytes. With no delay
/// at all, each frame's buffers would be faulted in anew.
pub fn return_memory_soon() {
    const DELAY_MS: std::ffi::c_long = 2;
    static ONCE: Once = Once::new();
    // SAFETY: any value is valid, and it is written once.
    ONCE.call_once(|| unsafe { libmimalloc_sys::mi_option_set(libmimalloc_sys::mi_option_purge_delay, DELAY_MS) });
}
