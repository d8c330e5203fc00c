//! A project that has been opened.

use std::fmt;
use std::sync::Arc;

use super::declarations::Declarations;
use super::files::Files;
use super::globals::SharedGlobals;
use super::hosts::UnrealHost;
use super::index::Index;
use super::mods::Mods;
use super::reflection::Reflection;
use super::settings::{Lua, ScriptRefs, Settings};
use super::sjson::Node;
use crate::capture::Catalog;

#[derive(Clone)]
pub struct Project {
    pub name: String,
    pub files: Files,
    /// The path of the script that frame 0 runs. Unreal content opens without one.
    pub boot_script: Option<String>,
    /// Present when there is a `settings.ini`, and so the game's data is at hand.
    pub game: Option<Game>,
    pub mods: Option<Mods>,
    pub host: Option<UnrealHost>,
    /// For a host: the game's classes.
    pub reflection: Arc<Reflection>,
    pub game_globals: SharedGlobals,
    pub settings: Settings,
    pub declarations: Arc<Declarations>,
    /// The path of the scenario to play.
    pub scenario: Option<String>,
    pub index: Index,
    pub catalog: Arc<Catalog>,
    pub(super) is_lone_script: bool,
}

/// How much of a project is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Run,
    /// With the whole graph of references.
    Inspect,
    /// The graph alone, so no script need be there.
    Assets,
}

#[derive(Clone)]
pub struct Game {
    pub boot_package: Option<String>,
    pub autoload: bool,
    /// All of `settings.ini`, for `Application.settings`.
    pub ini: Node,
}

impl fmt::Debug for Project {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.name)
    }
}

impl Project {
    /// Whether Tenure plays a game that is not at hand, and makes up what that would give the scripts.
    pub fn has_stock_game(&self) -> bool {
        self.mods.is_some() || self.host.is_some()
    }

    pub fn follows_unlua(&self) -> bool {
        matches!(self.host, Some(UnrealHost::UnLua { .. }))
    }

    pub fn is_on_lua54(&self) -> bool {
        self.settings.lua == Some(Lua::Lua54)
    }

    pub fn script_refs(&self) -> ScriptRefs {
        self.settings.objects.script_refs.unwrap_or(ScriptRefs::Strong)
    }
}
