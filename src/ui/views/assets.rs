//! The Assets view: a timeline of what is loading, what is resident and what stalled a frame.

use eframe::egui::{self, Align2, Rangef, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::capture::*;
use crate::ui::chart::{self, Stacked};
use crate::ui::scene::{Scene, Selection};
use crate::ui::{theme, widgets};

const ROW_HEIGHT: f32 = 22.0;
const SIZE_WIDTH: f32 = 66.0;
/// A package with more resources than this starts out folded.
const FEW_PARTS: usize = 8;

#[derive(Clone, Copy)]
struct Row {
    asset: AssetId,
    is_part: bool,
}

#[derive(Default)]
pub struct AssetsView {
    /// The packages that the user has folded or unfolded.
    unfolded: FxHashMap<AssetId, bool>,
}

impl AssetsView {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let (assets, palette) = (&scene.capture.assets, scene.palette);
        if assets.records.is_empty() {
            let hint =
                "Packages appear here as scripts load them with ResourcePackage.load, each with the resources in it.";
            return widgets::empty_ui(ui, "Nothing has been loaded", hint);
        }
        widgets::heading_ui(ui, "Timeline", |ui| {
            let states = [LoadState::Queued, LoadState::Loading, LoadState::Resident]
                .map(|state| (state.name(), palette.load_state(state)));
            ui.label(egui::RichText::new("◆ request   | flush   × freed").small().weak());
            ui.add_space(6.0);
            widgets::legend_ui(ui, states.into_iter().chain([("stall", palette.error)]));
        });
        let whole = ui.available_rect_before_wrap();
        let across = Rangef::new(whole.left() + (whole.width() * 0.36).clamp(230.0, 360.0), whole.right() - 10.0);
        resident_ui(ui, scene, across);

        let rows = self.rows(scene);
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
            for frame in scene.window.ticks(across) {
                ui.painter().vline(
                    scene.window.x_of_frame(across, frame),
                    ui.clip_rect().y_range(),
                    (1.0, palette.panel),
                );
            }
            rows[visible].iter().for_each(|row| self.row_ui(ui, scene, *row, across));
        });
        let lanes = Rect::from_x_y_ranges(across, whole.top() + 18.0..=whole.bottom());
        chart::zoom(ui, scene, lanes.with_min_y(lanes.top() + 64.0));
        chart::cursor_ui(ui, scene, scene.window, lanes);
    }

    fn is_unfolded(&self, scene: &Scene, asset: AssetId) -> bool {
        let parts = scene.capture.assets.records[asset.index()].parts.len();
        self.unfolded.get(&asset).copied().unwrap_or(parts <= FEW_PARTS || !scene.filter.is_empty())
    }

    /// Packages with their resources, and whatever was loaded outside any package.
    fn rows(&self, scene: &Scene) -> Vec<Row> {
        let records = &scene.capture.assets.records;
        let parts: FxHashSet<AssetId> = records.iter().flat_map(|record| &record.parts).copied().collect();
        let mut rows = Vec::new();
        for (asset, record) in (0..).map(AssetId).zip(records).filter(|(asset, _)| !parts.contains(asset)) {
            let passes = scene.passes(&label(record));
            let mut wanted =
                record.parts.iter().filter(|part| passes || scene.passes(&label(&records[part.index()]))).peekable();
            if passes || wanted.peek().is_some() {
                rows.push(Row { asset, is_part: false });
                if self.is_unfolded(scene, asset) {
                    rows.extend(wanted.map(|part| Row { asset: *part, is_part: true }));
                }
            }
        }
        rows
    }

    fn row_ui(&mut self, ui: &mut Ui, scene: &Scene, Row { asset, is_part }: Row, across: Rangef) {
        let (assets, palette, selection) =
            (&scene.capture.assets, scene.palette, Selection::Thing(Subject::Asset(asset)));
        let record = &assets.records[asset.index()];
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
        response.widget_info(|| {
            egui::WidgetInfo::selected(egui::Role::Button, true, scene.is_lit(selection), label(record))
        });
        if scene.is_lit(selection) || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, 4.0, if scene.is_lit(selection) { palette.selected } else { palette.panel });
        }

        let name = Rect::from_x_y_ranges(
            rect.left() + if is_part { 32.0 } else { 18.0 }..=across.min - SIZE_WIDTH - 10.0,
            rect.y_range(),
        );
        let text = label(record);
        let text = text.rsplit('/').next().filter(|_| is_part).unwrap_or(&text);
        widgets::text_in(
            ui,
            name,
            &words::printable(text),
            egui::FontId::proportional(12.5),
            if is_part { palette.weak } else { palette.text },
        );
        let size = if record.size_source == SizeSource::Unknown {
            "assumed".to_owned()
        } else {
            words::file_size(assets.total_bytes(asset))
        };
        ui.painter().text(
            pos2(across.min - 12.0, rect.center().y),
            Align2::RIGHT_CENTER,
            size,
            theme::small(),
            palette.weak,
        );
        lane_ui(ui, scene, asset, Rect::from_x_y_ranges(across, rect.y_range()));

        let state = assets.state_at(asset, scene.frame).map_or("not requested", |(state, _)| state.name());
        if response.on_hover_text_at_pointer(format!("{}\n{state} in frame {}", label(record), scene.frame)).clicked() {
            scene.select(selection);
        }
        if !record.parts.is_empty() {
            let is_unfolded = self.is_unfolded(scene, asset);
            let mut toggle = ui.interact(
                Rect::from_min_size(rect.min, vec2(18.0, ROW_HEIGHT)),
                ui.scope_id().with(asset.0),
                Sense::click(),
            );
            toggle.widget_info(|| {
                egui::WidgetInfo::selected(egui::Role::Button, true, is_unfolded, format!("Unfold {}", record.name))
            });
            toggle.rect = Rect::from_center_size(toggle.rect.center(), vec2(10.0, 10.0));
            egui::collapsing_header::paint_default_icon(ui, f32::from(is_unfolded), &toggle);
            if toggle.clicked() {
                self.unfolded.insert(asset, !is_unfolded);
            }
        }
    }
}

