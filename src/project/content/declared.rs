//! `assets.sjson`: assets that are described and not at hand.

use super::path::{AssetPath, Named};
use crate::capture::{AssetId, AssetOrigin, AssetRecord, Catalog, SizeSource, Via};
use crate::project::error::FileError;
use crate::project::model::Project;
use crate::project::sjson::{Document, Node, Value};
use crate::text::words;

const FILE: &str = "assets.sjson";
const KEYS: [&str; 4] = ["type", "bytes", "hard", "soft"];
const LARGEST_BYTES: f64 = 1e12;

pub fn add(project: &Project, catalog: &mut Catalog, named: &mut Vec<Named>) -> Result<(), FileError> {
    let indexed = project.index.of_kind("sjson").map(|(_, entry)| entry.path.clone());
    let indexed = indexed.filter(|path| path.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case(FILE)));
    for path in indexed.chain(project.files.find(FILE).filter(|_| project.is_lone_script)) {
        let document = Document::read(&project.files, &path)?;
        for (name, node) in document.root.members() {
            let from = catalog.add(record(&document, name, node)?);
            // What is declared again replaces what was known.
            if from.index() + 1 < catalog.records.len() {
                named.retain(|earlier| earlier.from != from);
            }
            add_references(&document, node, from, named)?;
        }
    }
    Ok(())
}

fn record(document: &Document, name: &str, node: &Node) -> Result<AssetRecord, FileError> {
    if !matches!(node.value, Value::Object(_)) {
        return Err(document.error(node, format!("{name} must be described in {{ }}, with its type and bytes")));
    }
    if let Some((key, value)) = node.members().find(|(key, _)| !KEYS.contains(&key.as_str())) {
        let help = words::nearest(key, KEYS)
            .map_or(format!("the keys are {}", KEYS.join(", ")), |nearest| format!("did you mean {nearest}?"));
        return Err(document.error(value, format!("unknown key {key}: {help}")));
    }
    let (bytes, size_source) = match node.get("bytes") {
        None => (0, SizeSource::Unknown),
        Some(Node { value: Value::Number(bytes @ 0.0..=LARGEST_BYTES), .. }) => (*bytes as u64, SizeSource::Declared),
        Some(other) => return Err(document.error(other, "bytes must be a number from 0 to 1e12")),
    };
    Ok(AssetRecord::new(
        AssetOrigin::Unreal,
        &AssetPath::parse(name).package,
        document.text(node, "type")?.unwrap_or("Object"),
        bytes,
        size_source,
    ))
}

fn add_references(document: &Document, asset: &Node, from: AssetId, named: &mut Vec<Named>) -> Result<(), FileError> {
    for (key, properties) in ["hard", "soft"].into_iter().filter_map(|key| Some((key, asset.get(key)?))) {
        if !matches!(properties.value, Value::Object(_)) {
            return Err(document.error(
                properties,
                format!("{key} must name its properties, as in {key} = {{ Mesh = \"/Game/Mesh\" }}"),
            ));
        }
        for (name, value) in properties.members() {
            if key == "soft" && asset.get("hard").is_some_and(|hard| hard.get(name).is_some()) {
                return Err(document.error(value, format!("{name} is under both hard and soft")));
            }
            let via = Via::Property { name: name.clone(), is_list: matches!(value.value, Value::Array(_)) };
            let targets = document.names(properties, name)?.into_iter().map(|(path, _)| AssetPath::parse(path));
            named.extend(targets.map(|target| Named { from, target, is_hard: key == "hard", via: via.clone() }));
        }
    }
    Ok(())
}
