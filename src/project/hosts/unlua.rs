//! Finds a project's UnLua modules, and the Blueprints that they are bound to.

use std::path::{Path, PathBuf};

use crate::project::files::Files;
use crate::project::index::{Entry, Index};
use crate::project::progress::Progress;
use crate::project::reflection::Class;
use crate::project::spelling::normalize;
use crate::syntax::{Token, tokenize};

/// Where `require` looks (`UnLuaLib.cpp`).
const SCRIPTS: &str = "Content/Script/";

#[derive(Clone)]
pub struct Module {
    /// As `require` takes it.
    pub name: String,
    pub path: String,
    /// The class that it is for: its Blueprint's, or else a guess.
    pub class: String,
    /// The path of that Blueprint's file.
    pub blueprint: Option<String>,
}

pub struct Blueprint {
    pub file: String,
    pub class_name: String,
    pub class: Class,
    /// The modules that it names.
    pub modules: Vec<String>,
}

/// Whether it calls `UnLua.Class` or the older `Class`, and returns something from its top level.
fn is_a_module(source: &str) -> bool {
    let tokens = tokenize(source).into_iter().filter(|(token, _)| !matches!(token, Token::Space | Token::Comment));
    let texts: Vec<&str> = tokens.map(|(_, text)| text).filter(|text| *text != ";").collect();
    let makes_a_class =
        |around: &[&str]| matches!(around, ["UnLua", ".", "Class", _] | [_, "=" | "return", "Class", "("]);
    texts.windows(4).any(makes_a_class) && matches!(texts[..], [.., "return", _] | [.., ")"])
}

/// The project's folder, if the path is its `Content/Script` folder or a module in that.
pub fn project_around(path: &Path) -> Option<PathBuf> {
    let is_scripts = |folder: &&Path| normalize(&format!("{}/", folder.display())).ends_with(&normalize(SCRIPTS));
    let scripts = path.ancestors().find(is_scripts)?;
    let files = Files::new(scripts.parent()?.parent()?.to_owned());
    let is_for_unlua = match path.is_dir() {
        true => path == scripts && files.find(&format!("{SCRIPTS}main.lua")).is_none(),
        false => files.read_text(&path.to_string_lossy()).is_ok_and(|source| is_a_module(&source)),
    };
    is_for_unlua.then(|| files.root().to_owned())
}

/// The outermost `Content/Script`, with its slash. Many a repository has its project in a folder, and some are just
/// the `Script` folder's parent.
pub fn scripts_folder(index: &Index) -> Option<String> {
    let folders = index.of_kind("lua").filter_map(|(_, entry)| {
        let mut outer = entry.path.match_indices('/').map(|(slash, _)| &entry.path[..=slash]);
        outer.find(|folder| normalize(folder) == "script/" || normalize(folder).ends_with(&normalize(SCRIPTS)))
    });
    let own = folders.filter(|folder| !normalize(folder).split('/').any(|part| part == "plugins"));
    own.min_by_key(|folder| (normalize(folder) != normalize(SCRIPTS), folder.len(), *folder)).map(str::to_owned)
}

/// The Unreal project's own folder, with its slash. It is empty at the root.
pub fn folder_above(scripts: &str) -> &str {
    &scripts[..scripts.len().saturating_sub(SCRIPTS.len())]
}

pub fn modules(files: &Files, index: &Index, folder: &str, progress: &Progress) -> Vec<Module> {
    let scripts: Vec<&Entry> =
        index.of_kind("lua").filter(|(key, _)| key.name.starts_with(&normalize(folder))).map(|(_, it)| it).collect();
    let module = |entry: &&Entry| {
        let source = files.read_text(&entry.path).ok().filter(|source| is_a_module(source))?;
        let name = entry.name().get(folder.len()..)?.replace('/', ".");
        // UnLua's templates name the class for the editor.
        let annotated = source.lines().find_map(|line| line.strip_prefix("---@type ")?.split_whitespace().next());
        let leaf = name.rsplit('.').next().unwrap_or_default();
        let class = format!("{}_C", annotated.filter(|it| it.ends_with("_C")).unwrap_or(leaf).trim_end_matches("_C"));
        Some(Module { name, path: entry.path.clone(), class, blueprint: None })
    };
    progress.map(&scripts, module).into_iter().flatten().collect()
}

pub fn bind(module: &mut Module, blueprints: &[Blueprint]) {
    let naming = || blueprints.iter().filter(|it| it.modules.contains(&module.name));
    let leaf = module.name.rsplit('.').next().unwrap_or_default().trim_end_matches("_C");
    let is_its_namesake = |it: &&Blueprint| it.class_name.trim_end_matches("_C") == leaf;
    let unbound =
        || blueprints.iter().find(is_its_namesake).or(blueprints.iter().find(|it| it.class_name == module.class));
    let found = naming().find(is_its_namesake).or(naming().next()).or_else(unbound);
    if let Some(Blueprint { file, class_name, .. }) = found {
        (module.class, module.blueprint) = (class_name.clone(), Some(file.clone()));
    }
}

/// The module that the settings have UnLua require at its start. C++ often requires an `Init` or a `Main` itself.
pub fn startup(files: &Files, scripts: &str) -> Option<String> {
    let find = |name| files.find(&format!("{}Config/{name}.ini", folder_above(scripts)));
    let settings = ["DefaultUnLuaSettings", "DefaultUnLua"].map(find);
    let text: String = settings.iter().flatten().filter_map(|path| files.read_text(path).ok()).collect();
    let named = text.lines().find_map(|line| line.trim().strip_prefix("StartupModuleName="));
    let names = named.into_iter().chain(["Main", "Init"]).map(|name| name.trim_matches('"').to_owned());
    names.into_iter().find(|name| files.find(&format!("{scripts}{}.lua", name.replace('.', "/"))).is_some())
}
