//! Every asset that a project has or names, and the references between them.

use std::collections::VecDeque;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::place::index_type;
use crate::text::Speller;

index_type!(AssetId);

/// Whose an asset is. That decides how it loads and how it is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AssetOrigin {
    /// A Stingray resource, or a script of either engine: a file that goes by its path in the project.
    #[default]
    Stingray,
    Unreal,
}

/// Where a size comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SizeSource {
    #[default]
    OnDisk,
    /// Stated in `tenure.toml` or `assets.sjson`.
    Declared,
    /// The file is not at hand.
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    #[default]
    Present,
    /// Something names it, but it is not there.
    Missing,
    Unreadable(String),
}

#[derive(Clone, Debug, Default)]
pub struct AssetRecord {
    pub origin: AssetOrigin,
    pub name: String,
    /// A resource type such as `unit`, or a class such as `StaticMesh`.
    pub kind: String,
    /// What the editor calls an external actor, whose file has a made-up name.
    pub label: Option<String>,
    /// Its own bytes on disk.
    pub bytes: u64,
    /// An estimate, which leaves out the editor's thumbnails.
    pub memory_bytes: u64,
    pub size_source: SizeSource,
    pub presence: Presence,
    /// Whether the game's settings load it at the start.
    pub is_root: bool,
    pub references: Vec<Reference>,
}

#[derive(Clone, Debug)]
pub struct Reference {
    pub target: AssetId,
    pub is_hard: bool,
    /// Whether it is to the class that a blueprint generates.
    pub is_class: bool,
    pub via: Via,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Via {
    /// The file names it, but not what for.
    File,
    Property {
        name: String,
        is_list: bool,
    },
    /// A path in a script's text, on this line.
    Line(u32),
    /// An import that the game never loads.
    EditorOnly,
    /// To the class that a Blueprint derives from.
    Parent,
    /// From a map to one of its external actors or objects.
    External,
}

impl Reference {
    pub fn is_soft(&self) -> bool {
        !self.is_hard && self.via != Via::EditorOnly
    }

    /// `soft class`, `hard object`
    pub fn kind(&self) -> &'static str {
        match (self.is_hard, self.is_class) {
            _ if self.via == Via::EditorOnly => "editor only",
            _ if self.via == Via::Parent => "parent class",
            _ if self.via == Via::External => "part of map",
            (true, false) => "hard object",
            (true, true) => "hard class",
            (false, false) => "soft object",
            (false, true) => "soft class",
        }
    }
}

impl AssetRecord {
    pub fn new(origin: AssetOrigin, name: &str, kind: &str, bytes: u64, size_source: SizeSource) -> Self {
        Self {
            origin,
            name: name.to_owned(),
            kind: kind.to_owned(),
            bytes,
            memory_bytes: bytes,
            size_source,
            ..Self::default()
        }
    }

    pub fn missing(origin: AssetOrigin, name: &str) -> Self {
        Self { presence: Presence::Missing, ..Self::new(origin, name, "missing", 0, SizeSource::Unknown) }
    }

    /// Textures and meshes, and the files that Stingray compiles into them.
    pub fn is_gpu(&self) -> bool {
        let kind = self.kind.as_str();
        kind.starts_with("Texture")
            || kind.ends_with("Mesh")
            || matches!(kind, "texture" | "dds" | "png" | "tga" | "fbx" | "bsi")
    }

    /// Whether using the asset uses all that it refers to, as drawing a mesh uses its materials.
    pub fn uses_its_references(&self) -> bool {
        let kinds = ["Material", "Anim", "Sound", "Particle", "World", "Niagara", "BlendSpace", "Skeleton", "Physics"];
        let more = ["Font", "MapBuildData", "MetaSound"];
        self.is_gpu() || kinds.iter().chain(&more).any(|kind| self.kind.starts_with(kind))
    }

    /// A struct or an enum, which whatever has a field of it needs.
    pub fn is_a_type(&self) -> bool {
        self.kind.starts_with("UserDefined")
    }

    /// What the editor leaves in the place of an asset that was moved.
    pub fn is_a_redirector(&self) -> bool {
        self.kind == "ObjectRedirector"
    }

    pub fn leaf(&self) -> &str {
        self.label.as_deref().or(self.name.rsplit('/').next()).unwrap_or_default()
    }

    pub fn hard_targets(&self) -> impl Iterator<Item = AssetId> {
        self.references.iter().filter(|reference| reference.is_hard).map(|reference| reference.target)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footprint {
    pub assets: u64,
    pub disk_bytes: u64,
    /// Without the GPU's.
    pub memory_bytes: u64,
    pub gpu_bytes: u64,
}

impl<'a> FromIterator<&'a AssetRecord> for Footprint {
    fn from_iter<I: IntoIterator<Item = &'a AssetRecord>>(records: I) -> Self {
        let mut sum = Self::default();
        for record in records.into_iter().filter(|record| record.presence != Presence::Missing) {
            sum.assets += 1;
            sum.disk_bytes += record.bytes;
            *if record.is_gpu() { &mut sum.gpu_bytes } else { &mut sum.memory_bytes } += record.memory_bytes;
        }
        sum
    }
}

#[derive(Default)]
pub struct Catalog {
    pub records: Vec<AssetRecord>,
    by_name: FxHashMap<String, AssetId>,
    /// Who refers to each, and the place of that reference among theirs.
    referrers: Vec<Vec<(AssetId, usize)>>,
    /// Made when it is first asked, by which time the catalog is whole.
    speller: OnceLock<Speller>,
}

impl std::ops::Index<AssetId> for Catalog {
    type Output = AssetRecord;

