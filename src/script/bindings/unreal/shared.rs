//! The methods that several families have.

use std::rc::Rc;

use super::iterate::{begin, container};
use crate::capture::Access;
use crate::engine::core::Result;
use crate::engine::unreal::values::{Ref, Val};
use crate::script::bind::{Call, Table};
use crate::script::family::Family;
use crate::script::value::Value;

/// A table with the methods that every value has.
pub fn copyable(family: Family) -> Table {
    Table::of_family(family).add("Copy", copy).add("CopyFrom", copy_from)
}

/// With those that arrays, maps and sets have too.
pub fn collection(family: Family) -> Table {
    copyable(family)
        .add("Length", length)
        .add("Num", length)
        .add("Clear", clear)
        .add("Iterator", |call| begin(call, false))
        .add("ConstIterator", |call| begin(call, true))
}

pub(super) fn length(call: &mut Call) -> Result<usize> {
    Ok(container(call).inspect(Ref::note_read)?.node.len())
}

pub fn clear(call: &mut Call) -> Result<()> {
    let this = container(call)?;
    this.node.clear(call.write_to(&this)?);
    Ok(())
}

pub fn copy_of(call: &mut Call, original: &Ref, as_const: bool, label: Option<Rc<str>>) -> Result<Value> {
    original.note_read();
    let now = call.now();
    call.hand_out(
        Ref::to_copy(original.node.copy(), original.node.id, None, now).into_const(as_const, now),
        Access::Copy,
        label,
    )
}

fn copy(call: &mut Call) -> Result<Value> {
    let this: Ref = call.args()?;
    copy_of(call, &this, false, None)
}

fn copy_from(call: &mut Call) -> Result<()> {
    let this: Ref = call.args()?;
    let source = call.take_value(&this.node.of, &|| "the argument of CopyFrom".to_owned())?;
    Val::Node(this.node.clone()).assign(source, call.write_to(&this)?);
    Ok(())
}
