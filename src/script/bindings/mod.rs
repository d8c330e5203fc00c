//! The engines' Lua APIs.

mod native;
mod stingray;
mod unreal;

use super::bind::Table;
use super::context::Context;
use super::vm::Library;
use crate::project::Project;
pub use unreal::method_names;

/// The functions that `assets/lua` adds.
const IN_LUA: [&str; 4] = ["Script.load", "Script.new_array", "Script.new_map", "Script.new_table"];

/// As `Unit.alive`, `UE.TArray.Add`, or `Vector3` for a constructor.
pub fn modelled_functions() -> Vec<String> {
    let names = |table: Table, prefix: &str| {
        let members = table.functions.iter().map(|(name, _)| format!("{prefix}{}.{name}", table.name));
        members.chain(table.constructor.map(|_| format!("{prefix}{}", table.name))).collect::<Vec<_>>()
    };
    let top = stingray::tables().into_iter().chain([unreal::table()]).flat_map(|table| names(table, ""));
    let inner = unreal::tables().into_iter().filter(|table| !table.is_hidden).flat_map(|table| names(table, "UE."));
    top.chain(inner).chain(IN_LUA.map(str::to_owned)).collect()
}

pub fn library(project: &Project, prelude: Vec<(&'static str, &'static str)>) -> Library<Context> {
    // In a host only our own Lua sees them.
    let engine = if project.host.is_some() { stingray::tables() } else { stingray::all_tables(&project.declarations) };
    #[cfg(test)]
    let engine = engine
        .into_iter()
        .chain([Table::new("Test").add("panic", |_| -> Result<(), _> { panic!("a bug of ours") })])
        .collect();
    Library {
        is_54: project.is_on_lua54(),
        prelude,
        engine,
        unreal: (unreal::table(), unreal::tables()),
        light_metamethods: stingray::light_metamethods(),
        native: native::table(),
    }
}
