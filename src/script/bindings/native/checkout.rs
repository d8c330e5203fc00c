//! What our Lua may ask of the game's checkout, and how it tells of what that lacks.

use crate::engine::core::Result;
use crate::project::Project;
use crate::script::bind::{Call, Table, Text};

pub fn natives(native: Table) -> Table {
    native.add("game_module", game_module)
}

/// The module that defines a global.
fn game_module(call: &mut Call) -> Result<Option<String>> {
    let (name, Project { files, game_globals, .. }): (Text, _) = (call.args()?, &call.engine.core.project);
    Ok(files.game().and_then(|game| game_globals.ask(game, |index| index.module_of(&name, game).map(str::to_owned))))
}
