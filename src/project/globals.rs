//! Which of a game's scripts defines each global.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::files::Files;
use crate::syntax::is_name;

/// Both games define a global at the start of a line: `Name = ...`, `function name(`, or `class("Name"`.
fn defined_by(line: &str) -> Option<&str> {
    let class = || line.strip_prefix("local ")?.split_once("= class(\"")?.1.split('"').next();
    let function = || line.strip_prefix("function ")?.split('(').next();
    class().or_else(function).or_else(|| Some(line.split_once(" = ")?.0)).filter(|name| is_name(name))
}

/// The values are names for `require`. It reads every script, so it is worth keeping.
pub fn definitions(checkout: &Files) -> FxHashMap<String, String> {
    let walk = walkdir::WalkDir::new(checkout.root()).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|file| file.depth() == 0 || !file.file_name().to_string_lossy().starts_with('.'));
    let module = |file: walkdir::DirEntry| {
        let path = file.path().strip_prefix(checkout.root()).ok().filter(|_| file.file_type().is_file())?;
        Some(path.to_str()?.strip_suffix(".lua")?.replace('\\', "/"))
    };
    let modules: Vec<String> = visible.flatten().filter_map(module).collect();
    let globals_of = |module: &String| {
        let text = checkout.read_text(&format!("{module}.lua")).unwrap_or_default();
        text.lines().filter_map(defined_by).map(|name| (name.to_owned(), module.clone())).collect::<Vec<_>>()
    };
    let mut all: Vec<(String, String)> = modules.par_iter().flat_map_iter(globals_of).collect();
    // Many files add to one table. The one that is named after it comes last, and wins.
    all.sort_by_cached_key(|(name, module)| module.replace('_', "").ends_with(&format!("/{}", name.to_lowercase())));
    all.into_iter().collect()
}
