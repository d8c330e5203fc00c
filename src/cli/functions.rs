//! Every function that scripts can call, with what is declared of it.

use std::collections::BTreeMap;

use crate::project::declarations::{Declarations, Function};

pub struct Entry<'a> {
    pub is_modelled: bool,
    pub signature: Option<&'a Function>,
}

/// By name. A constructor has its table's.
pub type Entries<'a> = BTreeMap<&'a str, Entry<'a>>;

pub fn entries<'a>(declarations: &'a Declarations, modelled: &'a [String]) -> Entries<'a> {
    let declared = declarations.functions.iter();
    let mut entries: Entries = declared
        .map(|(name, function)| (*name, Entry { is_modelled: function.is_modelled(), signature: Some(function) }))
        .collect();
    for name in modelled {
        entries.entry(name).or_insert(Entry { is_modelled: true, signature: None }).is_modelled = true;
    }
    entries
}

pub fn signature(entry: &Entry) -> String {
    let Some(Function { parameters, results, .. }) = entry.signature else { return "(...)".to_owned() };
    let parameters: Vec<_> =
        parameters.iter().map(|parameter| format!("{}: {}", parameter.name, parameter.of)).collect();
    let results: Vec<_> = results.iter().map(|result| result.of).collect();
    format!("({}){}{}", parameters.join(", "), if results.is_empty() { "" } else { " -> " }, results.join(", "))
}
