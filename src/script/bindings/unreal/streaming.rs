//! Streamable handles, and what `assets/lua/runtime/streaming.lua` builds the asset manager from.

use std::rc::Rc;

use super::soft::path_argument;
use crate::capture::{HandleId, Moment, UserdataKind};
use crate::engine::core::{BLOCKING, Handle, Result};
use crate::engine::unreal::{Callback, Request, UObject};
use crate::project::AssetPath;
use crate::script::bind::{Arg, Born, Call, Many, Return, Table, Text, later};
use crate::script::heap::Heap;
use crate::script::payloads::{ObjectRef, Streamable};
use crate::script::value::Value;
use crate::script::vm::{Full, LuaType, Push};

pub fn table() -> Table {
    Table::of_userdata(UserdataKind::StreamableHandle)
        .metamethod("__gc", finalise)
        // As for the shared pointer in C++, which stays valid after a release.
        .pure("IsValid", |_: Rc<Request>| true)
        .pure("IsActive", |request: Rc<Request>| request.is_active())
        .pure("WasCanceled", |request: Rc<Request>| request.is_cancelled.get())
        .add("HasLoadCompleted", |call| Ok(progress(call)? == Some(1.0)))
        .add("IsLoadingInProgress", |call| Ok(progress(call)?.is_some_and(|share| share < 1.0)))
        .add("GetProgress", |call| Ok(progress(call)?.unwrap_or(0.0)))
        .add("GetLoadedAsset", |call| Ok(loaded(call, 1)?.pop()))
        .add("GetLoadedAssets", |call| loaded(call, usize::MAX).map(Value::list))
        .add("WaitUntilComplete", wait)
        .add("ReleaseHandle", |call| end(call, false))
        .add("CancelHandle", |call| end(call, true))
}

pub fn natives(native: Table) -> Table {
    native
        .add("has_manager", |call| Ok(call.engine.core.project.settings.assets.manager))
        .add("path_of", |call| Ok(path_argument(call, false, &|| "each path to load".to_owned())?.0.to_string()))
        .add("expect", expect)
        .add("object_id", |call| {
            call.lua.full::<ObjectRef>(1).map(|_| Ok(call.args::<Handle<UObject>>()?.id)).transpose()
        })
        .add("live_object", |call| call.args().map(|id: HandleId| call.engine.core.handles.live::<UObject>(id)))
        .add("request", request)
        .add("combine", combine)
        .add("next_load", next_load)
        .add("survey_assets", |call| {
            Ok(Heap::seen_from(call.lua)).map(|heap| call.aside(|engine| heap.survey_assets(engine)))
        })
}

impl Arg<'_> for Rc<Request> {
    fn read(call: &mut Call) -> Result<Self> {
        let Streamable(number) = call.args::<Full<Streamable>>()?.get();
        call.engine
            .unreal
            .assets
            .handles
            .get(&number)
            .cloned()
            .ok_or_else(|| call.wrong_value("a handle that has not been collected", "do not use handles from a __gc"))
    }
}

fn finalise(call: &mut Call) -> Result<()> {
    if let (Some(header), Some(handle)) = (call.lua.header(1), call.lua.full::<Streamable>(1)) {
        call.engine.core.userdata.finalised(header.line);
        call.engine.unreal.assets.handles.remove(&handle.get().0);
    }
    Ok(())
}

/// A cancelled handle has none.
fn progress(call: &mut Call) -> Result<Option<f64>> {
    let request: Rc<Request> = call.args()?;
    Ok((!request.is_cancelled.get()).then(|| call.engine.unreal.request_progress(&call.engine.core, &request)))
}

/// Those of its first `most` assets that are in memory.
fn loaded(call: &mut Call, most: usize) -> Result<Vec<Value>> {
    let (request, now): (Rc<Request>, _) = (call.args()?, call.now());
    let mut objects = Vec::new();
    for target in request.targets.iter().take(most).filter(|_| !request.is_cancelled.get()) {
        if call.engine.unreal.is_loaded(&call.engine.core, target.asset) {
            let (unreal, core) = call.engine.unreal_mut();
            let object = unreal.asset_object(core, *target, now);
            objects.push(call.object_value(object.id));
        }
    }
    Ok(objects)
}

