//! The asset graph in Graphviz's DOT language.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::scope::Scope;
use crate::capture::{Presence, Via};
use crate::text::words;

/// Graphviz reads escapes and HTML's entities in a label.
fn escaped(text: &str) -> String {
    words::printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', " ")
}

pub fn write_dot(scope: &Scope, out: &mut dyn Write) -> io::Result<()> {
    let (catalog, holding) = (scope.catalog, &scope.weights.holding);
    writeln!(out, "digraph assets {{\n  rankdir=LR;\n  node [shape=box];")?;
    for &asset in &scope.assets {
        let record = &catalog[asset];
        let [name, leaf, kind] = [&record.name, record.leaf(), &record.kind].map(escaped);
        let size = words::file_size(scope.inclusive_bytes(asset));
        let colour = if record.presence == Presence::Present { "" } else { ", color=red" };
        writeln!(out, "  \"{name}\" [label=\"{leaf}\\n{kind}, {size} with all\"{colour}];")?;
    }
    for &from in &scope.assets {
        let references = catalog[from].references.iter().filter(|reference| reference.via != Via::EditorOnly);
        let shown = references.filter(|reference| holding.get(reference.target).is_some());
        for (to, is_hard) in BTreeSet::from_iter(shown.map(|reference| (reference.target, reference.is_hard))) {
            let style = match holding.saving((from, to)) {
                _ if !is_hard => " [style=dashed]".to_owned(),
                0 => String::new(),
                bytes => format!(" [label=\"saves {}\"]", words::file_size(bytes)),
            };
            writeln!(out, "  \"{}\" -> \"{}\"{style};", escaped(&catalog[from].name), escaped(&catalog[to].name))?;
        }
    }
    writeln!(out, "}}")
}
