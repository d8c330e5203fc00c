//! The menus and the run's controls.

use eframe::egui::{self, Align, Color32, Layout, Panel, RichText, Sense, Ui, vec2};

use super::icons::button_ui;
use super::inspector::Inspector;
use super::menus::menus;
use super::workspace::Workspace;
use crate::capture::Frame;
use crate::runner::Pace;
use crate::text::words;
use crate::ui::scene::commands::Command;
use crate::ui::scene::{Action, Actions};
use crate::ui::theme;
use crate::ui::widgets::text_in;

const PACES: [Pace; 6] =
    [Pace::Times(0.1), Pace::Times(0.25), Pace::Times(1.0), Pace::Times(2.0), Pace::Times(8.0), Pace::Unlimited];
const CONTROLS_WIDTH: f32 = 470.0;
/// A narrower bar has its menus in one, and leaves out the time.
const ROOMY: f32 = 960.0;

pub fn ui(ui: &mut Ui, workspace: &Workspace, actions: &Actions) {
    let palette = theme::palette(ui);
    let frame = egui::Frame::new().fill(palette.panel).inner_margin(egui::Margin::symmetric(14, 0));
    Panel::top("top").exact_size(42.0).frame(frame).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            ui.label(RichText::new("Tenure").font(theme::bold(15.0)).color(palette.strong));
            let is_roomy = ui.max_rect().width() > ROOMY;
            match is_roomy {
                true => drop(ui.scope(|ui| menus_ui(ui, workspace, actions))),
                false => drop(ui.menu_button("Menu", |ui| menus_ui(ui, workspace, actions))),
            }
            let Some(inspector) =
                workspace.inspector.as_ref().filter(|inspector| inspector.session.open_error.is_none())
            else {
                return;
            };

            let room = ((ui.max_rect().width() - CONTROLS_WIDTH) / 2.0 + 40.0 - ui.min_rect().width()).max(20.0);
            let (rect, response) = ui.allocate_exact_size(vec2(room, 20.0), Sense::hover());
            if let Some(project) = &inspector.session.project {
                text_in(ui, rect.shrink2(vec2(10.0, 0.0)), &project.name, theme::bold(12.5), palette.text);
                response.on_hover_text(project.path.display().to_string());
            }
            controls_ui(ui, workspace, inspector, is_roomy, actions);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| liveness_ui(ui, inspector, actions));
        });
    });
}

fn menus_ui(ui: &mut Ui, workspace: &Workspace, actions: &Actions) {
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
    for (name, groups) in menus() {
        ui.menu_button(name, |ui| {
            for (index, group) in groups.into_iter().enumerate() {
                if index > 0 {
                    ui.separator();
                }
                for command in group {
                    let tick = if workspace.is_on(command) == Some(true) { "✓  " } else { "" };
                    let button =
                        egui::Button::new(command.name()).shortcut_text(format!("{tick}{}", command.keys(ui.ctx())));
                    if ui.add_enabled(workspace.can(command), button).clicked() {
                        actions.push(Action::Run(command));
                    }
                }
            }
        });
    }
}

fn controls_ui(ui: &mut Ui, workspace: &Workspace, inspector: &Inspector, is_roomy: bool, actions: &Actions) {
    ui.spacing_mut().item_spacing.x = 5.0;
    for command in
        [Command::Restart, Command::Back, Command::PlayPause, Command::Step, Command::RunToFinding, Command::Finish]
    {
        if ui.add_enabled_ui(workspace.can(command), |ui| button_ui(ui, command, inspector.playing)).inner {
            actions.push(Action::Run(command));
        }
    }
    ui.add_space(10.0);
    ui.spacing_mut().item_spacing.x = 8.0;
    let (label, last) = (ui.weak("frame"), inspector.session.capture.last_frame());
    let mut number = inspector.frame().0;
    let field = egui::DragValue::new(&mut number).range(0..=99_999_999).update_while_editing(false);
    let field =
        ui.add_sized([58.0, 22.0], field).labelled_by(label.id).on_hover_text("Type a number to run or return to it");
    if field.changed() {
        actions.push(if field.dragged() { Action::GoTo(Frame(number)) } else { Action::Return(Frame(number)) });
    }
    ui.add_sized([58.0, 22.0], egui::Label::new(RichText::new(format!("of {}", words::count(last.0.into()))).weak()));
    if is_roomy {
        ui.add_sized(
            [52.0, 22.0],
            egui::Label::new(RichText::new(format!("{:.2} s", inspector.frame().seconds())).weak()),
        );
    }

    let name = |pace| match pace {
        Pace::Times(speed) => format!("{speed}×"),
        Pace::Unlimited => "Max".to_owned(),
    };
    let menu = ui.menu_button(name(inspector.pace), |ui| {
        for pace in PACES {
            if ui.selectable_label(pace == inspector.pace, name(pace)).clicked() {
                actions.push(Action::SetPace(pace));
            }
        }
    });
    menu.response.on_hover_text("Speed");
}

fn liveness_ui(ui: &mut Ui, inspector: &Inspector, actions: &Actions) {
    let palette = theme::palette(ui);
    let looking_back = match ui.available_width() {
        ..170.0 => "Looking back",
        _ if inspector.session.has_ended() => "Looking back · End: last",
        _ => "Looking back · End: live",
    };
    let (text, command) = match inspector.is_looking_back().then_some(looking_back) {
        Some(text) => (RichText::new(text).color(palette.warning), Command::Live),
        None if inspector.session.is_playback() => return drop(ui.weak("Saved capture")),
        None if inspector.session.has_ended() => (RichText::new("Ended · Restart"), Command::Restart),
        None => return drop(ui.label(RichText::new("Live").color(palette.good))),
    };
    if ui.add(egui::Button::new(text).corner_radius(10).truncate()).on_hover_text(command.tooltip(ui.ctx())).clicked() {
        actions.push(Action::Run(command));
    }
}
