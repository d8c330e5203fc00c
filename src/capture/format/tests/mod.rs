//! Files that released versions wrote must open whole. They are never written again.

mod dump;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use super::decoder::VERSION;
use super::entry::Entry;
use super::file::{self, Reader};
use super::{v1, v2};
use crate::capture::recording::Capture;
use crate::capture::store::Budget;

fn dump_of(path: &Path) -> String {
    let mut capture = Capture::default();
    capture.budget = Budget { bytes: 1 << 30, keeps_values: true, ..Budget::default() };
    let (mut reader, mut text) = (Reader::new(File::open(path).unwrap()).unwrap(), String::new());
    while let Some(entry) = reader.next().unwrap() {
        match entry {
            Entry::Project(mut heading) => {
                capture.assets.catalog = Arc::new(heading.take_catalog());
                text += &format!("project {:?} {}\n", heading.name, heading.has_script);
            }
            Entry::Batch(batch) => drop(capture.apply(*batch)),
            Entry::Snapshot(snapshot) => capture.kept.add(snapshot),
            Entry::Bookmarks(bookmarks) => capture.bookmarks = bookmarks,
            Entry::End(end) => text += &format!("end {end:?}\n"),
        }
    }
    dump::whole(&capture, &mut text).unwrap();
    text
}

/// Each dump was made by the release that wrote its capture.
#[test]
fn captures_of_version_1_open_whole() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/capture-1");
    for name in ["game", "mod", "unreal"] {
        let found = dump_of(&folder.join(format!("{name}.tenure")));
        let expected = std::fs::read_to_string(folder.join(format!("{name}.dump"))).unwrap();
        for (number, (found, expected)) in (1..).zip(found.lines().zip(expected.lines())) {
            assert_eq!(found, expected, "{name}.dump:{number}");
        }
        assert_eq!(found.lines().count(), expected.lines().count(), "{name}.dump");
    }
}

/// A released version's types must never change. To change the format, add a version.
#[test]
fn each_version_has_its_schema() {
    let schemas = [schemars::schema_for!(v1::Entry), schemars::schema_for!(v2::Entry)];
    assert_eq!(schemas.len(), VERSION as usize);
    for (version, schema) in (1..).zip(schemas) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/formats/capture-{version}.schema.json"));
        let found = serde_json::to_value(schema).unwrap();
        let stored = std::fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        if stored.as_ref() != Some(&found) {
            let new = path.with_extension("new");
            std::fs::write(&new, format!("{found:#}\n")).unwrap();
            panic!("the types of version {version} no longer fit {}: see {}", path.display(), new.display());
        }
    }
}

#[test]
fn a_field_of_another_name_is_damage_and_no_empty_list() {
    let file =
        std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/capture-1/mod.tenure")).unwrap();
    let (header, block) = file.split_at(12);
    let length = u32::from_le_bytes(block[..4].try_into().unwrap()) as usize;
    let entries = zstd::decode_all(&block[8..8 + length]).unwrap();
    let read_to_end = |entries: &[u8]| {
        let file = [header, &file::block(entries).unwrap()].concat();
        let mut reader = Reader::new(&file[..]).unwrap();
        std::iter::from_fn(|| reader.next().transpose()).try_for_each(|entry| entry.map(drop))
    };
    assert_eq!(read_to_end(&entries), Ok(()));
    for field in ["ended", "events", "outlines", "repeats", "peak_bytes", "live_handles", "counts"] {
        let key = rmp_serde::to_vec(field).unwrap();
        let (mut renamed, at) = (entries.clone(), entries.windows(key.len()).position(|bytes| bytes == key).unwrap());
        renamed[at + 1] = b'x';
        assert!(read_to_end(&renamed).is_err_and(|cause| cause.contains("is damaged")), "{field}");
    }
}

#[test]
fn the_assets_of_version_1_get_their_origin() {
    for (name, is_unreal) in [("game", false), ("unreal", true)] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/released/capture-1/{name}.tenure"));
        let Ok(Some(Entry::Project(mut heading))) = Reader::new(File::open(path).unwrap()).unwrap().next() else {
            panic!("no heading")
        };
        assert_eq!(heading.take_catalog().has_unreal_assets(), is_unreal);
    }
}
