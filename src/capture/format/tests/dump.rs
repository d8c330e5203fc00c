//! Spells out all that a capture holds, so that a test can tell if an old file has lost anything.

use std::fmt::{Result, Write};

use crate::capture::catalog::{AssetId, AssetRecord};
use crate::capture::coverage::ScriptSummary;
use crate::capture::finding::{Diagnosis, Finding, FindingId, SlotStory};
use crate::capture::frames::{Summary, Totals};
use crate::capture::handles::HandleRecord;
use crate::capture::holders::{Holder, HolderStep};
use crate::capture::hooks::Hook;
use crate::capture::place::{Frame, Moment, Site};
use crate::capture::recording::Capture;
use crate::capture::temps::LogBlock;
use crate::capture::values::{Contents, StorageName};

/// Values alone, with no names of fields, so that the working types are free to change.
pub fn whole(capture: &Capture, out: &mut String) -> Result {
    sources(capture, out)?;
    coverage(capture, out)?;
    findings(capture, out)?;
    handles(capture, out)?;
    assets(capture, out)?;
    history(capture, out)?;
    for frame in frames(capture) {
        totals(capture, frame, out)?;
        values(capture, frame, out)?;
    }
    Ok(())
}

fn frames(capture: &Capture) -> impl Iterator<Item = Frame> {
    (0..=capture.last_frame().0).map(Frame)
}

fn site(capture: &Capture, site: Site) -> String {
    let file = capture.sources.line(site).map(|line| format!(" (file {})", line.file.0));
    let tail = if site.is_tail_call() { " by a tail call" } else { "" };
    format!("{}{}{tail}", capture.sources.label(site), file.unwrap_or_default())
}

fn moment(capture: &Capture, at: Moment) -> String {
    format!("[frame {} at {}, stack {:?}]", at.frame, site(capture, at.site), at.stack.map(|id| id.index()))
}

fn holder(capture: &Capture, holder: &Holder) -> String {
    let step = |step: &HolderStep| format!("{} = {} at {};", step.text, step.value, site(capture, step.site));
    holder.steps.iter().map(step).collect()
}

fn sources(capture: &Capture, out: &mut String) -> Result {
    for file in &capture.sources.files {
        writeln!(out, "file {} {:?}", file.path, Vec::from_iter(file.lines()))?;
    }
    for (id, stack) in capture.sources.stacks.iter().enumerate() {
        let calls = stack.iter().map(|call| format!("{} in {}", site(capture, call.site), call.function));
        writeln!(out, "stack {id} {:?}", Vec::from_iter(calls))?;
    }
    Ok(())
}

fn coverage(capture: &Capture, out: &mut String) -> Result {
    let (coverage, inventory) = (&capture.coverage, &capture.coverage.inventory);
    writeln!(out, "inventory {:?}", (&inventory.flow_callbacks, &inventory.scenario, inventory.stress_seed))?;
    for ScriptSummary { path, functions, .. } in &inventory.scripts {
        writeln!(out, "script {path} {functions:?}")?;
    }
    for (file, outline) in &coverage.outlines {
        let first_run = |block| coverage.first_run(*file, block).map(|frame| frame.0);
        let lines = outline.lines.iter().map(|block| (block, first_run(*block)));
        let functions = outline.functions.iter().map(|it| (it.line, it.block, first_run(it.block)));
        writeln!(out, "outline {} {:?} {:?}", file.0, Vec::from_iter(lines), Vec::from_iter(functions))?;
    }
    for function in capture.tested_by(capture.last_frame()).unrun() {
        writeln!(out, "not run {}:{} {}", function.path, function.line, function.name)?;
    }
    Ok(())
}

