//! The layer under every binding: it checks arguments by type, and pushes results by type.

mod args;
mod call;
mod results;
mod table;

pub use args::{Anything, OneTo, Physics, Temp, Text};
pub use call::{Arg, Call};
pub use results::{Born, Many, Return, later};
pub use table::{Table, refuse_colon};
