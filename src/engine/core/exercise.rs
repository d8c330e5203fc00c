//! Keeps track of what the stock game does to mods, so that each finding can say which step led to it.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::capture::{Finding, Frame, Hook, Role, Site, Subject, Tape};

/// What the runs of one search add up to, in whatever order they end.
#[derive(Debug, Default)]
pub struct Totals {
    /// By a measure that is the same on any machine.
    pub work: AtomicU64,
    releasing: Mutex<BTreeSet<String>>,
}

impl Totals {
    /// The lines whose loads of packages the mod released. That another run ended while it still needed such a load
    /// is no leak.
    pub fn releasing(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.releasing.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub struct Exercise {
    pub tape: Tape,
    pub totals: Arc<Totals>,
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
