//! A project in which there was nothing that Tenure could run or read.

use super::rule::{Fault, Rule};
use crate::capture::Severity;
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "nothing-ran",
    severity: Severity::Error,
    verb: "Found",
    explanation: "Only code that runs is checked. With none, a report without findings would say nothing of the \
        project, and would still pass in CI.",
};

fn because(cause: String, help: &str) -> Fault {
    RULE.diagnose("Nothing ran", format!("nothing ran: {cause}"), help)
}

pub fn no_way_in(scripts: usize, example: &str) -> Fault {
    because(
        format!(
            "the project has {}, such as {example}, and nothing that starts one",
            words::plural(scripts as u64, "Lua script")
        ),
        "Tenure starts from a settings.ini, a main.lua, a .mod file, a UE4SS mod's Scripts/main.lua, or the UnLua \
         modules in Content/Script: open the folder that has one, or one .lua file",
    )
}

pub fn angelscript(scripts: usize) -> Fault {
    because(
        format!("the project has {}, and Tenure runs only Lua", words::plural(scripts as u64, "Angelscript file")),
        "`tenure assets` reads its content; to check that alone, set rules.nothing-ran = \"allow\"",
    )
}

pub fn mods_are_off(list: &str) -> Fault {
    because(format!("every mod is switched off in {list}"), "switch one on there, or open that mod's own folder")
}

pub fn unreadable(unreadable: usize, files: usize) -> Fault {
    let (unreadable, files) = (words::count(unreadable as u64), words::plural(files as u64, "asset file"));
    because(
        format!("the project has no script, and {unreadable} of its {files} could not be read"),
        "Tenure reads the editor's own files, of Unreal 4.5 to 5.8: `tenure assets` gives each file's reason",
    )
}
