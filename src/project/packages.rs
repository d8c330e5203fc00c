//! What a package holds: what it lists, and all that those resources refer to.

use indexmap::IndexSet;

use super::error::FileError;
use super::index::ResourceKey;
use super::model::Project;
use super::sjson::{Document, Node, Value};

/// Files that the engine compiles into the unit of the same name.
const UNIT_COMPANIONS: [&str; 5] = ["physics", "fbx", "bsi", "flow", "unit_anim"];
const IMAGE_KINDS: [&str; 6] = ["dds", "png", "tga", "jpg", "tif", "psd"];
const SPECIAL_KEYS: [&str; 4] = ["ADD_PACKAGES", "SUBTRACT_PACKAGES", "IGNORE_DEPENDENCIES", "BUNDLE"];

#[derive(Default)]
pub struct Contents {
    pub resources: IndexSet<ResourceKey>,
    /// Names that cannot be meant, and files among them whose own references could not be read.
    pub broken: Vec<FileError>,
}

impl Project {
    pub fn package_contents(&self, package: &ResourceKey) -> Result<Contents, FileError> {
        self.contents_within(package, &mut Vec::new())
    }

    /// `open` holds the packages that led here, so that a cycle of them ends.
    fn contents_within(&self, package: &ResourceKey, open: &mut Vec<ResourceKey>) -> Result<Contents, FileError> {
        let Some(entry) = self.index.get(package).filter(|_| !open.contains(package)) else {
            return Ok(Contents::default());
        };
        let document = Document::read(&self.files, &entry.path)?;
        let root = &document.root;
        let mut contents = Contents::default();
        contents.resources.extend(patterns(&document)?.iter().flat_map(|pattern| self.matching(pattern)));
        contents.broken.extend(names_with_escapes(&document));
        if !root.get("IGNORE_DEPENDENCIES").is_some_and(|node| node.value == Value::Bool(true)) {
            self.add_references(&mut contents);
        }

        open.push(package.clone());
        for (name, _) in document.names(root, "ADD_PACKAGES")? {
            let added = self.contents_within(&ResourceKey::package(name), open)?;
            contents.resources.extend(added.resources);
            contents.broken.extend(added.broken);
        }
        for (name, _) in document.names(root, "SUBTRACT_PACKAGES")? {
            let subtracted = self.contents_within(&ResourceKey::package(name), open)?.resources;
            contents.resources.retain(|key| !subtracted.contains(key));
        }
        open.pop();
        Ok(contents)
    }

    fn matching(&self, pattern: &ResourceKey) -> Vec<ResourceKey> {
        if self.index.get(pattern).is_some() {
            return vec![pattern.clone()];
        }
        let start = pattern.name.split('*').next().unwrap_or_default();
        let kinds = self.index.kinds().filter(|kind| pattern.has_wildcard() && matches(&pattern.kind, kind));
        let keys = kinds.flat_map(|kind| self.index.starting_with(kind, start));
        keys.filter(|key| matches(&pattern.name, &key.name)).cloned().collect()
    }

    /// Adds what the resources refer to, and what that refers to in turn.
    pub fn add_references(&self, contents: &mut Contents) {
        let mut next = 0;
        while let Some(key) = contents.resources.get_index(next).cloned() {
            next += 1;
            let mut found = Vec::new();
            contents.broken.extend(self.references(&key, &mut found).err());
            contents.resources.extend(found.into_iter().filter(|key| self.index.get(key).is_some()));
        }
    }

    /// What a resource names, each with whether it loads along. A package that another lists does not.
    pub(super) fn named_by(&self, key: &ResourceKey) -> Result<Vec<(ResourceKey, bool)>, FileError> {
        let Some(entry) = self.index.get(key).filter(|_| key.kind == "package") else {
            let mut found = Vec::new();
            self.references(key, &mut found)?;
            return Ok(found.into_iter().map(|key| (key, true)).collect());
        };
        let document = Document::read(&self.files, &entry.path)?;
        let mut named = Vec::new();
        for pattern in patterns(&document)? {
            let found = if pattern.has_wildcard() { self.matching(&pattern) } else { vec![pattern] };
            named.extend(found.into_iter().map(|key| (key.clone(), key.kind != "package")));
        }
        named.extend(
            document
                .names(&document.root, "ADD_PACKAGES")?
                .into_iter()
                .map(|(name, _)| (ResourceKey::package(name), true)),
        );
        Ok(named)
    }

