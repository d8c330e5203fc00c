//! Why a project or one of its files cannot be used.

use std::path::PathBuf;
use std::sync::Arc;

use crate::capture::SourceFile;
use crate::capture::format::Refusal;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("the setting `{0}` names {1}, which is not a file in the project (paths start at its root)")]
    NoNamedFile(&'static str, String),
    #[error("the setting `mods.game_scripts` names {0}, which {1}")]
    GameScripts(String, &'static str),
    #[error("{}: no such file or folder", .0.display())]
    NoSuchPath(PathBuf),
    #[error("{}: cannot be read: {}", .0.display(), .1)]
    Unreadable(PathBuf, std::io::Error),
    #[error("{} is not a project: open a folder, its settings.ini, .mod or .uproject, a .lua file or a .tenure capture", .0.display())]
    OtherFile(PathBuf),
    #[error("{} has no settings.ini, main.lua or .mod, no Scripts/main.lua, and no Unreal assets: open a project's folder, or one .lua file", .0.display())]
    NothingToRun(PathBuf),
    #[error("{} {}", .0.display(), .1)]
    Capture(PathBuf, Refusal),
    #[error("{0}")]
    Record(String),
    #[error("--set {0}: {1}")]
    Override(String, String),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the run could not start: {0}")]
    Internal(String),
}

/// A fault at a place in a file.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}:{line}:{column}: {cause}", file.path)]
pub struct FileError {
    pub file: Arc<SourceFile>,
    pub line: u32,
    pub column: u32,
    pub cause: String,
}

impl FileError {
    /// `offset` counts bytes of `text`.
    pub fn new(path: &str, text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let before = text[..text.floor_char_boundary(offset)].replace("\r\n", "\n").replace('\r', "\n");
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        Self {
            file: Arc::new(SourceFile::new(path.to_owned(), text)),
            line: before.matches('\n').count() as u32 + 1,
            column: last_line.chars().count() as u32 + 1,
            cause: cause.into(),
        }
    }
}
