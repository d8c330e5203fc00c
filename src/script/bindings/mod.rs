//! The engines' Lua APIs.

mod native;
mod stingray;
mod unreal;

use super::bind::Table;
use super::context::Context;
use super::family::Family;
use super::vm::Library;
use crate::project::Project;
pub use unreal::method_names;

/// The functions that `assets/lua` adds.
const IN_LUA: &str = "Script.load Script.new_array Script.new_map Script.new_table UE.AsyncLoadAsset UE.CollectGarbage \
    UE.Function UE.FStreamableDelegate UE.FStreamableDelegate.BindLambda UE.FStreamableDelegate.BindUObject \
    UE.FStreamableDelegate.IsBound UE.FStreamableDelegate.Unbind UE.UAssetManager.CreateCombinedHandle \
    UE.UAssetManager.GetIfValid UE.UAssetManager.LoadAssetList UnLua.Ref UnLua.Unref";
/// Those that it adds in an UnLua project alone.
const IN_UNLUA: &str = "UE.LoadClass UE.LoadObject UnLua.Class UnLua.EnhancedInput.BindAction UnLua.HotReload \
    UnLua.Input.BindAction UnLua.Input.BindAxis UnLua.Input.BindKey UnLua.Log UnLua.LogError UnLua.LogWarn";
/// Other names for a table of `UE`.
const ALIASES: [(&str, &str); 3] =
    [("TSoftObjectPtr", "FSoftObjectPtr"), ("TSoftObjectPtr", "FSoftObjectPath"), ("TSoftClassPtr", "FSoftClassPath")];

/// As `Unit.alive`, `UE.TArray.Add`, or `Vector3` for a constructor.
pub fn modelled_functions() -> Vec<String> {
    let names = |table: Table, prefix: &str| {
        let members = table.functions.iter().map(|(name, _)| format!("{prefix}{}.{name}", table.name));
        members.chain(table.constructor.map(|_| format!("{prefix}{}", table.name))).collect::<Vec<_>>()
    };
    let top = stingray::tables().into_iter().chain([unreal::table()]).flat_map(|table| names(table, ""));
    // A class's object has the methods that the table of its name would have.
    let is_named =
        |table: &Table| !table.is_hidden || [Family::Object.name(), Family::Class.name()].contains(&table.name);
    let inner = Vec::from_iter(unreal::tables().into_iter().filter(is_named).flat_map(|table| names(table, "UE.")));
    let aliased = ALIASES.iter().flat_map(|(name, alias)| inner.iter().map(move |one| one.replace(name, alias)));
    let in_lua = IN_LUA.split(' ').chain(IN_UNLUA.split(' ')).map(str::to_owned);
    top.chain(aliased).chain(inner.iter().cloned()).chain(in_lua).collect()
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
