//! The layer under every binding: it checks arguments by type, and pushes results by type.

mod args;
mod call;
mod results;
mod table;

pub use args::{Anything, Arg, OneTo, Physics, Temp, Text};
pub use call::Call;
pub use results::{Born, Many, Push, Return, Value, later};
pub use table::{Api, Family, Functions, Table, refuse_colon};
