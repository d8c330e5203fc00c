//! Works out what kind of project a path is, and reads it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::declarations::Declarations;
use super::error::OpenError;
use super::files::Files;
use super::hosts::{UnrealHost, ue4ss, unlua};
use super::index::Index;
use super::model::{Project, Purpose};
use super::mods::{self, Mods};
use super::progress::Progress;
use super::settings::{Lua, ScriptRefs, Settings};
use super::{boot, content, game_classes};

/// What the user asks for, which a project's own files cannot.
#[derive(Clone, Copy, Default)]
pub struct Opening<'a> {
    pub purpose: Purpose,
    /// `KEY=VALUE`, over `tenure.toml`.
    pub overrides: &'a [String],
    /// Lifts the sandbox.
    pub is_trusted: bool,
}

impl Project {
    /// Opens a folder, the file that marks it as a project, or a lone Lua file.
    pub fn open(path: &Path, opening: Opening, progress: &Progress) -> Result<Self, OpenError> {
        let Opening { purpose, overrides, is_trusted } = opening;
        let (root, named, module) = locate(path)?;
        let mut files = Files::new(root);
        files.is_trusted = is_trusted;
        let settings = Settings::read(Some(&files), overrides)?;
        files.largest_mib = settings.limits.file_mib;
        let name = named
            .clone()
            .unwrap_or_else(|| files.root().file_name().unwrap_or_default().to_string_lossy().into_owned());
        let is_lone_script = named.as_ref().is_some_and(|name| !mods::is_mod_file(name));
        let booted = if named.is_some() {
            Ok((named.clone().filter(|_| is_lone_script), None))
        } else {
            boot::read(&files, purpose)
        };
        // A main.lua, or a settings.ini that boots nothing, often lies beside a `.mod` file.
        let boots_itself = is_lone_script
            || booted.as_ref().is_ok_and(|(script, game)| {
                let names_a_script = game.as_ref().is_some_and(|game| game.ini.get("boot_script").is_some());
                names_a_script || (script.is_some() || game.is_some()) && !mods::has_own_mod_file(&files)
            });
        let mods = if boots_itself { None } else { Mods::find(&files, named, &settings) };
        let (boot_script, game) = match &mods {
            Some(mods) => (mods.list.first().map(|first| first.0.clone()), None),
            None => booted?,
        };
        if let Some(mods) = &mods {
            files.search_paths = mods.search_paths();
            let checkout = |name: &String| mods::game_scripts(&files, name, is_set(overrides, "mods.game_scripts"));
            files.game = settings.mods.game_scripts.as_ref().map(checkout).transpose()?.map(Box::new);
        }
        let is_free = mods.is_none() && game.is_none() && settings.lua != Some(Lua::Jit);
        let ue4ss_mods = match &boot_script {
            _ if !is_free => None,
            Some(script) => ue4ss::lone(&files, script),
            None => ue4ss::find(&files),
        };
        let index =
            if is_lone_script { Index::default() } else { Index::build(&files, &settings.assets.sizes, progress) };
        let scenario = find_scenario(&files, &settings, overrides)?;
        files.outsider = scenario.clone().filter(|path| Path::new(path).is_absolute());
        let declarations =
            if settings.api.is_empty() { Declarations::shared()? } else { with_own_api(&files, &settings)? };
        let catalog = Arc::default();
        let mut project = Self {
            name,
            files,
            boot_script,
            game,
            mods,
            host: ue4ss_mods.map(UnrealHost::Ue4ss),
            reflection: Arc::default(),
            game_globals: Default::default(),
            settings,
            declarations,
            scenario,
            index,
            catalog,
            is_lone_script,
        };
        if purpose != Purpose::Assets {
            boot::check_package(&project)?;
        }
        let with_graph = purpose != Purpose::Run || project.settings.budgets.bound_loads();
        project.catalog = Arc::new(content::build(&mut project, with_graph, progress)?);
        if is_free && purpose != Purpose::Assets {
            project.take_host(module, progress);
        }
        let is_unreal = project.index.of_kind("uproject").next().is_some() || project.catalog.has_unreal_assets();
        if project.boot_script.is_none() && project.game.is_none() && project.mods.is_none() && !is_unreal {
            return Err(OpenError::NothingToRun(project.files.root().to_owned()));
        }
        let are_weak = project.host.is_some() || project.has_unlua();
        project.settings.objects.script_refs.get_or_insert(if are_weak {
            ScriptRefs::Weak
        } else {
            ScriptRefs::Strong
        });
        Ok(project)
    }

    /// The folder that `open` would take for the project's.
    pub fn root_of(path: &Path) -> Result<PathBuf, OpenError> {
        locate(path).map(|(root, ..)| root)
    }

