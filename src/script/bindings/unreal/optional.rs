//! `TOptional`.

use super::array::take_element;
use super::convert::element_of;
use super::shared::{clear, copyable};
use crate::engine::core::Result;
use crate::engine::unreal::values::{Data, Node, Step, Val};
use crate::rules;
use crate::script::bind::{Call, Table};
use crate::script::family::Family;
use crate::script::value::Value;
use crate::script::vm::LuaType;

pub fn table() -> Table {
    copyable(Family::Optional)
        .constructor(|call| call.new_container("TOptional", 1))
        .add("IsSet", |call| Ok(call.reading(Family::Optional)?.node.len() == 1))
        .add("Get", get)
        .add("GetValue", get_value)
        .add("Set", set)
        .add("Reset", clear)
}

/// A copy of the value, or of the default.
fn get(call: &mut Call) -> Result<Value> {
    let optional = call.this(Family::Optional)?;
    let (of, place) = element_of(&optional);
    let default = if call.next_type() == LuaType::Nil { Val::Object(None) } else { call.look_at_value(of, &place)? };
    call.copy_out(&optional, optional.node.part(0).unwrap_or(default))
}

fn get_value(call: &mut Call) -> Result<Value> {
    let optional = call.this(Family::Optional)?;
    let value = optional
        .node
        .part(0)
        .ok_or_else(|| rules::no_such_element::unset(&optional.node.of.name, optional.root.node.id))?;
    call.refer(&optional, value, Step::Inside, false)
}

fn set(call: &mut Call) -> Result<()> {
    let optional = call.this(Family::Optional)?;
    let value = take_element(call, &optional)?;
    optional.node.overwrite(&Node::new(&optional.node.of, Data::Items(vec![value])), call.write_to(&optional)?);
    Ok(())
}
