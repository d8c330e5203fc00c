//! Which of the engine's things a value stands for.

use crate::capture::{AssetId, Subject, UserdataKind};
use crate::engine::Engine;
use crate::engine::stingray::Serial;
use crate::engine::unreal::{Link, ScriptRoot};
use crate::script::payloads::{BoxedActor, Held, ObjectRef, PhysicsRef, Streamable, WorldRef};
use crate::script::vm::{HeapValue, LuaType, Reader};

/// What can be asked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    Temp(Serial),
    Subject(Subject),
    /// A streamable handle to this asset.
    HandleTo(AssetId),
}

impl Target {
    /// Gives nothing for a temporary that has not been made yet.
    pub fn of(engine: &mut Engine, subject: Subject) -> Option<Self> {
        match subject {
            Subject::Temp(id) if id.frame > engine.core.frame() => None,
            Subject::Temp(id) => engine.stingray.serial_of(id).map(Self::Temp),
            Subject::TempBuffer => None,
            _ => Some(Self::Subject(subject)),
        }
    }
}

impl From<ScriptRoot> for Target {
    fn from(root: ScriptRoot) -> Self {
        match root {
            ScriptRoot::Object(id) => Self::Subject(Subject::Handle(id)),
            ScriptRoot::HandleTo(asset) => Self::HandleTo(asset),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node<'a> {
    Lua(HeapValue<'a>),
    /// A handle in script data, or what an object refers to.
    Engine(Link),
}

pub fn targets_of<'a>(lua: Reader<'a>, engine: &Engine, node: Node<'a>, mut hold: impl FnMut(Target)) {
    let mut handle = None;
    match node {
        Node::Engine(Link::Object(id)) => handle = Some(id),
        Node::Engine(Link::Asset(asset)) => hold(Target::Subject(Subject::Asset(asset))),
        Node::Lua(value) if value.type_of() != LuaType::Userdata => {}
        Node::Lua(value) => lua.with(value, |position| {
            let light = lua.light(position);
            if let Some((_, serial)) = light.any_temp() {
                hold(Target::Temp(serial));
            }
            handle = light.any_handle().map(|(_, id)| id);
            let Some(header) = lua.header(position) else { return };
            if UserdataKind::ALL.contains(&header.kind) {
                hold(Target::Subject(Subject::Userdata(header.line)));
            }
            let world = lua.full::<WorldRef>(position).map(|world| world.get().0);
            let physics = lua.full::<PhysicsRef>(position).map(|physics| physics.get().0);
            // A box lets go of its actor when that dies.
            let actor = lua.full::<BoxedActor>(position).and_then(|boxed| boxed.get().0);
            let actor = actor.filter(|id| engine.core.handles.entry(*id).ended.is_none());
            handle = lua.full::<ObjectRef>(position).map(|object| object.get().0).or(world).or(physics).or(actor);
            if let Some(held) = lua.full::<Held>(position).and_then(|held| engine.unreal.values.value(held.get().0)) {
                hold(Target::Subject(Subject::Storage(held.root.node.id)));
            }
            let request =
                lua.full::<Streamable>(position).and_then(|held| engine.unreal.assets.handles.get(&held.get().0));
            for target in request.into_iter().filter(|request| request.is_active()).flat_map(|request| &request.targets)
            {
                hold(Target::HandleTo(target.asset));
            }
        }),
    }
    if let Some(id) = handle {
        hold(Target::Subject(Subject::Handle(id)));
        // Light userdata are Stingray's, and looking each up would take a tenth of a walk.
        if !matches!(node, Node::Lua(value) if value.is_light())
            && let Some(asset) = engine.unreal.asset_of(&engine.core, id)
        {
            hold(Target::Subject(Subject::Asset(asset)));
        }
    }
}