    /// If its scripts are for UE4SS or UnLua. `only` is the path of the one module that is to be bound.
    fn take_host(&mut self, only: Option<String>, progress: &Progress) {
        let unlua = || {
            let scripts = unlua::scripts_folder(&self.index)?;
            let mut modules = unlua::modules(&self.files, &self.index, &scripts, progress);
            modules.retain(|module| only.as_ref().is_none_or(|only| *only == module.path));
            let startup = unlua::startup(&self.files, &scripts);
            (!modules.is_empty()).then_some(UnrealHost::UnLua { scripts, modules, startup })
        };
        let is_asked_for = self.boot_script.is_none() || only.is_some();
        let Some(mut host) = is_asked_for.then(unlua).flatten().or(self.host.take()) else { return };
        if matches!(&host, UnrealHost::Ue4ss(mods) if mods[0].folder.is_empty()) {
            self.files.game = ue4ss::shared_beside(&self.files).map(Box::new);
        }
        self.reflection = Arc::new(game_classes::read(self, &mut host, progress));
        (self.boot_script, self.files.search_paths) = (host.first_script(), host.search_paths());
        (self.host, self.settings.lua) = (Some(host), Some(Lua::Lua54));
    }

    /// Whether the plugin is in the project, or the project's file asks for it.
    fn has_unlua(&self) -> bool {
        let asks_for_it = |text: String| {
            let project: serde_json::Value = serde_json::from_str(&text).unwrap_or_default();
            project["Plugins"]
                .as_array()
                .into_iter()
                .flatten()
                .any(|plugin| plugin["Name"] == "UnLua" && plugin["Enabled"] != false)
        };
        self.index.of_kind("uplugin").any(|(key, _)| key.name.rsplit('/').next() == Some("unlua"))
            || self.index.of_kind("uproject").any(|(_, entry)| self.files.read_text(&entry.path).is_ok_and(asks_for_it))
    }
}

/// Whether the command line gives the key.
fn is_set(overrides: &[String], key: &str) -> bool {
    overrides.iter().any(|assignment| assignment.split('=').next().is_some_and(|set| set.trim() == key))
}

fn with_own_api(files: &Files, settings: &Settings) -> Result<Arc<Declarations>, OpenError> {
    let mut declarations = Declarations::built_in()?;
    for name in &settings.api {
        let path = files.find(name).ok_or_else(|| OpenError::NoNamedFile("api", name.clone()))?;
        declarations.read(&path, &files.read_text(&path)?)?;
    }
    Ok(Arc::new(declarations))
}

/// The command line may name a file anywhere, but a project only one of its own.
fn find_scenario(files: &Files, settings: &Settings, overrides: &[String]) -> Result<Option<String>, OpenError> {
    let Some(name) = settings.scenario.as_ref().filter(|name| !name.is_empty()) else { return Ok(None) };
    let is_the_users = is_set(overrides, "scenario");
    let elsewhere = || {
        let path = dunce::canonicalize(name).ok().filter(|path| is_the_users && path.is_file())?;
        Some(path.strip_prefix(files.root()).unwrap_or(&path).to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
    };
    files.find(name).or_else(elsewhere).map(Some).ok_or_else(|| OpenError::NoNamedFile("scenario", name.clone()))
}

/// The project's root, the file's name if the path is a lone script or a mod, and its path if it is an UnLua module.
fn locate(path: &Path) -> Result<(PathBuf, Option<String>, Option<String>), OpenError> {
    let full = dunce::canonicalize(path).map_err(|cause| match cause.kind() {
        std::io::ErrorKind::NotFound => OpenError::NoSuchPath(path.to_owned()),
        _ => OpenError::Unreadable(path.to_owned(), cause),
    })?;
    if let Some(root) = unlua::project_around(&full) {
        let module = full.strip_prefix(&root).ok().filter(|_| full.is_file());
        let module = module.map(|path| path.to_string_lossy().replace('\\', "/"));
        return Ok((root, None, module));
    } else if let Some(root) = ue4ss::folder_around(&full) {
        return Ok((root, None, None));
    } else if full.is_dir() {
        return Ok((full, None, None));
    }
    let name = full.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let root = full.parent().unwrap_or(&full).to_owned();
    match name.to_lowercase().as_str() {
        "settings.ini" | "tenure.toml" | "assets.sjson" => Ok((root, None, None)),
        lower if lower.ends_with(".stingray_project") || lower.ends_with(".uproject") => Ok((root, None, None)),
        lower if lower.ends_with(".lua") || mods::is_mod_file(lower) => Ok((root, Some(name), None)),
        _ => Err(OpenError::OtherFile(path.to_owned())),
    }
}
