//! What the sandbox, in `assets/lua`, needs from Rust.

use crate::engine::core::Result;
use crate::rules;
use crate::script::bind::{Call, Table, Text};
use crate::script::value::Value;

pub fn natives(native: Table) -> Table {
    native
        .add("is_trusted", |call| Ok(call.engine.core.project.files.is_trusted))
        .add("project_root", |call| Ok(call.engine.core.project.files.root().to_string_lossy().into_owned()))
        .add("read_file", read_file)
        .add("refuse", refuse)
}

/// Gives the contents, or nil and the reason if there is such a file.
fn read_file(call: &mut Call) -> Result<(Option<Value>, Option<String>)> {
    let name: Text = call.args()?;
    let files = &mut call.engine.core.project.files;
    Ok(match files.find_named(&name).map(|path| files.read_for_script(&path)) {
        Some(Ok(bytes)) => (Some(Value::Text(bytes)), None),
        Some(Err(cause)) => (None, Some(cause.to_string())),
        None => (None, None),
    })
}

/// Notes what a script tried, and gives nil and the reason, as Lua's own functions do when they fail.
fn refuse(call: &mut Call) -> Result<(Value, String)> {
    let (what, now): (Text, _) = (call.args()?, call.now());
    let fault = rules::sandboxed::refused(&what);
    let reason = format!("{} (--trust would)", fault.message);
    call.engine.core.recorder.report(fault, now);
    Ok((Value::Nil, reason))
}
