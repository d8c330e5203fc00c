//! All that the VM knows of the program around it.

use std::any::Any;
use std::ffi::{CStr, c_int};
use std::sync::Arc;

use super::reader::Reader;
use super::watchdog::Watch;

/// What a debugger is told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// This line is about to run, or to go on after a call.
    Line(u32),
    /// A Lua function is about to return.
    Return,
    /// A binding has done its work, or an error has struck and not unwound.
    Call,
    /// What the last event asked for has run.
    ErrandDone,
}

/// What bindings work on. Lua stands still during each of these calls.
pub trait Host: 'static {
    /// What a binding fails with.
    type Fault;

    fn watch(&self) -> &Arc<Watch>;

    /// If the fault is that an argument was only a placeholder: its position, and the type that is wanted there. The
    /// entry point `substitute` is then asked for a value, and the call is made again.
    fn wants_substitute(&mut self, fault: &Self::Fault) -> Option<(c_int, &'static str)>;

    /// Gives the text of the Lua error to raise.
    fn on_fault(&mut self, fault: Self::Fault, lua: Reader) -> String;

    /// The error is the last value on the stack, which has not unwound.
    fn on_uncaught(&mut self, lua: Reader);

    fn on_panic(&mut self, panic: Box<dyn Any + Send>);

    /// An allocation is taking the heap past its limit.
    fn on_memory_crossed(&mut self, main_thread: Reader);

    /// The full collection that follows has left this much.
    fn on_memory_collected(&mut self, heap_bytes: u64);

    /// The watch has stopped the script. Gives the error to end it with, if it must end.
    fn on_interrupt(&mut self, lua: Reader) -> Option<&'static str>;

    /// Whether it is to be told of each call. It is asked after every binding.
    fn follows_calls(&self) -> bool;

    /// Whether it is to be told of lines and returns. It is asked after each event, and before each entry point.
    fn follows_lines(&self) -> bool;

    /// It may take as long as it likes. Gives an entry point to run as an errand, while the script stands still.
    fn on_event(&mut self, event: Event, lua: Reader) -> Option<&'static CStr>;
}