fn label(record: &AssetRecord) -> String {
    match record.kind.as_str() {
        "package" => record.name.clone(),
        kind => format!("{}.{}", record.name, kind.trim_end_matches(" file")),
    }
}

fn resident_ui(ui: &mut Ui, scene: &Scene, across: Rangef) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 80.0), Sense::hover());
    chart::ticks_ui(ui, scene, Rect::from_x_y_ranges(across, rect.top()..=rect.top() + 16.0));
    let area = Rect::from_x_y_ranges(across, rect.top() + 20.0..=rect.bottom() - 4.0);
    let series = [("resident", scene.palette.tint(scene.palette.good, 0.35))];
    let value = &|_, record: &FrameRecord, _| record.resident_bytes;
    Stacked { name: "Resident bytes", series: &series, value, format: words::file_size, limit: None }
        .plot_ui(ui, scene, area);

    let (bytes, y) = (scene.capture.frame(scene.frame).map_or(0, |record| record.resident_bytes), area.center().y);
    let (painter, font) = (ui.painter(), egui::FontId::proportional(12.5));
    painter.text(pos2(rect.left() + 18.0, y), Align2::LEFT_CENTER, "Resident bytes", font.clone(), scene.palette.weak);
    painter.text(pos2(across.min - 12.0, y), Align2::RIGHT_CENTER, words::file_size(bytes), font, scene.palette.text);
}

/// Bars for the states, then marks on top of them.
fn lane_ui(ui: &Ui, scene: &Scene, asset: AssetId, lane: Rect) {
    let (events, palette, y) = (scene.capture.assets.events(asset), scene.palette, lane.center().y);
    let painter = ui.painter().with_clip_rect(lane.expand2(vec2(6.0, 0.0)));
    let x = |time: f64| scene.window.x(lane.x_range(), time).clamp(lane.left() - 200.0, lane.right() + 200.0);
    let bar =
        |from: f64, to: f64, half: f32| Rect::from_x_y_ranges(x(from)..=x(to).max(x(from) + 2.0), y - half..=y + half);

    let states = events.iter().filter_map(|event| {
        if let AssetChange::Became(state) = event.change { Some((event.time, state)) } else { None }
    });
    let ends = states.clone().skip(1).map(|(time, _)| time).chain([scene.capture.frames.len() as f64]);
    for ((from, state), to) in states.zip(ends).filter(|((from, state), to)| *state != LoadState::Freed && to > from) {
        painter.rect_filled(bar(from, to, 5.5), 2.0, palette.load_state(state));
    }
    for event in events.iter().filter(|event| (scene.window.from - 1.0..scene.window.to).contains(&event.time)) {
        let at = pos2(x(event.time), y);
        match event.change {
            AssetChange::Became(LoadState::Queued) => {
                let corners = [(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)].map(|(x, y)| at + vec2(x, y));
                painter.add(Shape::convex_polygon(corners.to_vec(), palette.strong, Stroke::NONE));
            }
            AssetChange::Became(LoadState::Freed) => {
                painter.text(at + vec2(5.0, 0.0), Align2::CENTER_CENTER, "×", theme::bold(13.0), palette.text);
            }
            AssetChange::Became(LoadState::Loading | LoadState::Resident) => {}
            AssetChange::Flushed => drop(painter.vline(at.x, y - 8.0..=y + 8.0, (1.5, palette.text))),
            AssetChange::Stalled { ms } => {
                let stall = bar(event.time, event.time + ms / MS_PER_FRAME, 8.0);
                painter.rect_filled(stall, 2.0, palette.error);
                let (side, anchor) = if at.x > lane.left() + 110.0 {
                    (at.x - 10.0, Align2::RIGHT_CENTER)
                } else {
                    (stall.right() + 6.0, Align2::LEFT_CENTER)
                };
                painter.text(
                    pos2(side, y),
                    anchor,
                    format!("stalled {}", words::duration_ms(ms)),
                    theme::bold(11.5),
                    palette.error,
                );
            }
        }
    }
}
