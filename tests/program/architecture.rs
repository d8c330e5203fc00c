//! The import rules of `docs/architecture.md`.

use crate::{files_under, repository};

/// Each module, with those of ours that it may use.
const LAYERS: [(&str, &str); 9] = [
    ("capture", ""),
    ("rules", "capture"),
    ("project", "capture rules"),
    ("engine", "capture rules project"),
    ("script", "capture rules project engine"),
    ("runner", "capture rules project engine script"),
    ("report", "capture rules"),
    ("ui", "capture rules report runner fuzz"),
    ("cli", "capture rules project engine script runner report ui"),
];

/// Text that may appear under one folder only.
const CONFINED: [(&str, &str); 5] =
    [("mlua", "script/vm"), ("unsafe ", "script/vm"), ("egui", "ui"), ("eframe", "ui"), ("os::unix", "nowhere")];

#[test]
fn modules_use_only_what_they_may() {
    let source = repository().join("src");
    let mut breaches = Vec::new();
    for (module, allowed) in LAYERS {
        let files = files_under(&source.join(module), "rs");
        assert!(!files.is_empty(), "{module}");
        for file in files {
            let text = std::fs::read_to_string(&file).unwrap();
            let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            let lists = code.split("crate::").skip(1).map(|rest| match rest.strip_prefix('{') {
                Some(list) => list.split('}').next().unwrap(),
                None => rest.split(|c: char| !c.is_alphanumeric()).next().unwrap(),
            });
            let used = lists.flat_map(|list| list.split(", "));
            let layers = used.filter(|used| {
                *used != module && *used != "text" && *used != "syntax" && !allowed.split(' ').any(|name| name == *used)
            });
            let words =
                CONFINED.iter().filter(|(word, home)| code.contains(word) && !file.starts_with(source.join(home)));
            breaches.extend(
                layers.chain(words.map(|(word, _)| *word)).map(|name| format!("{} uses {name}", file.display())),
            );
        }
    }
    assert!(breaches.is_empty(), "{breaches:#?}");
}
