//! `Level`.

use crate::engine::core::{Handle, Result};
use crate::engine::stingray::{Level, NodeIndex, Unit};
use crate::script::bind::{Call, Table, Text};
use crate::script::value::Value;

pub fn table() -> Table {
    Table::new("Level")
        .add("world", |call| call.args().map(|level| call.engine.stingray.levels[level].world))
        .add("pose", |call| call.args().map(|level| call.engine.stingray.levels[level].pose))
        .add("name", |call| {
            call.args().map(|level: Handle<Level>| call.engine.core.handles.entry(level.id).resource.to_string())
        })
        .add("units", |call| {
            call.args().map(|level| Value::list(call.engine.stingray.level_units(&call.engine.core, level)))
        })
        .add("unit_by_index", unit_by_index)
        .add("unit_index", unit_index)
        .add("unit_by_id", unit_by_id)
        .script_data::<Handle<Level>>()
        .flow_variables::<Handle<Level>>()
}

fn unit_by_index(call: &mut Call) -> Result<Option<Handle<Unit>>> {
    let (level, NodeIndex(index)) = call.args()?;
    Ok(call.engine.stingray.levels[level].units.get(index as usize).and_then(|id| call.engine.core.handles.live(*id)))
}

fn unit_index(call: &mut Call) -> Result<Option<usize>> {
    let (level, unit): (_, Handle<Unit>) = call.args()?;
    let index = call.engine.stingray.levels[level].units.binary_search(&unit.id).ok();
    Ok(index.map(|index| index + call.engine.stingray.index_base as usize))
}

fn unit_by_id(call: &mut Call) -> Result<Option<Handle<Unit>>> {
    let (level, id): (_, Text) = call.args()?;
    Ok(call
        .engine
        .stingray
        .level_units(&call.engine.core, level)
        .into_iter()
        .find(|unit| call.engine.stingray.units[*unit].level_id.as_deref() == Some(&id)))
}
