//! A timeline of what is loading, what is resident and what stalled a frame.

use eframe::egui::{self, Align2, Rangef, Rect, Sense, Shape, Ui, pos2, vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::axis;
use super::lane::{lane_ui, sooner_ui, tooltip};
use super::shared::{selected, selection};
use crate::capture::{AssetId, AssetOrigin, Footprint, LoadState, SizeSource, Summary};
use crate::text::words;
use crate::ui::scene::{Action, Actions, Scene, TimeWindow};
use crate::ui::theme;
use crate::ui::widgets::chart::{self, Stacked};
use crate::ui::widgets::listing::{Listing, Query};
use crate::ui::widgets::{self};

const ROW_HEIGHT: f32 = 22.0;
/// That of the sizes, and of the times.
const FIGURE_WIDTH: f32 = 58.0;
/// What brings more than this with it starts out folded.
const FEW_PARTS: usize = 8;

#[derive(Clone, Copy)]
struct Row {
    asset: AssetId,
    /// What was asked for by name and brought it, if it is a part.
    part_of: Option<AssetId>,
}

#[derive(Default)]
pub struct TimelinePage {
    /// The rows that the user has folded or unfolded.
    unfolded: FxHashMap<AssetId, bool>,
    /// Each group's, parts included.
    totals: FxHashMap<AssetId, Footprint>,
    revealed: Option<AssetId>,
    listing: Listing<Row>,
    /// How often a row has been folded or unfolded.
    folds: u32,
    /// Without one, it fits the loads.
    zoom: Option<TimeWindow>,
}

pub fn legend_ui(ui: &mut Ui, scene: &Scene) {
    use LoadState::{Failed, Loading, Queued, Resident, Unreferenced};
    let states =
        [Queued, Loading, Resident, Unreferenced, Failed].map(|state| (state.name(), scene.palette.load_state(state)));
    widgets::legend_ui(ui, states.into_iter());
}

impl TimelinePage {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let (assets, mut listing) = (&scene.capture.assets, std::mem::take(&mut self.listing));
        let (places, rows_at) =
            (assets.groups.len() + assets.autoloaded.len(), &mut |places| self.rows_at(scene, places));
        let query = Query { places, rows_at, passes: None, sort_key: None, descends: false };
        listing.refresh((scene.filter, self.folds), places, query);
        if !listing.is_busy(ui) || !listing.rows.is_empty() {
            let (window, actions) = (self.zoom.or(axis::fitting(assets)).unwrap_or(scene.window), Actions::default());
            self.rows_ui(ui, &Scene { window, actions: &actions, ..*scene }, &listing.rows);
            for action in actions.into_vec() {
                match action {
                    Action::Zoom(zoom) => self.zoom = zoom.or(Some(TimeWindow::whole(scene.capture))),
                    other => scene.actions.push(other),
                }
            }
        }
        self.listing = listing;
    }

    fn rows_ui(&mut self, ui: &mut Ui, scene: &Scene, rows: &[Row]) {
        if rows.is_empty() {
            return widgets::empty_ui(
                ui,
                "No loads to show",
                "Play the scripts, or select any asset in the list and press Load this.",
            );
        }
        let whole = ui.available_rect_before_wrap();
        let across = Rangef::new(whole.left() + (whole.width() * 0.4).clamp(250.0, 420.0), whole.right() - 10.0);
        resident_ui(ui, scene, across);

        let mut scroll = egui::ScrollArea::vertical().auto_shrink(false).max_height(ui.available_height() - 24.0);
        if std::mem::replace(&mut self.revealed, selected(scene)) != selected(scene) && !ui.rect_contains_pointer(whole)
        {
            let place = rows.iter().position(|row| Some(row.asset) == selected(scene)).unwrap_or(0);
            scroll = scroll.vertical_scroll_offset((place as f32 * ROW_HEIGHT - ui.available_height() / 2.0).max(0.0));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let shown = scroll.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
            for (x, _) in axis::ticks(scene.window, across) {
                ui.painter().vline(x, ui.clip_rect().y_range(), (1.0, scene.palette.panel));
            }
            for row in rows[visible].iter() {
                self.row_ui(ui, scene, *row, across);
            }
        });
        let lanes = Rect::from_x_y_ranges(across, shown.inner_rect.y_range());
        chart::zoom(ui, scene, lanes);
        collections_ui(ui, scene, lanes);
        chart::cursor_ui(ui, scene, scene.window, lanes.with_min_y(whole.top() + 18.0));
        ui.add_space(5.0);
        ui.horizontal(|ui| {
            if self.zoom.is_some() && ui.link(egui::RichText::new("Fit the loads").small()).clicked() {
                self.zoom = None;
            }
            let marks = "◆ request    ● callback    | flush    ○ release    × freed    Ctrl+wheel zooms";
            ui.add(egui::Label::new(egui::RichText::new(marks).small().weak()).truncate());
        });
    }

    fn is_unfolded(&self, scene: &Scene, asset: AssetId, parts: &[AssetId]) -> bool {
        let is_alone = scene.capture.assets.groups.len() == 1;
        self.unfolded.get(&asset).copied().unwrap_or(parts.len() <= FEW_PARTS || is_alone || !scene.filter.is_empty())
    }

    /// What was asked for by name, each over what it brought, and then whatever was autoloaded.
    fn rows_at(&self, scene: &Scene, places: std::ops::Range<usize>) -> Vec<Row> {
        let assets = &scene.capture.assets;
        let mut rows = Vec::new();
        for (&asset, parts) in places.clone().map_while(|place| assets.groups.get_index(place)) {
            let passes = scene.passes(&assets[asset].name);
            let mut wanted = parts.iter().filter(|part| passes || scene.passes(&assets[**part].name)).peekable();
            if passes || wanted.peek().is_some() {
                rows.push(Row { asset, part_of: None });
                if self.is_unfolded(scene, asset, parts) {
                    rows.extend(wanted.map(|part| Row { asset: *part, part_of: Some(asset) }));
                }
            }
        }
        let autoloaded = places.filter_map(|place| assets.autoloaded.get(place.checked_sub(assets.groups.len())?));
        let autoloaded = autoloaded.filter(|asset| scene.passes(&assets[**asset].name));
        rows.extend(autoloaded.map(|asset| Row { asset: *asset, part_of: None }));
        rows
    }

    fn row_ui(&mut self, ui: &mut Ui, scene: &Scene, Row { asset, part_of }: Row, across: Rangef) {
        let is_part = part_of.is_some();
        let tried = (!scene.trial.cuts().is_empty()).then(|| scene.measure(Some(part_of.unwrap_or(asset)))).flatten();
        let tried = tried.filter(|load| load.weights.bytes < load.untried_bytes);
        let is_dropped = tried.as_ref().is_some_and(|load| !load.loads(asset));
        let (assets, palette, is_lit) = (&scene.capture.assets, scene.palette, scene.is_lit(selection(asset)));
        let (record, parts) =
            (&assets[asset], assets.groups.get(&asset).filter(|_| !is_part).map_or(&[][..], |parts| parts));
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
        response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_lit, &record.name));
        if is_lit || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, 4.0, if is_lit { palette.selected } else { palette.panel });
        }

        let room = Rect::from_x_y_ranges(
            rect.left() + if is_part { 32.0 } else { 18.0 }..=across.min - 2.0 * FIGURE_WIDTH - 10.0,
            rect.y_range(),
        );
        let name = words::printable(if is_part || record.origin == AssetOrigin::Unreal {
            record.leaf()
        } else {
            &record.name
        });
        let all = || parts.iter().chain([&asset]).map(|it| &assets[*it]).collect();
        let total = if parts.is_empty() { all() } else { *self.totals.entry(asset).or_insert_with(all) };
        let name =
            if parts.len() > FEW_PARTS { format!("{name}, {}", words::plural(total.assets, "asset")) } else { name };
        widgets::text_in(
            ui,
            room,
            &name,
            egui::FontId::proportional(12.5),
            if is_part { palette.weak } else { palette.text },
        );
        let lighter = tried.filter(|_| !is_part);
        let size = match record.size_source {
            _ if let Some(load) = &lighter => words::file_size(load.weights.bytes),
            SizeSource::Unknown => if record.kind == "package" { "assumed" } else { "?" }.to_owned(),
            _ => words::file_size(total.memory_bytes + total.gpu_bytes),
        };
        let time = scene.load_times.get(assets, asset, scene.frame).filter(|time| time.is_over);
        let saved_ms =
            time.as_ref().zip(lighter.as_ref()).map_or(0.0, |(time, load)| time.ms_saved(|it| load.loads(it)));
        let took = time.as_ref().map(|time| words::duration_ms(time.ms() - saved_ms)).unwrap_or_default();
        let ink = if lighter.is_some() { palette.good } else { palette.weak };
        for (right, text) in [(across.min - 12.0 - FIGURE_WIDTH, size), (across.min - 12.0, took)] {
            ui.painter().text(pos2(right, rect.center().y), Align2::RIGHT_CENTER, text, theme::small(), ink);
        }

        let (id, pointer) = (response.id, response.hover_pos().filter(|pointer| across.contains(pointer.x)));
        let describe =
            |ui: &mut Ui| drop(ui.label(tooltip(scene, asset, pointer.map(|it| scene.window.time(across, it.x)))));
        if response.on_hover_ui_at_pointer(describe).clicked() {
            scene.select(selection(asset));
        }
        let lane = Rect::from_x_y_ranges(across, rect.y_range());
        if is_dropped {
            ui.painter().hline(room.left()..=across.min - 10.0, rect.center().y, (1.0, palette.good));
            widgets::text_in(ui, lane.shrink2(vec2(4.0, 0.0)), "would not load", theme::small(), palette.good);
        } else {
            lane_ui(ui, scene, asset, lane, id);
        }
        if let Some(time) = time.filter(|_| saved_ms > 0.0) {
            sooner_ui(ui, scene, asset, (time.ms(), saved_ms), lane);
        }
        if !parts.is_empty() {
            let is_unfolded = self.is_unfolded(scene, asset, parts);
            let mut toggle =
                ui.interact(Rect::from_min_size(rect.min, vec2(18.0, ROW_HEIGHT)), id.with("fold"), Sense::click());
            toggle.widget_info(|| {
                egui::WidgetInfo::selected(egui::Role::Button, true, is_unfolded, format!("Unfold {}", record.name))
            });
            toggle.rect = Rect::from_center_size(toggle.rect.center(), vec2(10.0, 10.0));
            egui::collapsing_header::paint_default_icon(ui, f32::from(is_unfolded), &toggle);
            if toggle.clicked() {
                self.unfolded.insert(asset, !is_unfolded);
                self.folds += 1;
            }
        }
    }
}

