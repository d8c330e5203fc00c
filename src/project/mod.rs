//! A project's files on disk: what boots it, its settings, and the index of its resources.

mod boot;
mod content;
mod core;
pub mod declarations;
mod descriptions;
mod error;
mod exclusions;
mod files;
mod flow;
mod game_classes;
mod globals;
mod hosts;
mod index;
mod listings;
mod model;
mod mods;
mod open;
mod packages;
mod progress;
mod readings;
mod reflection;
mod settings;
mod sjson;
mod spelling;

pub use self::core::{own_module, own_script};
pub use content::{AssetPath, find_asset, mounted};
pub use descriptions::{Motion, Shape, UnitDescription, add_script_data};
pub use error::{FileError, OpenError};
pub use files::{Files, decode, is_utf16, script_bytes};
pub use globals::{GameGlobals, SharedGlobals};
pub use hosts::UnrealHost;
pub use index::ResourceKey;
pub use model::{Project, Purpose};
pub use open::Opening;
pub use packages::Contents;
pub use progress::Progress;
pub use readings::{ReadLog, Readings};
pub use reflection::Member;
pub use settings::{ModGame, ScriptRefs, Settings, Stress};
#[cfg(test)]
pub use sjson::Document;
pub use sjson::{Node, Value};
pub use spelling::normalize;
