//! The picture of storage: each value as a box, with a line to it from every name that reaches it.

use eframe::egui::epaint::CubicBezierShape;
use eframe::egui::{self, Color32, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use crate::capture::{Access, Storage, StorageId, StorageName, Subject};
use crate::ui::scene::{Scene, Selection};
use crate::ui::{theme, widgets};

const NAME_HEIGHT: f32 = 20.0;
const BOX_HEIGHT: f32 = 44.0;
const WIRE_WIDTH: f32 = 34.0;

#[derive(Default)]
pub struct Sharing {
    /// The selection that has been scrolled to.
    revealed: Option<Selection>,
}

impl Sharing {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let Ok(picture) = scene.capture.picture(scene.frame) else {
            return widgets::empty_ui(ui, "Not kept", "The contents of values are kept for recent frames only.");
        };
        let Some(picture) = picture.filter(|picture| !picture.storages.is_empty()) else {
            return widgets::empty_ui(ui, "No script holds a value", "Each has been collected.");
        };
        let lit = if let Some(Subject::Storage(address)) = scene.subject() {
            picture.holding(address).map(|storage| storage.id)
        } else {
            None
        };
        let reveal = std::mem::replace(&mut self.revealed, scene.selection) != scene.selection;
        egui::ScrollArea::vertical().id_salt("sharing").auto_shrink(false).show(ui, |ui| {
            for storage in picture.storages.iter().filter(|storage| passes(scene, storage)) {
                let height = (storage.names.len() as f32 * NAME_HEIGHT).max(BOX_HEIGHT) + 10.0;
                let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width() - 10.0, height), Sense::hover());
                if reveal && lit == Some(storage.id) {
                    ui.scroll_to_rect_animation(rect, None, egui::style::ScrollAnimation::none());
                }
                if ui.is_rect_visible(rect) {
                    storage_ui(ui, scene, storage, rect, lit == Some(storage.id));
                }
            }
        });
    }
}

fn passes(scene: &Scene, storage: &Storage) -> bool {
    let sources = &scene.capture.sources;
    let has_line = |name: &StorageName| {
        scene.passes(&sources.label(name.moment.site)) || scene.passes(sources.code(name.moment.site))
    };
    scene.passes(&storage.contents.type_name) || storage.names.iter().any(has_line)
}

fn storage_ui(ui: &mut Ui, scene: &Scene, storage: &Storage, rect: Rect, is_lit: bool) {
    let palette = scene.palette;
    ui.painter().rect_filled(rect, 6.0, if is_lit { palette.selected } else { palette.panel });
    let width = (rect.width() * 0.36).min(380.0);
    let target =
        Rect::from_center_size(pos2(rect.right() - 5.0 - width / 2.0, rect.center().y), vec2(width, BOX_HEIGHT));
    box_ui(ui, scene, storage, target);

    let mut names: Vec<&StorageName> = storage.names.iter().collect();
    names.sort_by_key(|name| (name.access > Access::Copy, name.moment.site.line(), name.target));
    let top = rect.center().y - names.len() as f32 * NAME_HEIGHT / 2.0;
    for (place, name) in names.into_iter().enumerate() {
        let row = Rect::from_min_size(
            pos2(rect.left() + 10.0, top + place as f32 * NAME_HEIGHT),
            vec2(target.left() - WIRE_WIDTH - rect.left() - 14.0, NAME_HEIGHT),
        );
        let colour = if name.dangles { palette.error } else { palette.access(name.access) };
        let (from, to) = (row.right_center() + vec2(4.0, 0.0), target.left_center());
        let curve = [from, from + vec2(WIRE_WIDTH / 2.0, 0.0), to - vec2(WIRE_WIDTH / 2.0, 0.0), to];
        if !name.dangles {
            ui.painter().add(CubicBezierShape::from_points_stroke(
                curve,
                false,
                Color32::TRANSPARENT,
                Stroke::new(1.4, colour),
            ));
        }
        ui.painter().circle_filled(from, 2.5, colour);
        name_ui(ui, scene, (storage.id, place), name, row, colour);
    }
}

fn box_ui(ui: &mut Ui, scene: &Scene, storage: &Storage, rect: Rect) {
    let (palette, contents) = (scene.palette, &storage.contents);
    let title = format!("{} {}", contents.type_name, storage.id);
    let response = ui.interact(rect, ui.scope_id().with(storage.id), Sense::click());
    response
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{title} {}", contents.summary)));
    let outline = if response.hovered() || response.has_focus() { palette.link } else { palette.line };
    ui.painter().rect(rect, 5.0, palette.background, (1.0, outline), StrokeKind::Inside);

    let line = |top: f32| Rect::from_min_size(rect.min + vec2(8.0, top), vec2(rect.width() - 14.0, 17.0));
    let used = widgets::text_in(ui, line(4.0), &title, theme::bold(12.0), palette.strong);
    if let Some(original) = storage.copy_of {
        let rest = line(4.0).with_min_x(rect.left() + used + 16.0);
        widgets::text_in(ui, rest, &format!("copy of {original}"), theme::small(), palette.access(Access::Copy));
    }
    widgets::text_in(ui, line(23.0), &contents.summary, theme::code(), palette.text);
    if response.on_hover_text(&contents.summary).clicked() {
        scene.select(Selection::Subject(Subject::Storage(storage.id)));
    }
}

/// The line at the left, what it got at the right, and its code in what room is left.
fn name_ui(ui: &mut Ui, scene: &Scene, id: (StorageId, usize), name: &StorageName, row: Rect, colour: Color32) {
    let (palette, sources, site) = (scene.palette, &scene.capture.sources, name.moment.site);
    let label = name.label.as_ref().map(|label| format!("{label}:"));
    let parts =
        [label.as_deref().unwrap_or_default(), if name.dangles { "dangling" } else { name.access.name() }, &name.path];
    let got = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    let response = ui.interact(row, ui.scope_id().with(id), Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Link, true, format!("{} {got}", sources.short_label(site)))
    });
    if response.hovered() || scene.is_lit(Selection::Line(site)) {
        ui.painter().rect_filled(row.expand2(vec2(4.0, 0.0)).with_max_x(row.right()), 3.0, palette.raised);
    }

    let got_width = ui.painter().layout_no_wrap(got.clone(), theme::small(), colour).size().x.min(row.width() / 2.0);
    widgets::text_in(ui, row.with_min_x(row.right() - got_width - 3.0), &got, theme::small(), colour);
    let used = widgets::text_in(
        ui,
        row.with_max_x(row.center().x),
        &sources.short_label(site),
        egui::FontId::proportional(12.5),
        palette.link,
    );
    let between =
        Rect::from_x_y_ranges(row.left() + used.max(72.0) + 8.0..=row.right() - got_width - 10.0, row.y_range());
    if between.width() > 30.0 {
        widgets::text_in(ui, between, sources.code(site), theme::code(), palette.weak);
    }
    if response
        .on_hover_text(format!("{}\nIn frame {}, it got {}.", sources.code(site), name.moment.frame, name.target))
        .clicked()
    {
        scene.select(Selection::Line(site));
    }
}
