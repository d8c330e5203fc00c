//! Every resource in the project, by type and name.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::files::Files;
use super::progress::Progress;
use super::spelling::normalize;
use crate::capture::{AssetId, SizeSource};
use crate::text::Speller;

/// Folders that Unreal fills with copies and caches.
const GENERATED: [&str; 4] = ["Binaries", "DerivedDataCache", "Intermediate", "Saved"];

/// A type and a name, both normalized.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct ResourceKey {
    pub kind: String,
    pub name: String,
}

impl ResourceKey {
    pub fn new(kind: &str, name: &str) -> Self {
        Self { kind: kind.to_lowercase(), name: normalize(name) }
    }

    /// Packages are named with or without their extension.
    pub fn package(name: &str) -> Self {
        let name = normalize(name);
        Self::new("package", name.strip_suffix(".package").unwrap_or(&name))
    }

    pub(super) fn has_wildcard(&self) -> bool {
        self.kind.contains('*') || self.name.contains('*')
    }

    /// What ships with the engine is always there.
    pub fn is_core(&self) -> bool {
        self.name.starts_with("core/")
    }
}

#[derive(Clone)]
pub struct Entry {
    pub path: String,
    /// Where the resource's name starts in it: after a mod's folder.
    name_start: usize,
    pub bytes: u64,
    pub size_source: SizeSource,
    /// Its place in the catalog, for a Stingray resource.
    pub asset: Option<AssetId>,
}

impl Entry {
    /// The resource's name as the disk spells it.
    pub fn name(&self) -> &str {
        &self.path.rsplit_once('.').map_or(&*self.path, |(name, _)| name)[self.name_start..]
    }
}

#[derive(Clone, Default)]
pub struct Index {
    entries: Arc<BTreeMap<ResourceKey, Entry>>,
    /// By kind.
    spellers: Arc<Mutex<BTreeMap<String, Speller>>>,
}

impl Index {
    /// `sizes` stand in for those of the files with these paths.
    pub fn build(files: &Files, sizes: &BTreeMap<String, u64>, progress: &Progress) -> Self {
        let sizes: BTreeMap<String, u64> = sizes.iter().map(|(path, bytes)| (normalize(path), *bytes)).collect();
        let walk = walkdir::WalkDir::new(files.root()).follow_links(true).sort_by_file_name().into_iter();
        let is_unreal = std::fs::read_dir(files.root())
            .into_iter()
            .flatten()
            .flatten()
            .any(|file| file.path().extension().is_some_and(|kind| kind.eq_ignore_ascii_case("uproject")));
        let is_left_out = |file: &walkdir::DirEntry| {
            let name = file.file_name().to_string_lossy();
            let is_generated = || {
                GENERATED.contains(&&*name)
                    && !file
                        .path()
                        .strip_prefix(files.root())
                        .is_ok_and(|path| path.iter().any(|part| part == "Content"))
            };
            let leads_out = file.path_is_symlink() && !files.allows(file.path()).unwrap_or(false);
            name.starts_with('.') || leads_out || (is_unreal && is_generated())
        };
        let visible =
            walk.filter_entry(|file| file.depth() == 0 || !is_left_out(file)).take_while(|_| !progress.is_cancelled());
        let mut entries = BTreeMap::new();
        for file in visible.flatten().filter(|file| file.file_type().is_file()) {
            let Ok(path) = file.path().strip_prefix(files.root()) else { continue };
            let path = path.to_string_lossy().replace('\\', "/");
            let Some((name, kind)) = path.rsplit_once('.').filter(|(_, kind)| !kind.contains('/')) else { continue };
            let (bytes, size_source) = match sizes.get(&normalize(&path)) {
                Some(bytes) => (*bytes, SizeSource::Declared),
                None => (file.metadata().map_or(0, |metadata| metadata.len()), SizeSource::OnDisk),
            };
            let is_its_mod = |(start, folder): &&(String, String)| start.is_empty() && name.starts_with(folder);
            let name_start = files.search_paths.iter().find(is_its_mod).map_or(0, |(_, folder)| folder.len());
            let name_start =
                if entries.contains_key(&ResourceKey::new(kind, &name[name_start..])) { 0 } else { name_start };
            entries.insert(
                ResourceKey::new(kind, &name[name_start..]),
                Entry { path, name_start, bytes, size_source, asset: None },
            );
        }
        Self { entries: Arc::new(entries), ..Self::default() }
    }

    pub fn get(&self, key: &ResourceKey) -> Option<&Entry> {
        self.entries.get(key)
    }

    pub(super) fn get_mut(&mut self, key: &ResourceKey) -> Option<&mut Entry> {
        Arc::make_mut(&mut self.entries).get_mut(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&ResourceKey, &Entry)> {
        self.entries.iter()
    }

    pub fn of_kind<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = (&'a ResourceKey, &'a Entry)> {
        self.entries.range(ResourceKey::new(kind, "")..).take_while(move |(key, _)| key.kind == kind)
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = &str> {
        let after = |key: &ResourceKey| ResourceKey { kind: format!("{}\0", key.kind), name: String::new() };
        let firsts = std::iter::successors(self.entries.keys().next(), move |key| {
            Some(self.entries.range(after(key)..).next()?.0)
        });
        firsts.map(|key| key.kind.as_str())
    }

    /// Both must be normalized.
    pub(super) fn starting_with<'a>(&'a self, kind: &'a str, start: &'a str) -> impl Iterator<Item = &'a ResourceKey> {
        let from = self.entries.range(ResourceKey { kind: kind.to_owned(), name: start.to_owned() }..);
        from.map(|(key, _)| key).take_while(move |key| key.kind == kind && key.name.starts_with(start))
    }

    pub fn nearest(&self, key: &ResourceKey) -> Option<String> {
        let name = key.name.strip_suffix(&format!(".{}", key.kind)).unwrap_or(&key.name);
        let mut spellers = self.spellers.lock().unwrap_or_else(PoisonError::into_inner);
        let make = || Speller::of(self.of_kind(&key.kind).map(|(_, entry)| entry.name()));
        spellers.entry(key.kind.clone()).or_insert_with(make).nearest(name).map(str::to_owned)
    }
}
