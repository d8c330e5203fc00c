//! The bar above the views: the steps within a frame, and where the script stands.

use eframe::egui::{self, Align, Layout, ProgressBar, RichText, Ui};

use super::icons::button_ui;
use super::inspector::Inspector;
use crate::capture::Parting;
use crate::runner::{Standing, Status, StepKind, Visit};
use crate::text::words;
use crate::ui::scene::commands::Command;
use crate::ui::scene::{Action, Scene, Selection};
use crate::ui::widgets;

pub fn ui(ui: &mut Ui, scene: &Scene, inspector: &Inspector) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let steps = [StepKind::Over, StepKind::Into, StepKind::Out].map(Command::StepLine);
        for command in [Command::BackLine].into_iter().chain(steps) {
            if ui.add_enabled_ui(inspector.can(command), |ui| button_ui(ui, command, false)).inner {
                scene.actions.push(Action::Run(command));
            }
        }
        ui.add_space(8.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            offer_ui(ui, scene, inspector);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                whereabouts_ui(ui, scene, inspector);
            });
        });
    });
    if let Some(visit) = &inspector.visit {
        doubts_ui(ui, scene, visit);
    }
}

/// What is most likely wanted next.
fn offer_ui(ui: &mut Ui, scene: &Scene, inspector: &Inspector) {
    let (name, command) = match scene.selection {
        _ if inspector.travel.is_some() => ("Cancel", Command::CancelReturn),
        _ if inspector.visit.is_some() => ("Back to the present", Command::Live),
        _ if inspector.cursor.is_some() && scene.has_files => return widgets::return_ui(ui, scene),
        Some(Selection::Reload(_)) if scene.has_files => (Command::RestartToHere.name(), Command::RestartToHere),
        _ => return,
    };
    if ui.button(name).on_hover_text(command.tooltip(ui.ctx())).clicked() {
        scene.actions.push(Action::Run(command));
    }
}

fn whereabouts_ui(ui: &mut Ui, scene: &Scene, inspector: &Inspector) {
    if let Some(travel) = &inspector.travel {
        ui.label(format!("Returning to frame {}…", travel.goal.frame));
        let bar = ProgressBar::new(travel.progress()).desired_height(6.0).fill(scene.palette.link);
        return drop(ui.add(bar.desired_width(ui.available_width().min(200.0))));
    }
    let is_running = inspector.shown().status == Status::Running;
    match scene.debug.standing {
        Some(standing) => standing_ui(ui, scene, standing),
        None if !scene.has_files => drop(ui.weak("Stepping and going back need the project: this is a saved capture.")),
        None if inspector.cursor.is_some() => {
            drop(ui.weak(format!("The recording of frame {}, as it ended", scene.frame)))
        }
        None if is_running => drop(ui.weak("Running")),
        None => drop(ui.weak(format!("After frame {}", scene.frame))),
    }
    if inspector.visit.is_some() {
        ui.label(RichText::new("in a replay").color(scene.palette.warning));
    }
}

fn standing_ui(ui: &mut Ui, scene: &Scene, standing: &Standing) {
    let Some(call) = standing.calls.first() else {
        return drop(ui.label(format!("Inside frame {}, in the engine", scene.frame)));
    };
    ui.label(RichText::new(format!("Inside frame {}, at", scene.frame)).color(scene.palette.standing));
    widgets::line_link_ui(ui, scene, call.line);
    ui.weak(format!("in {}", words::printable(&call.function)));
}

fn doubts_ui(ui: &mut Ui, scene: &Scene, visit: &Visit) {
    if visit.parting.is_none() && !visit.has_missed() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.visuals_mut().override_text_color = Some(scene.palette.warning);
        if visit.has_missed() {
            ui.label("The replay did not come to that place, and stands after its frame.");
        }
        if let Some(Parting { frame, site, what }) = visit.parting {
            let place = visit.session.capture.sources.short_label(site);
            ui.label(format!("It parted from the recording in frame {frame}, at {place}: it {what}."))
                .on_hover_text("A script may depend on an address, on the order of keys that are tables, or on a file that has changed.");
        }
    });
}
