//! A capture in Chrome's trace format, which Perfetto opens. Time is the simulated clock's.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::json::Inert;
use crate::capture::{
    AssetChange, AssetId, Capture, Finding, Frame, LoadState, MS_PER_FRAME, Moment, OutputLine, Summary,
};
use crate::rules;

const TRACKS: [&str; 3] = ["Frames", "Findings", "Marks and output"];

struct Trace<W> {
    out: Inert<W>,
    separator: &'static str,
}

impl<W: Write> Trace<W> {
    /// `phase` is the format's letter for the kind of event, and `time` is in frames.
    fn event(&mut self, phase: &str, name: &str, time: f64, mut rest: Value) -> io::Result<()> {
        (rest["ph"], rest["name"], rest["pid"], rest["ts"]) =
            (phase.into(), name.into(), 1.into(), microseconds(time).into());
        write!(self.out, "{}\n{rest}", std::mem::replace(&mut self.separator, ","))
    }

    fn instant(&mut self, track: usize, name: &str, frame: Frame, args: Value) -> io::Result<()> {
        self.event("i", name, frame.0.into(), json!({ "tid": track + 1, "s": "t", "args": args }))
    }

    /// Spans of one name share a group of rows.
    fn span(&mut self, name: &str, id: String, (from, to): (f64, f64), args: Value) -> io::Result<()> {
        self.event("b", name, from, json!({ "cat": "lifetime", "id": id, "tid": 1, "args": args }))?;
        self.event("e", name, to, json!({ "cat": "lifetime", "id": id, "tid": 1 }))
    }

    fn frames(&mut self, capture: &Capture) -> io::Result<()> {
        let mut earlier = [u64::MAX; 5];
        for frame in (0..capture.frames.len() as u32).map(Frame) {
            let (time, Summary { totals, temp_bytes, .. }) = (f64::from(frame.0), capture.frames.of(frame));
            let length = microseconds(time + 1.0) - microseconds(time);
            self.event("X", &format!("Frame {frame}"), time, json!({ "tid": 1, "dur": length }))?;
            let counters = [
                ("Temp buffer peak", "bytes", temp_bytes.sum()),
                ("Live handles", "count", totals.live_handles.sum()),
                ("Live userdata", "count", totals.live_userdata.sum()),
                ("Resident assets", "bytes", totals.resident_bytes),
                ("Lua heap", "bytes", totals.lua_bytes),
            ];
            for ((name, unit, value), earlier) in counters.into_iter().zip(&mut earlier) {
                if std::mem::replace(earlier, value) != value {
                    self.event("C", name, time, json!({ "args": { unit: value } }))?;
                }
            }
        }
        Ok(())
    }

    fn handles(&mut self, capture: &Capture) -> io::Result<()> {
        for (id, handle) in capture.handles.made_by(capture.last_frame()) {
            let ended = handle.ended.map(|ending| ending.moment);
            let until = ended.map_or(capture.last_frame(), |ended| ended.frame).next();
            let label = |moment: Moment| capture.sources.label(moment.site);
            let args = json!({ "made": label(handle.made), "ended": ended.map(label) });
            let times = (handle.made.frame.0.into(), until.0.into());
            self.span(&rules::named(handle.kind, &handle.resource), format!("0x1{:08x}", id.0), times, args)?;
        }
        Ok(())
    }

    fn assets(&mut self, capture: &Capture) -> io::Result<()> {
        for id in (0..capture.assets.count() as u32).map(AssetId) {
            let states = capture.assets.events(id).iter().filter_map(|event| match event.change {
                AssetChange::Became(state) => Some((state, event)),
                _ => None,
            });
            let ends = states.clone().skip(1).map(|(_, event)| event.time).chain([capture.frames.len() as f64]);
            for ((state, event), end) in states.zip(ends).filter(|((state, _), _)| *state != LoadState::Freed) {
                let (asset, site) = (&capture.assets[id], capture.sources.label(event.moment.site));
                let name = format!("{} {}", asset.name, state.name());
                self.span(
                    &name,
                    format!("0x2{:08x}", id.0),
                    (event.time, end),
                    json!({ "bytes": asset.memory_bytes, "at": site }),
                )?;
            }
        }
        Ok(())
    }
}

fn microseconds(frames: f64) -> f64 {
    (frames * MS_PER_FRAME * 1000.0).round()
}

pub fn write(capture: &Capture, mut out: impl Write) -> io::Result<()> {
    write!(out, r#"{{"displayTimeUnit":"ms","traceEvents":["#)?;
    let mut trace = Trace { out: Inert(out), separator: "" };
    trace.event("M", "process_name", 0.0, json!({ "args": { "name": "Tenure" } }))?;
    for (track, name) in TRACKS.into_iter().enumerate() {
        trace.event("M", "thread_name", 0.0, json!({ "tid": track + 1, "args": { "name": name } }))?;
    }
    trace.frames(capture)?;
    trace.handles(capture)?;
    trace.assets(capture)?;
    for (_, Finding { diagnosis, at, repeats, .. }) in capture.standing_findings() {
        let args =
            json!({ "message": diagnosis.message, "at": capture.sources.label(at.site), "count": repeats.count });
        trace.instant(1, diagnosis.rule, at.frame, args)?;
    }
    for (frame, name) in &capture.bookmarks {
        trace.instant(2, if name.is_empty() { "Mark" } else { name }, *frame, json!({}))?;
    }
    let print = |line: &OutputLine| trace.instant(2, "print", line.frame, json!({ "text": line.text }));
    capture.output.visit(print, |error| error)?;
    writeln!(trace.out, "\n]}}")
}
