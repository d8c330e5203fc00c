//! What may stand for the path of an asset.

use crate::capture::HandleId;
use crate::engine::core::Result;
use crate::engine::unreal::UObject;
use crate::engine::unreal::values::{Data, Node, Ref, Shape};
use crate::project::AssetPath;
use crate::script::bind::Call;
use crate::script::payloads::ObjectRef;
use crate::script::vm::LuaType;

/// A path, and the object if it is one that no path can lead to.
pub type Soft = (AssetPath, Option<HandleId>);

pub fn soft_of(node: &Node) -> Option<Soft> {
    if let Data::Soft(soft) = &*node.data.borrow() { Some((**soft).clone()) } else { None }
}

/// What a string, a soft pointer, an object or nil stands for. `given` is the value at `position`, if any.
pub fn from_argument(call: &Call, position: i32, given: Option<&Ref>, is_class: bool) -> Result<Option<Soft>> {
    if let Some(item) = given {
        Ref::note_read(item);
    }
    let text = given.filter(|given| matches!(given.node.of.shape, Shape::Text(_))).map(|text| text.node.text());
    if let Some(text) =
        text.or_else(|| call.lua.bytes(position).map(|bytes| String::from_utf8_lossy(bytes).into_owned()))
    {
        let path = AssetPath::parse(&text);
        let wants_class = is_class && !path.package.is_empty();
        return Ok(Some((AssetPath { is_class: path.is_class || wants_class, ..path }, None)));
    } else if let Some(object) = call.lua.full::<ObjectRef>(position) {
        let object = call.live::<UObject>(object.get().0)?;
        let UObject { asset, name, .. } = &call.engine.unreal.objects[object];
        let transient = || (AssetPath::parse(&format!("/Temp/{name}")), Some(object.id));
        return Ok(Some(
            asset.map_or_else(transient, |target| (call.engine.unreal.asset_path(&call.engine.core, target), None)),
        ));
    }
    Ok(given
        .and_then(|given| soft_of(&given.node))
        .or((call.lua.type_of(position) == LuaType::Nil).then(Soft::default)))
}
