//! The spellings of an Unreal asset's path.

use std::fmt;

use crate::capture::{AssetId, AssetOrigin, AssetRecord, Catalog, SizeSource, Via};
use crate::project::spelling::{composed, normalize};

/// `/Game/A/B`, `/Game/A/B.B` and `StaticMesh'/Game/A/B.B'` name one asset, and `/Game/A/B.B_C` its class.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AssetPath {
    pub package: String,
    pub is_class: bool,
}

impl AssetPath {
    pub fn parse(text: &str) -> Self {
        let text = composed(text.trim()).replace('\\', "/");
        let inner = text
            .strip_suffix('\'')
            .and_then(|rest| rest.split_once('\''))
            .map_or(&*text, |(_, inner)| inner.trim_matches('"'));
        let (folder, leaf) = inner.split_at(inner.rfind('/').map_or(0, |slash| slash + 1));
        let (name, object) = leaf.split_once('.').unwrap_or((leaf, leaf));
        let is_class = object.to_lowercase().ends_with("_c") && !object.eq_ignore_ascii_case(name);
        Self { package: format!("{folder}{name}"), is_class }
    }

    /// For `/Game/A/B_C`, which may be a class or an asset of that name: the class.
    pub fn as_bare_class(&self) -> Option<Self> {
        let package = self.package.strip_suffix("_C").or(self.package.strip_suffix("_c")).filter(|_| !self.is_class)?;
        Some(Self { package: package.to_owned(), is_class: true })
    }

    pub fn asset_name(&self) -> String {
        format!("{}{}", self.package.rsplit('/').next().unwrap_or_default(), if self.is_class { "_C" } else { "" })
    }

    pub fn is_in(&self, mount: &str) -> bool {
        self.package.split('/').nth(1).is_some_and(|first| first.eq_ignore_ascii_case(mount))
    }

    /// Whether it could be a package on disk. Those in `/Script` are the engine's code.
    pub fn is_content(&self) -> bool {
        self.package.starts_with('/') && !self.is_in("Script")
    }

    /// The record for a path that no file has. What ships with the engine is there all the same.
    pub fn absent_record(&self) -> AssetRecord {
        match self.is_in("Engine") {
            true => AssetRecord::new(AssetOrigin::Unreal, &self.package, "engine content", 0, SizeSource::Unknown),
            false => AssetRecord::missing(AssetOrigin::Unreal, &self.package),
        }
    }
}

/// In full: `/Game/A/B.B`.
impl fmt::Display for AssetPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.package.is_empty() { Ok(()) } else { write!(f, "{}.{}", self.package, self.asset_name()) }
    }
}

/// By any spelling that a user may type, and through redirectors.
pub fn find_asset(catalog: &Catalog, name: &str) -> Option<AssetId> {
    let path = AssetPath::parse(name);
    let as_a_class = || catalog.find(&path.as_bare_class()?.package);
    let found = catalog.find(&normalize(name)).or_else(|| catalog.find(&path.package)).or_else(as_a_class);
    Some(catalog.destination(found?))
}

/// A reference whose target is still a name.
pub struct Named {
    pub from: AssetId,
    pub target: AssetPath,
    pub is_hard: bool,
    pub via: Via,
}
