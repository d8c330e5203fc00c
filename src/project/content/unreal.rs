//! An Unreal project's content: its package files, the paths in its scripts, and its default maps.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::path::{AssetPath, Named};
use super::{externals, uasset};
use crate::capture::{AssetId, AssetOrigin, AssetRecord, Catalog, Presence, Via};
use crate::project::index::Entry;
use crate::project::model::Project;
use crate::project::progress::Progress;
use crate::project::spelling::composed;

/// `Content/A/B` is `/Game/A/B`, and a plugin's `Content` goes by the plugin's name.
pub fn mounted(project: &Project, name: &str) -> String {
    let parts: Vec<&str> = name.split('/').collect();
    let Some(content) = parts.iter().position(|part| part.eq_ignore_ascii_case("Content")) else {
        // The folder that was opened is Content, or lies inside it, or is just a folder of assets.
        let above: Vec<_> = project.files.root().iter().map(|part| part.to_string_lossy()).collect();
        let inside = above.iter().rposition(|part| part == "Content").map_or(&[][..], |content| &above[content + 1..]);
        return format!("/Game/{}{name}", inside.iter().map(|part| format!("{part}/")).collect::<String>());
    };
    let owner = &parts[..content];
    let descriptor = || {
        project
            .index
            .of_kind("uplugin")
            .map(|(_, entry)| Path::new(entry.name()))
            .find(|file| file.parent() == Some(Path::new(&owner.join("/"))))
    };
    let mount = match owner.last() {
        Some(folder) if owner.iter().any(|part| part.eq_ignore_ascii_case("Plugins")) => {
            descriptor().and_then(|file| file.file_name()?.to_str()).unwrap_or(folder)
        }
        _ => "Game",
    };
    format!("/{mount}/{}", parts[content + 1..].join("/"))
}

pub fn add_packages(project: &Project, catalog: &mut Catalog, named: &mut Vec<Named>, progress: &Progress) {
    let files: Vec<&Entry> =
        ["uasset", "umap"].into_iter().flat_map(|kind| project.index.of_kind(kind)).map(|(_, entry)| entry).collect();
    let root = project.files.root();
    let headers = progress.map(&files, |entry| {
        let file = std::fs::File::open(root.join(&entry.path)).map_err(|error| error.to_string())?;
        let header = uasset::read(file, &composed(entry.name().rsplit('/').next().unwrap_or_default()))?;
        Ok::<_, String>(uasset::Header { names: Vec::new(), ..header })
    });
    let mut claims = FxHashMap::default();
    for (entry, header) in files.into_iter().zip(headers) {
        let kind = if entry.path.to_lowercase().ends_with(".umap") { "World" } else { "Object" };
        let mut record = AssetRecord::new(
            AssetOrigin::Unreal,
            &composed(&mounted(project, entry.name())),
            kind,
            entry.bytes,
            entry.size_source,
        );
        let header = header.unwrap_or_else(|reason| {
            (record.kind, record.presence) =
                ("unreadable".to_owned(), Presence::Unreadable(format!("{}: {reason}", entry.path)));
            uasset::Header::default()
        });
        record.kind = header.class.clone().unwrap_or(record.kind);
        record.label = header.external.as_ref().map(|external| external.label.clone());
        record.memory_bytes = entry.bytes.saturating_sub(header.thumbnail_bytes);
        let (is_a_redirector, from) = (record.is_a_redirector(), catalog.add(record));
        claims.extend(header.external.as_ref().map(|external| (from, external.path.clone())));
        named.extend(references(from, header, is_a_redirector));
    }
    externals::tie_to_maps(catalog, &claims, named);
}

fn references(from: AssetId, header: uasset::Header, is_a_redirector: bool) -> impl Iterator<Item = Named> {
    let imports = header.imports.into_iter().map(move |(name, is_used)| match is_used {
        _ if Some(&name) == header.parent_package.as_ref() => (name, true, Via::Parent),
        // A redirector is itself for the editor alone, and so is marked what it leads to.
        false if !is_a_redirector => (name, false, Via::EditorOnly),
        _ => (name, true, Via::File),
    });
    let all = imports.chain(header.soft.into_iter().map(|name| (name, false, Via::File)));
    let named = all.map(move |(name, is_hard, via)| Named { from, target: AssetPath::parse(&name), is_hard, via });
    named.filter(|named| named.target.is_content())
}

/// Real projects load much by name, so a path in a script is a reference too.
pub fn add_scripts(project: &Project, catalog: &mut Catalog, named: &mut Vec<Named>, progress: &Progress) {
    let scripts: Vec<&Entry> = project.index.of_kind("lua").map(|(_, entry)| entry).collect();
    let files = &project.files;
    let found = progress.map(&scripts, |entry| paths_in_script(&files.read_text(&entry.path).unwrap_or_default()));
    for (entry, paths) in scripts.into_iter().zip(found).filter(|(_, paths)| !paths.is_empty()) {
        let from = entry.asset.unwrap_or_else(|| {
            catalog.add(AssetRecord::new(AssetOrigin::Stingray, &entry.path, "lua", entry.bytes, entry.size_source))
        });
        named.extend(paths.into_iter().map(|(line, target)| Named {
            from,
            target,
            is_hard: false,
            via: Via::Line(line),
        }));
    }
}

/// Whole paths only: not those in comments, nor the start of one that is built with `..` or `format`.
fn paths_in_script(text: &str) -> Vec<(u32, AssetPath)> {
    let mut paths = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        for (start, _) in line
            .match_indices("/Game/")
            .filter(|(start, _)| line[..*start].ends_with(['"', '\'']) && !line[..*start].contains("--"))
        {
            let Some((path, after)) = line[start..].split_once(['"', '\'']) else { continue };
            if !(after.trim_start().starts_with("..") || path.ends_with('/') || path.contains('%')) {
                paths.push((number, AssetPath::parse(path)));
            }
        }
    }
    paths
}

/// What `Config/DefaultEngine.ini` starts the game with.
pub fn default_maps(project: &Project) -> Vec<AssetPath> {
    let ini = project.files.find("Config/DefaultEngine.ini").filter(|_| !project.is_lone_script);
    let text = ini.and_then(|path| project.files.read_text(&path).ok()).unwrap_or_default();
    let settings = text.lines().filter_map(|line| line.trim().split_once('='));
    let is_start = |key: &str| {
        !key.starts_with(';') && ["Map", "GameMode", "GameInstanceClass"].iter().any(|end| key.trim().ends_with(end))
    };
    let paths =
        settings.filter(|(key, _)| is_start(key)).map(|(_, value)| AssetPath::parse(value.trim().trim_matches('"')));
    paths.filter(|path| path.is_content()).collect()
}
