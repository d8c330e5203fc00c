//! The details of a line, a temporary, a handle and a line's userdata.

use eframe::egui::{RichText, Ui};

use super::holders::live_ui;
use super::parts::{fact_ui, facts_ui, section_ui, text_fact_ui, title_ui};
use super::story::{self, Step};
use crate::capture::{
    Capture, DataValue, Finding, HandleId, HandleKind, HandleRecord, Moment, ScriptData, Site, Subject, TempId,
    UserdataLineId,
};
use crate::runner::{Breakpoint, Stop};
use crate::syntax::quote;
use crate::text::words;
use crate::ui::scene::{Action, Scene, Selection};
use crate::ui::widgets::{code, marks, replay_of, site_link_ui};

const MOST_LISTED: usize = 40;

pub fn line_ui(ui: &mut Ui, scene: &Scene, site: Site) {
    let capture = scene.capture;
    let Some((file, line)) = capture.sources.locate(site) else {
        return title_ui(ui, "Done by the engine", scene.palette.strong, "");
    };
    title_ui(ui, &capture.sources.short_label(site), scene.palette.strong, "");
    ui.add(eframe::egui::Label::new(RichText::new(&file.path).weak()).selectable(true));
    code::excerpt_ui(ui, file, line, 10, scene.palette.link);
    let set = scene.stops.iter().find_map(|stop| stop.on_line(&file.path, line));
    let breakpoint = set.cloned().unwrap_or_else(|| Breakpoint::at(&file.path, line));
    marks::stop_toggle_ui(ui, scene, Stop::Line(breakpoint.clone()), "Stop before this line runs");
    if scene.is_live && ui.link("Only if, or from a certain hit…").clicked() {
        scene.actions.push(Action::EditBreakpoint(breakpoint));
    }
    findings_ui(ui, scene, |finding| {
        let mut places = finding.diagnosis.related.iter().map(|step| step.moment).chain([finding.at]);
        places.any(|moment| moment.site.line() == site.line())
    });
}

pub fn findings_ui(ui: &mut Ui, scene: &Scene, concerns: impl Fn(&Finding) -> bool) {
    let findings = scene.capture.ranked_findings().into_iter().filter(|(_, finding)| concerns(finding));
    for (place, (id, finding)) in findings.take(MOST_LISTED).enumerate() {
        if place == 0 {
            section_ui(ui, "Findings");
        }
        if ui.link(format!("{} in frame {}", finding.diagnosis.title, finding.at.frame)).clicked() {
            scene.select(Selection::Finding(id));
        }
    }
}

pub fn temp_ui(ui: &mut Ui, scene: &Scene, id: TempId) {
    let (palette, replay) = (scene.palette, replay_of(ui, scene.capture, id.frame));
    if replay.allocations.is_empty() && id.frame < scene.capture.remembered_from {
        ui.weak(format!("This temporary is forgotten, with its frame {}.", id.frame));
    }
    let Some(made) = replay.allocations.get(id.allocation as usize) else { return };
    title_ui(ui, made.kind().name(), palette.temp(made.kind()), "temporary");
    let value = scene.capture.kept.temps(id.frame).and_then(|values| replay.value(made, values));
    facts_ui(ui, "temp", |ui| {
        text_fact_ui(ui, "slot", words::count(made.slot.into()));
        text_fact_ui(
            ui,
            "last value",
            value.map_or(RichText::new("not kept").weak(), |value| RichText::new(value.to_string()).monospace()),
        );
    });
    let ended = match replay.ended_by(made) {
        Some(rewind) => Step::new(
            "Ended",
            Moment::new(id.frame, rewind.site),
            palette.warning,
            "the temp buffer was rewound past it",
        ),
        None => Step::new(
            "Ends",
            Moment::new(id.frame.next(), Site::ENGINE),
            palette.warning,
            "the temp buffer is reset as the frame begins",
        ),
    };
    let is_over = replay.ended_by(made).is_some() || id.frame < scene.capture.last_frame();
    let ended = Step { position: ended.position.filter(|_| is_over), ..ended };
    let steps = [Step::new("Made", Moment::new(id.frame, made.site()), palette.good, ""), ended];
    story::ui(ui, scene, &steps.map(|step| step.of(scene.capture, Some(Subject::Temp(id)))));
    live_ui(ui, scene);
}

pub fn handle_link_ui(ui: &mut Ui, scene: &Scene, id: HandleId) {
    let Some(record) = scene.capture.handles.get(id) else { return };
    if ui.link(format!("{} {} {}", record.kind.name(), record.slot, record.resource).trim_end()).clicked() {
        scene.select(Selection::Subject(Subject::Handle(id)));
    }
}

