//! The functions that have not run, Flow callbacks first.

use eframe::egui::{self, Ui};

use crate::capture::Line;
use crate::report::coverage::remarks;
use crate::text::words;
use crate::ui::scene::Scene;
use crate::ui::{theme, widgets};

const ROW_HEIGHT: f32 = 22.0;

/// Gives the line of the one that was clicked.
pub fn ui(ui: &mut Ui, scene: &Scene) -> Option<Line> {
    let tested = scene.capture.tested_by(scene.frame);
    let (share, mut rows) = (tested.functions(), tested.unrun());
    let so_far = match scene.searched() {
        Some(survey) => {
            format!("{} in {}", survey.functions.functions_text(), words::plural(survey.runs as u64, "run"))
        }
        None => format!("{} by frame {}", share.functions_text(), scene.frame),
    };
    rows.retain(|unrun| scene.searched().is_none_or(|survey| survey.lacks(unrun)));
    if rows.is_empty() {
        ui.label(format!("{so_far}. Lines within them that did not run are dim in the code."));
        return None;
    }
    ui.label(format!("{so_far}. The rest have not been checked."));
    for remark in remarks(&tested).into_iter().filter(|_| scene.searched().is_none()) {
        ui.label(words::printable(&remark));
    }
    ui.weak("Play on, press A to act on the game, or call them from a scenario.");
    ui.add_space(4.0);
    rows.retain(|unrun| scene.passes(unrun.name) || scene.passes(unrun.path));
    rows.sort_by_key(|unrun| !unrun.is_flow_callback);

    let mut clicked = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
        for unrun in &rows[visible] {
            let (row, response) =
                ui.allocate_exact_size(egui::vec2(ui.available_width(), ROW_HEIGHT), egui::Sense::click());
            let remark = if unrun.is_flow_callback {
                "Flow callback"
            } else if unrun.file.is_none() {
                "never loaded"
            } else {
                ""
            };
            let place = format!("{}:{}", unrun.path, unrun.line);
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{}, {place} {remark}", unrun.name))
            });
            if response.hovered() || response.has_focus() {
                ui.painter().rect_filled(row, 3.0, scene.palette.panel);
            }
            let part = |from: f32, to: f32| {
                egui::Rect::from_x_y_ranges(
                    row.lerp_inside([from, 0.0]).x..=row.lerp_inside([to, 0.0]).x,
                    row.y_range(),
                )
            };
            let link = if unrun.file.is_some() { scene.palette.link } else { scene.palette.weak };
            widgets::text_in(ui, part(0.01, 0.44), &words::printable(unrun.name), theme::code(), scene.palette.text);
            let place =
                widgets::fitting_place(ui, &words::printable(&place), &theme::small(), part(0.45, 0.78).width());
            widgets::text_in(ui, part(0.45, 0.79), &place, theme::small(), link);
            widgets::text_in(ui, part(0.8, 1.0), remark, theme::small(), scene.palette.weak);
            clicked =
                unrun.file.filter(|_| response.clicked()).map(|file| Line { file, number: unrun.line }).or(clicked);
        }
    });
    clicked
}
