//! The handles that scripts must end themselves, and those that they never did.

use crate::capture::{HandleId, HandleKind};
use crate::engine::core::Core;
use crate::engine::stingray::{Package, State, Stingray};
use crate::engine::unreal::Unreal;
use crate::rules;

/// The live handles that scripts made one by one, oldest first. What an owner brought along is left out.
pub fn scripts_handles(core: &Core, stingray: &Stingray, unreal: &Unreal) -> Vec<HandleId> {
    let units = stingray.units.iter().filter(|(_, unit)| unit.level.is_none()).map(|(handle, _)| handle.id);
    let levels = stingray.levels.iter().map(|(handle, _)| handle.id);
    let packages = stingray.packages.iter().filter(|(_, package)| !package.is_boot).map(|(handle, _)| handle.id);
    let worlds = stingray.worlds.iter().map(|(handle, _)| handle.id);
    let objects = unreal.objects.iter().filter(|(_, object)| object.stands_for.is_none()).map(|(handle, _)| handle.id);
    let instances = stingray
        .instances
        .iter()
        .filter(|(_, instance)| matches!(instance.state, State::Made))
        .map(|(handle, _)| handle.id);
    let mut all: Vec<HandleId> =
        units.chain(levels).chain(packages).chain(worlds).chain(objects).chain(instances).collect();
    all.retain(|id| core.recorder.is_inspected(core.handles.entry(*id).made.site));
    all.sort();
    all
}

/// Reports what scripts made and left alive. What a level placed goes with the level.
pub fn report_leaks(core: &mut Core, stingray: &Stingray, unreal: &Unreal) {
    for id in scripts_handles(core, stingray, unreal) {
        let entry = core.handles.entry(id);
        if !matches!(entry.kind, HandleKind::World | HandleKind::Object) {
            let reference = core.handles.live::<Package>(id).and_then(|it| stingray.packages[it].reference.as_deref());
            let fault = rules::leaked_handle::outlived(id, entry.kind, &entry.resource);
            core.recorder.report(rules::in_mods::still_held(fault, reference), entry.made);
        }
    }
}
