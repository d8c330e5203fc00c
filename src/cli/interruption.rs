//! Ctrl+C, which ends a check with what it has found so far.

use std::sync::atomic::{AtomicBool, Ordering};

/// As shells give for SIGINT.
pub const STATUS: u8 = 130;

static IS_ASKED: AtomicBool = AtomicBool::new(false);

/// A second Ctrl+C ends the program at once.
pub fn listen() {
    // If this fails, so does the first.
    let _ = ctrlc::set_handler(|| {
        if IS_ASKED.swap(true, Ordering::Relaxed) {
            std::process::exit(STATUS.into());
        }
    });
}

pub fn is_asked() -> bool {
    IS_ASKED.load(Ordering::Relaxed)
}
