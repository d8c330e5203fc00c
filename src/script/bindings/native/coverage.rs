//! What our Lua needs to compile a script with probes, and to tell of those that are reached.

use crate::capture::FileId;
use crate::engine::core::{Recorder, Result};
use crate::script::bind::{Call, Return, Table, later};
use crate::script::value::Value;
use crate::syntax::{PLACEHOLDER, Probed};

pub fn natives(native: Table) -> Table {
    native
        .add("probed", probed)
        .add("measured", measured)
        .add("unmeasured", unmeasured)
        .add("plant", plant)
        .add("uproot", uproot)
        .add("ran", ran)
}

fn file_argument(call: &mut Call) -> Result<FileId> {
    Ok(FileId(call.args::<usize>()? as u32))
}

/// Every run of a search but the tour is traced.
fn probed_file(recorder: &Recorder, file: FileId) -> Option<&Probed> {
    let script = recorder.script(file).filter(|script| script.tree.defect().is_none())?;
    Some(script.probed(!recorder.exercise.tape.is_tour()))
}

/// Gives the file's source with probes, and how many those are. Gives nothing if its tree has a defect.
fn probed(call: &mut Call) -> Result<Option<(Value, usize)>> {
    let ((file, is_reload), recorder) = ((file_argument(call)?, call.lua.is_true(2)), &call.engine.core.recorder);
    let Some(probed) = probed_file(recorder, file) else { return Ok(None) };
    let keeping =
        recorder.script(file).filter(|_| is_reload).map(|it| it.tree.probed_to_keep(!recorder.exercise.tape.is_tour()));
    Ok(Some((Value::Text(keeping.map_or_else(|| probed.source.clone(), |it| it.source)), probed.blocks)))
}

/// The file compiled with its probes.
fn measured(call: &mut Call) -> Result<()> {
    let (file, recorder) = (file_argument(call)?, &mut call.engine.core.recorder);
    if let Some(outline) = probed_file(recorder, file).map(|probed| probed.outline.clone()) {
        recorder.add_outline(file, outline);
    }
    tell_debugger(call, file)
}

/// The file runs as it is written.
fn unmeasured(call: &mut Call) -> Result<()> {
    let (file, recorder) = (file_argument(call)?, &call.engine.core.recorder);
    let defect = recorder.script(file).and_then(|script| script.tree.defect());
    recorder.note_unmeasured(
        file,
        defect.unwrap_or_else(|| "it is at one of Lua's limits, with no room for probes".to_owned()),
    );
    tell_debugger(call, file)
}

/// The arguments are a function, and the table that its probes are to read.
fn plant(_: &mut Call) -> Result<impl Return + use<>> {
    Ok(later(|out| {
        out.plant_table(1, PLACEHOLDER, 2);
    }))
}

fn uproot(_: &mut Call) -> Result<impl Return + use<>> {
    Ok(later(|out| {
        out.uproot_tables(1, PLACEHOLDER);
    }))
}

/// Gives whether it is the block's first run, and whether its probe must fire the next time too.
fn ran(call: &mut Call) -> Result<(bool, bool)> {
    let (file, block): (_, usize) = (file_argument(call)?, call.args()?);
    let (lua, context) = (call.lua, &mut **call);
    let recorder = &mut context.engine.core.recorder;
    Ok((recorder.note_ran(file, block as u32), context.debugger.on_probe(lua, (file, block as u32), recorder)))
}

fn tell_debugger(call: &mut Call, file: FileId) -> Result<()> {
    let (lua, context) = (call.lua, &mut **call);
    context.debugger.on_compiled(lua, file, &mut context.engine.core.recorder);
    Ok(())
}
