//! The details of whatever is selected.

mod asset;
mod chapters;
mod finding;
mod holders;
mod hook;
mod load_time;
mod parts;
mod reload;
mod storage;
mod story;
mod subjects;
mod weight;

use eframe::egui::{self, Ui};

use super::samples::Sample;
use super::scene::commands::Command;
use super::scene::{Action, Scene, Selection, Wish};
use crate::capture::{Subject, Toward};
use crate::report::text::plain;
use crate::runner::StepKind;
pub use chapters::position_of_use;
pub use holders::why_unknown_ui;
use parts::{fact_ui, facts_ui, section_ui, title_ui};

pub fn ui(ui: &mut Ui, scene: &Scene, sample: Option<&Sample>, can_go_back: bool) {
    egui::ScrollArea::vertical().id_salt(format!("{:?}", scene.selection)).auto_shrink(false).show(ui, |ui| {
        egui::Frame::new().inner_margin(egui::Margin::symmetric(14, 10)).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            let is_side_trip = can_go_back && !matches!(scene.selection, Some(Selection::Finding(_)));
            if is_side_trip && ui.link("← Back").on_hover_text(Command::PreviousSelection.tooltip(ui.ctx())).clicked()
            {
                scene.actions.push(Action::Run(Command::PreviousSelection));
            }
            match scene.selection {
                Some(Selection::Finding(id)) => finding::ui(ui, scene, id),
                Some(Selection::Reload(place)) => reload::ui(ui, scene, &scene.capture.reloads[place]),
                Some(Selection::Hook(place)) => hook::ui(ui, scene, &scene.capture.mods.hooks[place]),
                Some(Selection::Line(site)) => subjects::line_ui(ui, scene, site),
                Some(Selection::Subject(Subject::Temp(id))) => subjects::temp_ui(ui, scene, id),
                Some(Selection::Subject(Subject::Handle(id))) => subjects::handle_ui(ui, scene, id),
                Some(Selection::Subject(Subject::Userdata(id))) => subjects::userdata_ui(ui, scene, id),
                Some(Selection::Subject(Subject::Asset(id))) => asset::ui(ui, scene, id),
                Some(Selection::Subject(Subject::Storage(id))) => storage::ui(ui, scene, id),
                Some(Selection::Subject(Subject::TempBuffer)) | None => guide_ui(ui, scene, sample),
            }
            if let Some(selection) = scene.selection {
                commands_ui(ui, scene, selection);
            }
        });
    });
}

/// What can be done with the selection.
fn commands_ui(ui: &mut Ui, scene: &Scene, selection: Selection) {
    let line = selection.line(scene.capture);
    let changes = |toward| selection.change(scene.capture, scene.frame, toward).is_some();
    let commands = [
        ("← Change", Command::Change(Toward::Past), changes(Toward::Past)),
        ("Change →", Command::Change(Toward::Future), changes(Toward::Future)),
        (Command::Edit.name(), Command::Edit, line.is_some() && scene.has_files),
    ];
    ui.add_space(10.0);
    ui.horizontal_wrapped(|ui| {
        for (name, command, _) in commands.into_iter().filter(|(.., applies)| *applies) {
            if ui.button(name).on_hover_text(command.tooltip(ui.ctx())).clicked() {
                scene.actions.push(Action::Run(command));
            }
        }
        if let Some(line) = line
            && ui.button("Show in Source").clicked()
        {
            scene.actions.push(Action::Show(Wish::Line(line)));
        }
        if let Some(finding) = scene.finding()
            && ui.button("Copy as text").clicked()
        {
            ui.ctx().copy_text(plain(scene.capture, finding));
        }
    });
}

fn guide_ui(ui: &mut Ui, scene: &Scene, sample: Option<&Sample>) {
    title_ui(ui, sample.map_or("Nothing selected", |sample| &sample.title), scene.palette.strong, "");
    match sample {
        Some(sample) => {
            ui.label(&sample.summary);
            section_ui(ui, "What to look for");
            ui.label(&sample.look_for);
        }
        None => drop(ui.label("Click a finding, a slot, a row or a line to see its story here.")),
    }
    section_ui(ui, "Getting around");
    facts_ui(ui, "keys", |ui| {
        for command in [
            Command::PlayPause,
            Command::Step,
            Command::Back,
            Command::StepLine(StepKind::Into),
            Command::RunToFinding,
            Command::Restart,
        ] {
            fact_ui(ui, &command.keys(ui.ctx()), |ui| {
                if ui.link(command.name()).clicked() {
                    scene.actions.push(Action::Run(command));
                }
            });
        }
    });
}
