//! Files that released versions wrote must open whole. They are never written again.

mod dump;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use super::entry::Entry;
use super::file::Reader;
use crate::capture::recording::Capture;
use crate::capture::store::Budget;

fn dump_of(path: &Path) -> String {
    let mut capture = Capture::default();
    capture.budget = Budget { bytes: 1 << 30, keeps_values: true };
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
