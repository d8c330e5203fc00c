//! `tenure.toml`, and `--set` on top of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use super::error::{FileError, OpenError};
use super::files::{DEFAULT_LARGEST_MIB, Files};
use crate::rules::policy::Levels;
use crate::text::words;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// If it is not set, it goes by the kind of project.
    pub lua: Option<Lua>,
    pub scenario: Option<String>,
    /// Files that declare more of the engine's functions.
    #[serde(deserialize_with = "one_or_many")]
    pub api: Vec<String>,
    pub temps: Temps,
    pub limits: Limits,
    pub history: History,
    pub assets: Assets,
    pub objects: Objects,
    pub mods: Mods,
    pub stress: Stress,
    pub budgets: Budgets,
    pub coverage: Coverage,
    pub rules: Levels,
    /// The resources in each package, for scripts that run without the game's data.
    pub packages: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Temps {
    #[serde(deserialize_with = "some_capacity")]
    capacity: Option<u32>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    #[serde(deserialize_with = "above_zero")]
    pub frame_seconds: f64,
    #[serde(deserialize_with = "within::<_, 1, { 1 << 20 }>")]
    pub memory_mib: u32,
    #[serde(deserialize_with = "within::<_, 1, { 1 << 30 }>")]
    pub handles: u32,
    #[serde(deserialize_with = "within::<_, 1, { 1 << 30 }>")]
    pub findings: u32,
    #[serde(deserialize_with = "within::<_, 1, { 1 << 20 }>")]
    pub file_mib: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct History {
    #[serde(deserialize_with = "within::<_, 1, { 1 << 20 }>")]
    pub budget_mib: u32,
    /// For the temporary files. 0 is eight times the memory's.
    #[serde(deserialize_with = "within::<_, 0, { 1 << 24 }>")]
    disk_mib: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Assets {
    #[serde(deserialize_with = "not_negative")]
    pub latency_ms: f64,
    #[serde(deserialize_with = "above_zero")]
    pub mb_per_second: f64,
    /// Bytes by path, for files whose real content is not checked out.
    pub sizes: BTreeMap<String, u64>,
    /// Whether Unreal's asset manager is there.
    pub manager: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Objects {
    #[serde(deserialize_with = "within::<_, 1, { 1 << 30 }>")]
    pub gc_frames: u32,
    /// If it is not set, it goes by whether the project has UnLua.
    pub script_refs: Option<ScriptRefs>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mods {
    /// If it is not set, it goes by the mods' layout.
    pub game: Option<ModGame>,
    /// A checkout of the game's scripts.
    pub game_scripts: Option<String>,
    /// Whether hooks, commands and keybinds are called unasked.
    pub exercise: bool,
    /// Whether syntax that only a newer LuaJIT takes is let through.
    pub allow_new_syntax: bool,
    /// By mod, the values that replace its settings' defaults.
    pub settings: BTreeMap<String, toml::Table>,
}

impl Default for Mods {
    fn default() -> Self {
        Self { game: None, game_scripts: None, exercise: true, allow_new_syntax: false, settings: BTreeMap::new() }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stress {
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub seeds: u32,
    #[serde(deserialize_with = "within::<_, 0, { 1 << 20 }>")]
    pub longest_delay_frames: u32,
    /// The share of Unreal's loads that fail.
    #[serde(deserialize_with = "share")]
    pub failed_loads: f64,
}

impl Default for Stress {
    fn default() -> Self {
        Self { seeds: 8, longest_delay_frames: 45, failed_loads: 0.0 }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Budgets {
    pub temp_bytes: Option<u64>,
    pub resident_bytes: Option<u64>,
    pub live_handles: Option<u64>,
    /// What any one asset may load, itself included.
    pub load_bytes: Option<u64>,
    /// The same for single assets, by path.
    pub loads: BTreeMap<String, u64>,
}

impl Budgets {
    pub fn bound_loads(&self) -> bool {
        self.load_bytes.is_some() || !self.loads.is_empty()
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Coverage {
    /// The folders that the figures leave out. If it is not set, those of tests.
    #[serde(deserialize_with = "some_folders")]
    pub exclude: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lua {
    Jit,
    Lua54,
}

/// A shell takes the quotes away from `lua="5.4"`, and leaves a number.
impl<'de> Deserialize<'de> for Lua {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(input)?.to_string().trim_matches('"').to_lowercase().as_str() {
            "luajit" => Ok(Self::Jit),
            "5.4" => Ok(Self::Lua54),
            other => Err(serde::de::Error::custom(format!("expected \"luajit\" or \"5.4\", found {other}"))),
        }
    }
}

/// Whether a Lua variable keeps an object alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScriptRefs {
    #[serde(alias = "hard")]
    Strong,
    Weak,
}

impl Default for Objects {
    fn default() -> Self {
        Self { gc_frames: 60, script_refs: None }
    }
}

impl Temps {
    /// The games' size is not published, but mods that work in them make more than a mebibyte as they load.
    pub fn capacity(&self, is_for_mods: bool) -> u32 {
        self.capacity.unwrap_or(if is_for_mods { 4 << 20 } else { 1 << 20 })
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            frame_seconds: 10.0,
            memory_mib: 1024,
            handles: 2_000_000,
            findings: 10_000,
            file_mib: DEFAULT_LARGEST_MIB,
        }
    }
}

impl History {
    pub fn bytes(&self) -> usize {
        (self.budget_mib as usize) << 20
    }

    pub fn disk_bytes(&self) -> u64 {
        u64::from(if self.disk_mib == 0 { 8 * self.budget_mib } else { self.disk_mib }) << 20
    }
}

impl Default for History {
    fn default() -> Self {
        Self { budget_mib: 512, disk_mib: 0 }
    }
}

impl Default for Assets {
    fn default() -> Self {
        Self { latency_ms: 2.0, mb_per_second: 200.0, sizes: BTreeMap::new(), manager: true }
    }
}

impl Settings {
    pub fn read(files: Option<&Files>, overrides: &[String]) -> Result<Self, OpenError> {
        let mut settings = Self::default();
        let mut table = toml::Table::new();
        if let Some(files) = files
            && let Some(path) = files.find("tenure.toml")
        {
            let text = files.read_text(&path)?;
            let locate = |error: toml::de::Error| {
                FileError::new(&path, &text, error.span().map_or(0, |span| span.start), explain(&error))
            };
            settings = toml::from_str(&text).map_err(locate)?;
            table = toml::from_str(&text).map_err(locate)?;
            if !files.is_trusted {
                lower_to_ceilings(&mut table);
                settings = table.clone().try_into().map_err(locate)?;
            }
        }
        for assignment in overrides {
            let refuse = |cause: String| OpenError::Override(assignment.clone(), cause);
            merge(&mut table, parse_override(assignment).map_err(refuse)?);
            settings = table.clone().try_into().map_err(|error| refuse(explain(&error)))?;
        }
        Ok(settings)
    }
}

/// A stranger's settings must not switch the limits off.
fn lower_to_ceilings(table: &mut toml::Table) {
    const CEILINGS: [(&str, &str, i64); 7] = [
        ("limits", "frame_seconds", 60),
        ("limits", "memory_mib", 4096),
        ("limits", "handles", 10_000_000),
        ("limits", "findings", 100_000),
        ("limits", "file_mib", 512),
        ("history", "budget_mib", 4096),
        ("history", "disk_mib", 32_768),
    ];
    for (section, key, ceiling) in CEILINGS {
        let is_above = |value: &&mut toml::Value| {
            value.as_integer().is_some_and(|value| value > ceiling)
                || value.as_float().is_some_and(|value| value > ceiling as f64)
        };
        if let Some(value) = table.get_mut(section).and_then(|section| section.get_mut(key)).filter(is_above) {
            *value = ceiling.into();
        }
    }
}

/// The value is TOML, or else plain text, since shells take quotes away.
fn parse_override(assignment: &str) -> Result<toml::Table, String> {
    let (key, value) = assignment.split_once('=').ok_or("write it as KEY=VALUE")?;
    toml::from_str(assignment)
        .or_else(|_| toml::from_str(&format!("{key} = {}", toml::Value::from(value))))
        .map_err(|error| explain(&error))
}

fn merge(table: &mut toml::Table, other: toml::Table) {
    for (key, value) in other {
        match (table.get_mut(&key), value) {
            (Some(toml::Value::Table(mine)), toml::Value::Table(theirs)) => merge(mine, theirs),
            (_, value) => drop(table.insert(key, value)),
        }
    }
}

/// Serde quotes an unknown key and then the known ones, which is enough to suggest one.
fn explain(error: &toml::de::Error) -> String {
    let message = error.message().trim();
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next().filter(|_| message.starts_with("unknown field")) {
        Some(key) => match words::nearest(key, quoted) {
            Some(nearest) => format!("unknown key `{key}`: did you mean `{nearest}`?"),
            None => message.replacen("field", "key", 1),
        },
        None => message
            .replace("expected f64", "expected a number")
            .replace("expected u64", "expected a whole number from 0 up")
            .replace("unknown variant", "unknown value"),
    }
}

fn checked<'de, D: Deserializer<'de>>(input: D, valid: impl Fn(f64) -> bool, wanted: &str) -> Result<f64, D::Error> {
    let value = f64::deserialize(input)?;
    match value.is_finite() && valid(value) {
        true => Ok(value),
        false => Err(serde::de::Error::custom(format!("expected {wanted}, found {value}"))),
    }
}

fn within<'de, D: Deserializer<'de>, const MIN: u32, const MAX: u32>(input: D) -> Result<u32, D::Error> {
    let valid = |value: f64| value.fract() == 0.0 && (f64::from(MIN)..=f64::from(MAX)).contains(&value);
    checked(input, valid, &format!("a whole number from {MIN} to {MAX}")).map(|value| value as u32)
}

fn some_capacity<'de, D: Deserializer<'de>>(input: D) -> Result<Option<u32>, D::Error> {
    within::<_, 16, { 1 << 30 }>(input).map(Some)
}

fn above_zero<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    checked(input, |value| value > 0.0, "a number above 0")
}

fn not_negative<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    checked(input, |value| value >= 0.0, "0 or more")
}

fn share<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    checked(input, |value| (0.0..=1.0).contains(&value), "a number from 0 to 1")
}

fn one_or_many<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    match toml::Value::deserialize(input)? {
        toml::Value::String(one) => Ok(vec![one]),
        many => many.try_into().map_err(|_| serde::de::Error::custom("expected a file's name, or a list of them")),
    }
}

fn some_folders<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Vec<String>>, D::Error> {
    one_or_many(input).map(Some).map_err(|_| serde::de::Error::custom("expected a folder's name, or a list of them"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ModGame {
    Darktide,
    #[serde(alias = "vermintide", alias = "vermintide-2", alias = "vt2")]
    Vermintide2,
}

impl ModGame {
    pub fn name(self) -> &'static str {
        match self {
            Self::Darktide => "Darktide",
            Self::Vermintide2 => "Vermintide 2",
        }
    }
}
