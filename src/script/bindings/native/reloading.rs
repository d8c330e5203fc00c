//! What `assets/lua/runtime/reloading.lua` needs from Rust.

use crate::capture::FileId;
use crate::engine::core::Result;
use crate::script::bind::{Call, Table, Text};
use crate::script::sites::file_of;
use crate::script::value::Value;
use crate::syntax::{FileLocal, file_local_at};

pub fn natives(native: Table) -> Table {
    native.add("file_locals", file_locals).add("file_local_key", file_local_key).add("note_local", note_local)
}

/// By their keys.
fn file_locals(call: &mut Call) -> Result<Value> {
    let file = FileId(call.args::<usize>()? as u32);
    let script = call.engine.core.recorder.script(file);
    let locals = script.into_iter().flat_map(|script| script.file_locals());
    Ok(Value::Table(Vec::new(), locals.map(|local| (Value::text(&local.key), described(local))).collect()))
}

fn described(local: &FileLocal) -> Value {
    let fields = local.fields.iter().map(|(name, code)| (Value::text(name), Value::text(code))).collect();
    Value::record([
        ("name", Value::text(&local.name)),
        ("declaration", Value::text(&local.declaration)),
        ("fields", Value::Table(Vec::new(), fields)),
        ("is_state", Value::Bool(local.is_state)),
    ])
}

/// The arguments are a file's path, the name of an upvalue, and its function. Gives the key of the top-level local
/// that the upvalue is, if the function is from some version of that file.
fn file_local_key(call: &mut Call) -> Result<Option<String>> {
    let ((path, name), recorder): ((Text, Text), _) = (call.args()?, &call.engine.core.recorder);
    Ok(call.lua.definition(3).and_then(|level| {
        let file = file_of(&level, recorder).filter(|file| recorder.sources[*file].path == *path)?;
        Some(file_local_at(recorder.script(file)?.file_locals(), &name, level.defined_at)?.key.clone())
    }))
}

/// The arguments are its name, and whether it has kept its value.
fn note_local(call: &mut Call) -> Result<()> {
    let (name, is_kept): (Text, bool) = call.args()?;
    call.engine.core.agenda.reloaded_locals.push((name.into_owned(), is_kept));
    Ok(())
}
