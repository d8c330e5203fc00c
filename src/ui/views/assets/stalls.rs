//! The times that a script waited for an asset, on that asset's lane.

use eframe::egui::{self, Painter, Rect, Sense, Ui, pos2, vec2};

use super::shared::selection;
use crate::capture::{AssetChange, AssetEvent, Finding, FindingId, MS_PER_FRAME, Subject};
use crate::text::words;
use crate::ui::scene::{Scene, Selection};
use crate::ui::theme;

/// One stall, or several whose bars touch.
pub struct Stalls<'a> {
    pub bar: Rect,
    first: &'a AssetEvent,
    count: u64,
    ms: f64,
}

impl Stalls<'_> {
    fn text(&self) -> String {
        let took = words::duration_ms(self.ms);
        if self.count == 1 {
            format!("stalled {took}")
        } else {
            format!("{}, {took}", words::plural(self.count, "stall"))
        }
    }
}

/// `bar` gives the place of a span of time.
pub fn merged<'a>(events: impl Iterator<Item = &'a AssetEvent>, bar: impl Fn(f64, f64) -> Rect) -> Vec<Stalls<'a>> {
    let mut all: Vec<Stalls> = Vec::new();
    for event in events {
        let AssetChange::Stalled { ms } = event.change else { continue };
        let bar = bar(event.time, event.time + ms / MS_PER_FRAME);
        match all.last_mut().filter(|last| bar.left() <= last.bar.right() + 2.0) {
            Some(last) => (last.bar, last.count, last.ms) = (last.bar.union(bar), last.count + 1, last.ms + ms),
            None => all.push(Stalls { bar, first: event, count: 1, ms }),
        }
    }
    all
}

/// A label goes where it hides no other stall: before its bar, inside it or after it. Else it shows on hover.
pub fn labels_ui(ui: &Ui, scene: &Scene, painter: &Painter, all: &[Stalls], lane: Rect, id: egui::Id) {
    const GAP: f32 = 10.0;
    let (palette, mut free_from) = (scene.palette, lane.left());
    for (place, stalls) in all.iter().enumerate() {
        let (bar, text) = (stalls.bar.intersect(lane), stalls.text());
        let free_to = all.get(place + 1).map_or(lane.right(), |next| next.bar.left());
        let galley = painter.layout_no_wrap(text.clone(), theme::bold(11.5), palette.error);
        let width = galley.size().x;
        let places = [
            (bar.left() - free_from, bar.left() - GAP - width),
            (bar.width(), bar.center().x - width / 2.0),
            (free_to - bar.right(), bar.right() + GAP),
        ];
        let left = places.into_iter().find_map(|(room, left)| (room >= width + GAP + 3.0).then_some(left));
        let label =
            left.map(|left| Rect::from_min_size(pos2(left, lane.center().y - galley.size().y / 2.0), galley.size()));
        if stalls.count > 1 {
            // Over the marks, of which there are too many to read.
            painter.rect_filled(bar, 2.0, palette.error);
        }
        if let Some(label) = label {
            painter.rect_filled(label.expand2(vec2(3.0, 0.0)), 3.0, palette.background);
            painter.galley(label.min, galley, palette.error);
        }
        let whole = label.map_or(bar, |label| bar.union(label));
        free_from = whole.right();
        let response = ui.interact(whole, id.with(place), Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &text));
        let response = if label.is_some() { response } else { response.on_hover_text(&text) };
        if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            select_stall(scene, stalls.first);
        }
    }
}

/// A finding tells of its line's first stall. For a later one, the asset's own story does.
fn select_stall(scene: &Scene, stall: &AssetEvent) {
    let tells_of_it = |finding: &Finding| {
        (finding.at.frame, finding.at.site) == (stall.moment.frame, stall.moment.site)
            && finding.diagnosis.subject == Some(Subject::Asset(stall.asset))
    };
    let finding = scene.capture.findings.iter().position(tells_of_it);
    scene.select(finding.map_or(selection(stall.asset), |place| Selection::Finding(FindingId(place as u32))));
    scene.go_to(stall.moment.frame);
}
