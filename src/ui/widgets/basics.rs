//! Small pieces that many panels share.

use eframe::egui::{self, Align, Color32, Layout, Rect, Response, RichText, Sense, Ui, WidgetInfo, vec2};

use crate::capture::{Frame, Site};
use crate::ui::scene::{Scene, Selection};
use crate::ui::theme;

pub fn strong(ui: &Ui, text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(12.5)).color(theme::palette(ui).strong)
}

/// A section's title, with something at the right end of its row.
pub fn heading_ui(ui: &mut Ui, title: &str, right: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.label(strong(ui, title));
        ui.with_layout(Layout::right_to_left(Align::Center), right);
    });
}

pub fn swatch_ui(ui: &mut Ui, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(9.0, 9.0), Sense::hover());
    ui.painter().rect_filled(rect, 2.0, colour);
}

/// For a right-to-left row.
pub fn legend_ui<'a>(ui: &mut Ui, entries: impl DoubleEndedIterator<Item = (&'a str, Color32)>) {
    ui.spacing_mut().item_spacing.x = 5.0;
    for (name, colour) in entries.rev() {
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
        let (rect, response) = ui.allocate_exact_size(vec2(width.floor(), 50.0), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, format!("{title}: {figure}")));
        ui.painter().rect_filled(rect, 5.0, palette.panel);
        text_in(
            ui,
            Rect::from_min_size(rect.min + vec2(11.0, 6.0), vec2(width - 16.0, 16.0)),
            title,
            theme::small(),
            palette.weak,
        );
        let size = if width < 150.0 { 12.5 } else { 14.5 };
        text_in(
            ui,
            Rect::from_min_size(rect.min + vec2(11.0, 24.0), vec2(width - 16.0, 20.0)),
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
    ui.add_space((ui.available_height() * 0.3).max(4.0));
    ui.vertical_centered(|ui| {
        ui.set_max_width(ui.available_width().min(440.0));
        ui.label(strong(ui, title));
        ui.weak(what_fills_it);
    });
}

pub fn site_link_ui(ui: &mut Ui, scene: &Scene, site: Site) {
    let sources = &scene.capture.sources;
    if site == Site::ENGINE {
        ui.weak("the engine");
    } else if ui
        .link(sources.short_label(site))
        .on_hover_text(format!("{}\n{}", sources.label(site), sources.code(site)))
        .clicked()
    {
        scene.select(Selection::Line(site));
    }
}

pub fn frame_link_ui(ui: &mut Ui, scene: &Scene, text: String, frame: Frame) {
    if ui.link(text).on_hover_text("Go to this frame").clicked() {
        scene.go_to(frame);
    }
}

/// A tab: underlined when it is the current one.
pub fn tab_ui(ui: &mut Ui, name: &str, is_current: bool) -> Response {
    let palette = theme::palette(ui);
    let width = ui.painter().layout_no_wrap(name.to_owned(), theme::bold(12.5), palette.text).size().x + 10.0;
    let (rect, response) = ui.allocate_exact_size(vec2(width, 30.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::Tab, true, is_current, name));
    let font = if is_current { theme::bold(12.5) } else { egui::FontId::proportional(12.5) };
    let colour = if is_current || response.hovered() || response.has_focus() { palette.strong } else { palette.weak };
    ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, name, font, colour);
    if is_current {
        ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, (2.0, palette.accent));
    }
    response
}

/// Names a widget that has no label beside it, for screen readers.
pub fn name(response: &Response, name: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
}
