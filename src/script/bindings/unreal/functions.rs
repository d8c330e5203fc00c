//! `UE.Function`: how arguments go in, and how a result comes out.

use std::rc::Rc;

use super::const_objects::note_passed;
use super::convert::Place;
use super::shared::copy_of;
use crate::capture::Access;
use crate::engine::core::Result;
use crate::engine::unreal::values::{CopiedFrom, Node, Parameter, Passing, Ref, Signature, Val};
use crate::rules;
use crate::script::bind::{Call, Many, Table, Text};
use crate::script::payloads::ObjectRef;
use crate::script::value::Value;
use crate::script::vm::LuaType;
use crate::text::words;

pub fn natives(native: Table) -> Table {
    native.add("declare_parameters", declare_parameters).add("pass", pass).add("pass_result", pass_result)
}

/// Gives the number by which `pass` knows them, and whether there is a result. The second argument is the function's body.
fn declare_parameters(call: &mut Call) -> Result<(usize, bool)> {
    let text =
        call.args::<Text>().map_err(|_| call.mismatch(1, "string", &|| "argument 1 of UE.Function".to_owned()))?;
    if call.next_type() != LuaType::Function {
        return Err(call.mismatch(2, "function", &|| "argument 2 of UE.Function".to_owned()));
    }
    let signature = call.engine.unreal.types.parse_signature(&text)?;
    let (all, has_result) = (signature.parameters.iter().chain(&signature.result), signature.result.is_some());
    // By text and types, so that declaring in every frame takes no more room.
    let key = (text.into_owned(), all.map(|parameter| parameter.field.of.id).collect());
    Ok((call.signatures.insert_full(key, signature.into()).0, has_result))
}

fn signature(call: &mut Call) -> Result<Rc<Signature>> {
    let number: usize = call.args()?;
    Ok(call.signatures[number].clone())
}

/// Gives the arguments as the function's body gets them. They follow the signature's number and the body.
fn pass(call: &mut Call) -> Result<Many> {
    let parameters = &signature(call)?.parameters;
    let body = call.advance();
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
    let one = |(place, parameter): (usize, &Parameter)| {
        let value =
            pass_one(call, parameter, &|| format!("parameter {} (argument {})", parameter.field.name, place + 1))?;
        if let (Passing::Handle { is_const }, Value::Object(ObjectRef(id))) = (parameter.passing, &value) {
            note_passed(call, body, place, is_const.then_some(*id));
        }
        Ok(value)
    };
    parameters.iter().enumerate().map(one).collect::<Result<_>>().map(Many)
}

/// Gives what the body returned, as the caller gets it.
fn pass_result(call: &mut Call) -> Result<Value> {
    let Some(result) = &signature(call)?.result else { return Ok(Value::Nil) };
    let place = || "the function's result".to_owned();
    if matches!(result.passing, Passing::Reference { .. }) {
        return pass_one(call, result, &place);
    }
    let (value, given) = call.borrow_value(&result.field.of, &place)?;
    as_it_is(call, value).or_else(|node| {
        let owner = given.unwrap_or_else(|| Ref::new(node.clone(), call.now()));
        call.copy_out_of(&owner, Val::Node(node), CopiedFrom::Result)
    })
}

/// Numbers, booleans and objects. The rest is a node.
fn as_it_is(call: &mut Call, value: Val) -> std::result::Result<Value, Rc<Node>> {
    match value {
        Val::Node(node) => Err(node),
        Val::Object(target) => Ok(target.map_or(Value::Nil, |id| call.object_value(id))),
        Val::Number(number) => Ok(Value::Number(number)),
        Val::Integer(integer) => Ok(Value::Integer(integer)),
        Val::Bool(flag) => Ok(Value::Bool(flag)),
    }
}

fn pass_one(call: &mut Call, Parameter { field, passing }: &Parameter, place: Place) -> Result<Value> {
    let (value, given) = call.borrow_value(&field.of, place)?;
    let (now, label) = (call.now(), Some(field.name.clone()));
    let node = match as_it_is(call, value) {
        Ok(plain) => return Ok(plain),
        Err(node) => node,
    };
    let is_const = matches!(passing, Passing::Copy { is_const: true } | Passing::Reference { is_const: true });
    match (passing, given) {
        (_, None) => call.hand_out(Ref::new(node, now).into_const(is_const, now), Access::New, label),
        (Passing::Copy { .. }, Some(given)) => copy_of(call, &given, is_const, label),
        (_, Some(Ref { const_since: Some(since), root, .. })) if !is_const => {
            Err(rules::const_write::passed_on(&field.of.name, &field.name, root.node.id, *since))
        }
        (_, Some(given)) => call.hand_out_reference(given.into_const(is_const, now), label),
    }
}
