//! `FString`, `FName` and `FText`.

use super::shared::{copy_of, copyable};
use crate::engine::core::Result;
use crate::engine::unreal::values::{Data, Node, Ref, Shape};
use crate::script::bind::{Call, Table, Text};
use crate::script::family::Family;
use crate::script::value::Value;
use crate::script::vm::LuaType;

pub fn tables() -> [Table; 3] {
    let table = |family| copyable(family).add("ToString", |call| any_text(call).map(|text| text.node.text()));
    [
        table(Family::String).constructor(|call| new(call, Family::String)).add("Append", append),
        table(Family::Name).constructor(|call| new(call, Family::Name)),
        table(Family::Text).constructor(|call| new(call, Family::Text)),
    ]
}

fn any_text(call: &mut Call) -> Result<Ref> {
    let position = call.advance();
    let text = call.usable(position)?.filter(|given| matches!(given.node.of.shape, Shape::Text(_)));
    text.inspect(Ref::note_read).ok_or_else(|| call.wrong_type("string"))
}

/// A Lua string, or any of the three types.
pub fn string(call: &mut Call) -> Result<String> {
    if call.next_type() == LuaType::String {
        Ok(call.args::<Text>()?.into_owned())
    } else {
        Ok(any_text(call)?.node.text())
    }
}

fn new(call: &mut Call, family: Family) -> Result<Value> {
    let of = call.engine.unreal.types.parse_type(family.name())?;
    if let Some(original) = call.usable(2)?.filter(|given| given.node.of.id == of.id) {
        return copy_of(call, &original, false, None);
    }
    let text = if call.remaining() == 0 { String::new() } else { string(call)? };
    call.new_value(Node::new(&of, Data::Text(text)))
}

fn append(call: &mut Call) -> Result<()> {
    let (this, more) = (call.this(Family::String)?, string(call)?);
    call.write_to(&this)?;
    if let Data::Text(text) = &mut *this.node.data.borrow_mut() {
        text.push_str(&more);
    }
    this.node.recharge();
    Ok(())
}
