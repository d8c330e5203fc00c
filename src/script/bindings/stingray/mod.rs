//! Stingray's Lua API: one file for each table, or for a few that are alike.

mod actor;
mod application;
mod boxes;
mod camera;
mod declared;
mod input;
mod level;
mod math;
mod matrix4x4;
mod mover;
mod operators;
mod particles;
mod physics_world;
mod quaternion;
mod resource_package;
mod script;
mod script_data;
mod unit;
mod unit_parts;
mod vector2;
mod vector3;
mod volumes;
mod world;

use crate::project::declarations::Declarations;
use crate::script::bind::Table;
use crate::script::context::Context;
use crate::script::vm::Functions;
pub use physics_world::ray_results;
pub use script_data::let_go;
pub use world::kept_userdata;

pub fn tables() -> Vec<Table> {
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

/// With the functions that are only declared.
pub fn all_tables(declarations: &Declarations) -> Vec<Table> {
    let mut tables = tables();
    declared::add_to(&mut tables, declarations);
    tables
}

/// All light userdata share these.
pub fn light_metamethods() -> Functions<Context> {
    operators::table().functions
}
