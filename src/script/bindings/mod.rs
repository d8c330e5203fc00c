//! The engine's Lua API: one file for each table, or for a few that are alike.

mod actor;
mod application;
mod boxes;
mod camera;
mod coverage;
mod declared;
mod input;
mod level;
mod math;
mod matrix4x4;
mod mods;
mod mover;
mod native;
mod operators;
mod particles;
mod physics_world;
mod quaternion;
mod resource_package;
mod sandbox;
mod scenario;
mod script;
mod script_data;
mod unit;
mod unit_parts;
pub mod unreal;
mod usage;
mod vector2;
mod vector3;
mod volumes;
mod world;

use super::table::{Api, Table};
use crate::project::declarations::Declarations;
pub use boxes::BoxedActor;
pub use unreal::tables;

/// The functions that `assets/lua` adds.
const IN_LUA: [&str; 4] = ["Script.load", "Script.new_array", "Script.new_map", "Script.new_table"];

fn engine_tables() -> Vec<Table> {
    let tables = [
        vector2::table(),
        vector3::table(),
        quaternion::table(),
        quaternion::color(),
        matrix4x4::table(),
        boxes::vector3(),
        boxes::quaternion(),
        boxes::matrix4x4(),
        boxes::actor(),
        world::table(),
        physics_world::table(),
        physics_world::raycast(),
        unit::table(),
        actor::table(),
        level::table(),
        resource_package::table(),
        application::table(),
        script::table(),
        camera::table(),
        mover::table(),
        math::table(),
    ];
    tables.into_iter().chain(input::tables()).collect()
}

/// As `Unit.alive`, `UE.TArray.Add`, or `Vector3` for a constructor.
pub fn modelled_functions() -> Vec<String> {
    let names = |table: Table, prefix: &str| {
        let members = table.functions.iter().map(|(name, _)| format!("{prefix}{}.{name}", table.name));
        members.chain(table.constructor.map(|_| format!("{prefix}{}", table.name))).collect::<Vec<_>>()
    };
    let top = engine_tables().into_iter().chain([unreal::table()]).flat_map(|table| names(table, ""));
    let inner = unreal::tables().into_iter().filter(|table| !table.is_hidden).flat_map(|table| names(table, "UE."));
    top.chain(inner).chain(IN_LUA.map(str::to_owned)).collect()
}

pub fn api(declarations: &Declarations) -> Api {
    let mut engine = engine_tables();
    #[cfg(test)]
    engine.push(Table::new("Test").add("panic", |_| -> Result<(), _> { panic!("a bug of ours") }));
    declared::add_to(&mut engine, declarations);
    let (light_metamethods, native) = (
        operators::table().functions,
        [unreal::natives, scenario::natives, mods::natives, sandbox::natives, usage::natives, coverage::natives]
            .iter()
            .fold(native::table(), |table, add| add(table)),
    );
    Api { engine, unreal: (unreal::table(), unreal::tables()), light_metamethods, native }
}
