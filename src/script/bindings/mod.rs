//! The engine's Lua API: one file for each table, or for a few that are alike.

mod actor;
mod application;
mod boxes;
mod input;
mod level;
mod matrix4x4;
mod native;
mod operators;
mod physics_world;
mod quaternion;
mod resource_package;
mod script;
mod script_data;
mod unit;
pub mod unreal;
mod vector2;
mod vector3;
mod world;

/// What nearly every bindings file needs.
mod prelude {
    pub use glam::{Mat4, Quat, Vec3};

    pub use crate::engine::*;
    pub use crate::script::args::*;
    pub use crate::script::call::Call;
    pub use crate::script::light::Light;
    pub use crate::script::raw::reader::LuaType;
    pub use crate::script::raw::userdata::{Full, Payload};
    pub use crate::script::returns::*;
    pub use crate::script::table::Table;
}

pub use boxes::BoxedActor;

use super::table::Api;

pub fn api() -> Api {
    let engine = vec![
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
        input::mouse(),
        input::keyboard(),
    ];
    let (light_metamethods, native) = (operators::table().functions, unreal::natives(native::table()));
    Api { engine, unreal: (unreal::table(), unreal::tables()), light_metamethods, native }
}
