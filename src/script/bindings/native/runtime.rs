//! What our own Lua, in `assets/lua`, needs from Rust. Scripts cannot reach these.

use std::sync::Arc;
use std::time::Instant;

use crate::capture::{FRAMES_PER_SECOND, FileId, Line, Moment, Phase, Site, SourceFile};
use crate::engine::Engine;
use crate::engine::core::{Core, Result};
use crate::engine::stingray::Probe;
use crate::script::bind::{Call, Many, Return, Table, Text, later};
use crate::script::bindings::stingray::{let_go, ray_results};
use crate::script::heap;
use crate::script::sites::definition_site;
use crate::script::value::Value;
use crate::syntax::Script;
use crate::{project, rules};

pub fn table() -> Table {
    Table::new("native")
        .constant("dt", 1.0 / FRAMES_PER_SECOND)
        .add("seed", |call| Ok(call.engine.core.seed))
        .add("seconds", |call| Ok(call.engine.core.frame().seconds()))
        .add("print", print)
        .add("boot_script", |call| Ok(call.engine.core.project.boot_script.clone()))
        .add("find_script", |call| call.args().map(|name: Text| call.engine.core.project.files.find_script(&name)))
        .add("nearest_script", nearest_script)
        .add("read_script", read_script)
        .add("own_module", |call| call.args().map(|name: Text| project::own_module(name.trim_end_matches(".lua"))))
        .add("own_script", |call| call.args().map(|path: Text| project::own_script(&path)))
        .add("is_elsewhere", is_elsewhere)
        .add("plugins", |call| {
            Ok(Value::list(call.engine.core.project.declarations.stand_ins.iter().copied().map(Value::text)))
        })
        .add("stand_in_replaces", stand_in_replaces)
        .add("stand_in_used", stand_in_used)
        .add("arguments", |call| Ok(Many(std::mem::take(&mut call.arguments))))
        .add("describe", |call| Ok(heap::describe(call.lua, &call.engine, call.lua.argument(1))))
        .add("compiled", compiled)
        .add("enter", enter)
        .add("here", |call| Ok(call.site().line().0))
        .add("on_behalf_of", on_behalf_of)
        .add("coroutine_failed", coroutine_failed)
        .add("next_cast", next_cast)
        .add("let_go", let_go_of_released)
        .add("collection_begins", collection_begins)
        .add("collection_ended", collection_ended)
}

fn print(call: &mut Call) -> Result<()> {
    let (text, site): (Text, _) = (call.args()?, call.site());
    call.engine.core.recorder.print(site, &text);
    Ok(())
}

fn nearest_script(call: &mut Call) -> Result<Option<String>> {
    let key = project::ResourceKey::new("lua", &call.args::<Text>()?);
    Ok(call.engine.core.project.index.nearest(&key))
}

/// Whether a module that the project has no Lua for is the engine's, or a native library.
fn is_elsewhere(call: &mut Call) -> Result<bool> {
    let name = project::normalize(&call.args::<Text>()?);
    let mut libraries =
        ["dll", "so", "dylib"].into_iter().flat_map(|kind| call.engine.core.project.index.of_kind(kind));
    // A host's game may have any library built in.
    Ok(call.engine.core.project.host.is_some()
        || name.starts_with("core/")
        || libraries.any(|(key, _)| key.name.rsplit('/').next() == name.split('.').next()))
}

/// The arguments are its name, and whether it is a module.
fn stand_in_replaces(call: &mut Call) -> Result<()> {
    let ((name, is_module), now): ((Text, bool), _) = (call.args()?, call.now());
    call.engine.core.recorder.report(rules::stand_in::replaced(&name), now);
    if is_module {
        call.stand_ins.module = Some(name.into_owned());
    }
    Ok(())
}

/// A stand-in is never nil or false, so a loop that waits for that has no end.
fn stand_in_used(call: &mut Call) -> Result<()> {
    // A mod's callback is called thousands of times in a search.
    let is_repeated = call.engine.core.project.has_stock_game() && call.engine.core.recorder.phase != Phase::Boot;
    let most_uses = if is_repeated { 20_000 } else { 200_000 };
    let (name, site): (Text, _) = (call.args()?, call.site());
    call.stand_ins.uses += 1;
    if call.stand_ins.uses > most_uses {
        return Err(rules::inspector_limit::stopped(&name, "a loop waits for it to run out"));
    }
    call.stand_ins.last_use = Some((site, name.into_owned()));
    Ok(())
}

