//! A row of tabs. Those that have no room are in a menu at its end.

use eframe::egui::{self, Id, Response, Sense, Ui, vec2};
use egui_tiles::{TabState, TileId};

use crate::ui::{theme, widgets};

pub const HEIGHT: f32 = 28.0;
const BUTTON_WIDTH: f32 = 24.0;

fn width(ui: &Ui, name: &str) -> f32 {
    widgets::text_width(ui, name, &theme::bold(12.5)) + 14.0
}

/// The active one always has room.
pub fn without_room(ui: &Ui, tabs: &[(TileId, &str)], active: Option<TileId>) -> Vec<TileId> {
    if tabs.iter().map(|(_, name)| width(ui, name)).sum::<f32>() <= ui.available_width() - 2.0 {
        return Vec::new();
    }
    let (own, others): (Vec<_>, Vec<_>) = tabs.iter().partition(|(tile, _)| Some(*tile) == active);
    let mut room = ui.available_width() - BUTTON_WIDTH - 6.0 - own.iter().map(|(_, name)| width(ui, name)).sum::<f32>();
    let has_none = |(_, name): &&(TileId, &str)| {
        room -= width(ui, name);
        room < 0.0
    };
    others.iter().filter(has_none).map(|(tile, _)| *tile).collect()
}

/// Underlined when it is at the front.
pub fn tab_ui(ui: &mut Ui, id: Id, name: &str, state: &TabState) -> Response {
    let palette = theme::palette(ui);
    let (_, rect) = ui.allocate_space(vec2(width(ui, name), HEIGHT));
    let response = ui.interact(rect, id, Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Tab, true, state.active, name));
    let font = if state.active { theme::bold(12.5) } else { egui::FontId::proportional(12.5) };
    let colour = if state.active || response.hovered() || response.has_focus() { palette.strong } else { palette.weak };
    if !state.is_being_dragged {
        ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, name, font, colour);
    }
    if state.active {
        ui.painter().hline(rect.shrink(4.0).x_range(), rect.bottom() - 1.0, (2.0, palette.accent));
    }
    response
}

/// `draw` is given the middle and the colour.
fn button_ui(
    ui: &mut Ui,
    name: &str,
    is_on: bool,
    draw: impl FnOnce(egui::Pos2, egui::Stroke) -> Vec<egui::Shape>,
) -> Response {
    let palette = theme::palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(BUTTON_WIDTH, HEIGHT), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    let colour = if is_on {
        palette.link
    } else if response.hovered() || response.has_focus() {
        palette.strong
    } else {
        palette.weak
    };
    ui.painter().extend(draw(rect.center(), egui::Stroke::new(1.4, colour)));
    response.on_hover_text(name)
}

pub fn filter_button_ui(ui: &mut Ui, view: &str, is_on: bool) -> Response {
    button_ui(ui, &format!("Filter {view}"), is_on, |middle, stroke| {
        let handle = [middle + vec2(1.5, 1.5), middle + vec2(5.0, 5.0)];
        vec![
            egui::Shape::circle_stroke(middle - vec2(1.5, 1.5), 4.0, stroke),
            egui::Shape::line_segment(handle, stroke),
        ]
    })
}

pub fn more_button_ui(ui: &mut Ui) -> Response {
    button_ui(ui, "More views", false, |middle, stroke| {
        let chevron = |x: f32| {
            egui::Shape::line([(x, -4.0), (x + 4.0, 0.0), (x, 4.0)].map(|(x, y)| middle + vec2(x, y)).to_vec(), stroke)
        };
        vec![chevron(-4.0), chevron(1.0)]
    })
}
