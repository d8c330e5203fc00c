//! A finding as one story: made, ended, used, and then the fix.

use std::collections::BTreeMap;

use eframe::egui::{RichText, Ui};

use super::asset::holders_ui;
use super::holders::{locals_ui, paths_ui};
use super::parts::{fact_ui, facts_ui, section_ui, text_fact_ui, title_ui};
use super::story;
use super::subjects::handle_link_ui;
use super::{chapters, load_time, weight};
use crate::capture::{Finding, FindingId, Frame, HandleId, HandleRecord, Reach, SlotStory, Subject, TempValue};
use crate::runner::Stop;
use crate::text::words;
use crate::ui::scene::commands::Command;
use crate::ui::scene::{Action, Scene, Selection};
use crate::ui::widgets::{self, code, marks};
use crate::{report, rules};

pub fn ui(ui: &mut Ui, scene: &Scene, id: FindingId) {
    let finding = &scene.capture.findings[id.index()];
    let (diagnosis, palette, rule) = (&finding.diagnosis, scene.palette, rules::find(finding.diagnosis.rule));
    let colour = palette.severity(diagnosis.severity);
    title_ui(ui, &diagnosis.title, colour, diagnosis.rule);
    ui.add(eframe::egui::Label::new(words::printable(&diagnosis.message)).selectable(true));

    if let Some(frame) = finding.withdrawn {
        ui.colored_label(palette.good, format!("Withdrawn: the rise had stopped by frame {frame}."));
    }

    chapters::ui(ui, scene, id);
    others_ui(ui, scene, id);

    if !scene.tape.is_tour() {
        steps_ui(ui, scene, finding);
    } else if let Some(step) = &finding.step {
        section_ui(ui, "Step that led to it");
        ui.label(words::printable(&story::capitalised(step)));
    }
    if !finding.held_by.paths.is_empty() {
        section_ui(ui, "Held by");
        paths_ui(ui, scene, &finding.held_by);
    }
    if let Some(slot) = &diagnosis.slot {
        slot_ui(ui, scene, slot);
    }
    if let Some(Subject::Handle(id)) = diagnosis.subject {
        successor_ui(ui, scene, id, finding.at.frame);
    }

    if let Some(Subject::Asset(id)) = diagnosis.subject {
        holders_ui(ui, scene, id);
        load_time::ui(ui, scene, id);
        weight::savings_ui(ui, scene, id);
    }

    section_ui(ui, "Fix");
    ui.label(words::printable(&story::capitalised(&diagnosis.help)));
    if let Some(example) = &diagnosis.example {
        code::example_ui(ui, example);
    }
    if diagnosis.rule == rules::sandboxed::RULE.id && scene.has_files && ui.button(Command::Trust.name()).clicked() {
        scene.actions.push(Action::Run(Command::Trust));
    }
    if scene.debug.standing.is_none() {
        locals_ui(ui, scene, &finding.locals);
    }
    if let Some(rule) = rule {
        section_ui(ui, "Why it matters");
        ui.weak(rule.explanation);
    }
    ui.add_space(6.0);
    if let Some(rule) = rule {
        marks::stop_toggle_ui(ui, scene, Stop::Rule(rule.id), "Pause on every occurrence of this rule");
    }
}