fn resident_ui(ui: &mut Ui, scene: &Scene, across: Rangef) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 80.0), Sense::hover());
    let heading = |x: f32, align, text: &str| {
        ui.painter().text(pos2(x, rect.top() + 8.0), align, text, theme::small(), scene.palette.weak);
    };
    for (x, text) in axis::ticks(scene.window, across).into_iter().filter(|(x, _)| *x < across.max - 20.0) {
        heading(x, Align2::CENTER_CENTER, &text);
    }
    heading(rect.left() + 18.0, Align2::LEFT_CENTER, axis::unit(scene.window));
    let area = Rect::from_x_y_ranges(across, rect.top() + 20.0..=rect.bottom() - 4.0);
    let series = [("resident", scene.palette.tint(scene.palette.good, 0.35))];
    let value = &|summary: &Summary, _| summary.totals.resident_bytes;
    Stacked { name: "Resident bytes", series: &series, value, format: words::file_size, limit: None }
        .plot_ui(ui, scene, area);

    let (bytes, y) = (scene.capture.frames.of(scene.frame).totals.resident_bytes, area.center().y);
    let (painter, font, right) = (ui.painter(), egui::FontId::proportional(12.5), across.min - 12.0 - FIGURE_WIDTH);
    painter.text(pos2(rect.left() + 18.0, y), Align2::LEFT_CENTER, "Resident bytes", font.clone(), scene.palette.weak);
    painter.text(pos2(right, y), Align2::RIGHT_CENTER, words::file_size(bytes), font, scene.palette.text);
    for (x, title) in [(right, "In memory"), (across.min - 12.0, "Took")] {
        painter.text(pos2(x, rect.bottom()), Align2::RIGHT_BOTTOM, title, theme::small(), scene.palette.weak);
    }
}

