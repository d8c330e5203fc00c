//! Objects that are reached through a const parameter.
//!
//! An object has one userdata, so that it works as a key, and so the userdata cannot say how it was reached. The
//! script's syntax does: a use is followed from its line out through the calls, to the parameter that it came from.

use crate::capture::{HandleId, Moment};
use crate::script::bind::Call;
use crate::script::sites::file_of;
use crate::syntax::{ParameterId, ParameterUse};

/// Says what the function at `position` is about to get as its parameter in `place`, if that is a const object.
pub fn note_passed(call: &mut Call, position: i32, place: usize, object: Option<HandleId>) {
    if object.is_none() && call.const_objects.is_empty() {
        return;
    }
    let Some(body) = call.lua.definition(position) else { return };
    let Some(file) = file_of(&body, &call.engine.core.recorder) else { return };
    let (key, now) = ((file, ParameterId { last_line: body.ends_at, place }), call.now());
    match object {
        Some(object) => call.const_objects.insert(key, (object, now)),
        None => call.const_objects.remove(&key),
    };
}

/// Gives the call that made the object const, if the running line uses it through such a parameter.
pub fn const_since(call: &Call, object: HandleId, how: impl FnOnce() -> ParameterUse) -> Option<Moment> {
    call.const_objects.values().find(|(passed, _)| *passed == object)?;
    let (recorder, mut how) = (&call.engine.core.recorder, how());
    for level in (1..).map_while(|level| call.lua.level(level)) {
        let Some(file) = file_of(&level, recorder) else { continue };
        let parameter = recorder.script(file)?.parameter_used(level.line, how)?;
        match call.const_objects.get(&(file, parameter)) {
            Some((passed, since)) if *passed == object => return Some(*since),
            _ if parameter.last_line == level.ends_at => how = ParameterUse::Passes(parameter.place),
            _ => return None,
        }
    }
    None
}
