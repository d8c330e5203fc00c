//! The pages that the program writes are current, and their examples do what they say.

use std::path::Path;

use crate::{check_json, files_under, project, repository, tenure};

#[test]
fn the_generated_pages_are_current() {
    for (command, page) in [("explain", "docs/rules.md"), ("api", "docs/lua-api.md")] {
        let written = tenure(command, Path::new("--format=markdown"), &[]).stdout;
        let committed = std::fs::read_to_string(repository().join(page)).unwrap().replace("\r\n", "\n");
        assert!(written == committed, "renew it with: tenure {command} --format markdown > {page}");
    }
}

#[test]
fn each_rules_wrong_example_has_it_and_its_fix_is_clean() {
    let (listed, pages) = (
        tenure("explain", Path::new("--format=text"), &[]).stdout,
        files_under(&repository().join("assets/rules"), "txt"),
    );
    assert_eq!(listed.lines().count() - 2, pages.len());
    for page in pages {
        let (rule, text) =
            (page.file_stem().unwrap().to_str().unwrap().to_owned(), std::fs::read_to_string(&page).unwrap());
        let rules_of = |version: &str| {
            let parts = text.split("\n--- ").skip(1).map(|part| part.split_once('\n').unwrap());
            let wanted = parts.filter(|(title, _)| title.starts_with(version) || title.starts_with("both"));
            let files: Vec<_> = wanted
                .map(|(title, code)| (title.split_once(' ').map_or("main.lua", |it| it.1), saved(code)))
                .collect();
            check_json(project(&files).path(), &[]).rules()
        };
        assert!(rules_of("wrong").contains(&rule), "{rule}: {:?}", rules_of("wrong"));
        assert_eq!(rules_of("fixed"), [""; 0], "{rule}");
        assert!(tenure("explain", Path::new(&rule), &[]).stdout.contains("Fixed"));
    }
    let misspelt = tenure("explain", Path::new("stale-tmp"), &[]);
    assert!(misspelt.status == 2 && misspelt.stderr.contains("did you mean `stale-temp`"));
}

fn saved(code: &str) -> Vec<u8> {
    match code.starts_with("-- Saved as UTF-16") {
        true => format!("\u{feff}{code}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        false => code.into(),
    }
}
