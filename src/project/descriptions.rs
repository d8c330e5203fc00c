//! What `.unit`, `.physics` and `.level` files say about the things made from them.

use std::sync::Arc;

use super::core::built_in;
use super::error::FileError;
use super::index::ResourceKey;
use super::model::Project;
use super::sjson::{Document, Node, Value};
use crate::capture::{DataKey, DataValue, ScriptData};
use crate::text::Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Static,
    Keyframed,
    Dynamic,
}

/// Real dimensions live in model files, so each shape is 1 m across.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Box,
    Sphere,
    Capsule,
}

#[derive(Clone, Debug)]
pub struct ActorDescription {
    pub name: Label,
    /// Without one it sits on the unit's root.
    pub node: Option<String>,
    pub motion: Motion,
    pub mass: f32,
    /// Whether it is created with its unit.
    pub enabled: bool,
    pub shapes: Vec<Shape>,
}

#[derive(Default)]
pub struct UnitDescription {
    pub actors: Vec<ActorDescription>,
    /// Each with its radius.
    pub movers: Vec<(String, f32)>,
    pub cameras: Vec<String>,
    pub meshes: Vec<String>,
    pub lights: Vec<String>,
    pub visibility_groups: Vec<String>,
    pub data: Option<Node>,
    /// False if no file describes the unit, and its one actor is made up.
    pub from_file: bool,
}

pub struct PlacedUnit {
    pub resource: String,
    pub id: Option<String>,
    pub name: Option<Arc<str>>,
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
    pub data: Option<Node>,
}

#[derive(Default)]
pub struct LevelDescription {
    pub units: Vec<PlacedUnit>,
    pub data: Option<Node>,
}

impl Project {
    fn document(&self, kind: &str, name: &str) -> Result<Option<Document>, FileError> {
        let entry = self.index.get(&ResourceKey::new(kind, name));
        let ours = || Some(Document::parse(&format!("{name}.{kind}"), built_in(kind, name)?.to_owned()));
        entry.map(|entry| Document::read(&self.files, &entry.path)).or_else(ours).transpose()
    }

    pub fn describe_unit(&self, name: &str) -> Result<UnitDescription, FileError> {
        let Some(unit) = self.document("unit", name)? else {
            let (motion, shapes) = (Motion::Keyframed, vec![Shape::Box]);
            let actor = ActorDescription { name: "body".into(), node: None, motion, mass: 1.0, enabled: true, shapes };
            return Ok(UnitDescription { actors: vec![actor], ..UnitDescription::default() });
        };
        let (mut actors, mut movers) = (Vec::new(), Vec::new());
        if let Some(physics) = self.document("physics", name)? {
            for actor in physics.list(&physics.root, "actors")? {
                actors.push(self.describe_actor(&physics, actor)?);
            }
            for mover in physics.list(&physics.root, "movers")? {
                let name = physics.text(mover, "name")?.unwrap_or_default().to_owned();
                movers.push((name, physics.number(mover, "radius")?.unwrap_or(0.5)));
            }
        }
        let names =
            |key: &str| unit.root.get(key).into_iter().flat_map(Node::members).map(|(name, _)| name.clone()).collect();
        let [cameras, meshes, lights, visibility_groups] =
            ["cameras", "renderables", "lights", "visibility_groups"].map(names);
        let data = unit.root.get("data").cloned();
        Ok(UnitDescription { actors, movers, cameras, meshes, lights, visibility_groups, data, from_file: true })
    }

    fn describe_actor(&self, physics: &Document, actor: &Node) -> Result<ActorDescription, FileError> {
        let mut shapes = Vec::new();
        for shape in physics.list(actor, "shapes")? {
            shapes.push(match physics.text(shape, "type")? {
                Some("sphere") => Shape::Sphere,
                Some("capsule") => Shape::Capsule,
                _ => Shape::Box,
            });
        }
        if shapes.is_empty() {
            shapes.push(Shape::Box);
        }
        Ok(ActorDescription {
            name: physics.text(actor, "name")?.unwrap_or_default().into(),
            node: physics.text(actor, "node")?.map(str::to_owned),
            motion: self.motion(physics.text(actor, "template")?.unwrap_or("static"))?,
            mass: physics.number(actor, "mass")?.filter(|mass| *mass > 0.0).unwrap_or(1.0),
            enabled: physics.flag(actor, "enabled")?.unwrap_or(true),
            shapes,
        })
    }

    /// Goes by `global.physics_properties`, or else by the template's name.
    fn motion(&self, template: &str) -> Result<Motion, FileError> {
        let global = self.document("physics_properties", "global")?;
        let declared = global.as_ref().and_then(|global| Some((global, global.root.get("actors")?.get(template)?)));
        let (dynamic, kinematic) = match declared {
            Some((global, node)) => {
                (global.flag(node, "dynamic")? == Some(true), global.flag(node, "kinematic")? == Some(true))
            }
            None => (template.contains("dynamic"), template.contains("keyframed")),
        };
        Ok(match (dynamic, kinematic) {
            (_, true) => Motion::Keyframed,
            (true, false) => Motion::Dynamic,
            (false, false) => Motion::Static,
        })
    }

    pub fn describe_level(&self, name: &str) -> Result<LevelDescription, FileError> {
        let Some(level) = self.document("level", name)? else { return Ok(LevelDescription::default()) };
        let mut units = Vec::new();
        for unit in level.list(&level.root, "units")? {
            let resource = level.text(unit, "type")?.ok_or_else(|| level.error(unit, "this unit has no type"))?;
            units.push(PlacedUnit {
                resource: resource.to_owned(),
                id: level.text(unit, "id")?.map(str::to_owned),
                name: level.text(unit, "name")?.filter(|name| !name.is_empty()).map(Arc::from),
                position: level.floats(unit, "pos")?.unwrap_or([0.0; 3]),
                rotation: level.floats(unit, "rot")?.unwrap_or([0.0, 0.0, 0.0, 1.0]),
                scale: level.floats(unit, "scl")?.unwrap_or([1.0; 3]),
                data: unit.get("data").cloned(),
            });
        }
        let in_settings = || level.root.get("level_settings")?.get("data");
        Ok(LevelDescription { units, data: level.root.get("data").or_else(in_settings).cloned() })
    }
}

/// Writes a file's `data` block over `data`. Lists count from `index_base`.
pub fn add_script_data(data: &mut ScriptData, block: Option<&Node>, index_base: u32) {
    for (key, node) in block.into_iter().flat_map(Node::members) {
        add_value(data, &mut vec![DataKey::Name(key.as_str().into())], node, index_base);
    }
}

fn add_value(data: &mut ScriptData, path: &mut Vec<DataKey>, node: &Node, index_base: u32) {
    let children: Vec<(DataKey, &Node)> = match &node.value {
        Value::Array(items) => (index_base.into()..).map(DataKey::Index).zip(items).collect(),
        _ if node.as_text().is_some() => Vec::new(),
        _ => node.members().map(|(key, node)| (DataKey::Name(key.as_str().into()), node)).collect(),
    };
    if children.is_empty() {
        let value = match (&node.value, node.as_text()) {
            (_, Some(text)) => DataValue::Text(text.as_bytes().into()),
            (Value::Bool(flag), _) => DataValue::Bool(*flag),
            (Value::Number(number), _) => DataValue::Number(*number),
            _ => DataValue::Nil,
        };
        data.set(path, value);
    }
    for (key, child) in children {
        path.push(key);
        add_value(data, path, child, index_base);
        path.pop();
    }
}