/// Gives the source, its chunk's name and the file's id, or nil and the reason.
fn read_script(call: &mut Call) -> Result<(Value, String, Option<u32>)> {
    let path: Text = call.args()?;
    let bytes = match call.engine.core.project.files.read_for_script(&path) {
        Ok(bytes) => bytes,
        Err(cause) => return Ok((Value::Nil, format!("{path} cannot be read: {cause}"), None)),
    };
    let (text, source) = (SourceFile::decode(path.into_owned(), &bytes), project::script_bytes(&bytes));
    let is_new = call.engine.core.recorder.versions(&text.path).is_empty();
    let parse = |engine: &mut Engine| engine.core.recorder.add_script(Arc::new(text), source[..].into());
    let file = if is_new { call.aside(parse) } else { parse(&mut call.engine) };
    if project::is_utf16(&bytes) {
        let recorder = &mut call.engine.core.recorder;
        let at = Moment::new(recorder.frame, recorder.site(Line { file, number: 1 }));
        recorder.report(rules::script_encoding::utf16(&recorder.sources[file].path), at);
    }
    refuse_new_syntax(&mut call.engine.core, file);
    Ok((Value::Text(source), format!("@{}", call.engine.core.recorder.chunk_name(file)), Some(file.0)))
}

/// The file runs all the same, so that the rest of it is checked.
fn refuse_new_syntax(Core { project, recorder, .. }: &mut Core, file: FileId) {
    let is_strict = project.mods.is_some() && !project.settings.mods.allow_new_syntax;
    let script = is_strict.then(|| recorder.script(file)).flatten().filter(|script| script.tree.defect().is_none());
    if let Some((number, spelling)) = script.and_then(Script::first_extension).cloned() {
        let at = Moment::new(recorder.frame, recorder.site(Line { file, number }));
        recorder.report(rules::script_error::too_new(&spelling), at);
    }
}

fn compiled(call: &mut Call) -> Result<()> {
    call.sites.forget_positions();
    Ok(())
}

fn on_behalf_of(call: &mut Call) -> Result<()> {
    let site: usize = call.args()?;
    call.locate_callback(Site(site as u32));
    call.sites.is_on_behalf = true;
    Ok(())
}

/// The argument is the callback about to run.
fn enter(call: &mut Call) -> Result<()> {
    if let Some(site) = definition_site(call.lua, 1, &mut call.engine.core.recorder) {
        call.locate_callback(site);
    }
    Ok(())
}

/// The arguments are the coroutine, whose stack still stands, and its error.
fn coroutine_failed(call: &mut Call) -> Result<()> {
    let lua = call.lua;
    call.coroutine_error = None;
    if let Some(thread) = lua.thread(1).filter(|thread| thread.level(0).is_some()) {
        call.note_coroutine_error(thread, lua.error_text(2));
    }
    Ok(())
}

/// Gives the oldest cast's callback and its results, or nothing if its world has gone.
fn next_cast(call: &mut Call) -> Result<Many> {
    let Some(cast) = call.engine.stingray.pending_casts.pop_front() else { return Ok(Many(Vec::new())) };
    call.engine.core.data.release(cast.callback);
    let Some(world) = call.engine.core.handles.live(cast.world) else { return Ok(Many(Vec::new())) };
    call.locate_callback(cast.requested.site);
    call.engine.core.recorder.requested = Some(cast.requested);
    let results = match cast.probe {
        Probe::Ray(ray) => ray_results(call, world, ray, cast.query)?,
        Probe::Overlap(volume) => vec![Value::list(call.engine.stingray.overlap(world, volume, cast.query))],
    };
    Ok(Many([Value::Ref(cast.callback)].into_iter().chain(results).collect()))
}

fn let_go_of_released(call: &mut Call) -> Result<impl Return + use<>> {
    let released = call.engine.core.data.take_released();
    Ok(later(move |out| let_go(released, out)))
}

fn collection_begins(call: &mut Call) -> Result<()> {
    call.collection_began = Instant::now();
    Ok(())
}

fn collection_ended(call: &mut Call) -> Result<()> {
    let (took, moment) = (call.collection_began.elapsed(), Moment::new(call.engine.core.frame(), call.site()));
    let engine = &mut call.engine;
    engine.core.userdata.collected(moment, took.as_secs_f64() * 1000.0);
    engine.unreal.values.note_collection(&mut engine.core.recorder, moment);
    Ok(())
}
