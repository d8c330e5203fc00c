//! What our Lua may ask about the syntax of the running line, and of the mods' scripts.

use rustc_hash::FxHashSet;

use crate::capture::GAME_FOLDER;
use crate::engine::core::Result;
use crate::script::bind::{Call, Table, Text};
use crate::script::value::Value;
use crate::syntax::{Clue, Definitions, Described, Script, Usage, Use};

pub fn natives(native: Table) -> Table {
    native
        .add("use_of_field", |call| use_of(call, Usage::of_field))
        .add("use_of_call", |call| use_of(call, Usage::of_call))
        .add("describe_name", describe_name)
        .add("loop_variables", loop_variables)
        .add("mods_call", mods_call)
        .add("mods_set_field", |call| mods_set(call, |found| &found.fields_of_self))
        .add("mods_set_global", |call| mods_set(call, |found| &found.globals))
}

/// Asks about the nearest line of a script. Gives nothing if only our own Lua is running.
fn ask<T>(call: &mut Call, question: impl FnOnce(&Usage, u32) -> T) -> Option<T> {
    let site = call.site();
    let (script, line) = call.engine.core.recorder.script_at(site)?;
    Some(question(script.usage(), line))
}

fn described_to_lua(described: &Described) -> Value {
    let (mut words, mut numbers, mut given_to) = (Vec::new(), Vec::new(), Vec::new());
    for clue in &described.clues {
        match clue {
            Clue::Word(word) => words.push(Value::text(word)),
            Clue::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                numbers.push(Value::Integer(*number as i64))
            }
            Clue::Number(number) => numbers.push(Value::Number(*number)),
            Clue::KeyOf(table) | Clue::PassedTo(table) => given_to.push(Value::text(table)),
            Clue::Tested => {}
        }
    }
    Value::record([
        ("words", Value::list(words)),
        ("numbers", Value::list(numbers)),
        ("given_to", Value::list(given_to)),
        ("is_guarded", Value::Bool(described.is_guarded)),
        ("name", Value::text(&described.name)),
        ("shape", described.shape.map_or(Value::Nil, |shape| Value::text(shape.name()))),
        ("method", described.method.as_deref().map_or(Value::Nil, Value::text)),
    ])
}

fn undescribed(name: &str) -> Described {
    Described { name: name.to_owned(), ..Described::default() }
}

fn use_of(call: &mut Call, question: fn(&Usage, u32, &str) -> Use) -> Result<Value> {
    let name: Text = call.args()?;
    let found = ask(call, |usage, line| question(usage, line, &name));
    let found = found.unwrap_or_else(|| Use { value: undescribed(&name), ..Use::default() });
    Ok(Value::record([
        ("key", described_to_lua(&found.value)),
        ("receivers", Value::list(found.receivers.iter().map(described_to_lua))),
        ("is_spelled", Value::Bool(found.is_spelled)),
        ("is_called", Value::Bool(found.is_called)),
        ("must_be_there", Value::Bool(found.must_be_there)),
        ("is_iterator", Value::Bool(found.is_in_loop_head)),
    ]))
}

fn describe_name(call: &mut Call) -> Result<Value> {
    let name: Text = call.args()?;
    Ok(described_to_lua(&ask(call, |usage, line| usage.describe(line, &name)).unwrap_or_else(|| undescribed(&name))))
}

fn loop_variables(call: &mut Call) -> Result<Value> {
    Ok(Value::list(ask(call, Usage::loop_variables).iter().flatten().map(described_to_lua)))
}

/// Asks about a name of each script that has been read, other than the game's.
fn any_mods_script(call: &mut Call, question: impl Fn(&Script, &str) -> bool) -> Result<bool> {
    let name: Text = call.args()?;
    let mut own = call.engine.core.recorder.scripts().filter(|(file, _)| !file.path.starts_with(GAME_FOLDER));
    Ok(own.any(|(_, script)| question(script, &name)))
}

fn mods_call(call: &mut Call) -> Result<bool> {
    any_mods_script(call, |script, name| script.usage().calls(name))
}

fn mods_set(call: &mut Call, names: fn(&Definitions) -> &FxHashSet<String>) -> Result<bool> {
    any_mods_script(call, |script, name| names(script.definitions()).contains(name))
}
