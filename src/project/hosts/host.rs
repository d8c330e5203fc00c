//! What runs an Unreal project's scripts.

use super::ue4ss::Ue4ssMod;
use super::unlua::Module;
use crate::capture::{UE4SS, UNLUA};
use crate::project::spelling::normalize;

/// Files that UnLua's tools put among a project's own: its reloader, and the debugger that its manual recommends.
const UNLUAS_TOOLS: [&str; 3] = ["unlua.lua", "unluahotreload.lua", "luapanda.lua"];

#[derive(Clone)]
pub enum UnrealHost {
    Ue4ss(Vec<Ue4ssMod>),
    UnLua { scripts: String, modules: Vec<Module>, startup: Option<String> },
}

impl UnrealHost {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Ue4ss(_) => UE4SS,
            Self::UnLua { .. } => UNLUA,
        }
    }

    pub fn first_script(&self) -> Option<String> {
        match self {
            Self::Ue4ss(mods) => mods.iter().find(|it| it.is_enabled).or(mods.first()).map(|it| it.main.clone()),
            Self::UnLua { modules, .. } => modules.first().map(|it| it.path.clone()),
        }
    }

    /// What a name may start with, and the folder in which the rest of it is then looked for.
    pub fn search_paths(&self) -> Vec<(String, String)> {
        match self {
            Self::Ue4ss(_) => Vec::new(),
            Self::UnLua { scripts, .. } => vec![(String::new(), scripts.clone())],
        }
    }

    /// If the script is no mod's or module's own, as a shared library is not: its path, or that of the outermost folder of such.
    pub fn left_out<'a>(&self, script: &'a str) -> Option<&'a str> {
        let (path, slashes) = (normalize(script), script.match_indices('/').map(|(slash, _)| slash + 1));
        let (homes, is_a_tool): (Vec<String>, _) = match self {
            Self::Ue4ss(mods) => {
                (mods.iter().filter(|it| it.is_enabled).map(|it| normalize(&it.folder)).collect(), false)
            }
            Self::UnLua { scripts, .. } => {
                (vec![normalize(scripts)], UNLUAS_TOOLS.iter().any(|tool| path.rsplit('/').next() == Some(tool)))
            }
        };
        let is_foreign = |folder: &&str| {
            let folder = normalize(folder);
            is_a_folder_of_types(&folder)
                || !homes.iter().any(|home| home.starts_with(&folder) || folder.starts_with(home))
        };
        let is_homeless = !homes.iter().any(|home| path.starts_with(home));
        slashes
            .map(|end| &script[..end])
            .find(is_foreign)
            .or((is_a_tool || is_homeless || is_a_type_file(script)).then_some(script))
    }
}

/// Where UE4SS's `GenerateLuaTypes` writes. The path is normalized, and has its slash.
fn is_a_folder_of_types(folder: &str) -> bool {
    folder == "types/" || folder.ends_with("shared/types/")
}

/// One that UE4SS generated, or one that is named as LuaLS's definition files are.
pub fn is_a_type_file(path: &str) -> bool {
    let path = normalize(path);
    path.ends_with(".d.lua") || path.match_indices('/').any(|(end, _)| is_a_folder_of_types(&path[..=end]))
}
