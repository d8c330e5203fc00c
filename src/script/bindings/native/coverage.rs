//! What our Lua needs to compile a script with probes, and to tell of those that are reached.

use crate::capture::FileId;
use crate::engine::core::Result;
use crate::script::bind::{Call, Return, Table, later};
use crate::script::value::Value;
use crate::syntax::{PLACEHOLDER, Script};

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

/// Gives the file's source with probes, and how many those are. Gives nothing if its tree has a defect.
fn probed(call: &mut Call) -> Result<Option<(Value, usize)>> {
    let file = file_argument(call)?;
    let script = call.engine.core.recorder.script(file).filter(|script| script.tree.defect().is_none());
    Ok(script.map(Script::probed).map(|probed| (Value::Text(probed.source.clone()), probed.blocks)))
}

/// The file compiled with its probes.
fn measured(call: &mut Call) -> Result<()> {
    let file = file_argument(call)?;
    if let Some(script) = call.engine.core.recorder.script(file) {
        let outline = script.probed().outline.clone();
        call.engine.core.recorder.add_outline(file, outline);
    }
    Ok(())
}

/// The file runs as it is written.
fn unmeasured(call: &mut Call) -> Result<()> {
    let (file, recorder) = (file_argument(call)?, &call.engine.core.recorder);
    let defect = recorder.script(file).and_then(|script| script.tree.defect());
    recorder.note_unmeasured(
        file,
        defect.unwrap_or_else(|| "it is at one of Lua's limits, with no room for probes".to_owned()),
    );
    Ok(())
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

fn ran(call: &mut Call) -> Result<()> {
    let (file, block): (_, usize) = (file_argument(call)?, call.args()?);
    call.engine.core.recorder.note_ran(file, block as u32);
    Ok(())
}
