//! A project's files on disk: what boots it, its settings, and the index of its resources.

mod boot;
mod descriptions;
mod error;
mod files;
mod index;
mod packages;
mod settings;
mod sjson;

use std::path::{Path, PathBuf};

pub use descriptions::*;
pub use error::*;
pub use files::{Files, decode, normalize, script_bytes};
pub use index::{Index, ResourceKey};
pub use packages::Contents;
pub use settings::{ScriptRefs, Settings};
pub use sjson::{Node, Value};

pub struct Project {
    pub name: String,
    pub files: Files,
    /// The path of the script that frame 0 runs.
    pub boot_script: String,
    /// Present when there is a `settings.ini`, and so the game's data is at hand.
    pub game: Option<Game>,
    pub settings: Settings,
    pub index: Index,
}

pub struct Game {
    pub boot_package: Option<String>,
    pub autoload: bool,
    /// All of `settings.ini`, for `Application.settings`.
    pub ini: Node,
}

impl Project {
    /// Opens a folder, a `settings.ini` or a lone Lua file. Each override is `KEY=VALUE`.
    pub fn open(path: &Path, overrides: &[String]) -> Result<Self, OpenError> {
        let (root, script) = locate(path)?;
        let files = Files::new(root);
        let settings = Settings::read(&files, overrides)?;
        let folder_name = files.root().file_name().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(script) = script {
            let index = Index::default();
            return Ok(Self { name: script.clone(), files, boot_script: script, game: None, settings, index });
        }

        let (boot_script, game) = boot::read(&files)?;
        let index = Index::build(&files, &settings.assets.sizes);
        let project = Self { name: folder_name, files, boot_script, game, settings, index };
        boot::check_package(&project)?;
        Ok(project)
    }
}

/// The project's root, and the script's name if the path is a lone script.
fn locate(path: &Path) -> Result<(PathBuf, Option<String>), OpenError> {
    let full = dunce::canonicalize(path).map_err(|cause| match cause.kind() {
        std::io::ErrorKind::NotFound => OpenError::NoSuchPath(path.to_owned()),
        _ => OpenError::Unreadable(path.to_owned(), cause),
    })?;
    if full.is_dir() {
        return Ok((full, None));
    }
    let name = full.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let root = full.parent().unwrap_or(&full).to_owned();
    match name.to_lowercase().as_str() {
        "settings.ini" | "tenure.toml" => Ok((root, None)),
        lower if lower.ends_with(".stingray_project") => Ok((root, None)),
        lower if lower.ends_with(".lua") => Ok((root, Some(name))),
        _ => Err(OpenError::OtherFile(path.to_owned())),
    }
}
