//! Rewords other rules' findings for mods, which reach the engine through the game's managers.

use super::not_loaded::{self, Holder};
use super::rule::Fault;
use crate::capture::{Role, Severity, Site};

pub fn spawned_early(kind: &str, name: &str, holder: Holder, reference: &str) -> Fault {
    let (package, is_unloaded) = match &holder {
        Holder::Loading(package, ..) | Holder::NotFlushed(package, ..) => (package.clone(), false),
        Holder::Unloaded(package, ..) => (package.clone(), true),
        Holder::None | Holder::NeverLoaded(_) => return not_loaded::spawned(kind, name, holder),
    };
    let mut fault = not_loaded::spawned(kind, name, holder);
    if is_unloaded {
        fault.message += &format!(", when the reference \"{reference}\" dropped it");
    } else {
        fault.message = format!(
            "{kind} \"{name}\" is not loaded: \"{package}\" is still loading, for the reference \"{reference}\""
        );
        fault.help = "spawn in the load's callback, or once Managers.package:has_loaded says so".to_owned();
        fault.example = Some(format!("if Managers.package:has_loaded({package:?}) then\n  -- spawn here\nend"));
    }
    fault
}

pub fn of_another_level(name: &str, folder: &str) -> Fault {
    let fault = not_loaded::RULE.diagnose(
        format!("{name} not loaded"),
        format!("unit \"{name}\" belongs to the level in {folder}, and the mod holds no package"),
        "load a package that holds it, and spawn once Managers.package:has_loaded says so",
    );
    assuming(fault, "this runs in another level, whose packages lack it")
}

pub fn dropped_in_use(mut fault: Fault, reference: Option<&str>) -> Fault {
    if let Some(name) = reference {
        fault.message += &format!(": the reference \"{name}\" dropped it");
    }
    fault
}

pub fn still_held(mut fault: Fault, reference: Option<&str>) -> Fault {
    if let Some(name) = reference {
        fault.message += &format!(": the reference \"{name}\" still holds it");
        fault.help =
            "match each load with a release (Darktide) or an unload (Vermintide 2), in on_unload at the latest"
                .to_owned();
        fault.example = Some(format!(
            "Managers.package:release(id) -- Darktide\nManagers.package:unload(name, {name:?}) -- Vermintide 2"
        ));
    }
    fault
}

/// What no line of a mod made is an entry of `POSITION_LOOKUP`.
pub fn stale_lookup(fault: &mut Fault) {
    if let Some(made) =
        fault.related.iter_mut().find(|step| step.role == Role::Made && step.moment.site == Site::ENGINE)
    {
        made.note = "the game filled POSITION_LOOKUP".to_owned();
        fault.help = "POSITION_LOOKUP is refilled after mods update, so in update, commands and keybinds ask \
                      Unit.world_position; to keep a position, store it in a Vector3Box"
            .to_owned();
    }
}

pub fn looked_up(mut death: Fault, symptom: &str) -> Fault {
    death.message += &format!(", so the game gave nil for it: {symptom}");
    death
}

/// A false error costs more than a miss, so what rests on a guess is a warning that names the guess.
pub fn assuming(mut fault: Fault, assumption: &str) -> Fault {
    if fault.severity == Severity::Error {
        fault.severity = Severity::Warning;
        fault.message += &format!(" (assuming that {assumption})");
    }
    fault
}
