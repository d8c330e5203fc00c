//! Keeps track of what the stock game does to mods, so that each finding can say which step led to it.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use crate::capture::{Finding, Frame, Hook, Role, Site, Subject, Tape};

#[derive(Default)]
pub struct Exercise {
    pub tape: Tape,
    pub work: Arc<AtomicU64>,
    pub hooks: Vec<Hook>,
    /// What was done to the level and its units, as "the enemy was destroyed".
    events: Vec<(Frame, String)>,
    /// What is being called in a mod.
    pub call: Option<String>,
}

impl Exercise {
    pub fn note_event(&mut self, frame: Frame, event: String) {
        self.events.push((frame, event));
    }

    /// Puts the finding's story in terms of the steps.
    pub fn annotate(&self, finding: &mut Finding) {
        let Some(call) = &self.call else { return };
        let ended = finding.diagnosis.related.iter_mut().find(|step| step.role == Role::Ended);
        let is_a_handle = matches!(finding.diagnosis.subject, Some(Subject::Handle(_)));
        let mut cause = self.events.last();
        if let Some(ended) = ended.filter(|ended| is_a_handle && ended.moment.site == Site::ENGINE) {
            let then = self.events.iter().find(|(frame, _)| *frame == ended.moment.frame);
            if let Some((_, event)) = then {
                ended.note.clone_from(event);
            }
            cause = then.or(cause);
        }
        let after = cause.map(|(frame, event)| format!(", after {event} in frame {frame}"));
        finding.step = Some(format!("{call}{}", after.unwrap_or_default()));
    }
}
