//! Gathers what a project for UE4SS or UnLua says of the game's classes.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::content::{mounted, uasset};
use super::files::Files;
use super::hosts::unlua::{Blueprint, Module};
use super::hosts::{UnrealHost, is_a_type_file, unlua};
use super::index::Entry;
use super::model::Project;
use super::progress::Progress;
use super::reflection::{Class, Reflection, headers, stubs};

/// The index leaves `Intermediate` out.
const UNLUAS_STUBS: &str = "Plugins/UnLua/Intermediate/IntelliSense";

fn scripts_under(files: &Files, folder: &Path) -> Vec<String> {
    let paths = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten().map(|entry| entry.into_path());
    let scripts = paths.filter(|path| path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("lua")));
    scripts.filter_map(|path| Some(path.strip_prefix(files.root()).ok()?.to_str()?.to_owned())).collect()
}

fn add_stubs(reflection: &mut Reflection, files: &Files, paths: &[String], progress: &Progress) {
    let read = |path: &String| stubs::read(&files.read_text(path).unwrap_or_default());
    for (name, class) in progress.map(paths, read).into_iter().flatten() {
        reflection.add(name, class);
    }
}

fn add_headers(reflection: &mut Reflection, project: &Project, progress: &Progress) {
    let paths = Vec::from_iter(project.index.of_kind("h").map(|(_, entry)| &entry.path));
    let read = |path: &&String| headers::read(&project.files.read_text(path).unwrap_or_default());
    for (name, class) in progress.map(&paths, read).into_iter().flatten() {
        reflection.add(name, class);
    }
}

/// The result of `GetModuleName` is a string after the header, and strings end with a zero as their lengths do.
fn read_blueprint(files: &Files, entry: &Entry, modules: &FxHashMap<&[u8], &Module>) -> Option<Blueprint> {
    let (bytes, leaf) = (files.read(&entry.path).ok()?, entry.name().rsplit('/').next()?);
    let header = uasset::read(&bytes[..], leaf).ok()?;
    let is_bound = header.names.iter().any(|name| name == "GetModuleName");
    let strings = bytes.get(header.bytes..).filter(|_| is_bound).unwrap_or_default().split(|byte| *byte == 0);
    Some(Blueprint {
        file: entry.path.clone(),
        class_name: format!("{leaf}_C"),
        modules: strings.filter_map(|text| Some(modules.get(text)?.name.clone())).collect(),
        class: Class { parent: header.parent, names: header.names.into_iter().collect(), ..Class::default() },
    })
}

fn add_blueprints(reflection: &mut Reflection, project: &Project, modules: &mut [Module], progress: &Progress) {
    let kind = |name: &str| Some(&project.catalog[project.catalog.find(&mounted(project, name))?].kind);
    let assets = project.index.of_kind("uasset").map(|(_, entry)| entry);
    let entries = Vec::from_iter(assets.filter(|entry| kind(entry.name()).is_some_and(|it| it.ends_with("Blueprint"))));
    let by_name = modules.iter().map(|module| (module.name.as_bytes(), module)).collect();
    let blueprints = progress.map(&entries, |entry| read_blueprint(&project.files, entry, &by_name));
    let blueprints = Vec::from_iter(blueprints.into_iter().flatten());
    for module in modules {
        unlua::bind(module, &blueprints);
    }
    for blueprint in blueprints {
        reflection.add(blueprint.class_name, blueprint.class);
    }
}

/// It binds the modules to their Blueprints on the way.
pub fn read(project: &Project, host: &mut UnrealHost, progress: &Progress) -> Reflection {
    let (mut reflection, files) = (Reflection::default(), &project.files);
    if let UnrealHost::UnLua { scripts, modules, .. } = host {
        let stubs = files.root().join(unlua::folder_above(scripts)).join(UNLUAS_STUBS);
        add_stubs(&mut reflection, files, &scripts_under(files, &stubs), progress);
        add_headers(&mut reflection, project, progress);
        add_blueprints(&mut reflection, project, modules, progress);
        return reflection;
    }
    let own = project.index.of_kind("lua").map(|(_, entry)| entry.path.clone()).filter(|path| is_a_type_file(path));
    add_stubs(&mut reflection, files, &Vec::from_iter(own), progress);
    if let Some(shared) = files.game() {
        add_stubs(&mut reflection, shared, &scripts_under(shared, &shared.root().join("types")), progress);
    }
    reflection
}