pub fn handle_ui(ui: &mut Ui, scene: &Scene, id: HandleId) {
    let (capture, palette) = (scene.capture, scene.palette);
    if capture.handles.is_forgotten(id) {
        ui.weak(format!("This handle is forgotten: it ended before frame {}.", capture.remembered_from));
    }
    let Some(record) = capture.handles.get(id) else { return };
    let (kind, ended) = (record.kind, record.ended_by(scene.frame));
    title_ui(ui, if record.resource.is_empty() { kind.name() } else { &record.resource }, palette.strong, kind.name());
    facts_ui(ui, "handle", |ui| {
        let state = match ended {
            _ if scene.frame < record.made.frame => "not made yet",
            Some(ending) => ending.verb(kind),
            None => "alive",
        };
        text_fact_ui(ui, &format!("in frame {}", scene.frame), state);
        text_fact_ui(ui, "slot", format!("{}, generation {}", record.slot, record.generation));
        if let Some(name) = record.name_at(scene.frame) {
            text_fact_ui(ui, "name", words::printable(name));
        }
        for (relation, other) in [("in", record.world), ("part of", record.owner)] {
            if let Some(other) = other {
                fact_ui(ui, relation, |ui| handle_link_ui(ui, scene, other));
            }
        }
    });
    let ending = record.ended.map(|ending| {
        Step::new(ending.verb(kind), ending.moment, palette.warning, ending.reason().unwrap_or_default())
    });
    let steps = [Step::new("Made", record.made, palette.good, "")].into_iter().chain(ending);
    story::ui(ui, scene, &steps.map(|step| step.of(capture, Some(Subject::Handle(id)))).collect::<Vec<_>>());
    live_ui(ui, scene);
    data_ui(ui, scene, id);
    if record.ended.is_none() {
        ui.add_space(6.0);
        marks::stop_toggle_ui(ui, scene, Stop::Death(id), "Pause when it ends");
        if kind == HandleKind::Unit
            && scene.is_live
            && ui.button("Destroy it").on_hover_text("See who still uses it").clicked()
        {
            scene.actions.push(Action::Act(line_to_destroy(capture, id)));
        }
    }
    findings_ui(ui, scene, |finding| finding.diagnosis.subject == Some(Subject::Handle(id)));
}

fn data_ui(ui: &mut Ui, scene: &Scene, id: HandleId) {
    let data = scene.capture.script_data(id, scene.frame);
    if data.as_ref().is_ok_and(ScriptData::is_empty) {
        return;
    }
    section_ui(ui, "Script data");
    let Ok(data) = data else { return drop(ui.weak("Not kept for this frame.")) };
    let leaves = data.leaves();
    facts_ui(ui, "data", |ui| {
        for (path, value) in leaves.iter().take(10 * MOST_LISTED) {
            match value {
                DataValue::Handle(_, other) => fact_ui(ui, path, |ui| handle_link_ui(ui, scene, *other)),
                _ => text_fact_ui(ui, path, RichText::new(value.to_string()).monospace()),
            }
        }
    });
    if let Some(more @ 1..) = leaves.len().checked_sub(10 * MOST_LISTED) {
        ui.weak(format!("and {} more", words::count(more as u64)));
    }
}

pub fn userdata_ui(ui: &mut Ui, scene: &Scene, id: UserdataLineId) {
    let (capture, userdata) = (scene.capture, &scene.capture.userdata);
    let Some(line) = userdata.lines.get(id.index()) else { return };
    title_ui(ui, &line.type_name, scene.palette.userdata(line.kind), "userdata");
    let tally = userdata.tally(id, scene.frame);
    facts_ui(ui, "userdata", |ui| {
        fact_ui(ui, "made by", |ui| site_link_ui(ui, scene, line.site));
        text_fact_ui(ui, "made so far", words::count(tally.made));
        text_fact_ui(ui, "collected", words::count(tally.collected));
        text_fact_ui(
            ui,
            "not collected",
            format!("{}, of {} each", words::count(tally.live()), words::memory(line.bytes_each.into())),
        );
    });
    if let Some((file, number)) = capture.sources.locate(line.site) {
        ui.add_space(6.0);
        code::excerpt_ui(ui, file, number, 5, scene.palette.good);
    }
    live_ui(ui, scene);
    findings_ui(ui, scene, |finding| finding.diagnosis.subject == Some(Subject::Userdata(id)));
}

/// The line that destroys this unit, in this run and in a replay.
fn line_to_destroy(capture: &Capture, id: HandleId) -> String {
    let resource = &capture.handles[id].resource;
    let is_alike = |(other, record): &(HandleId, &HandleRecord)| {
        *other <= id && record.kind == HandleKind::Unit && record.resource == *resource
    };
    let place = capture.handles.alive_at(capture.last_frame()).filter(is_alike).count();
    format!("destroy(unit({}, {place}))", quote(resource))
}
