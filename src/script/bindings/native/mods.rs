//! What the mod framework and the stock game, in `assets/lua/hosts/fatshark`, need from Rust.

use super::checkout::texts;
use super::lifetimes::note_nil;
use crate::capture::{Frame, GAME_FOLDER, Hook, HookKind, Moment, Site, TypeName};
use crate::engine::core::{Handle, Result};
use crate::engine::stingray::{Instance, Package, State, World};
use crate::project::ModGame;
use crate::script::bind::{Call, Table, Text};
use crate::script::blame::Nil;
use crate::script::sites::definition_site;
use crate::script::value::Value;

pub fn natives(native: Table) -> Table {
    native
        .add("mod_game", |call| Ok(call.engine.core.project.mods.as_ref().map(|mods| mods.game == ModGame::Darktide)))
        .add("mod_files", mod_files)
        .add("mod_setting", mod_setting)
        .add("exercises", |call| Ok(call.engine.core.project.settings.mods.exercise))
        .add("site_of", |call| Ok(site_of(call, 1).0))
        .add("is_a_mods", |call| {
            call.args().map(|site: usize| call.engine.core.recorder.is_inspected(Site(site as u32)))
        })
        .add("is_the_games", |call| call.args().map(|path: Text| path.starts_with(GAME_FOLDER)))
        .add("add_hook", add_hook)
        .add("begin_step", begin_step)
        .add("restart_clock", |call| call.args().map(|()| call.restart_clock()))
        .add("step_failed", step_failed)
        .add("end_step", end_step)
        .add("note_event", note_event)
        .add("note_stand_in", |call| call.args().map(|name: Text| call.engine.core.recorder.note_stand_in(name.into())))
        .add("name_reference", name_reference)
        .add("check_temps", check_temps)
        .add("is_dead", is_dead)
        .add("make_up", make_up)
}

/// Gives each mod's name and the path of its `.mod` file.
fn mod_files(call: &mut Call) -> Result<Value> {
    let Some(mods) = &call.engine.core.project.mods else { return Ok(Value::Nil) };
    call.engine.core.recorder.note_game(mods.game.name());
    Ok(Value::list(mods.list.iter().map(|file| Value::list([file.name(), &file.0].map(Value::text)))))
}

fn mod_setting(call: &mut Call) -> Result<Option<Value>> {
    fn to_lua(value: &toml::Value) -> Value {
        match value {
            toml::Value::Boolean(flag) => Value::Bool(*flag),
            toml::Value::Integer(number) => Value::Number(*number as f64),
            toml::Value::Float(number) => Value::Number(*number),
            toml::Value::String(text) => Value::text(text),
            toml::Value::Datetime(date) => Value::text(&date.to_string()),
            toml::Value::Array(items) => Value::list(items.iter().map(to_lua)),
            toml::Value::Table(fields) => {
                Value::Table(Vec::new(), fields.iter().map(|(key, value)| (Value::text(key), to_lua(value))).collect())
            }
        }
    }
    let (owner, id): (Text, Text) = call.args()?;
    Ok(call.engine.core.project.settings.mods.settings.get(&*owner).and_then(|own| own.get(&*id)).map(to_lua))
}

fn site_of(call: &mut Call, position: i32) -> Site {
    definition_site(call.lua, position, &mut call.engine.core.recorder).unwrap_or(Site::ENGINE)
}

/// The arguments are its mod, kind, name and site, and its parameters. Gives its place.
fn add_hook(call: &mut Call) -> Result<usize> {
    let (owner, kind, name, site): (Text, Text, Text, usize) = call.args()?;
    let parameters = texts(call)?;
    let kind = HookKind::ALL.into_iter().find(|known| known.name() == kind).unwrap_or_default();
    let (owner, name, site, since) = (owner.into(), name.into(), Site(site as u32), call.engine.core.frame());
    Ok(call.engine.core.recorder.add_hook(Hook { owner, kind, name, site, parameters, since, ..Hook::default() }))
}

/// The arguments are what is called, whether the time of the call is a guess, any assumption that could explain its
/// errors, and for a load's callback the site and frame of the request.
fn begin_step(call: &mut Call) -> Result<()> {
    let (step, is_order_assumed, assumption): (Text, bool, Option<Text>) = call.args()?;
    let (site, frame): (Option<usize>, Option<usize>) = call.args()?;
    call.stand_ins.begin(assumption.map(Text::into_owned));
    call.stand_ins.is_order_assumed = is_order_assumed;
    call.restart_clock();
    let recorder = &mut call.engine.core.recorder;
    recorder.exercise.call = Some(step.into_owned());
    recorder.requested = site.zip(frame).map(|(site, frame)| Moment::new(Frame(frame as u32), Site(site as u32)));
    Ok(())
}

/// A message handler. Gives the error's text.
fn step_failed(call: &mut Call) -> Result<String> {
    let lua = call.lua;
    call.uncaught(lua);
    Ok(lua.error_text(1))
}

/// The arguments are whether it ran to its end, whether it was within another, and its hook's
/// place.
fn end_step(call: &mut Call) -> Result<()> {
    let (has_finished, is_nested, place): (bool, bool, Option<usize>) = call.args()?;
    let (failure, frame) = (call.failure.take(), call.engine.core.frame());
    call.error_seen = false;
    if !is_nested {
        call.locate_callback(Site::ENGINE);
        (call.engine.core.recorder.exercise.call, call.engine.core.recorder.requested) = (None, None);
        call.stand_ins.begin(None);
    }
    call.engine.core.recorder.change_hook(place.unwrap_or(usize::MAX), |hook| {
        let before = (hook.finished, hook.stopped);
        hook.finished = hook.finished.or(has_finished.then_some(frame));
        hook.stopped = hook.stopped.or(failure.map(|id| (frame, id)));
        before != (hook.finished, hook.stopped)
    });
    Ok(())
}

fn note_event(call: &mut Call) -> Result<()> {
    let (event, frame): (Text, _) = (call.args()?, call.engine.core.frame());
    call.engine.core.recorder.exercise.note_event(frame, event.into_owned());
    Ok(())
}

fn name_reference(call: &mut Call) -> Result<()> {
    let (package, reference): (Handle<Package>, Text) = call.args()?;
    call.engine.stingray.packages[package].reference = Some(reference.into_owned());
    Ok(())
}

/// The game's functions may ask whether a unit lives, but can do nothing right with a stale temporary.
fn check_temps(call: &mut Call) -> Result<()> {
    let mut serials = (1..=call.lua.count()).filter_map(|position| call.lua.light(position).any_temp());
    let stale = serials.find(|(_, serial)| call.engine.stingray.temps.slot_of(*serial).is_none());
    stale.map_or(Ok(()), |(_, serial)| Err(call.engine.stingray.stale_temp(serial)))
}

/// Whether any argument is a dead handle. The game answers those with nil, which may soon cause an error.
fn is_dead(call: &mut Call) -> Result<bool> {
    let mut handles = (1..=call.lua.count()).filter_map(|position| call.handle_at(position));
    let Some(dead) = handles.find(|id| call.engine.core.handles.entry(*id).ended.is_some()) else { return Ok(false) };
    note_nil(call, Nil::Dead(dead));
    Ok(true)
}

/// A new handle of a declared type, which the world owns.
fn make_up(call: &mut Call) -> Result<Handle<Instance>> {
    let ((of, world), now): ((Text, Handle<World>), _) = (call.args()?, call.now());
    let (stingray, core) = call.engine.stingray_mut();
    stingray.make_instance(core, TypeName::new(&of), "made up".into(), Some(world.id), State::Part, now)
}
