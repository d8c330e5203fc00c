//! How our Lua reads the run's tape.

use std::sync::atomic::Ordering;

use twox_hash::XxHash64;

use crate::capture::Site;
use crate::engine::core::Result;
use crate::script::bind::{Call, Table, Text};
use crate::script::value::Value;
use crate::script::vm::instructions_run;

pub fn natives(native: Table) -> Table {
    native
        .add("tape", tape)
        .add("draw", draw)
        .add("end_run", end_run)
        .add("count_work", count_work)
        .add("instructions_run", |_| Ok(instructions_run() as f64))
        .add("note_released", note_released)
}

fn tape(call: &mut Call) -> Result<Value> {
    Ok(Value::list(call.engine.core.recorder.exercise.tape.0.iter().map(|cell| Value::Integer((*cell).into()))))
}

/// A choice goes by its label, and not by how many came before. The order of `pairs` differs from run to run, and
/// would shift them all.
fn draw(call: &mut Call) -> Result<f64> {
    let (cell, label): (usize, Text) = call.args()?;
    Ok(f64::from(XxHash64::oneshot(cell as u64, label.as_bytes()) as u32) / (f64::from(u32::MAX) + 1.0))
}

fn end_run(call: &mut Call) -> Result<()> {
    call.engine.core.quit_requested = true;
    Ok(())
}

fn count_work(call: &mut Call) -> Result<()> {
    let work: f64 = call.args()?;
    call.engine.core.recorder.exercise.totals.work.fetch_add(work as u64, Ordering::Relaxed);
    Ok(())
}

fn note_released(call: &mut Call) -> Result<()> {
    let (site, recorder): (usize, _) = (call.args()?, &call.engine.core.recorder);
    recorder.exercise.totals.releasing().insert(recorder.sources.label(Site(site as u32)));
    Ok(())
}
