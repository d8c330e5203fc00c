//! Says why no script has run, where that leaves a check with nothing to go by.

use crate::capture::{Moment, Presence, SizeSource};
use crate::engine::core::Core;
use crate::project::{Project, UnrealHost};
use crate::rules::{Fault, nothing_ran};

/// Call once the project has booted.
pub fn report_idleness(core: &mut Core) {
    let is_idle = core.recorder.scripts().next().is_none();
    if let Some(fault) = is_idle.then(|| cause(&core.project)).flatten() {
        core.recorder.report(fault, Moment::default());
    }
}

fn cause(project: &Project) -> Option<Fault> {
    if project.mods.is_some() {
        return Some(nothing_ran::mods_are_off("mod_load_order.txt"));
    } else if matches!(project.host, Some(UnrealHost::Ue4ss(_))) {
        return Some(nothing_ran::mods_are_off("mods.txt"));
    }
    // A plugin's scripts are not the project's own.
    let own = |kind| {
        let scripts = project.index.of_kind(kind).filter(|(key, _)| !key.name.starts_with("plugins/"));
        Vec::from_iter(scripts.map(|(_, entry)| &entry.path))
    };
    let (lua, angelscript) = (own("lua"), own("as"));
    if let Some(example) = lua.first() {
        return Some(nothing_ran::no_way_in(lua.len(), example));
    } else if !angelscript.is_empty() {
        return Some(nothing_ran::angelscript(angelscript.len()));
    }
    let files = || project.catalog.records.iter().filter(|record| record.size_source != SizeSource::Unknown);
    let unreadable = files().filter(|record| matches!(record.presence, Presence::Unreadable(_))).count();
    (2 * unreadable > files().count()).then(|| nothing_ran::unreadable(unreadable, files().count()))
}
