//! What a rule is, and how it words a fault.

use crate::capture::{Diagnosis, HandleKind, Moment, Related, Role, Severity, Subject};

pub struct Rule {
    pub id: &'static str,
    pub severity: Severity,
    /// What happened at the line that a finding points to: "Used".
    pub verb: &'static str,
    /// Why it matters in the real engine.
    pub explanation: &'static str,
}

/// A diagnosis on its way up to the script's line. Boxed, so that results stay small.
pub type Fault = Box<Diagnosis>;

impl Rule {
    pub(super) fn diagnose(
        &self,
        title: impl Into<String>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Fault {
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
    pub(super) fn step(mut self: Box<Self>, role: Role, moment: Moment, note: impl Into<String>) -> Fault {
        self.related.push(Related { role, moment, note: note.into() });
        self
    }

    pub(super) fn about(mut self: Box<Self>, subject: Subject) -> Fault {
        self.subject = Some(subject);
        self
    }

    pub(super) fn example(mut self: Box<Self>, lua: impl Into<String>) -> Fault {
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