/// One finding may stand for many handles from one line.
fn others_ui(ui: &mut Ui, scene: &Scene, id: FindingId) {
    const MOST_LISTED: usize = 50;
    let (capture, finding) = (scene.capture, &scene.capture.findings[id.index()]);
    let reach = match finding.diagnosis.rule {
        rule if rule == rules::leaked_handle::RULE.id => None,
        rule if rule == rules::orphaned_handle::RULE.id => Some(Reach::Orphaned),
        rule if rule == rules::dead_key::RULE.id => Some(Reach::HeldDead),
        _ => return,
    };
    let (Some(Subject::Handle(first)), count @ 2..) = (finding.diagnosis.subject, finding.repeats.count) else {
        return;
    };
    let list = || -> Vec<HandleId> {
        let is_amiss = |record: &HandleRecord| match reach {
            Some(_) => record.reach.iter().any(|(_, found)| *found == reach),
            None => record.ended.is_none(),
        };
        // Reading every page since the first could take more memory than the whole budget.
        let present = |frame| capture.handles.present_among(first.index()..capture.handles.count_by(frame), frame);
        let all = BTreeMap::from_iter(present(capture.found_in(id)).chain(present(capture.last_frame())));
        let alike = all
            .into_iter()
            .filter(|(_, it)| it.made.site.line() == finding.at.site.line() && it.kind == capture.handles[first].kind);
        alike.filter(|(_, record)| is_amiss(record)).map(|(id, _)| id).take(MOST_LISTED.min(count as usize)).collect()
    };
    let key = ui.scope_id().with((first, count, finding.at.site, capture.found_in(id)));
    let handles = ui.data(|data| data.get_temp(key)).unwrap_or_else(list);
    section_ui(ui, &format!("All {} from this line", words::count(count)));
    for (other, record) in handles.iter().filter_map(|id| Some((*id, capture.handles.get(*id)?))) {
        ui.horizontal(|ui| {
            handle_link_ui(ui, scene, other);
            ui.weak(format!("made in frame {}", record.made.frame));
        });
    }
    if let Some(more @ 1..) = count.checked_sub(handles.len() as u64) {
        ui.weak(format!("and {} more, which Handles groups by line", words::count(more)));
    }
    ui.data_mut(|data| data.insert_temp(key, handles));
}

/// For a run of a search, whose bookmarks tell its story.
fn steps_ui(ui: &mut Ui, scene: &Scene, finding: &Finding) {
    section_ui(ui, "Steps that led to it");
    for (number, step) in (1..).zip(report::steps(scene.capture, finding)) {
        ui.label(format!("{number}. {}", words::printable(&step)));
    }
    let flag = format!("--replay {}", scene.tape);
    if ui.small_button("Copy the --replay flag").on_hover_text(&flag).clicked() {
        ui.ctx().copy_text(flag);
    }
}

fn slot_ui(ui: &mut Ui, scene: &Scene, story: &SlotStory) {
    let numbers = |value: TempValue| RichText::new(format!("({})", words::floats(value.floats()))).monospace();
    section_ui(ui, &format!("Slot {}", words::count(story.slot.into())));
    facts_ui(ui, "slot", |ui| {
        text_fact_ui(ui, "held", story.held.map_or(RichText::new("not kept").weak(), numbers));
        fact_ui(ui, "the engine would read", |ui| match story.overwritten_by {
            Some(site) => {
                ui.label(numbers(story.would_read).color(scene.palette.error));
                ui.horizontal(|ui| {
                    ui.weak("from");
                    widgets::site_link_ui(ui, scene, site);
                });
            }
            None => drop(ui.label("the same, by luck: nothing had taken the slot yet")),
        });
    });
}

/// The object that a dead handle's raw pointer would have reached.
fn successor_ui(ui: &mut Ui, scene: &Scene, id: HandleId, frame: Frame) {
    let handles = &scene.capture.handles;
    let Some(dead) = handles.get(id).filter(|dead| dead.ended_by(frame).is_some()) else { return };
    let in_its_slot = |other: &HandleRecord| other.kind == dead.kind && other.slot == dead.slot;
    if let Some((heir, record)) = handles.alive_at(frame).find(|(_, other)| in_its_slot(other)) {
        section_ui(ui, &format!("Slot {}", dead.slot));
        fact_ui(ui, "now holds", |ui| {
            if ui.link(format!("another {}, of frame {}", record.kind.name(), record.made.frame)).clicked() {
                scene.select(Selection::Subject(Subject::Handle(heir)));
            }
        });
    }
}
