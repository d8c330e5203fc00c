//! The one thing that is selected.

use crate::capture::{Capture, FindingId, Frame, Line, Site, Subject, Toward};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Finding(FindingId),
    Subject(Subject),
    Line(Site),
    /// Its place among the capture's reloads.
    Reload(usize),
    /// Its place among the mods' hooks.
    Hook(usize),
}

impl Selection {
    pub fn subject(self, capture: &Capture) -> Option<Subject> {
        match self {
            Self::Subject(subject) => Some(subject),
            Self::Finding(id) => capture.findings[id.index()].diagnosis.subject,
            Self::Line(_) | Self::Reload(_) | Self::Hook(_) => None,
        }
    }

    /// The line that it points to.
    pub fn line(self, capture: &Capture) -> Option<Line> {
        capture.sources.line(match self {
            Self::Line(site) => site,
            Self::Hook(place) => capture.mods.hooks[place].site,
            Self::Finding(id) => capture.findings[id.index()].at.site,
            Self::Subject(Subject::Handle(id)) => capture.handles[id].made.site,
            Self::Subject(Subject::Userdata(id)) => capture.userdata.lines[id.index()].site,
            Self::Reload(place) => return Some(Line { file: capture.reloads[place].file, number: 1 }),
            Self::Subject(_) => return None,
        })
    }

    /// The nearest frame on that side of `frame` in which something happened to it.
    pub fn change(self, capture: &Capture, frame: Frame, toward: Toward) -> Option<Frame> {
        let frames = match self {
            Self::Finding(id) => capture.occurrences_of(id, frame),
            Self::Subject(subject) => capture.changes_of(subject, frame),
            Self::Line(site) => capture.changes_at(site, frame),
            Self::Reload(place) => vec![capture.reloads[place].frame],
            Self::Hook(place) => {
                let hook = &capture.mods.hooks[place];
                hook.finished.into_iter().chain(hook.stopped.map(|(frame, _)| frame)).collect()
            }
        };
        toward.nearest(frame, frames).filter(|frame| *frame <= capture.last_frame())
    }

    /// A replay and its recording number things alike, but either may have what the other lacks.
    pub fn is_in(self, capture: &Capture) -> bool {
        match self {
            Self::Finding(id) => id.index() < capture.findings.len(),
            Self::Subject(Subject::Temp(id)) => id.frame <= capture.last_frame(),
            Self::Subject(Subject::Handle(id)) => capture.handles.get(id).is_some(),
            Self::Subject(Subject::Userdata(id)) => id.index() < capture.userdata.lines.len(),
            Self::Subject(Subject::Asset(id)) => capture.assets.get(id).is_some(),
            Self::Subject(Subject::TempBuffer | Subject::Storage(_)) | Self::Line(_) => true,
            Self::Reload(place) => place < capture.reloads.len(),
            Self::Hook(place) => place < capture.mods.hooks.len(),
        }
    }
}