fn findings(capture: &Capture, out: &mut String) -> Result {
    for (id, finding) in (0..).map(FindingId).zip(&capture.findings) {
        let Finding { diagnosis, at, phase, repeats, held_by, locals, withdrawn, step, is_allowed } = finding;
        let Diagnosis { rule, severity, title, message, help, example, column, .. } = diagnosis;
        writeln!(out, "finding {rule} {} {} {}", severity.name(), moment(capture, *at), phase.name())?;
        writeln!(out, "  says {:?}", (title, message, help, example, column, step))?;
        writeln!(out, "  counts {:?}", (repeats.count, repeats.raised, repeats.uncaught, withdrawn, is_allowed))?;
        let occurred = frames(capture).filter(|frame| capture.occurrences_of(id, frame.next()).contains(frame));
        writeln!(out, "  frames {:?}", Vec::from_iter(occurred.map(|frame| frame.0)))?;
        writeln!(out, "  about {:?} at {:?}", diagnosis.subject, diagnosis.at.map(|at| moment(capture, at)))?;
        for step in &diagnosis.related {
            writeln!(out, "  {} {} {:?}", step.role.name(), moment(capture, step.moment), step.note)?;
        }
        if let Some(SlotStory { slot, held, would_read, overwritten_by, allocations_before_use }) = &diagnosis.slot {
            let writer = overwritten_by.map(|line| site(capture, line));
            writeln!(out, "  slot {:?}", (slot, held, would_read, writer, allocations_before_use))?;
        }
        let paths = held_by.paths.iter().map(|path| holder(capture, path));
        writeln!(out, "  held by {} {:?}", held_by.slots, Vec::from_iter(paths))?;
        for call in locals {
            writeln!(out, "  locals at {} {:?}", site(capture, call.site), call.variables)?;
        }
    }
    Ok(())
}

fn handles(capture: &Capture, out: &mut String) -> Result {
    for (id, record) in capture.handles.made_by(capture.last_frame()) {
        let HandleRecord { kind, slot, generation, resource, world, owner, made, ended, names, reach, data_since } =
            record;
        writeln!(out, "handle {} {} {resource:?} {}", id.0, kind.name(), moment(capture, *made))?;
        writeln!(out, "  {:?}", (slot, generation, world, owner, names, reach, data_since))?;
        if let Some(ending) = ended {
            writeln!(out, "  ended {} {:?}", moment(capture, ending.moment), ending.cause)?;
        }
    }
    Ok(())
}

fn assets(capture: &Capture, out: &mut String) -> Result {
    let assets = &capture.assets;
    for id in (0..assets.count() as u32).map(AssetId) {
        let AssetRecord { name, kind, bytes, memory_bytes, size_source, presence, is_root, references, .. } =
            &assets[id];
        writeln!(out, "asset {} {:?}", id.0, (name, kind, bytes, memory_bytes, size_source, presence, is_root))?;
        writeln!(out, "  brings {:?}", assets.groups.get(&id))?;
        for reference in references {
            writeln!(out, "  refers to {} {} {:?}", reference.target.0, reference.kind(), reference.via)?;
        }
        for event in assets.events(id) {
            writeln!(out, "  {:?} at {} {}", event.change, event.time, moment(capture, event.moment))?;
        }
        for frame in frames(capture) {
            for hold in assets.chain(id, frame) {
                let link = (&hold.holder, hold.how.as_str(), site(capture, hold.site), hold.asset);
                writeln!(out, "  held in frame {frame} {link:?}")?;
            }
        }
    }
    for freed in &assets.collections {
        writeln!(out, "assets freed {:?}", (freed.frame.0, freed.assets, freed.bytes))?;
    }
    Ok(())
}