    fn references(&self, key: &ResourceKey, found: &mut Vec<ResourceKey>) -> Result<(), FileError> {
        let has_references = matches!(key.kind.as_str(), "unit" | "level" | "physics" | "material" | "texture");
        let Some(entry) = self.index.get(key).filter(|_| has_references) else { return Ok(()) };
        if key.kind == "unit" {
            let companions = UNIT_COMPANIONS.into_iter().map(|kind| ResourceKey::new(kind, &key.name));
            found.extend(companions.filter(|key| self.index.get(key).is_some()));
        }
        let document = match Document::read(&self.files, &entry.path) {
            // These are often compiled binaries, and nothing here needs their insides.
            Err(_) if matches!(key.kind.as_str(), "material" | "texture") => return Ok(()),
            document => document?,
        };
        collect_references(&document.root, found);
        // An image is named without its type, so each that it could have was tried.
        found.retain(|key| {
            !key.name.is_empty() && (!IMAGE_KINDS.contains(&key.kind.as_str()) || self.index.get(key).is_some())
        });
        if key.kind == "level" {
            let units = document.list(&document.root, "units")?.iter();
            found.extend(units.filter_map(|unit| Some(ResourceKey::new("unit", unit.get("type")?.as_text()?))));
        }
        Ok(())
    }
}

/// The types and names that a package file lists.
pub(super) fn patterns(package: &Document) -> Result<Vec<ResourceKey>, FileError> {
    let mut patterns = Vec::new();
    for (kind, _) in package.root.members().filter(|(key, _)| !SPECIAL_KEYS.contains(&key.as_str())) {
        patterns.extend(package.names(&package.root, kind)?.into_iter().map(|(name, _)| ResourceKey::new(kind, name)));
    }
    Ok(patterns)
}

/// A Windows path such as `"units\tree"` has a tab in it, and so names nothing.
fn names_with_escapes(package: &Document) -> Vec<FileError> {
    let names = package.root.members().flat_map(|(kind, _)| package.names(&package.root, kind).unwrap_or_default());
    let fault = |(name, node): (&str, &Node)| {
        let escapes = [('\t', 't'), ('\n', 'n'), ('\r', 'r'), ('\u{8}', 'b'), ('\u{c}', 'f')];
        let (_, letter) = escapes.into_iter().find(|(meaning, _)| name.contains(*meaning))?;
        let meant =
            escapes.iter().fold(name.replace('\\', "/"), |name, (it, letter)| name.replace(*it, &format!("/{letter}")));
        Some(
            package.error(
                node,
                format!("\\{letter} in this name is an escape, so the package lacks it: write \"{meant}\""),
            ),
        )
    };
    names.filter_map(fault).collect()
}

fn collect_references(node: &Node, found: &mut Vec<ResourceKey>) {
    if let Value::Array(items) = &node.value {
        for item in items.iter() {
            collect_references(item, found);
        }
    }
    if let (Some(kind), Some(name)) = (node.get("$resource_type").and_then(Node::as_text), node.as_text()) {
        found.push(ResourceKey::new(kind, name));
    }
    for (key, member) in node.members().filter(|(key, _)| *key != "editor_metadata") {
        let values = member.members().filter_map(|(_, value)| value.as_text());
        match (key.as_str(), member.as_text()) {
            ("materials", _) => found.extend(values.map(|name| ResourceKey::new("material", name))),
            ("textures", _) => found.extend(values.map(|name| ResourceKey::new("texture", name))),
            ("parent_material", Some(name)) => found.push(ResourceKey::new("material", name)),
            ("filename", Some(name)) => found.extend(IMAGE_KINDS.map(|kind| ResourceKey::new(kind, name))),
            _ => collect_references(member, found),
        }
    }
}

/// One `*` stands for any text.
fn matches(pattern: &str, text: &str) -> bool {
    match pattern.split_once('*') {
        Some((start, end)) => text.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => pattern == text,
    }
}
