//! Annotations for the Lua language server: generated for the engine and `UE`, and written out for the frameworks.

use std::collections::{BTreeMap, BTreeSet};

use super::functions::{Entries, Entry, entries, signature};
use crate::project::declarations::{Constant, Declarations, Function};
use crate::project::{Project, UnrealHost};
use crate::script;
use crate::syntax::quote;

/// LuaLS skips a file of over 500 kB (`workspace.preloadFileSize`), and a project may declare many more functions.
const MOST_BYTES: usize = 150_000;
const HEAD: &str = "---@meta\n";

const APPKIT: (&str, &str) = ("appkit.lua", include_str!("../../assets/luals/appkit.lua"));
const MODS: (&str, &str) = ("mods.lua", include_str!("../../assets/luals/mods.lua"));
const SCENARIO: (&str, &str) = ("scenario.lua", include_str!("../../assets/luals/scenario.lua"));
const UE4SS: (&str, &str) = ("ue4ss.lua", include_str!("../../assets/luals/ue4ss.lua"));
const UNLUA: (&str, &str) = ("unlua.lua", include_str!("../../assets/luals/unlua.lua"));

/// Each file's name and text. Without a project it has all but UE4SS's, whose globals have other meanings elsewhere.
pub fn library(project: Option<&Project>, declarations: &Declarations) -> Vec<(String, String)> {
    let modelled = script::modelled_functions();
    let is_unreals = |name: &str| matches!(name.split('.').next(), Some("UE" | "UnLua"));
    let (unreal, stingray): (Entries, Entries) =
        entries(declarations, &modelled).into_iter().partition(|(name, _)| is_unreals(name));
    let unreal = || [("unreal.lua".to_owned(), unreal_file(&unreal))];
    let written = |files: &[(&str, &str)]| {
        Vec::from_iter(files.iter().map(|(name, text)| ((*name).to_owned(), text.replace("\r\n", "\n"))))
    };
    let engine = || stingray_files(&stingray, declarations);
    let mut files = match project.map(|project| (&project.host, project.mods.is_some())) {
        Some((Some(UnrealHost::Ue4ss(_)), _)) => written(&[UE4SS]),
        Some((Some(UnrealHost::UnLua { .. }), _)) => [&unreal()[..], &written(&[UNLUA])].concat(),
        Some((None, true)) => [engine(), written(&[MODS])].concat(),
        Some((None, false)) => [&engine()[..], &unreal(), &written(&[APPKIT])].concat(),
        None => [&engine()[..], &unreal(), &written(&[APPKIT, MODS, UNLUA])].concat(),
    };
    files.extend(written(&[SCENARIO]));
    files
}

pub fn as_one_file(library: &[(String, String)]) -> String {
    [HEAD].into_iter().chain(library.iter().map(|(_, text)| text.trim_start_matches(HEAD))).collect()
}

/// Each table with its members' names. A constructor has its table's name.
fn by_table<'a>(names: impl Iterator<Item = &'a str> + Clone) -> BTreeMap<&'a str, Vec<&'a str>> {
    let outer = |name: &'a str| {
        name.match_indices('.').map(move |(dot, _)| &name[..dot]).chain((!name.contains('.')).then_some(name))
    };
    let mut tables: BTreeMap<_, _> = names.clone().flat_map(outer).map(|table| (table, Vec::new())).collect();
    for (table, name) in names.filter_map(|name| Some((name.rsplit_once('.')?.0, name))) {
        if !tables.contains_key(name) {
            tables.entry(table).or_default().push(name);
        }
    }
    tables
}