    fn index(&self, id: AssetId) -> &AssetRecord {
        &self.records[id.index()]
    }
}

impl Catalog {
    /// Every reference must be to one of them.
    pub(super) fn of(records: Vec<AssetRecord>) -> Self {
        let mut referrers = vec![Vec::new(); records.len()];
        let mut by_name = FxHashMap::default();
        for (id, record) in (0..).map(AssetId).zip(&records) {
            by_name.insert(record.name.to_lowercase(), id);
            for (place, reference) in record.references.iter().enumerate() {
                referrers[reference.target.index()].push((id, place));
            }
        }
        Self { records, by_name, referrers, speller: OnceLock::new() }
    }

    /// A record takes the place of an earlier one of its name.
    pub fn add(&mut self, record: AssetRecord) -> AssetId {
        let id = *self.by_name.entry(record.name.to_lowercase()).or_insert(AssetId(self.records.len() as u32));
        match self.records.get_mut(id.index()) {
            Some(earlier) => *earlier = record,
            None => {
                self.records.push(record);
                self.referrers.push(Vec::new());
            }
        }
        id
    }

    /// Call once every record has been added.
    pub fn refer(&mut self, from: AssetId, reference: Reference) {
        let references = &mut self.records[from.index()].references;
        self.referrers[reference.target.index()].push((from, references.len()));
        references.push(reference);
    }

    pub fn has_unreal_assets(&self) -> bool {
        self.records.iter().any(|record| record.origin == AssetOrigin::Unreal)
    }

    /// In any letter case.
    pub fn find(&self, name: &str) -> Option<AssetId> {
        self.by_name.get(&name.to_lowercase()).copied()
    }

    /// What the game starts with.
    pub fn roots(&self) -> Vec<AssetId> {
        self.iter().filter(|(_, record)| record.is_root).map(|(asset, _)| asset).collect()
    }

    /// What the redirectors from here lead to. Those that run in a circle lead nowhere.
    pub fn destination(&self, asset: AssetId) -> AssetId {
        const LONGEST: usize = 64;
        let next = |at: &AssetId| self.records.get(at.index()).filter(|it| it.is_a_redirector())?.hard_targets().next();
        std::iter::successors(Some(asset), next).take(LONGEST).find(|at| next(at).is_none()).unwrap_or(asset)
    }

    pub fn iter(&self) -> impl Iterator<Item = (AssetId, &AssetRecord)> {
        (0..).map(AssetId).zip(&self.records)
    }

    pub fn nearest(&self, name: &str) -> Option<&str> {
        let present = self.records.iter().filter(|record| record.presence != Presence::Missing);
        self.speller.get_or_init(|| Speller::of(present.map(|record| record.name.as_str()))).nearest(name)
    }

    /// Empty for an asset that only a run has named.
    pub fn references(&self, id: AssetId) -> &[Reference] {
        self.records.get(id.index()).map_or(&[], |record| &record.references)
    }

    pub fn referrers(&self, id: AssetId) -> impl ExactSizeIterator<Item = (AssetId, &Reference)> {
        let referrers = self.referrers.get(id.index()).map_or(&[][..], Vec::as_slice);
        referrers.iter().map(|(from, place)| (*from, &self[*from].references[*place]))
    }

    /// All that loads with an asset, each after what it needs, and so the asset itself last.
    pub fn loads_with(&self, root: AssetId) -> Vec<AssetId> {
        let (mut order, mut seen) = (Vec::new(), FxHashSet::from_iter([root]));
        let mut path = vec![(root, self.references(root).iter())];
        while let Some((asset, references)) = path.last_mut() {
            match references.find(|reference| reference.is_hard && seen.insert(reference.target)) {
                Some(reference) => path.push((reference.target, self.references(reference.target).iter())),
                None => {
                    order.push(*asset);
                    path.pop();
                }
            }
        }
        order
    }

    /// The shortest chain of hard references from an asset that the game starts with, if any leads here.
    pub fn chain_from_root(&self, asset: AssetId) -> Vec<AssetId> {
        self.chain_to(asset, |other| self.records.get(other.index()).is_some_and(|record| record.is_root))
    }

    /// The shortest chain of hard references that leads here from any of the starts.
    pub fn chain_to(&self, asset: AssetId, is_a_start: impl Fn(AssetId) -> bool) -> Vec<AssetId> {
        let (mut pending, mut toward) = (VecDeque::from([asset]), FxHashMap::from_iter([(asset, None)]));
        while let Some(next) = pending.pop_front() {
            if is_a_start(next) {
                return std::iter::successors(Some(next), |link| toward[link]).collect();
            }
            for (referrer, _) in self.referrers(next).filter(|(_, reference)| reference.is_hard) {
                toward.entry(referrer).or_insert_with(|| {
                    pending.push_back(referrer);
                    Some(next)
                });
            }
        }
        Vec::new()
    }
}
