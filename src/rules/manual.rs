//! Each rule's page in `assets/rules`: when it applies, a wrong example, and its fix.
//!
//! A page is its text, and then files. A line `--- wrong` or `--- fixed` starts that version of `main.lua`, or of the
//! file whose name follows. `--- both NAME` starts a file that the two share.

use include_dir::{Dir, include_dir};

use super::rule::Rule;

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/rules");

pub struct Example {
    pub version: &'static str,
    pub file: &'static str,
    pub text: &'static str,
}

pub struct Page {
    pub when: &'static str,
    pub examples: Vec<Example>,
}

impl Page {
    /// Its first sentence.
    pub fn summary(&self) -> &'static str {
        self.when.find(". ").map_or(self.when, |end| &self.when[..=end])
    }
}

pub fn page(rule: &Rule) -> Page {
    let text = PAGES.get_file(format!("{}.txt", rule.id)).and_then(|file| file.contents_utf8()).unwrap_or_default();
    let mut parts = text.split("\n--- ");
    let example = |part: &'static str| {
        let (title, text) = part.split_once('\n').unwrap_or((part, ""));
        let (version, file) = title.trim().split_once(' ').unwrap_or((title.trim(), "main.lua"));
        Example { version, file, text: text.trim() }
    };
    Page { when: parts.next().unwrap_or_default().trim(), examples: parts.map(example).collect() }
}
