//! Finds the mods in a folder, and tells which game they are for.

use std::path::Path;

use super::error::OpenError;
use super::files::Files;
use super::settings::{ModGame, Settings};
use super::spelling::normalize;

/// Tenure has its own, so a copy that lies among the mods is left out.
const FRAMEWORKS: [&str; 3] = ["base", "dmf", "vmf"];

/// The path of a `.mod` file.
#[derive(Clone)]
pub struct ModFile(pub String);

impl ModFile {
    /// With its slash. It is empty for a mod at the root.
    pub fn folder(&self) -> &str {
        &self.0[..self.0.rfind('/').map_or(0, |slash| slash + 1)]
    }

    pub fn name(&self) -> &str {
        &self.0[self.folder().len()..self.0.len() - ".mod".len()]
    }

    /// Darktide's paths start with the mod's name, and Vermintide's inside its folder.
    fn game(&self, files: &Files) -> Option<ModGame> {
        let text = normalize(&files.read_text(&self.0).unwrap_or_default()).replace('\'', "\"");
        let has = |name: &str| files.find(&format!("{}{name}", self.folder())).is_some();
        if text.contains(&format!("\"{}/", normalize(self.name()))) {
            Some(ModGame::Darktide)
        } else if text.contains("\"scripts/") || text.contains("\"resource_packages/") || has("itemV2.cfg") {
            Some(ModGame::Vermintide2)
        } else {
            None
        }
    }
}

#[derive(Clone)]
pub struct Mods {
    pub game: ModGame,
    /// In the order in which they load.
    pub list: Vec<ModFile>,
}

pub fn is_mod_file(name: &str) -> bool {
    let name = name.to_lowercase();
    name.ends_with(".mod") && name != "go.mod"
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort_by_key(|name| name.to_lowercase());
    names
}

/// `folder` is empty or ends with a slash.
fn mods_in(files: &Files, folder: &str) -> Vec<ModFile> {
    let names = names_in(&files.root().join(folder)).into_iter().filter(|name| is_mod_file(name));
    names.filter_map(|name| files.find(&format!("{folder}{name}"))).map(ModFile).collect()
}

/// It is empty if all are switched off.
fn collection_in(files: &Files, folder: &str) -> Option<Vec<ModFile>> {
    let inner = names_in(&files.root().join(folder)).into_iter();
    let mut mods: Vec<_> = inner.flat_map(|name| mods_in(files, &format!("{folder}{name}/"))).collect();
    mods.retain(|found| !FRAMEWORKS.contains(&&*normalize(found.name())));
    mods.first()?;
    let order = files.find(&format!("{folder}mod_load_order.txt")).and_then(|path| files.read_text(&path).ok());
    let order = normalize(&order.unwrap_or_default());
    let lines = || order.lines().map(str::trim);
    // The loader skips any line that starts with two dashes, whatever follows the name.
    let is_off = |name: &str| {
        let comments = lines().filter_map(|line| Some(line.strip_prefix("--")?.trim_start_matches(['-', ' ', '\t'])));
        let goes_on = |rest: &str| rest.starts_with(|it: char| it.is_alphanumeric() || it == '_');
        comments.filter_map(|comment| comment.strip_prefix(name)).any(|rest| !goes_on(rest))
    };
    let place = |name: &str| lines().position(|line| line == name);
    mods.retain(|found| place(&normalize(found.name())).is_some() || !is_off(&normalize(found.name())));
    mods.sort_by_key(|found| place(&normalize(found.name())).unwrap_or(usize::MAX));
    Some(mods)
}

impl Mods {
    /// The one that was named, or else those in the root, in its folders, or in those of `mods`.
    pub fn find(files: &Files, named: Option<String>, settings: &Settings) -> Option<Self> {
        let own = named.map_or_else(|| mods_in(files, ""), |name| vec![ModFile(name)]);
        let own = Some(own).filter(|list| !list.is_empty());
        let list = own.or_else(|| collection_in(files, "")).or_else(|| collection_in(files, "mods/"))?;
        let votes = |game| list.iter().filter(|found| found.game(files) == Some(game)).count();
        let is_vermintide = votes(ModGame::Vermintide2) > votes(ModGame::Darktide);
        let game = settings.mods.game.unwrap_or(if is_vermintide { ModGame::Vermintide2 } else { ModGame::Darktide });
        Some(Self { game, list })
    }

    /// What a name may start with, and the folder in which the rest of it is then looked for.
    pub fn search_paths(&self) -> Vec<(String, String)> {
        let by_name = |found: &ModFile| (format!("{}/", normalize(found.name())), found.folder().to_owned());
        let inside = |found: &ModFile| (String::new(), found.folder().to_owned());
        self.list.iter().map(by_name).chain(self.list.iter().map(inside)).collect()
    }
}

pub fn has_own_mod_file(files: &Files) -> bool {
    !mods_in(files, "").is_empty()
}

/// A stranger's settings must not reach just any folder, so one outside the project has to be a game's.
pub fn game_scripts(files: &Files, name: &str, is_the_users: bool) -> Result<Files, OpenError> {
    let refuse = |cause| OpenError::GameScripts(name.to_owned(), cause);
    let folder = dunce::canonicalize(files.root().join(name.replace('\\', "/"))).map_err(|_| refuse("is not there"))?;
    let mut checkout = Files::new(folder);
    checkout.is_trusted = files.is_trusted;
    let has_boot_script = ["scripts/main.lua", "scripts/boot.lua"].iter().any(|boot| checkout.find(boot).is_some());
    if !names_in(checkout.root()).iter().any(|name| name.eq_ignore_ascii_case("scripts")) {
        Err(refuse("has no scripts folder in it"))
    } else if is_the_users || files.is_trusted || has_boot_script || checkout.root().starts_with(files.root()) {
        Ok(checkout)
    } else {
        Err(refuse("is outside the project and has no scripts/main.lua or scripts/boot.lua: name it with --set"))
    }
}
