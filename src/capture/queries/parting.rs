//! Where a replay stops doing what its recording did.

use crate::capture::place::{Frame, Site};
use crate::capture::recording::Capture;
use crate::capture::temps::{LogBlock, Word};

#[derive(Clone, Debug, PartialEq)]
pub struct Parting {
    pub frame: Frame,
    /// In the replay's tables.
    pub site: Site,
    /// What the replay did.
    pub what: &'static str,
}

/// Lists what a run did of one kind in a frame.
type Deeds = fn(&Capture, Frame) -> Vec<(Site, String)>;

impl Capture {
    /// It must know the recording's lines. If either has only a part of the frame, as much as both have is compared.
    pub fn parting_from(&self, recording: &Self, frame: Frame, is_whole: bool) -> Option<Parting> {
        if frame < self.remembered_from.max(recording.remembered_from) {
            return None;
        }
        let aspects: [(&str, Deeds); 3] = [
            ("made other handles", Self::handles_made_in),
            ("printed something else", Self::printed_in),
            ("had other findings", Self::findings_in),
        ];
        let temps = self.parting_of_temps(recording, frame, is_whole).map(|site| (site, "made other temporaries"));
        let (site, what) = temps.or_else(|| {
            aspects.into_iter().find_map(|(what, list)| {
                Some((first_difference(&list(self, frame), &list(recording, frame), is_whole)?.0, what))
            })
        })?;
        Some(Parting { frame, site, what })
    }

    fn parting_of_temps(&self, recording: &Self, frame: Frame, is_whole: bool) -> Option<Site> {
        let (own, recorded) = (&self.frames.temps(frame)?.log, &recording.frames.temps(frame)?.log);
        if own.iter().map(|block| &block.0).eq(recorded.iter().map(|block| &block.0)) {
            return None;
        }
        // A stop inside the frame cuts the log elsewhere.
        let words = |log: &[LogBlock]| log.iter().flat_map(LogBlock::unpack).collect::<Vec<Word>>();
        first_difference(&words(own), &words(recorded), is_whole).map(Word::site)
    }

    fn handles_made_in(&self, frame: Frame) -> Vec<(Site, String)> {
        let first = frame.0.checked_sub(1).map_or(0, |before| self.handles.count_by(Frame(before)));
        let made = self.handles.among(first..self.handles.count_by(frame));
        made.map(|(_, record)| (record.made.site, record.resource.to_string())).collect()
    }

    /// Without addresses, which are never the same.
    fn printed_in(&self, frame: Frame) -> Vec<(Site, String)> {
        let lines = self.output.range(self.output.count_below(frame.0.into())..self.printed_by(frame));
        let plain = |text: &str| {
            let parts = text.split("0x").enumerate();
            parts.map(|(place, part)| part.trim_start_matches(|it: char| place > 0 && it.is_ascii_hexdigit())).collect()
        };
        lines.map(|line| (line.site, plain(&line.text))).collect()
    }

    fn findings_in(&self, frame: Frame) -> Vec<(Site, String)> {
        let first = self.occurrences.partition_point(|frames| frames.before(frame).is_some());
        let new = self.findings.iter().zip(&self.occurrences).skip(first).take_while(|(_, it)| it.at(frame).is_some());
        new.map(|(finding, _)| (finding.at.site, finding.diagnosis.rule.to_owned())).collect()
    }
}

fn first_difference<T: PartialEq + Clone>(own: &[T], recorded: &[T], is_whole: bool) -> Option<T> {
    let shared = own.iter().zip(recorded).take_while(|(own, recorded)| own == recorded).count();
    let differs = is_whole || shared < own.len().min(recorded.len());
    own.get(shared).or(recorded.get(shared)).filter(|_| differs).cloned()
}
