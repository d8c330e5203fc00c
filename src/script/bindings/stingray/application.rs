//! `Application`.

use std::hash::BuildHasher;

use super::script_data::{self, Owner};
use super::world::kept_userdata;
use crate::engine::core::{DataOwner, Handle, Result};
use crate::engine::stingray::Package;
use crate::project::{self, Node};
use crate::script::bind::{Call, Return, Table, Text};
use crate::script::payloads::WorldRef;
use crate::script::value::Value;

struct ApplicationData;

impl Owner for ApplicationData {
    fn read(_: &mut Call) -> Result<DataOwner> {
        Ok(DataOwner::Application)
    }
}

struct UserSettings;

impl Owner for UserSettings {
    fn read(_: &mut Call) -> Result<DataOwner> {
        Ok(DataOwner::UserSettings)
    }
}

pub fn table() -> Table {
    Table::new("Application")
        .constant("DISABLE_PHYSICS", 1.0)
        .constant("DISABLE_SOUND", 2.0)
        .constant("DISABLE_RENDERING", 4.0)
        .singleton("new_world", new_world)
        .singleton("release_world", release_world)
        .singleton("worlds", worlds)
        .singleton("main_world", |call| Ok(call.engine.stingray.main_world()))
        .singleton("flow_callback_context_world", |call| Ok(call.engine.stingray.main_world()))
        .singleton("flow_callback_context_level", |call| {
            Ok(call.engine.stingray.levels.matching(|_| true).first().copied())
        })
        .singleton("can_get_resource", can_get)
        .singleton("make_hash", make_hash)
        .singleton("resource_package", resource_package)
        .singleton("release_resource_package", release_resource_package)
        .singleton("set_autoload_enabled", set_autoload_enabled)
        .singleton("can_get", can_get)
        .singleton("settings", |call| {
            Ok(call.engine.core.project.game.as_ref().map_or(Value::list([Value::Nil; 0]), |game| to_lua(&game.ini)))
        })
        .singleton("user_setting", script_data::get::<UserSettings>)
        .singleton("set_user_setting", script_data::set::<UserSettings>)
        .singleton("time_since_launch", |call| Ok(call.engine.core.frame().seconds()))
        .singleton("argv", |_| Ok(()))
        .singleton("platform", |_| Ok("win32"))
        .singleton("build", |_| Ok("dev"))
        .singleton("guid", guid)
        .singleton("quit", quit)
        .script_data::<ApplicationData>()
}

fn new_world(call: &mut Call) -> Result<impl Return + use<>> {
    let now = call.now();
    let (stingray, core) = call.engine.stingray_mut();
    let world = stingray.new_world(core, now)?;
    Ok(kept_userdata(call.engine.stingray.worlds[world].userdata, Some(call.new_userdata(WorldRef(world.id)))))
}

fn release_world(call: &mut Call) -> Result<()> {
    let (world, now) = (call.args()?, call.now());
    let (stingray, core) = call.engine.stingray_mut();
    stingray.release_world(core, world, now);
    Ok(())
}

fn worlds(call: &mut Call) -> Result<Value> {
    let worlds = &call.engine.stingray.worlds;
    Ok(Value::list(worlds.matching(|_| true).into_iter().map(|world| Value::Ref(worlds[world].userdata))))
}

#[inline(always)]
fn resource_package(call: &mut Call) -> Result<Handle<Package>> {
    let (name, now): (&[u8], _) = (call.args()?, call.now());
    let (stingray, core) = call.engine.stingray_mut();
    stingray.new_package(core, name, now)
}

#[inline(always)]
fn release_resource_package(call: &mut Call) -> Result<()> {
    let (package, now) = (call.args()?, call.now());
    let (stingray, core) = call.engine.stingray_mut();
    stingray.release_package(core, package, now)
}

fn set_autoload_enabled(call: &mut Call) -> Result<()> {
    let is_enabled = call.args()?;
    if let Some(game) = &mut call.engine.core.project.game {
        game.autoload = is_enabled;
    }
    Ok(())
}

fn can_get(call: &mut Call) -> Result<bool> {
    let (kind, name): (Text, Text) = call.args()?;
    let (stingray, core) = call.engine.stingray_mut();
    Ok(stingray.can_get(core, &kind, &name))
}

/// The same for the same values, though not the engine's.
fn make_hash(call: &mut Call) -> Result<String> {
    call.check_rest()?;
    let text = |position: i32| {
        (call.lua.bytes(position), call.lua.number(position).map(f64::to_bits), call.lua.is_true(position))
    };
    Ok(format!("{:016x}", rustc_hash::FxBuildHasher.hash_one(Vec::from_iter((1..=call.lua.count()).map(text)))))
}

/// Unique within the run, and the same in every run.
fn guid(call: &mut Call) -> Result<String> {
    call.engine.stingray.guids_made += 1;
    Ok(format!("00000000-0000-4000-8000-{:012x}", call.engine.stingray.guids_made))
}

fn quit(call: &mut Call) -> Result<()> {
    call.engine.core.quit_requested = true;
    Ok(())
}

fn to_lua(node: &Node) -> Value {
    match &node.value {
        project::Value::Null => Value::Nil,
        project::Value::Bool(flag) => Value::Bool(*flag),
        project::Value::Number(number) => Value::Number(*number),
        project::Value::Text(text) => Value::text(text),
        project::Value::Array(items) => Value::list(items.iter().map(to_lua)),
        project::Value::Object(members) => {
            Value::Table(Vec::new(), members.iter().map(|(key, node)| (Value::text(key), to_lua(node))).collect())
        }
    }
}
