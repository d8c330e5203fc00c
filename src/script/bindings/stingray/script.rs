//! `Script`. Its functions that load code or make tables are in `assets/lua`.

use super::operators::engine_type_name;
use crate::capture::{SLOT_BYTES, TempKind};
use crate::engine::core::Result;
use crate::rules;
use crate::script::bind::{Call, Table, Text};

pub fn table() -> Table {
    Table::new("Script")
        .singleton("temp_byte_count", temp_byte_count)
        .singleton("set_temp_byte_count", |call| call.args().and_then(|bytes| rewind(call, bytes, false)))
        .singleton("temp_count", temp_count)
        .singleton("set_temp_count", |call| {
            call.args().and_then(|slots: f64| rewind(call, slots * f64::from(SLOT_BYTES), true))
        })
        .singleton("type_name", type_name)
        .singleton("index_offset", |call| Ok(call.engine.stingray.index_base))
        .singleton("set_index_offset", set_index_offset)
        .singleton("exists", exists)
        .singleton("callstack", callstack)
}

fn temp_byte_count(call: &mut Call) -> Result<u32> {
    call.engine.stingray.counts_temps = false;
    Ok(call.engine.stingray.temps.used_slots() * SLOT_BYTES)
}

/// The first number alone is the mark: it counts slots of every type.
fn temp_count(call: &mut Call) -> Result<(u32, u32, u32)> {
    call.engine.stingray.counts_temps = true;
    let temps = &mut call.engine.stingray.temps;
    Ok((temps.used_slots(), temps.live_count(TempKind::Quaternion), temps.live_count(TempKind::Matrix4x4)))
}

fn rewind(call: &mut Call, bytes: f64, is_by_count: bool) -> Result<()> {
    call.engine.stingray.counts_temps = is_by_count;
    let (slot, site) = (bytes / f64::from(SLOT_BYTES), call.site());
    if slot == f64::from(slot as u32) && call.engine.stingray.temps.rewind(slot as usize, site) {
        return Ok(());
    }
    Err(rules::wrong_type::rewind(bytes, call.engine.stingray.temps.used_slots() * SLOT_BYTES))
}

/// A stale temporary is only "userdata".
fn type_name(call: &mut Call) -> Result<String> {
    Ok(match call.next_light().any_temp() {
        Some((kind, serial)) => {
            call.engine.stingray.temps.slot_of(serial).map_or("userdata", |_| engine_type_name(kind)).to_owned()
        }
        None => call.full_type_name(1),
    })
}

fn set_index_offset(call: &mut Call) -> Result<()> {
    call.engine.stingray.index_base = match call.args::<usize>()? {
        base @ (0 | 1) => base as u32,
        _ => return Err(call.wrong_value("0 or 1", "Vermintide 2 uses 0; Stingray and Darktide use 1")),
    };
    Ok(())
}

fn callstack(call: &mut Call) -> Result<String> {
    let now = call.now();
    let sources = &call.engine.core.recorder.sources;
    Ok(sources
        .stack(now)
        .iter()
        .map(|entry| format!("{}: in {}\n", sources.label(entry.site), entry.function))
        .collect())
}

fn exists(call: &mut Call) -> Result<bool> {
    let name: Text = call.args()?;
    let (stingray, core) = call.engine.stingray_mut();
    Ok(stingray.can_get(core, "lua", &name))
}
