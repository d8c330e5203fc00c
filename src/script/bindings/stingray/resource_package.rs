//! `ResourcePackage`.

use crate::engine::core::Result;
use crate::script::bind::{Call, Table};

pub fn table() -> Table {
    Table::new("ResourcePackage")
        .add("load", load)
        .add("flush", flush)
        .add("unload", unload)
        .add("has_loaded", |call| {
            call.args().map(|package| call.engine.stingray.has_loaded(&call.engine.core, package))
        })
        .add("has_unloaded", |call| call.args().map(|package| call.engine.stingray.has_unloaded(package)))
        .add("can_unload", can_unload)
}

#[inline(always)]
fn load(call: &mut Call) -> Result<()> {
    let (package, now) = (call.args()?, call.now());
    let (stingray, core) = call.engine.stingray_mut();
    stingray.load_package(core, package, now);
    Ok(())
}

#[inline(always)]
fn flush(call: &mut Call) -> Result<()> {
    let (package, now) = (call.args()?, call.now());
    let (stingray, core) = call.engine.stingray_mut();
    stingray.flush_package(core, package, now);
    Ok(())
}

fn unload(call: &mut Call) -> Result<()> {
    let (package, now) = (call.args()?, call.now());
    let (stingray, core) = call.engine.stingray_mut();
    stingray.unload_package(core, package, now)
}

fn can_unload(call: &mut Call) -> Result<bool> {
    let package = call.args()?;
    Ok(call.engine.stingray.can_unload(&call.engine.core, package))
}
