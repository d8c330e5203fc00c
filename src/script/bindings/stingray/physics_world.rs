//! `PhysicsWorld`, and the `Raycast` objects that it makes.

use crate::capture::UserdataKind;
use crate::engine::core::{Handle, Result};
use crate::engine::stingray::{Hit, PendingCast, Probe, Query, QueryMode, Ray, World};
use crate::script::bind::{Arg, Call, Many, Physics, Return, Table, Text, later};
use crate::script::payloads::Raycast;
use crate::script::value::Value;
use crate::script::vm::{Full, LuaType, Push};

/// Far enough for any level, and small enough to square.
const ENDLESS: f32 = 1e9;

pub fn table() -> Table {
    Table::of_userdata(UserdataKind::PhysicsWorld)
        .add("raycast", cast_at_once)
        .add("immediate_raycast", cast_at_once)
        .add("make_raycast", make_raycast)
        .add("set_gravity", set_gravity)
        .volume_queries()
}

pub fn raycast() -> Table {
    Table::of_userdata(UserdataKind::Raycast).add("cast", cast)
}

fn set_gravity(call: &mut Call) -> Result<()> {
    let (Physics(world), gravity) = call.args()?;
    call.engine.stingray.worlds[world].gravity = gravity;
    Ok(())
}

impl Arg<'_> for Ray {
    fn read(call: &mut Call) -> Result<Self> {
        let (from, direction) = call.args()?;
        let length = if call.next_type() == LuaType::String { None } else { call.args::<Option<f32>>()? };
        Ok(Self { from, direction, length: length.unwrap_or(ENDLESS).min(ENDLESS) })
    }
}

/// All the remaining arguments.
impl Arg<'_> for Query {
    fn read(call: &mut Call) -> Result<Self> {
        read_query(call, |call, _| {
            Err(call
                .wrong_value("\"any\", \"closest\", \"all\", \"types\" or \"collision_filter\"", "check the spelling"))
        })
    }
}

/// A mode, and options that each take a value. `other` gets the words that are not a ray's.
pub fn read_query(call: &mut Call, mut other: impl FnMut(&mut Call, &str) -> Result<()>) -> Result<Query> {
    let mut query = Query { mode: QueryMode::Closest, statics: true, dynamics: true };
    while call.remaining() > 0 {
        match call.args::<Option<Text>>()?.as_deref() {
            Some("any") => query.mode = QueryMode::Any,
            Some("closest") => query.mode = QueryMode::Closest,
            Some("all") => query.mode = QueryMode::All,
            Some("types") => {
                (query.statics, query.dynamics) = match &*call.args::<Text>()? {
                    "statics" => (true, false),
                    "dynamics" => (false, true),
                    "both" => (true, true),
                    _ => return Err(call.wrong_value("\"statics\", \"dynamics\" or \"both\"", "check the spelling")),
                }
            }
            Some("collision_filter" | "max_hits" | "rewind_ms") => drop(call.check_any()?),
            None | Some("use_global_table" | "report_initial_overlap") => {}
            Some(word) => other(call, word)?,
        }
    }
    Ok(query)
}

pub fn ray_results(call: &mut Call, world: Handle<World>, ray: Ray, query: Query) -> Result<Vec<Value>> {
    let hits = call.engine.stingray.raycast(world, ray, query);
    Ok(match (query.mode, hits.first()) {
        (QueryMode::All, None) => vec![Value::Nil, Value::Number(0.0)],
        (_, None) => vec![Value::Bool(false)],
        (QueryMode::Any, Some(_)) => vec![Value::Bool(true)],
        (QueryMode::Closest, Some(hit)) => [Value::Bool(true)].into_iter().chain(hit_values(call, hit)?).collect(),
        (QueryMode::All, Some(_)) => {
            let tables = hits.iter().map(|hit| hit_table(call, hit)).collect::<Result<Vec<_>>>()?;
            vec![Value::list(tables), Value::Number(hits.len() as f64)]
        }
    })
}

fn hit_values(call: &mut Call, hit: &Hit) -> Result<[Value; 4]> {
    Ok([
        call.temp(hit.position)?.into(),
        Value::Number(hit.distance.into()),
        call.temp(hit.normal)?.into(),
        hit.actor.into(),
    ])
}

/// Scripts read a hit by index or by name, so it has both.
pub fn hit_table(call: &mut Call, hit: &Hit) -> Result<Value> {
    let values = hit_values(call, hit)?;
    let names = ["position", "distance", "normal", "actor"].map(Value::text);
    Ok(Value::Table(values.to_vec(), names.into_iter().zip(values).collect()))
}

fn cast_at_once(call: &mut Call) -> Result<Many> {
    let (Physics(world), ray, query) = call.args()?;
    ray_results(call, world, ray, query).map(Many)
}

fn make_raycast(call: &mut Call) -> Result<impl Return + use<>> {
    let Physics(world) = call.args()?;
    let callback = (call.next_type() == LuaType::Function).then(|| call.advance());
    let query = call.args()?;
    let raycast = call.new_userdata(Raycast { world: world.id, query, has_callback: callback.is_some() });
    Ok(later(move |out| match callback {
        Some(position) => raycast.push_owning(out, position),
        None => raycast.push(out),
    }))
}

/// With a callback, the results go to that at the start of the next frame.
fn cast(call: &mut Call) -> Result<impl Return + use<>> {
    let raycast: Full<Raycast> = call.args()?;
    let (Raycast { world, query, has_callback }, position) = (raycast.get(), raycast.position);
    let (live_world, ray) = (call.live(world)?, call.args()?);
    let callback = has_callback.then(|| call.engine.core.data.new_ref());
    let mut values = Vec::new();
    match callback {
        Some(callback) => {
            let requested = call.now();
            call.engine.stingray.pending_casts.push_back(PendingCast {
                world,
                probe: Probe::Ray(ray),
                query,
                callback,
                requested,
            });
        }
        None => values = ray_results(call, live_world, ray, query)?,
    }
    Ok(later(move |out| {
        if let Some(callback) = callback {
            out.keep(callback, || out.owned_by(position));
        }
        Many(values).push(out)
    }))
}
