//! The strip of all frames, with the findings' marks and the cursor.

use eframe::egui::{self, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::capture::{Capture, Summary};
use crate::text::words;
use crate::ui::scene::{Action, Scene, Selection, TimeWindow};
use crate::ui::widgets::{self, chart, marks};

const MARK_HEIGHT: f32 = 9.0;

/// What the bars show: the first of these that the project has any of.
fn measure(capture: &Capture) -> (&'static str, fn(&Summary) -> u64) {
    if capture.frames.over(0..capture.frames.len()).temp_bytes.sum() > 0 {
        ("temp buffer peak", |summary| summary.temp_bytes.sum())
    } else if capture.assets.groups.is_empty() {
        ("Lua memory", |summary| summary.totals.lua_bytes)
    } else {
        ("resident bytes", |summary| summary.totals.resident_bytes)
    }
}

pub fn ui(ui: &mut Ui, scene: &Scene) {
    let (capture, palette, whole) = (scene.capture, scene.palette, TimeWindow::whole(scene.capture));
    ui.spacing_mut().item_spacing.y = 1.0;
    let (measure, figure) = measure(capture);
    ui.label(RichText::new(format!("Frames · {measure}")).small().weak());
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "All frames"));
    let (across, painter) = (area.x_range(), ui.painter());
    if scene.window != whole {
        let zoomed = whole.x(across, scene.window.from)..=whole.x(across, scene.window.to);
        painter.rect_filled(Rect::from_x_y_ranges(zoomed, area.y_range()), 2.0, palette.selected);
    }

    let bars: Vec<_> = whole
        .groups(capture, area.width() / 2.5)
        .map(|group| {
            let summary = capture.frames.over(group.clone());
            (group, figure(&summary), summary.worst)
        })
        .collect();
    let highest = bars.iter().map(|(_, peak, _)| *peak).max().unwrap_or(0).max(1);
    let blocks = bars.into_iter().map(|(group, peak, worst)| {
        let height = 2.0 + (area.height() - MARK_HEIGHT - 4.0) * peak as f32 / highest as f32;
        let sides = whole.x(across, group.start as f64).round()..=whole.x(across, group.end as f64).round() - 1.0;
        let colour =
            worst.map_or(palette.neutral, |worst| palette.neutral.lerp_to_gamma(palette.severity(worst), 0.65));
        (Rect::from_x_y_ranges(sides, area.bottom() - height..=area.bottom()), colour)
    });
    widgets::blocks_ui(ui, blocks);
    chart::forgotten_ui(ui, scene, whole, area.with_min_y(area.top() + MARK_HEIGHT), capture.remembered_from);
    chart::cursor_ui(ui, scene, whole, area);

    // The worst is drawn last, and so shows where marks share a place.
    let mut pointed_at = None;
    for mark in marks::all(scene) {
        let tip = pos2(whole.x_of_frame(across, mark.frame), area.top() + MARK_HEIGHT - 1.0);
        painter.add(mark.shape(tip - vec2(0.0, 4.0)));
        if response.hover_pos().is_some_and(|pointer| pointer.distance(tip - vec2(0.0, 4.0)) < 8.0) {
            pointed_at = Some((mark.title, mark.frame, mark.action));
        }
    }
    for (id, finding) in capture.ranked_findings().into_iter().rev() {
        let frame = capture.frame_to_show(id);
        let tip = pos2(whole.x_of_frame(across, frame), area.top() + MARK_HEIGHT - 1.0);
        let corners = vec![tip, tip + vec2(-5.0, -8.0), tip + vec2(5.0, -8.0)];
        painter.add(Shape::convex_polygon(corners, palette.severity(finding.diagnosis.severity), Stroke::NONE));
        if response.hover_pos().is_some_and(|pointer| pointer.distance(tip - vec2(0.0, 4.0)) < 8.0) {
            pointed_at = Some((finding.diagnosis.title.clone(), frame, Action::Select(Selection::Finding(id))));
        }
    }
    if let Some((title, frame, action)) = pointed_at.filter(|_| !response.dragged()) {
        if response.on_hover_text_at_pointer(format!("{} · frame {frame}", words::printable(&title))).clicked() {
            scene.actions.push(action);
        }
    } else if let Some(frame) = chart::scrub(scene, &response, whole, across) {
        let peak = |summary| format!(" · {}", words::memory(figure(&summary)));
        response.on_hover_text_at_pointer(chart::hover_text(scene, frame, peak));
    }
}
