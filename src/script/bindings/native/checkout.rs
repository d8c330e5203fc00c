//! What our Lua may ask of the game's checkout, and how it tells of what that lacks.

use crate::engine::core::Result;
use crate::project::{Files, GameGlobals, Project};
use crate::rules;
use crate::script::bind::{Call, Table, Text};
use crate::text::words;

pub fn natives(native: Table) -> Table {
    native
        .add("has_checkout", |call| Ok(call.engine.core.project.files.game().is_some()))
        .add("game_module", game_module)
        .add("game_has_words", game_has_words)
        .add("report_no_module", |call| report_lack(call, "module", GameGlobals::nearest_module))
        .add("report_no_class", |call| report_lack(call, "class", GameGlobals::nearest_class))
        .add("report_no_function", report_no_function)
}

/// Gives nothing without a checkout.
fn ask<T>(call: &Call, question: impl FnOnce(&mut GameGlobals, &Files) -> Option<T>) -> Option<T> {
    let Project { files, game_globals, .. } = &call.engine.core.project;
    files.game().and_then(|game| game_globals.ask(game, |index| question(index, game)))
}

/// The arguments that are left.
pub fn texts(call: &mut Call) -> Result<Vec<String>> {
    (0..call.remaining()).map(|_| call.args().map(Text::into_owned)).collect()
}

/// The module that defines a global.
fn game_module(call: &mut Call) -> Result<Option<String>> {
    let name: Text = call.args()?;
    Ok(ask(call, |index, game| index.module_of(&name, game).map(str::to_owned)))
}

fn game_has_words(call: &mut Call) -> Result<Option<bool>> {
    let words = texts(call)?;
    Ok(ask(call, |index, _| Some(index.has_together(&Vec::from_iter(words.iter().map(String::as_str))))))
}

/// The frameworks log it and go on, so nothing is raised.
fn report(call: &mut Call, what: &str, nearest: Option<&str>) -> Result<()> {
    let now = call.now();
    call.engine.core.recorder.report(rules::not_there::not_in_the_game(what, nearest), now);
    Ok(())
}

type Nearest = for<'a> fn(&'a GameGlobals, &str) -> Option<&'a str>;

fn report_lack(call: &mut Call, kind: &str, nearest: Nearest) -> Result<()> {
    let name: Text = call.args()?;
    let nearest = ask(call, |index, _| nearest(index, &name).map(str::to_owned));
    report(call, &format!("{kind} {name}"), nearest.as_deref())
}

/// The arguments are the table's name, the function's, and those of the functions that the table has.
fn report_no_function(call: &mut Call) -> Result<()> {
    let ((owner, name), others): ((Text, Text), _) = (call.args()?, texts(call)?);
    report(call, &format!("function {owner}.{name}"), words::nearest(&name, others.iter().map(String::as_str)))
}
