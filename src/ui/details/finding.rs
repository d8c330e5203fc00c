//! A finding as one story: made, ended, used, and then the fix.

use eframe::egui::{RichText, Ui};

use super::asset::holders_ui;
use super::holders::{locals_ui, paths_ui};
use super::parts::{fact_ui, facts_ui, section_ui, text_fact_ui, title_ui};
use super::story::{self, Step};
use crate::capture::{Finding, Frame, HandleId, HandleRecord, Related, Role, SlotStory, Subject, TempValue};
use crate::runner::Stop;
use crate::text::words;
use crate::ui::scene::commands::Command;
use crate::ui::scene::{Action, Scene, Selection};
use crate::ui::widgets::{self, code, marks};
use crate::{report, rules};

pub fn ui(ui: &mut Ui, scene: &Scene, finding: &Finding) {
    let (diagnosis, palette, rule) = (&finding.diagnosis, scene.palette, rules::find(finding.diagnosis.rule));
    let colour = palette.severity(diagnosis.severity);
    title_ui(ui, &diagnosis.title, colour, diagnosis.rule);
    ui.add(eframe::egui::Label::new(words::printable(&diagnosis.message)).selectable(true));

    if let Some(frame) = finding.withdrawn {
        ui.colored_label(palette.good, format!("Withdrawn: the rise had stopped by frame {frame}."));
    }

    let earlier = diagnosis.related.iter().map(|Related { role, moment, note }| {
        Step::new(role.name(), *moment, if *role == Role::Ended { palette.warning } else { palette.good }, note)
    });
    let caught = if finding.caught() { "the script caught the error, which hides it but does not cure it" } else { "" };
    let last = Step::new(rule.map_or("Found", |rule| rule.verb), finding.at, colour, caught);
    story::ui(ui, scene, &earlier.chain([last]).collect::<Vec<_>>());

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
    }

    section_ui(ui, "Fix");
    ui.label(words::printable(&story::capitalised(&diagnosis.help)));
    if let Some(example) = &diagnosis.example {
        code::example_ui(ui, example);
    }
    if diagnosis.rule == rules::sandboxed::RULE.id && scene.has_files && ui.button(Command::Trust.name()).clicked() {
        scene.actions.push(Action::Run(Command::Trust));
    }
    locals_ui(ui, scene, &finding.locals);
    if let Some(rule) = rule {
        section_ui(ui, "Why it matters");
        ui.weak(rule.explanation);
    }
    ui.add_space(6.0);
    if let Some(rule) = rule {
        marks::stop_toggle_ui(ui, scene, Stop::Rule(rule.id), "Pause on every occurrence of this rule");
    }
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
