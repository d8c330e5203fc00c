//! Small pieces that many panels share.

use eframe::egui::emath::GuiRounding;
use eframe::egui::{self, Align, Color32, Layout, Rect, Response, RichText, Sense, Ui, WidgetInfo, vec2};

use crate::capture::Frame;
use crate::ui::theme;

pub fn strong(ui: &Ui, text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(12.5)).color(theme::palette(ui).strong)
}

/// Many plain rectangles as one mesh, since each shape would have its edges smoothed by itself.
pub fn blocks_ui(ui: &Ui, blocks: impl Iterator<Item = (Rect, Color32)>) {
    let mut mesh = egui::Mesh::default();
    for (rect, colour) in blocks {
        mesh.add_colored_rect(rect.round_to_pixels(ui.pixels_per_point()), colour);
    }
    ui.painter().add(mesh);
}

/// A section's title, with something at the right end of its row.
pub fn heading_ui(ui: &mut Ui, title: &str, right: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.label(strong(ui, title));
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.with_layout(Layout::right_to_left(Align::Center), right);
    });
}

pub fn swatch_ui(ui: &mut Ui, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(9.0, 9.0), Sense::hover());
    ui.painter().rect_filled(rect, 2.0, colour);
}

/// For a right-to-left row. It leaves out what has no room.
pub fn legend_ui<'a>(ui: &mut Ui, entries: impl DoubleEndedIterator<Item = (&'a str, Color32)>) {
    ui.spacing_mut().item_spacing.x = 5.0;
    for (name, colour) in entries.rev() {
        if text_width(ui, name, &theme::small()) + 20.0 > ui.available_width() {
            return;
        }
        ui.label(RichText::new(name).small().weak());
        swatch_ui(ui, colour);
        ui.add_space(6.0);
    }
}

/// A row of figures, each under its title.
pub fn cards_ui(ui: &mut Ui, cards: &[(&str, String)]) -> Vec<Response> {
    let palette = theme::palette(ui);
    let width = (ui.available_width() - ui.spacing().item_spacing.x * (cards.len() - 1) as f32) / cards.len() as f32;
    let card = |ui: &mut Ui, (title, figure): &(&str, String)| {
        let (rect, response) = ui.allocate_exact_size(vec2(width.floor(), 44.0), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, format!("{title}: {figure}")));
        ui.painter().rect_filled(rect, 5.0, palette.panel);
        text_in(
            ui,
            Rect::from_min_size(rect.min + vec2(8.0, 4.0), vec2(width - 10.0, 16.0)),
            title,
            theme::small(),
            palette.weak,
        );
        let size = [14.5, 12.5]
            .into_iter()
            .find(|size| text_width(ui, figure, &theme::bold(*size)) < width - 12.0)
            .unwrap_or(10.5);
        text_in(
            ui,
            Rect::from_min_size(rect.min + vec2(8.0, 20.0), vec2(width - 10.0, 20.0)),
            figure,
            theme::bold(size),
            palette.strong,
        );
        response
    };
    let responses = ui.horizontal(|ui| cards.iter().map(|each| card(ui, each)).collect()).inner;
    ui.add_space(4.0);
    responses
}

/// One line of text at the left of `rect`, ending in … if it is too long. Gives its width.
pub fn text_in(ui: &Ui, rect: Rect, text: &str, font: egui::FontId, colour: Color32) -> f32 {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    let size = galley.size();
    ui.painter().galley(rect.left_center() - vec2(0.0, size.y / 2.0), galley, colour);
    size.x
}

/// What an empty view says in place of its contents.
pub fn empty_ui(ui: &mut Ui, title: &str, what_fills_it: &str) {
    ui.add_space(((ui.available_height() - 80.0) * 0.35).max(2.0));
    ui.vertical_centered(|ui| {
        ui.set_max_width(ui.available_width().min(440.0));
        ui.label(strong(ui, title));
        ui.weak(what_fills_it);
    });
}

pub fn text_width(ui: &Ui, text: &str, font: &egui::FontId) -> f32 {
    ui.painter().layout_no_wrap(text.to_owned(), font.clone(), Color32::PLACEHOLDER).size().x
}

/// Its box has an outline, which the theme's buttons do without.
pub fn checkbox_ui(ui: &mut Ui, is_on: &mut bool, text: impl Into<egui::WidgetText>) -> Response {
    let outline = egui::Stroke::new(1.0, theme::palette(ui).weak);
    let (plain, widgets) = (ui.visuals().widgets.clone(), &mut ui.visuals_mut().widgets);
    (widgets.inactive.bg_stroke, widgets.hovered.bg_stroke) = (outline, outline);
    let response = ui.checkbox(is_on, text.into());
    ui.visuals_mut().widgets = plain;
    response
}

pub fn frame_field_ui(ui: &mut Ui, label: &str, frame: &mut Frame, last: Frame) {
    name(&ui.add(egui::DragValue::new(&mut frame.0).range(0..=last.0).update_while_editing(false)), label);
}

/// Gives whether it was clicked.
pub fn remove_ui(ui: &mut Ui, what: &str) -> bool {
    let button = ui.add(egui::Button::new("×").small().frame_when_inactive(false)).on_hover_text("Remove");
    name(&button, &format!("Remove {what}"));
    button.clicked()
}

/// Names a widget that has no label beside it, for screen readers.
pub fn name(response: &Response, name: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
}