fn stingray_files(entries: &Entries, declarations: &Declarations) -> Vec<(String, String)> {
    let tables = by_table(entries.keys().chain(declarations.constants.keys()).copied());
    let signatures = entries.values().filter_map(|entry| entry.signature);
    let types =
        signatures.flat_map(|it| it.parameters.iter().map(|one| one.of).chain(it.results.iter().map(|one| one.of)));
    let named = types.flat_map(|of| of.split(['|', '?', '['])).filter(|of| of.starts_with(char::is_uppercase));
    let mut files = vec![format!("{HEAD}\nstingray = {{}}\ns3d = stingray\n")];
    for class in BTreeSet::from_iter(named.filter(|class| !tables.contains_key(class))) {
        files[0] += &format!("\n---@class {class}\n---@field [any] any\n");
    }
    for plugin in declarations.stand_ins.iter().filter(|name| !tables.contains_key(*name)) {
        files[0] += &format!("\n---@type any\n{plugin} = {{}}\nstingray.{plugin} = {plugin}\n");
    }
    for (table, members) in &tables {
        let mut text = format!("\n---@class {table}\n{}", fields_of(table));
        text.extend(
            entries
                .get(table)
                .map(|constructor| format!("---@overload fun{}\n", signature(constructor).replace(" -> ", ": "))),
        );
        text += &format!("{table} = {{}}\nstingray.{table} = {table}\n");
        for name in members {
            text += &match (entries.get(name), declarations.constants.get(name)) {
                (Some(entry), _) => function(name, entry),
                (_, Some(Constant::Bool(value))) => format!("{name} = {value}\n"),
                (_, Some(Constant::Number(value))) => format!("{name} = {value}\n"),
                (_, Some(Constant::Text(text))) => format!("{name} = {}\n", quote(text)),
                (None, None) => String::new(),
            };
        }
        match files.last_mut().filter(|file| file.len() + text.len() <= MOST_BYTES) {
            Some(file) => *file += &text,
            None => files.push(format!("{HEAD}{text}")),
        }
    }
    (1..).zip(files).map(|(number, text)| (format!("stingray_{number}.lua"), text)).collect()
}

fn fields_of(table: &str) -> &'static str {
    match table {
        "Vector3" => {
            "---@field x number\n---@field y number\n---@field z number\n---@field [integer] number\n\
             ---@operator add(Vector3): Vector3\n---@operator sub(Vector3): Vector3\n---@operator mul(number): Vector3\n\
             ---@operator div(number): Vector3\n---@operator unm: Vector3\n"
        }
        "Vector3Box" => "---@field x number\n---@field y number\n---@field z number\n---@field [integer] number\n",
        // Darktide adds its named colours.
        "Color" => "---@field [string] any\n",
        _ => "",
    }
}

/// Its types are declared as scripts run, so anything may be asked of them.
fn unreal_file(entries: &Entries) -> String {
    let mut text = HEAD.to_owned();
    for (table, members) in by_table(entries.keys().copied()) {
        let constructor = entries.contains_key(table).then(|| format!("---@overload fun(...): {table}\n"));
        text +=
            &format!("\n---@class {table}\n---@field [any] any\n{}{table} = {{}}\n", constructor.unwrap_or_default());
        text.extend(members.iter().map(|name| function(name, &entries[name])));
    }
    text
}

fn function(name: &str, entry: &Entry) -> String {
    let mut text = if entry.is_modelled { "\n--- Tenure models this.\n" } else { "\n" }.to_owned();
    let Some(Function { parameters, results, .. }) = entry.signature else {
        return format!("{text}---@return any ...\nfunction {name}(...) end\n");
    };
    text.extend(parameters.iter().map(|parameter| format!("---@param {} {}\n", parameter.name, parameter.of)));
    text.extend(results.iter().map(|result| format!("---@return {}\n", result.of)));
    let mut names = Vec::from_iter(parameters.iter().map(|parameter| parameter.name));
    // Games and later versions of the engine take more than its manual says.
    names.extend((!entry.is_modelled && names.last() != Some(&"...")).then_some("..."));
    // The main window may be left out.
    text.extend(name.starts_with("Window.").then_some("---@overload fun(...): any\n"));
    format!("{text}function {name}({}) end\n", names.join(", "))
}
