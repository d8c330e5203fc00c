//! The functions that are declared as data, and have no binding of their own.

use glam::{Mat4, Quat, Vec3};

use crate::capture::{HandleId, HandleKind, Moment, Site, TypeName};
use crate::engine::core::{Handle, Result};
use crate::engine::stingray::{Actor, Level, ResourceId, State, Unit, World};
use crate::project::declarations::{Constant, Declarations, Function, Outcome};
use crate::rules;
use crate::script::bind::{Call, Many, Table, refuse_colon};
use crate::script::value::Value;
use crate::script::vm::Scalar;

/// Adds what the tables lack, and the tables that are missing.
pub fn add_to(tables: &mut Vec<Table>, declarations: &Declarations) {
    for name in declarations.functions.keys() {
        let (table, member) = table_of(tables, name);
        if member.is_empty() && table.constructor.is_none() {
            *table = std::mem::take(table).constructor(declared);
        } else if !member.is_empty() && table.functions.iter().all(|(bound, _)| *bound != member) {
            *table = std::mem::take(table).add(member, declared);
        }
    }
    for (name, value) in &declarations.constants {
        let (table, member) = table_of(tables, name);
        let scalar = match *value {
            Constant::Bool(flag) => Scalar::Bool(flag),
            Constant::Number(number) => Scalar::Number(number),
            Constant::Text(text) => Scalar::Text(text),
        };
        table.constants.push((member, scalar));
    }
}

/// Gives the rest of the name too.
fn table_of<'a>(tables: &'a mut Vec<Table>, name: &'static str) -> (&'a mut Table, &'static str) {
    let (name, member) = name.split_once('.').unwrap_or((name, ""));
    let place = tables.iter().rposition(|table| table.name == name).unwrap_or_else(|| {
        tables.push(Table::new(name));
        tables.len() - 1
    });
    (&mut tables[place], member)
}

fn constant(value: Constant) -> Value {
    match value {
        Constant::Bool(value) => Value::Bool(value),
        Constant::Number(value) => Value::Number(value),
        Constant::Text(text) => Value::text(text),
    }
}

fn declared(call: &mut Call) -> Result<Many> {
    let declarations = call.engine.core.project.declarations.clone();
    let Some((&name, function)) = declarations.functions.get_key_value(&*call.lua.binding_name()) else {
        return Ok(Many(Vec::new()));
    };
    check_arguments(call, name, function)?;
    let now = call.now();
    let doomed = function.destroys.map(|argument| doomed(call, function, argument)).transpose()?;
    let results = function.results.iter().map(|outcome| result(call, name, outcome, now)).collect::<Result<_>>()?;
    if let Some(id) = doomed {
        let (stingray, core) = call.engine.stingray_mut();
        stingray.destroy(core, id, now);
    }
    if !function.is_modelled() && now.site != Site::ENGINE {
        call.engine.core.recorder.report(rules::unmodelled_call::called(name), now);
    }
    Ok(Many(results))
}

/// Published signatures often differ from real calls, so only the object that it acts on is checked by type.
fn check_arguments(call: &mut Call, name: &str, function: &Function) -> Result<()> {
    let table = name.split('.').next();
    match function.parameters.first().map(|first| first.of).filter(|of| Some(*of) == table) {
        Some("Unit") => drop(call.args::<Handle<Unit>>()?),
        Some("Actor") => drop(call.args::<Handle<Actor>>()?),
        Some("Level") => drop(call.args::<Handle<Level>>()?),
        Some("World") => drop(call.args::<Handle<World>>()?),
        Some(of) if call.engine.core.project.declarations.light.contains(of) => refuse_colon(call)?,
        None if table == Some("Application") => refuse_colon(call)?,
        _ => {}
    }
    call.check_rest()
}

fn doomed(call: &mut Call, function: &Function, argument: usize) -> Result<HandleId> {
    call.seek(argument);
    let position = call.advance();
    let (declared, is_destructible) =
        (function.parameters.get(argument - 1), |kind| matches!(kind, HandleKind::Unit | HandleKind::Other(_)));
    let wanted = declared.map(|parameter| parameter.of).filter(|of| of.starts_with(char::is_uppercase));
    let fits = |kind: HandleKind| {
        is_destructible(kind)
            && wanted.is_none_or(|of| of.trim_end_matches('?').split('|').any(|one| one == kind.name()))
    };
    call.handle_at(position)
        .filter(|id| fits(call.engine.core.handles.entry(*id).kind))
        .ok_or_else(|| call.wrong_type(wanted.unwrap_or("handle")))
}

