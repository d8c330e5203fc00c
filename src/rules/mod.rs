//! The rules: one file each, with its id, severity, explanation and wording.

pub mod bad_resource;
pub mod blocking_load;
pub mod box_churn;
pub mod changed_while_iterating;
pub mod colon_call;
pub mod const_write;
pub mod copy_cost;
pub mod dangling_ref;
pub mod dead_handle;
pub mod dead_key;
pub mod growth;
pub mod in_mods;
pub mod inspector_limit;
pub mod kept_temp;
pub mod leaked_handle;
pub mod lost_write;
pub mod manual;
pub mod missing_asset;
pub mod no_such_element;
pub mod not_loaded;
pub mod orphaned_handle;
pub mod over_budget;
pub mod over_limit;
pub mod policy;
pub mod sandboxed;
pub mod script_error;
pub mod stale_temp;
pub mod stand_in;
pub mod temp_overflow;
pub mod unloaded_in_use;
pub mod unmodelled_call;
pub mod unused_load;
pub mod wrong_type;

use crate::capture::{Diagnosis, HandleKind, Moment, Related, Role, Severity, Subject};
use crate::text::words;

pub struct Rule {
    pub id: &'static str,
    pub severity: Severity,
    /// What happened at the line that a finding points to: "Used".
    pub verb: &'static str,
    /// Why it matters in the real engine.
    pub explanation: &'static str,
}

pub const ALL: &[&Rule] = &[
    &stale_temp::RULE,
    &dead_handle::RULE,
    &colon_call::RULE,
    &wrong_type::RULE,
    &temp_overflow::RULE,
    &not_loaded::RULE,
    &missing_asset::RULE,
    &bad_resource::RULE,
    &unloaded_in_use::RULE,
    &const_write::RULE,
    &dangling_ref::RULE,
    &changed_while_iterating::RULE,
    &no_such_element::RULE,
    &over_limit::RULE,
    &over_budget::RULE,
    &script_error::RULE,
    &leaked_handle::RULE,
    &box_churn::RULE,
    &growth::RULE,
    &blocking_load::RULE,
    &lost_write::RULE,
    &kept_temp::RULE,
    &orphaned_handle::RULE,
    &dead_key::RULE,
    &unused_load::RULE,
    &copy_cost::RULE,
    &inspector_limit::RULE,
    &sandboxed::RULE,
    &stand_in::RULE,
    &unmodelled_call::RULE,
];

pub fn find(id: &str) -> Option<&'static Rule> {
    ALL.iter().copied().find(|rule| rule.id == id)
}

pub fn unknown(id: &str) -> String {
    match words::nearest(id, ALL.iter().map(|rule| rule.id)) {
        Some(nearest) => format!("unknown rule `{id}`: did you mean `{nearest}`?"),
        None => format!("unknown rule `{id}`: `tenure explain` lists them"),
    }
}

/// A diagnosis on its way up to the script's line. Boxed, so that results stay small.
pub type Fault = Box<Diagnosis>;

impl Rule {
    fn diagnose(&self, title: impl Into<String>, message: impl Into<String>, help: impl Into<String>) -> Fault {
        Box::new(Diagnosis {
            rule: self.id,
            severity: self.severity,
            title: title.into(),
            message: message.into(),
            help: help.into(),
            example: None,
            related: Vec::new(),
            subject: None,
            slot: None,
            at: None,
            column: None,
        })
    }
}

impl Diagnosis {
    fn step(mut self: Box<Self>, role: Role, moment: Moment, note: impl Into<String>) -> Fault {
        self.related.push(Related { role, moment, note: note.into() });
        self
    }

    fn about(mut self: Box<Self>, subject: Subject) -> Fault {
        self.subject = Some(subject);
        self
    }

    fn example(mut self: Box<Self>, lua: impl Into<String>) -> Fault {
        self.example = Some(lua.into());
        self
    }
}

/// `Unit "units/rat"`, or just the type for something that has no resource.
pub fn named(kind: HandleKind, resource: &str) -> String {
    match resource {
        "" => kind.name().to_owned(),
        _ => format!("{} \"{resource}\"", kind.name()),
    }
}
