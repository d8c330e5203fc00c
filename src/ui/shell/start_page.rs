//! The page shown while no project is open: samples, recent projects, and why one did not open.

use std::path::PathBuf;

use eframe::egui::{self, RichText, Sense, Ui, vec2};

use crate::runner::OpenError;
use crate::text::words;
use crate::ui::samples::{self, Sample};
use crate::ui::scene::commands::Command;
use crate::ui::scene::{Action, Actions};
use crate::ui::theme;
use crate::ui::widgets::{self, code};

const WIDTH: f32 = 1200.0;
const LEAST_CARD_WIDTH: f32 = 280.0;

#[derive(Default)]
pub struct StartPage {
    typed_path: String,
    /// Why a sample could not be written out.
    pub problem: Option<String>,
}

impl StartPage {
    pub fn ui(&mut self, ui: &mut Ui, recent: &[PathBuf], error: Option<&OpenError>, actions: &Actions) {
        let palette = theme::palette(ui);
        egui::CentralPanel::default().frame(egui::Frame::new().fill(palette.background)).show(ui, |ui| {
            let side = ((ui.available_width() - WIDTH) / 2.0).max(24.0);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let column = ui.max_rect().shrink2(vec2(side, 0.0));
                ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                    self.contents_ui(ui, recent, error, actions)
                });
            });
        });
    }

    fn contents_ui(&mut self, ui: &mut Ui, recent: &[PathBuf], error: Option<&OpenError>, actions: &Actions) {
        let palette = theme::palette(ui);
        ui.add_space(18.0);
        ui.label(
            RichText::new("See how long everything in your game scripts lives")
                .font(theme::bold(22.0))
                .color(palette.strong),
        );
        ui.weak("Tenure runs Stingray and Unreal Lua against a model of the engine. It stops at the first misuse, and shows where the thing was made, where it ended and where it was used.");
        ui.add_space(8.0);
        self.open_ui(ui, actions);
        if let Some(message) = error.map(OpenError::to_string).or(self.problem.clone()) {
            problem_ui(ui, &message, error, actions);
        }

        if !recent.is_empty() {
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| recent_ui(ui, recent, actions));
        }
        let samples: Vec<(usize, Sample)> = samples::all().enumerate().collect();
        let columns = (ui.available_width() / LEAST_CARD_WIDTH).floor().max(1.0);
        let width = (ui.available_width() - ui.spacing().item_spacing.x * (columns - 1.0)) / columns;
        for group in samples.chunk_by(|a, b| a.1.group == b.1.group) {
            ui.add_space(6.0);
            ui.label(widgets::strong(ui, format!("Samples: {}", group[0].1.group)));
            for row in group.chunks(columns as usize) {
                ui.horizontal(|ui| {
                    for (index, sample) in row.iter() {
                        sample_ui(ui, *index, sample, width.floor(), actions);
                    }
                });
            }
        }
        ui.add_space(24.0);
    }

    /// A file dialog can fail without a word, so a path can also be typed or dropped.
    fn open_ui(&mut self, ui: &mut Ui, actions: &Actions) {
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 28.0;
            for command in [Command::OpenFolder, Command::OpenFile] {
                if ui.button(command.name()).on_hover_text(command.tooltip(ui.ctx())).clicked() {
                    actions.push(Action::Run(command));
                }
            }
            let hint = "or type the path of a project, a mod, a .lua file or a .tenure capture, or drop one here";
            let field = egui::TextEdit::singleline(&mut self.typed_path).hint_text(hint).margin(vec2(8.0, 6.0));
            let field =
                ui.add(field.background_color(theme::palette(ui).panel).desired_width(ui.available_width() - 62.0));
            widgets::name(&field, "Path");
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            // Explorer's "Copy as path" adds quotes.
            let path = self.typed_path.trim().trim_matches('"');
            if (ui.button("Open").clicked() || entered) && !path.is_empty() {
                actions.push(Action::Open(path.into()));
            }
        });
    }
}

fn recent_ui(ui: &mut Ui, recent: &[PathBuf], actions: &Actions) {
    ui.spacing_mut().item_spacing.x = 16.0;
    ui.label(widgets::strong(ui, "Recent"));
    for path in recent {
        // Most lone scripts are called main.lua.
        let parts = if path.extension().is_some() { 2 } else { 1 };
        let name: PathBuf = path.components().skip(path.components().count().saturating_sub(parts)).collect();
        if ui.link(name.display().to_string()).on_hover_text(path.display().to_string()).clicked() {
            actions.push(Action::Open(path.clone()));
        }
    }
}

fn problem_ui(ui: &mut Ui, message: &str, error: Option<&OpenError>, actions: &Actions) {
    let palette = theme::palette(ui);
    ui.add_space(8.0);
    let frame =
        egui::Frame::new().fill(palette.tint(palette.error, 0.1)).stroke((1.0, palette.tint(palette.error, 0.5)));
    frame.corner_radius(6).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(widgets::strong(ui, "That could not be opened").color(palette.error));
        ui.add(egui::Label::new(words::printable(message)).selectable(true));
        if let Some(OpenError::File(error)) = error {
            code::excerpt_ui(ui, &error.file, error.line, 2, palette.error);
        }
        if error.is_some() && ui.button("Try again").clicked() {
            actions.push(Action::Run(Command::Restart));
        }
    });
}

fn sample_ui(ui: &mut Ui, index: usize, sample: &Sample, width: f32, actions: &Actions) {
    let palette = theme::palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(width, 66.0), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &sample.title));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let outline = if response.hovered() || response.has_focus() { palette.accent } else { palette.line };
    let painter = ui.painter();
    painter.rect(rect, 6.0, palette.panel, (1.0, outline), egui::StrokeKind::Inside);
    painter.text(rect.min + vec2(12.0, 8.0), egui::Align2::LEFT_TOP, &sample.title, theme::bold(13.5), palette.strong);
    let summary = painter.layout(sample.summary.clone(), egui::FontId::proportional(12.5), palette.weak, width - 22.0);
    painter.galley(rect.min + vec2(12.0, 28.0), summary, palette.weak);
    if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        actions.push(Action::OpenSample(index));
    }
}
