//! How the stock game tells of what it lacks, and of what it has deleted.

use crate::capture::{Frame, Moment, Phase, Site};
use crate::engine::core::{Core, Handle, Result};
use crate::engine::stingray::Package;
use crate::rules;
use crate::script::bind::{Call, Table, Text};
use crate::script::blame::{Absence, Nil};

pub fn natives(native: Table) -> Table {
    native
        .add("withhold", withhold)
        .add("note_made_up_box", note_made_up_box)
        .add("note_gone", note_gone)
        .add("report_piled_up", report_piled_up)
        .add("report_levels_unit", report_levels_unit)
        .add("note_absent", note_absent)
        .add("raise_absent", raise_absent)
        .add("raise_deleted", raise_deleted)
}

pub fn note_nil(call: &mut Call, nil: Nil) {
    let now = call.now();
    let callers = call.engine.core.recorder.sources.stack(now).iter().map(|entry| entry.site);
    let sites = std::iter::once(now.site).chain(callers).collect();
    call.stand_ins.note_nil(sites, nil);
}

/// The game is about to give nil. If something made up led the mod here, the real game might never be asked.
fn note_absent(call: &mut Call) -> Result<()> {
    let ((what, when, key), site): ((Text, Text, Text), _) = (call.args()?, call.site());
    let absence = || Absence { what: what.to_string(), when: when.to_string(), key: key.to_string() };
    if call.engine.core.recorder.phase == Phase::Boot {
        call.stand_ins.absent_at_load.push((site, absence()));
    }
    match call.blame().assumed() {
        Some(_) => {
            call.stand_ins.last_use = Some((site, format!("absence of {what}")));
            call.stand_ins.withheld.insert(key.to_string());
        }
        None => note_nil(call, Nil::Absent(absence())),
    }
    Ok(())
}

fn raise_absent(call: &mut Call) -> Result<()> {
    let (what, when): (Text, Text) = call.args()?;
    let fault = rules::not_there::absent(&what, &when, None);
    Err(match call.blame().assumed() {
        Some(assumption) => rules::inspector_limit::assumed(&format!("the guess that {assumption}"), &fault.message),
        None => fault,
    })
}

pub fn moment(call: &mut Call) -> Result<Moment> {
    let (site, frame): (usize, usize) = call.args()?;
    Ok(Moment::new(Frame(frame as u32), Site(site as u32)))
}

/// The arguments are the object, its class, the key that was read, and the site and frame of its two ends.
fn raise_deleted(call: &mut Call) -> Result<()> {
    call.advance();
    let ((class, key), made, ended): ((Text, Text), _, _) = (call.args()?, moment(call)?, moment(call)?);
    let fault = rules::dead_handle::deleted_object(&class, &key, made, ended, call.engine.core.frame());
    // Which of the game's objects end together is a guess from their names, in the tour too.
    Err(match call.blame().assumed().filter(|_| ended.site == Site::ENGINE) {
        Some(assumption) => rules::in_mods::assuming(fault, &assumption),
        None => fault,
    })
}

/// Nil is about to be made up for a name.
fn withhold(call: &mut Call) -> Result<()> {
    let (name, site): (Text, _) = (call.args()?, call.site());
    call.stand_ins.last_use = Some((site, format!("nil in {name}")));
    call.stand_ins.withheld.insert(name.into_owned());
    Ok(())
}

/// As `note_absent`, for what the mod has kept from a time when it was there.
fn note_gone(call: &mut Call) -> Result<()> {
    let (what, when, key): (Text, Text, Text) = call.args()?;
    note_nil(call, Nil::Absent(Absence { what: what.into_owned(), when: when.into_owned(), key: key.into_owned() }));
    Ok(())
}

/// The arguments are the first of the references, and how many they are.
fn report_piled_up(call: &mut Call) -> Result<()> {
    let (package, count): (Handle<Package>, usize) = call.args()?;
    let Core { handles, recorder, .. } = &mut call.engine.core;
    let entry = handles.entry(package.id);
    recorder.report(rules::growth::references(package.id, &entry.resource, count), entry.made);
    Ok(())
}

/// The arguments are the unit's resource, and the folder of the level that has it.
fn report_levels_unit(call: &mut Call) -> Result<()> {
    let ((name, folder), now): ((Text, Text), _) = (call.args()?, call.now());
    call.engine.core.recorder.report(rules::in_mods::of_another_level(&name, &folder), now);
    Ok(())
}

fn note_made_up_box(call: &mut Call) -> Result<()> {
    call.stand_ins.last_use = Some((call.site(), "box".to_owned()));
    call.stand_ins.has_made_up_a_box = true;
    Ok(())
}
