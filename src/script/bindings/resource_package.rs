//! `ResourcePackage`.

use crate::engine::core::Result;
use crate::script::call::Call;
use crate::script::table::Table;

pub fn table() -> Table {
    Table::new("ResourcePackage")
        .add("load", load)
        .add("flush", flush)
        .add("unload", unload)
        .add("has_loaded", |call| call.args().map(|package| call.engine.has_loaded(package)))
        .add("has_unloaded", |call| call.args().map(|package| call.engine.has_unloaded(package)))
        .add("can_unload", |call| call.args().map(|package| call.engine.unload_fault(package).is_none()))
}

fn load(call: &mut Call) -> Result<()> {
    let (package, now) = (call.args()?, call.now());
    call.engine.load_package(package, now);
    Ok(())
}

fn flush(call: &mut Call) -> Result<()> {
    let (package, now) = (call.args()?, call.now());
    call.engine.flush_package(package, now);
    Ok(())
}

fn unload(call: &mut Call) -> Result<()> {
    let (package, now) = (call.args()?, call.now());
    call.engine.unload_package(package, now)
}
