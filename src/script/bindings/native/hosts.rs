//! What our Lua for UE4SS and UnLua may ask about the project, and how it tells of their own mistakes.

use super::lifetimes::moment;
use crate::engine::core::Result;
use crate::project::{Member, UnrealHost, mounted};
use crate::rules::{self, Fault};
use crate::script::bind::{Call, Table, Text, later};
use crate::script::payloads::ObjectRef;
use crate::script::value::Value;
use crate::script::vm::Full;

pub fn natives(native: Table) -> Table {
    native
        .add("unreal_host", |call| Ok(call.engine.core.project.host.as_ref().map(UnrealHost::name)))
        .add("hosted", hosted)
        .add("declared_lineage", declared_lineage)
        .add("declared_member", declared_member)
        .add("blueprint_names", blueprint_names)
        .add("script_uses", script_uses)
        .add("in_c_function", |_| Ok(later(|out| out.in_c_function(1))))
        .add("report_off_thread", |call| {
            let (function, thread): (Text, Text) = call.args()?;
            report(call, rules::off_thread::called(&function, &thread))
        })
        .add("report_repeated", report_repeated)
        .add("report_reused_address", report_reused_address)
        .add("raise_null", |call| -> Result<()> { Err(rules::not_there::null(&call.args::<Text>()?)) })
}

/// The mods, or the modules and the one that starts first.
fn hosted(call: &mut Call) -> Result<(Value, Option<String>)> {
    let project = &call.engine.core.project;
    let Some(host) = &project.host else { return Ok((Value::Nil, None)) };
    call.engine.core.recorder.note_game(host.name());
    let record = |fields: &[(&'static str, &str)]| {
        Value::record(fields.iter().filter(|(_, text)| !text.is_empty()).map(|(name, text)| (*name, Value::text(text))))
    };
    Ok(match host {
        UnrealHost::Ue4ss(mods) => {
            let enabled = mods.iter().filter(|it| it.is_enabled);
            (
                Value::list(
                    enabled.map(|it| record(&[("name", &it.name), ("path", &it.main), ("folder", &it.folder)])),
                ),
                None,
            )
        }
        UnrealHost::UnLua { modules, startup, .. } => {
            let left_out = project.folders_left_out();
            let wanted = modules.iter().filter(|it| !left_out.iter().any(|folder| it.path.starts_with(folder)));
            let records = wanted.map(|it| {
                let file = it.blueprint.as_ref().and_then(|file| file.rsplit_once('.'));
                let asset = file.map(|(name, _)| mounted(project, name)).unwrap_or_default();
                record(&[("name", &it.name), ("path", &it.path), ("class", &it.class), ("blueprint", &asset)])
            });
            (Value::list(records), startup.clone())
        }
    })
}

/// Gives the class's name and those of its ancestors, and whether the last of them is declared too.
fn declared_lineage(call: &mut Call) -> Result<(Value, bool)> {
    let name: Text = call.args()?;
    let lineage = Vec::from_iter(call.engine.core.project.reflection.lineage(&name));
    let undeclared = lineage.last().map_or(Some(&*name), |(_, class)| class.parent.as_deref());
    Ok((Value::list(lineage.iter().map(|(name, _)| *name).chain(undeclared).map(Value::text)), undeclared.is_none()))
}

fn declared_member(call: &mut Call) -> Result<Option<Value>> {
    let (class, name): (Text, Text) = call.args()?;
    Ok(call.engine.core.project.reflection.member(&class, &name).map(|member| match member {
        Member::Property(of) => Value::record([("type", Value::text(of))]),
        Member::Function { parameters, results } => Value::record([
            ("names", Value::list(parameters.iter().map(|(name, _)| Value::text(name)))),
            ("parameters", Value::list(parameters.iter().map(|(_, of)| Value::text(of)))),
            ("results", Value::list(results.iter().map(|of| Value::text(of)))),
        ]),
    }))
}

/// Whether the class's Blueprint or one that it derives from has the name. Gives nothing if none could be read.
fn blueprint_names(call: &mut Call) -> Result<Option<bool>> {
    let (class, name): (Text, Text) = call.args()?;
    let blueprints = call.engine.core.project.reflection.lineage(&class).filter(|(_, class)| !class.names.is_empty());
    Ok(blueprints.map(|(_, class)| class.names.contains(&*name)).max())
}

/// Whether the script at a path names something other than to define it. The last argument says whether it does that.
fn script_uses(call: &mut Call) -> Result<bool> {
    let (path, name, is_defined): (Text, Text, bool) = call.args()?;
    let mut scripts = call.engine.core.recorder.scripts();
    Ok(scripts.any(|(file, script)| file.path == *path && script.usage().mention_count(&name) > is_defined.into()))
}

fn report(call: &mut Call, fault: Fault) -> Result<()> {
    let now = call.now();
    call.engine.core.recorder.report(fault, now);
    Ok(())
}

/// The arguments are what was added, and the site and frame of the first time and of this one.
fn report_repeated(call: &mut Call) -> Result<()> {
    let (what, first, again): (Text, _, _) = (call.args()?, moment(call)?, moment(call)?);
    call.engine.core.recorder.report(rules::repeated_hook::added(&what, first), again);
    Ok(())
}

fn report_reused_address(call: &mut Call) -> Result<()> {
    let ObjectRef(id) = call.args::<Full<ObjectRef>>()?.get();
    let entry = call.engine.core.handles.entry(id);
    let fault = entry.ended.map(|ended| rules::reused_address::tested(id, &entry.resource, entry.made, ended.moment));
    fault.map_or(Ok(()), |fault| report(call, fault))
}