fn history(capture: &Capture, out: &mut String) -> Result {
    writeln!(
        out,
        "frames {} {} {:?} {:?}",
        capture.frames.len(),
        capture.frames_run(),
        capture.bookmarks,
        capture.user_actions
    )?;
    for line in capture.output.range(0..capture.output.len()) {
        writeln!(out, "output {} {} {:?}", line.frame, site(capture, line.site), line.text)?;
    }
    for line in &capture.userdata.lines {
        writeln!(out, "userdata {:?}", (line.kind.name(), &line.type_name, site(capture, line.site), line.bytes_each))?;
    }
    for collection in capture.userdata.collections.range(0..capture.userdata.collections.len()) {
        writeln!(
            out,
            "collection {} {} {}",
            moment(capture, collection.moment),
            collection.collected,
            collection.took_ms
        )?;
    }
    for (line, history) in &capture.values.lines {
        let traffic = frames(capture).map(|frame| history.at(frame).map(|total| (total.count, total.bytes)));
        let name = format!("{} {} {}", line.type_name, line.access.name(), site(capture, line.site));
        writeln!(out, "traffic {name} {:?}", Vec::from_iter(traffic))?;
    }
    for reload in &capture.reloads {
        writeln!(out, "reload {:?}", (reload.frame.0, reload.file.0, reload.compiled))?;
        for left in &reload.leftovers {
            let path = left.holder.as_ref().map(|path| holder(capture, path));
            writeln!(out, "  left {:?}", (&left.type_name, site(capture, left.site), left.count, path))?;
        }
    }
    writeln!(out, "mods {:?} {:?}", capture.mods.game, capture.mods.stand_ins)?;
    for Hook { owner, kind, name, site: at, parameters, since, finished, stopped } in &capture.mods.hooks {
        writeln!(
            out,
            "hook {:?}",
            (owner, kind.name(), name, site(capture, *at), parameters, since, finished, stopped)
        )?;
    }
    Ok(())
}

fn totals(capture: &Capture, frame: Frame, out: &mut String) -> Result {
    let Summary { totals, temp_bytes, worst, .. } = capture.frames.of(frame);
    let Totals { live_userdata, userdata_in_frame, live_handles, resident_bytes, lua_bytes } = totals;
    writeln!(
        out,
        "frame {frame} {:?}",
        (temp_bytes.0, worst, resident_bytes, lua_bytes, capture.handles.scans.at(frame))
    )?;
    writeln!(
        out,
        "  live {:?}",
        (live_handles.0, live_userdata.0, userdata_in_frame.made, userdata_in_frame.collected)
    )?;
    let tallies = capture.tallies().map(|line| (line.at(frame).made, line.at(frame).collected));
    writeln!(out, "  tallies {:?}", Vec::from_iter(tallies))?;
    let temps = capture.frames.temps(frame).unwrap();
    let log = temps.log.iter().flat_map(LogBlock::unpack).map(|word| word.0);
    writeln!(out, "  temps {:?}", (temps.capacity_bytes, temps.allocations, temps.rewinds, Vec::from_iter(log)))
}

fn values(capture: &Capture, frame: Frame, out: &mut String) -> Result {
    if let Some(values) = capture.kept.temps(frame) {
        writeln!(out, "  buffer {:?} {:?}", values.at_end, values.rewound)?;
    }
    for (id, _) in capture.handles.made_by(frame) {
        for (path, value) in capture.script_data(id, frame).unwrap_or_default().leaves() {
            writeln!(out, "  data of {} {path} = {value:?}", id.0)?;
        }
    }
    for storage in capture.picture(frame).ok().flatten().iter().flat_map(|picture| &picture.storages) {
        let Contents { type_name, summary, length, rows } = &*storage.contents;
        writeln!(out, "  storage {} {} {:?}", storage.id, moment(capture, storage.made), storage.copy_of)?;
        let rows = rows.iter().map(|row| (&row.name, row.address, &row.text));
        writeln!(out, "    {:?}", (type_name, summary, length, Vec::from_iter(rows)))?;
        for StorageName { moment: at, access, label, path, target, dangles } in &storage.names {
            writeln!(out, "    named {} {:?}", moment(capture, *at), (access.name(), label, path, target.0, dangles))?;
        }
    }
    Ok(())
}
