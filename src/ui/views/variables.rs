//! The Variables view: the stack where a script stands, and the chosen call's values and watches.

use eframe::egui::{self, Key, Sense, Ui, vec2};

use super::view::{Corner, View};
use crate::runner::{Sight, Standing, Variable};
use crate::text::words;
use crate::ui::scene::commands::ViewId;
use crate::ui::scene::{Action, Scene, Wish};
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::widgets::{self, tree};

#[derive(Default)]
pub struct VariablesView {
    typed: String,
}

impl View for VariablesView {
    fn id(&self) -> ViewId {
        ViewId { name: "Variables", key: Key::Num0 }
    }

    fn corner(&self) -> Corner {
        Corner::BottomLeft
    }

    fn least_size(&self) -> egui::Vec2 {
        vec2(260.0, 100.0)
    }

    fn grant(&mut self, wish: Wish) -> bool {
        wish == Wish::Variables
    }

    fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let Some(sight) = scene.debug.sight else { return absent_ui(ui, scene) };
        let bare = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 4));
        egui::Panel::bottom("watch").frame(bare).show_separator_line(false).show(ui, |ui| self.new_watch_ui(ui, scene));
        if let Some(standing) = scene.debug.standing {
            let width = ui.available_width();
            let panel = egui::Panel::right("stack").default_size(width * 0.3).size_range(80.0..=width * 0.6);
            let margin = egui::Margin { left: 6, ..egui::Margin::ZERO };
            panel.frame(egui::Frame::new().inner_margin(margin)).show(ui, |ui| stack_ui(ui, scene, standing));
        }
        values_ui(ui, scene, sight);
    }
}

impl VariablesView {
    fn new_watch_ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let field = egui::TextEdit::singleline(&mut self.typed).hint_text("Watch an expression").font(theme::code());
        let field =
            ui.add(field.background_color(scene.palette.panel).margin(vec2(8.0, 5.0)).desired_width(f32::INFINITY));
        widgets::name(&field, "New watch");
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            let text = std::mem::take(&mut self.typed).trim().to_owned();
            if !text.is_empty() && !scene.debug.look.watches.contains(&text) {
                scene.actions.push(Action::ToggleWatch(text));
            }
        }
    }
}

fn absent_ui(ui: &mut Ui, scene: &Scene) {
    if !scene.has_files {
        widgets::empty_ui(ui, "Variables need the project", "A saved capture has only the locals of its findings.");
    } else if scene.frame < scene.capture.last_frame() {
        widgets::empty_ui(ui, "You are looking back", "The recording has no variables, but a replay does.");
        ui.vertical_centered(|ui| widgets::return_ui(ui, scene));
    } else {
        widgets::empty_ui(ui, "Running", "Pause, or click a line's number in Source to stop there.");
    }
}

fn stack_ui(ui: &mut Ui, scene: &Scene, standing: &Standing) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add_sized([ui.available_width(), ROW_HEIGHT], |ui: &mut Ui| {
        ui.horizontal(|ui| ui.label(widgets::strong(ui, "Stack"))).response
    });
    egui::ScrollArea::vertical().id_salt("stack").auto_shrink(false).show(ui, |ui| {
        if standing.calls.is_empty() {
            ui.weak("No script: the engine does this.");
        }
        for (place, call) in standing.calls.iter().enumerate() {
            if place > 0 && standing.calls[place - 1].thread != call.thread {
                ui.label(egui::RichText::new("resumed by").small().weak());
            }
            let (name, at) = (words::printable(&call.function), scene.capture.sources.short_name(call.line));
            let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::click());
            let is_chosen = place == scene.debug.look.call;
            response.widget_info(|| {
                egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, format!("Call of {name}, {at}"))
            });
            if is_chosen || response.hovered() || response.has_focus() {
                ui.painter().rect_filled(
                    row,
                    3.0,
                    if is_chosen { scene.palette.selected } else { scene.palette.panel },
                );
            }
            let (top, bottom) = row.shrink2(vec2(5.0, 2.0)).split_top_bottom_at_fraction(0.5);
            widgets::text_in(ui, top, &name, theme::code(), scene.palette.text);
            let at = widgets::fitting_place(ui, &at, &theme::small(), bottom.width());
            widgets::text_in(ui, bottom, &at, theme::small(), scene.palette.weak);
            if response.clicked() {
                scene.actions.push(Action::ChooseCall(place));
            }
        }
    });
}

fn values_ui(ui: &mut Ui, scene: &Scene, sight: &Sight) {
    let mut rows = Vec::new();
    for (text, found) in sight.look.watches.iter().zip(&sight.watches) {
        let waiting = Variable { name: text.clone(), value: "…".to_owned(), ..Variable::default() };
        tree::add_rows(found.as_ref().or(scene.debug.watched.get(text)).unwrap_or(&waiting), &[], 0, scene, &mut rows);
    }
    let watches = rows.len();
    for scope in &sight.scopes {
        tree::add_rows(scope, &[], 0, scene, &mut rows);
    }
    let is_watch = |place: usize| place < watches;
    let shown: Vec<_> = rows.iter().enumerate().filter(|(_, row)| row.is_open || scene.passes(&row.text())).collect();
    if shown.is_empty() {
        return widgets::empty_ui(
            ui,
            "No variables here",
            "They appear when a script stands at an error or a breakpoint.",
        );
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().id_salt("values").auto_shrink(false).min_scrolled_height(0.0).show_rows(
        ui,
        ROW_HEIGHT,
        shown.len(),
        |ui, visible| {
            for (place, row) in &shown[visible] {
                ui.horizontal(|ui| {
                    let can_go = is_watch(*place) && row.depth == 0;
                    tree::row_ui(ui, scene, row, ui.available_width() - if can_go { 30.0 } else { 0.0 });
                    if can_go && widgets::remove_ui(ui, &row.variable.name) {
                        scene.actions.push(Action::ToggleWatch(row.variable.name.clone()));
                    }
                });
            }
        },
    );
}
