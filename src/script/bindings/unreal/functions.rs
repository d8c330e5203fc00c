//! `UE.Function`: how arguments go in, and how a result comes out.

use super::shared::copy_of;
use crate::capture::Access;
use crate::engine::core::Result;
use crate::engine::unreal::values::{Parameter, Passing, Ref, Val};
use crate::rules;
use crate::script::bind::{Call, Many, Table, Text};
use crate::script::value::Value;
use crate::script::vm::LuaType;
use crate::text::words;

pub fn natives(native: Table) -> Table {
    native.add("declare_parameters", declare_parameters).add("pass", pass)
}

/// Gives the number by which `pass` knows them. The second argument is the function's body.
fn declare_parameters(call: &mut Call) -> Result<usize> {
    let text =
        call.args::<Text>().map_err(|_| call.mismatch(1, "string", &|| "argument 1 of UE.Function".to_owned()))?;
    if call.next_type() != LuaType::Function {
        return Err(call.mismatch(2, "function", &|| "argument 2 of UE.Function".to_owned()));
    }
    let parameters = call.engine.unreal.types.parse_parameters(&text)?;
    // By text and types, so that declaring in every frame takes no more room.
    let key = (text.into_owned(), parameters.iter().map(|parameter| parameter.field.of.id).collect());
    Ok(call.signatures.insert_full(key, parameters.into()).0)
}

/// Gives the arguments as the function's body gets them.
fn pass(call: &mut Call) -> Result<Many> {
    let number: usize = call.args()?;
    let parameters = call.signatures[number].clone();
    if call.remaining() as usize > parameters.len() {
        let message = format!(
            "the function takes {}, but got {}",
            words::plural(parameters.len() as u64, "argument"),
            call.remaining()
        );
        return Err(rules::wrong_type::value(
            "Too many arguments",
            message,
            "declare each parameter, self included if it is called with a colon",
        ));
    }
    (2..)
        .zip(&*parameters)
        .map(|(position, parameter)| pass_one(call, position, parameter))
        .collect::<Result<_>>()
        .map(Many)
}

fn pass_one(call: &mut Call, position: i32, Parameter { field, passing }: &Parameter) -> Result<Value> {
    let (value, given) =
        call.borrow_value(&field.of, &|| format!("parameter {} (argument {})", field.name, position - 1))?;
    let (now, label) = (call.now(), Some(field.name.clone()));
    let node = match value {
        Val::Node(node) => node,
        Val::Object(target) => return Ok(target.map_or(Value::Nil, |id| call.object_value(id))),
        Val::Number(number) => return Ok(Value::Number(number)),
        Val::Integer(integer) => return Ok(Value::Integer(integer)),
        Val::Bool(flag) => return Ok(Value::Bool(flag)),
    };
    let is_const = matches!(passing, Passing::Copy { is_const: true } | Passing::Reference { is_const: true });
    match (passing, given) {
        (_, None) => call.hand_out(Ref::new(node, now).into_const(is_const, now), Access::New, label),
        (Passing::Copy { .. }, Some(given)) => copy_of(call, &given, is_const, label),
        (_, Some(Ref { const_since: Some(since), root, .. })) if !is_const => {
            Err(rules::const_write::passed_on(&field.of.name, &field.name, root.node.id, since))
        }
        (_, Some(given)) => call.hand_out_reference(given.into_const(is_const, now), label),
    }
}