fn wait(call: &mut Call) -> Result<()> {
    let (request, now): (Rc<Request>, _) = (call.args()?, call.now());
    if !request.is_cancelled.get() {
        let (unreal, core) = call.engine.unreal_mut();
        unreal.block_on(core, &request.targets, now);
    }
    Ok(())
}

fn end(call: &mut Call, cancel: bool) -> Result<()> {
    let (request, now) = (call.args()?, call.now());
    let (unreal, core) = call.engine.unreal_mut();
    unreal.end_request(core, &request, cancel, now);
    Ok(())
}

/// `expect(holds, value, place, expected)` is a `wrong-type` unless `holds`.
fn expect(call: &mut Call) -> Result<()> {
    let (holds, position) = (call.lua.is_true(call.advance()), call.advance());
    let (place, expected): (Text, Text) = call.args()?;
    if holds { Ok(()) } else { Err(call.mismatch(position, &expected, &|| place.to_string())) }
}

/// `request(paths, callback, priority, node_owner)`, with a line for each path.
fn request(call: &mut Call) -> Result<impl Return + use<>> {
    let paths: Vec<AssetPath> = call.args::<Text>()?.split('\n').map(AssetPath::parse).collect();
    let function = (call.lua.type_of(call.advance()) != LuaType::Nil).then(|| call.engine.core.data.new_ref());
    let ((priority, owner), now): ((f64, Option<HandleId>), _) = (call.args()?, call.now());
    let callback = function.map(|function| Callback { function, node_owner: owner });
    let (unreal, core) = call.engine.unreal_mut();
    let request = unreal.request_assets(core, &paths, callback, (priority as i32).min(BLOCKING - 1), now);
    let handle = owner.is_none().then(|| handle(call, request));
    Ok(later(move |out| {
        if let Some(function) = function {
            out.keep(function, || out.copy(2));
        }
        handle.push(out)
    }))
}

fn handle(call: &mut Call, request: Rc<Request>) -> Born<Streamable> {
    let number = call.engine.unreal.keep_request(request);
    call.new_userdata(Streamable(number))
}

fn combine(call: &mut Call) -> Result<Born<Streamable>> {
    let (count, place) = (call.lua.count(), || "each handle to combine".to_owned());
    let child = |position| call.args().map_err(|_| call.mismatch(position, "FStreamableHandle", &place));
    let children: Vec<Rc<Request>> = (1..=count).map(child).collect::<Result<_>>()?;
    let now = call.now();
    let combined = call.engine.unreal.combine_requests(&children, now);
    Ok(handle(call, combined))
}

/// Gives the next due callback and its argument, or nothing if there is none to call.
fn next_load(call: &mut Call) -> Result<Many> {
    let request = call.engine.unreal.assets.due.pop_front();
    let (unreal, core) = call.engine.unreal_mut();
    let Some((callback, request)) = request.and_then(|request| Some((unreal.take_callback(core, &request)?, request)))
    else {
        return Ok(Many(Vec::new()));
    };
    call.locate_callback(request.requested.site);
    call.engine.core.recorder.requested = Some(request.requested);
    let mut values = vec![Value::Ref(callback.function)];
    if let Some(owner) = callback.node_owner {
        let Some(owner) = call.engine.core.handles.live::<UObject>(owner) else { return Ok(Many(Vec::new())) };
        let (node, now) =
            (request.requested.site.line(), Moment::new(call.engine.core.frame(), request.requested.site));
        call.engine.unreal.objects[owner].cached.retain(|(site, _)| *site != node);
        if let Some(target) =
            request.targets.first().filter(|target| call.engine.unreal.is_loaded(&call.engine.core, target.asset))
        {
            call.engine.unreal.objects[owner].cached.push((node, target.asset));
            let (unreal, core) = call.engine.unreal_mut();
            let asset = unreal.asset_object(core, *target, now);
            values.push(call.object_value(asset.id));
        }
    }
    Ok(Many(values))
}
