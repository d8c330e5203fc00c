//! What only our own Lua can call. `assets/lua/native.d.lua` declares it.

mod coverage;
mod mods;
mod runtime;
mod sandbox;
mod scenario;
mod usage;

use super::unreal;
use crate::script::bind::Table;

pub fn table() -> Table {
    let parts =
        [coverage::natives, mods::natives, sandbox::natives, scenario::natives, usage::natives, unreal::natives];
    parts.iter().fold(runtime::table(), |table, add| add(table))
}