/// Each follows the word "material" among a gui's options, and stays in use for as long as the gui lives.
fn materials(call: &mut Call, now: Moment) -> Result<Vec<ResourceId>> {
    let (lua, (stingray, core)) = (call.lua, call.engine.stingray_mut());
    let places = (1..lua.count()).filter(|place| lua.bytes(*place) == Some(b"material"));
    let names = places.filter_map(|place| lua.bytes(place + 1)).map(String::from_utf8_lossy);
    let ids: Vec<_> = names.map(|name| stingray.resource(core, "material", &name)).collect();
    // A game's materials often lie in files of another name, which only the engine's compiler takes apart.
    if core.project.mods.is_some() {
        for id in &ids {
            stingray.require(core, *id, None, now)?;
        }
    }
    Ok(ids)
}

/// The argument, if it is a handle that can own things.
fn owner(call: &mut Call, argument: usize) -> Option<HandleId> {
    call.seek(argument);
    let position = call.advance();
    let can_own =
        |kind| matches!(kind, HandleKind::Unit | HandleKind::Level | HandleKind::World | HandleKind::Other(_));
    call.handle_at(position).filter(|id| can_own(call.engine.core.handles.entry(*id).kind))
}

/// The arguments that tell one part from another.
fn label(call: &Call) -> String {
    let text = |position: i32| match call.lua.bytes(position) {
        Some(text) => Some(String::from_utf8_lossy(text).into_owned()),
        None => call.lua.number(position).filter(|number| number.fract() == 0.0).map(|number| number.to_string()),
    };
    (1..=call.lua.count()).find_map(text).unwrap_or_default()
}

fn result(call: &mut Call, function: &'static str, outcome: &Outcome, now: Moment) -> Result<Value> {
    if let Some(value) = outcome.value {
        return Ok(constant(value));
    }
    let of = outcome.of.split('|').next().unwrap_or_default().trim();
    let given = |call: &mut Call| owner(call, 1).and_then(|id| call.engine.core.handles.live::<World>(id));
    let world =
        matches!(of, "World" | "Unit").then(|| given(call).or_else(|| call.engine.stingray.main_world())).flatten();
    Ok(match (of, world) {
        _ if outcome.of.ends_with('?') => Value::Nil,
        ("nil", _) => Value::Nil,
        ("boolean", _) => Value::Bool(false),
        ("number" | "integer", _) => Value::Number(0.0),
        ("string", _) => Value::text(""),
        ("Vector2" | "Vector3", _) => call.temp(Vec3::ZERO)?.into(),
        ("Quaternion" | "Color", _) => call.temp(Quat::IDENTITY)?.into(),
        ("Matrix4x4", _) => call.temp(Mat4::IDENTITY)?.into(),
        (of, _) if of == "table" || of.ends_with("[]") => Value::list([Value::Nil; 0]),
        ("World", Some(world)) => Value::Ref(call.engine.stingray.worlds[world].userdata),
        ("Unit", Some(world)) if outcome.is_new => {
            let (stingray, core) = call.engine.stingray_mut();
            stingray.make_up_unit(core, world, function, now)?.into()
        }
        (of, _) if of.starts_with(char::is_lowercase) || has_bindings(of) => Value::StandIn(function),
        (of, _) if outcome.is_new => {
            let (owner, label) = (outcome.owner.and_then(|argument| owner(call, argument)), label(call));
            let materials = if of == "Gui" { materials(call, now)? } else { Vec::new() };
            let (stingray, core) = call.engine.stingray_mut();
            let made = stingray.make_instance(core, TypeName::new(of), label.into(), owner, State::Made, now)?;
            stingray.use_materials(core, made, materials);
            made.into()
        }
        (of, _) => {
            let (owner, label) = (owner(call, 1), label(call));
            let (stingray, core) = call.engine.stingray_mut();
            stingray.part(core, TypeName::new(of), label.into(), owner, State::Part, now)?.into()
        }
    })
}

/// The types that only their own bindings can make.
fn has_bindings(of: &str) -> bool {
    let others = ["PhysicsWorld", "Raycast", "Camera", "Mover"];
    HandleKind::ALL.iter().map(|kind| kind.name()).chain(others).any(|name| name == of) || of.ends_with("Box")
}
