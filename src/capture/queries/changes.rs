//! The frames in which something happened to a thing, for stepping from one to the next.

use crate::capture::finding::{FindingId, Subject};
use crate::capture::handles::HandleKind;
use crate::capture::place::{Frame, Line, Site};
use crate::capture::recording::Capture;
use crate::capture::store::Timeline;
use crate::capture::userdata::{Tally, UserdataKind, UserdataLineId};

impl Capture {
    /// At least the nearest on each side of `frame`. So too for the two below.
    pub fn changes_of(&self, subject: Subject, frame: Frame) -> Vec<Frame> {
        match subject {
            Subject::Temp(id) => vec![id.frame, id.frame.next()],
            Subject::TempBuffer => Vec::new(),
            Subject::Userdata(id) => self.userdata.histories[id.index()].changes_around(frame).collect(),
            Subject::Asset(id) => self.assets.events(id).iter().map(|event| event.moment.frame).collect(),
            Subject::Storage(id) => self.kept.changes_of_storage(id),
            Subject::Handle(id) => {
                let record = &self.handles[id];
                let ends = [record.made].into_iter().chain(record.ended.map(|ending| ending.moment));
                let names = record.names.iter().map(|(frame, _)| *frame);
                ends.map(|moment| moment.frame).chain(names).chain(self.kept.changes_of_data(id)).collect()
            }
        }
    }

    /// Those in which the line first ran, or made, lost or copied something other than a temporary.
    pub fn changes_at(&self, site: Site, frame: Frame) -> Vec<Frame> {
        let is_here = |other: Site| other.line() == site.line();
        let tallies =
            self.tallies().filter(|line| is_here(line.site)).flat_map(|line| line.history.changes_around(frame));
        let values = self.values.lines.iter().filter(|(line, _)| is_here(line.site));
        let first_run = self.sources.line(site).and_then(|Line { file, number }| {
            self.coverage.first_run(file, self.coverage.outlines.get(&file)?.block_of(number)?)
        });
        tallies.chain(values.flat_map(|(_, history)| history.changes_around(frame))).chain(first_run).collect()
    }

    /// Those in which it occurred, and in which the earlier steps of its story happened.
    pub fn occurrences_of(&self, id: FindingId, frame: Frame) -> Vec<Frame> {
        let earlier = self.findings[id.index()].diagnosis.related.iter().map(|step| step.moment.frame);
        self.occurrences[id.index()].changes_around(frame).chain(earlier).collect()
    }

    /// The frame of its first occurrence. What a scan or `shutdown` finds points at an earlier one.
    pub fn found_in(&self, id: FindingId) -> Frame {
        self.first_occurrences[id.index()]
    }

    /// The one in which the views best show it. A handle that was found amiss later was in order when it was made.
    pub fn frame_to_show(&self, id: FindingId) -> Frame {
        let finding = &self.findings[id.index()];
        if matches!(finding.diagnosis.subject, Some(Subject::Handle(_))) { self.found_in(id) } else { finding.at.frame }
    }

    /// The frame in which it occurred for the `nth` time, counted from 1.
    pub fn occurrence(&self, id: FindingId, nth: u64) -> Option<Frame> {
        if nth == 1 { Some(self.found_in(id)) } else { self.occurrences[id.index()].first_with(|count| *count >= nth) }
    }

    /// Whether it was known by the end of `frame`. It may point at a much earlier one.
    pub fn was_found_by(&self, id: FindingId, frame: Frame) -> bool {
        self.found_in(id) <= frame
    }

    /// What each line has made of each type, handles first.
    pub fn tallies(&self) -> impl Iterator<Item = LineTally<'_>> {
        let handles = self.handles.by_line.iter().map(|(&(site, kind), history)| LineTally {
            site,
            made: Made::Handle(kind),
            type_name: kind.name(),
            history,
        });
        let userdata = (0..).map(UserdataLineId).zip(&self.userdata.lines).map(|(id, line)| LineTally {
            site: line.site,
            made: Made::Userdata(id, line.kind),
            type_name: &line.type_name,
            history: &self.userdata.histories[id.index()],
        });
        // A world is both, and counts as a handle.
        handles.chain(userdata.filter(|line| !matches!(line.made, Made::Userdata(_, UserdataKind::World))))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Made {
    Handle(HandleKind),
    Userdata(UserdataLineId, UserdataKind),
}

pub struct LineTally<'a> {
    pub site: Site,
    pub made: Made,
    pub type_name: &'a str,
    history: &'a Timeline<Tally>,
}

impl LineTally<'_> {
    pub fn at(&self, frame: Frame) -> Tally {
        self.history.at(frame).copied().unwrap_or_default()
    }
}