/// The collections that freed something, each with its figures where there is room.
fn collections_ui(ui: &Ui, scene: &Scene, lanes: Rect) {
    let (colour, mut free_from) = (scene.palette.load_state(LoadState::Unreferenced), lanes.left() - 200.0);
    let mut drawn = FxHashSet::default();
    for collection in &scene.capture.assets.collections {
        let x = scene.window.x(lanes.x_range(), collection.frame.0.into());
        if !lanes.x_range().contains(x) || !drawn.insert(x as i32 / 4) {
            continue;
        }
        ui.painter().extend(Shape::dashed_line(
            &[pos2(x, lanes.top()), pos2(x, lanes.bottom())],
            (1.0, colour),
            2.0,
            3.0,
        ));
        let text = format!(
            "collection: freed {}, {}",
            words::plural(collection.assets, "asset"),
            words::file_size(collection.bytes)
        );
        let galley = ui.painter().layout_no_wrap(text, theme::small(), colour);
        let left = if x + 6.0 + galley.size().x < lanes.right() { x + 6.0 } else { x - 6.0 - galley.size().x };
        if left > free_from {
            free_from = left + galley.size().x + 10.0;
            ui.painter().galley(pos2(left, lanes.bottom() - 16.0), galley, colour);
        }
    }
}
