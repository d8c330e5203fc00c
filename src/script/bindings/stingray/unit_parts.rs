//! What a unit has besides nodes and actors: cameras, meshes, lights, its mover, and variables.

use glam::Vec3;

use super::script_data;
use crate::capture::{DataKey, TypeName};
use crate::engine::core::{DataOwner, Handle, Result};
use crate::engine::stingray::{Camera, Instance, NodeIndex, State, Unit};
use crate::project::UnitDescription;
use crate::script::bind::{Anything, Call, Table, Text};
use crate::script::value::Value;
use crate::script::vm::LuaType;
use crate::text::words;

type Names = fn(&UnitDescription) -> &Vec<String>;

const CAMERAS: Names = |unit| &unit.cameras;
const MESHES: Names = |unit| &unit.meshes;
const LIGHTS: Names = |unit| &unit.lights;

impl Table {
    pub(super) fn unit_parts(self) -> Self {
        self.add("camera", |call| part(call, TypeName::CAMERA, CAMERAS, |unit| State::Camera(Camera::new(unit))))
            .add("mesh", |call| part(call, TypeName::MESH, MESHES, |_| State::Part))
            .add("light", |call| part(call, TypeName::LIGHT, LIGHTS, |_| State::Part))
            .add("num_cameras", |call| count(call, CAMERAS))
            .add("num_meshes", |call| count(call, MESHES))
            .add("num_lights", |call| count(call, LIGHTS))
            .add("has_camera", |call| has(call, CAMERAS))
            .add("has_mesh", |call| has(call, MESHES))
            .add("has_light", |call| has(call, LIGHTS))
            .add("has_visibility_group", |call| has(call, |unit| &unit.visibility_groups))
            .add("mover", mover)
            .add("set_mover", set_mover)
            .pure("mover_fits_at", |(_, _, position): (Handle<Unit>, Anything, Vec3)| (true, position))
            .add("animation_has_variable", |call| call.args().map(|_: (Handle<Unit>, Text)| true))
            .add("animation_find_variable", |call| call.args::<Handle<Unit>>().and_then(|_| variable_index(call)))
            .add("animation_set_variable", |call| {
                animation_variable(call).and_then(|(unit, path)| script_data::store(call, unit, &path))
            })
            .add("animation_get_variable", animation_value)
            .flow_variables::<Handle<Unit>>()
    }
}

/// Reads a name, and gives the index that stands for it wherever it is asked for.
pub fn variable_index(call: &mut Call) -> Result<usize> {
    let name: Text = call.args()?;
    Ok(call.engine.stingray.variables.index_of(&name) + call.engine.stingray.index_base as usize)
}

fn animation_variable(call: &mut Call) -> Result<(DataOwner, [DataKey; 2])> {
    let (unit, NodeIndex(index)): (Handle<Unit>, _) = call.args()?;
    let name = call.engine.stingray.variables.name_of(index as usize);
    let key = name.map_or(DataKey::Index(index.into()), |name| DataKey::Name(name.as_str().into()));
    Ok((DataOwner::Handle(unit.id), [DataKey::Name("(animation)".into()), key]))
}

fn animation_value(call: &mut Call) -> Result<Value> {
    let (unit, path) = animation_variable(call)?;
    script_data::load(call, unit, &path).map(|value| if let Value::Nil = value { Value::Number(0.0) } else { value })
}

/// Any name or index gives one, since model files can add parts that the `.unit` does not list.
fn part(call: &mut Call, of: TypeName, names: Names, state: fn(Handle<Unit>) -> State) -> Result<Handle<Instance>> {
    let unit: Handle<Unit> = call.args()?;
    let label = match call.next_type() {
        LuaType::String => call.args::<Text>()?.into_owned(),
        _ => {
            let NodeIndex(index) = call.args()?;
            let listed = names(&call.engine.stingray.units[unit].description).get(index as usize).cloned();
            listed.unwrap_or_else(|| (index + call.engine.stingray.index_base).to_string())
        }
    };
    let now = call.now();
    let (stingray, core) = call.engine.stingray_mut();
    stingray.part(core, of, label.into(), Some(unit.id), state(unit), now)
}

/// A unit that no file describes has one of each.
fn count(call: &mut Call, names: Names) -> Result<usize> {
    let unit = call.args()?;
    let description = &call.engine.stingray.units[unit].description;
    Ok(if description.from_file { names(description).len() } else { 1 })
}

fn has(call: &mut Call, names: Names) -> Result<bool> {
    let (unit, name): (_, Text) = call.args()?;
    let description = &call.engine.stingray.units[unit].description;
    Ok(!description.from_file || names(description).iter().any(|listed| *listed == name))
}

fn mover(call: &mut Call) -> Result<Option<Handle<Instance>>> {
    let (unit, now) = (call.args()?, call.now());
    let (stingray, core) = call.engine.stingray_mut();
    stingray.mover(core, unit, now)
}

fn set_mover(call: &mut Call) -> Result<Option<Handle<Instance>>> {
    let unit = call.args()?;
    let description = call.engine.stingray.units[unit].description.clone();
    let index = if call.next_type() == LuaType::String {
        let name: Text = call.args()?;
        let listed = description.movers.iter().position(|(listed, _)| *listed == name);
        let help = || format!("its .physics file lists {}", words::plural(description.movers.len() as u64, "mover"));
        Some(
            listed
                .or((!description.from_file).then_some(0))
                .ok_or_else(|| call.wrong_value("one of the unit's movers", help()))?,
        )
    } else {
        call.args::<Option<NodeIndex>>()?.map(|NodeIndex(index)| index as usize)
    };
    let now = call.now();
    let (stingray, core) = call.engine.stingray_mut();
    stingray.set_mover(core, unit, index, now)
}
