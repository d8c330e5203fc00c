//! `TObjectPtr` and `TWeakObjectPtr`, as values of their own.

use std::rc::Rc;

use super::shared::copyable;
use crate::engine::core::{Handle, Result};
use crate::engine::unreal::UObject;
use crate::engine::unreal::values::{ClassId, Node, Ref, Shape, Strength, Type, Val};
use crate::script::bind::{Call, Table};
use crate::script::family::Family;

pub fn tables() -> [Table; 2] {
    [
        table(Family::HardPointer).constructor(|call| new(call, Strength::Hard).and_then(|node| call.new_value(node))),
        table(Family::WeakPointer).constructor(|call| new(call, Strength::Weak).and_then(|node| call.new_value(node))),
    ]
}

fn table(family: Family) -> Table {
    copyable(family).add("Get", get).add("IsValid", |call| Ok(get(call)?.is_some())).add("Set", set).add("Reset", reset)
}

pub fn new(call: &mut Call, strength: Strength) -> Result<Rc<Node>> {
    let of = call.engine.unreal.types.pointer(strength, ClassId::OBJECT);
    new_of(call, &of)
}

pub fn new_of(call: &mut Call, of: &Type) -> Result<Rc<Node>> {
    match call.take_value(of, &|| format!("the target of {}", of.name))? {
        Val::Node(node) => Ok(node),
        _ => Ok(Node::zeroed(of)),
    }
}

fn this(call: &mut Call) -> Result<Ref> {
    Some(call.args::<Ref>()?)
        .filter(|this| matches!(this.node.of.shape, Shape::Pointer(..) | Shape::Soft { .. }))
        .ok_or_else(|| call.wrong_type("object pointer"))
}

fn get(call: &mut Call) -> Result<Option<Handle<UObject>>> {
    let this = this(call).inspect(Ref::note_read)?;
    Ok(call.pointee(&this.node).flatten())
}

pub fn set(call: &mut Call) -> Result<()> {
    let this = this(call)?;
    let target = call.take_value(&this.node.of, &|| format!("the target of {}", this.node.of.name))?;
    Val::Node(this.node.clone()).assign(target, call.write_to(&this)?);
    Ok(())
}

pub fn reset(call: &mut Call) -> Result<()> {
    let this = this(call)?;
    this.node.overwrite(&Node::zeroed(&this.node.of), call.write_to(&this)?);
    Ok(())
}
