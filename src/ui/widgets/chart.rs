//! Charts over frames. They share one time window, and a click on any of them moves the cursor.

use std::ops::Range;

use eframe::egui::{self, Align2, Color32, Rangef, Rect, Response, Sense, Stroke, Ui, pos2, vec2};
use egui_plot::{FilledArea, HLine, LineStyle, Plot};

use crate::capture::{Frame, Summary};
use crate::ui::scene::{Action, Scene, TimeWindow};
use crate::ui::theme;

/// Room for the values at the left of a chart.
pub const AXIS_WIDTH: f32 = 58.0;

/// A click or a drag moves the cursor. Gives the frame under the pointer.
pub fn scrub(scene: &Scene, response: &Response, window: TimeWindow, across: Rangef) -> Option<Frame> {
    let frame_at = |x: f32| Frame(window.time(across, across.clamp(x)) as u32).min(scene.capture.last_frame());
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked() || response.dragged()) {
        scene.go_to(frame_at(pointer.x));
    }
    response.hover_pos().map(|pointer| frame_at(pointer.x))
}

/// Ctrl and the wheel zoom about the pointer; the sideways wheel pans.
pub fn zoom(ui: &Ui, scene: &Scene, area: Rect) {
    let (factor, pan, pointer) =
        ui.input(|input| (f64::from(input.zoom_delta()), input.smooth_scroll_delta.x, input.pointer.hover_pos()));
    let Some(pointer) = pointer.filter(|_| ui.rect_contains_pointer(area) && (factor != 1.0 || pan != 0.0)) else {
        return;
    };
    let (window, whole) = (scene.window, TimeWindow::whole(scene.capture));
    let (pivot, length) = (window.time(area.x_range(), pointer.x), (window.length() / factor).clamp(2.0, whole.to));
    let from = pivot - (pivot - window.from) * length / window.length() - f64::from(pan / area.width()) * length;
    let from = from.clamp(0.0, whole.to - length);
    scene.actions.push(Action::Zoom((length < whole.to).then_some(TimeWindow { from, to: from + length })));
}

pub fn cursor_ui(ui: &Ui, scene: &Scene, window: TimeWindow, area: Rect) {
    let x = window.x_of_frame(area.x_range(), scene.frame);
    if area.x_range().contains(x) {
        ui.painter().vline(x, area.y_range(), Stroke::new(1.5, scene.palette.strong));
    }
}

/// Covers the frames before `first`, so that they do not pass for empty ones.
pub fn forgotten_ui(ui: &Ui, scene: &Scene, window: TimeWindow, area: Rect, first: Frame) {
    let cover = area.with_max_x(window.x(area.x_range(), first.0.into()).min(area.right()));
    if first == Frame(0) || !cover.is_positive() {
        return;
    }
    let painter = ui.painter().with_clip_rect(cover.intersect(ui.clip_rect()));
    painter.rect_filled(cover, 0.0, scene.palette.background);
    for step in (0..(cover.width() + cover.height()) as usize).step_by(12) {
        let top = cover.left_top() + vec2(step as f32, 0.0);
        painter.line_segment([top, top + vec2(-cover.height(), cover.height())], (1.0, scene.palette.line));
    }
    if cover.width() > 70.0 {
        let text = painter.layout_no_wrap("forgotten".to_owned(), theme::small(), scene.palette.weak);
        let label = Rect::from_center_size(cover.center(), text.size());
        painter.rect_filled(label.expand2(vec2(5.0, 1.0)), 3.0, scene.palette.background);
        painter.galley(label.min, text, scene.palette.weak);
    }
}

/// What a chart says of the frame under the pointer.
pub fn hover_text(scene: &Scene, frame: Frame, figures: impl FnOnce(Summary) -> String) -> String {
    match frame < scene.capture.remembered_from {
        true => format!("Frame {frame} is forgotten"),
        false => format!("Frame {frame}{}", figures(scene.capture.frames.of(frame))),
    }
}

pub fn ticks_ui(ui: &Ui, scene: &Scene, row: Rect) {
    for frame in scene.window.ticks(row.x_range()) {
        let at = pos2(scene.window.x_of_frame(row.x_range(), frame), row.center().y);
        if at.x < row.right() - 12.0 {
            ui.painter().text(at, Align2::CENTER_CENTER, frame, theme::small(), scene.palette.weak);
        }
    }
}

/// A plot with no chrome and no gestures of its own, filling `area`.
pub fn plot_ui<'a>(
    ui: &mut Ui,
    name: &str,
    area: Rect,
    bounds: egui_plot::PlotBounds,
    items: impl FnOnce(&mut egui_plot::PlotUi<'a>) + 'a,
) -> Response {
    let plot = Plot::new(name)
        .width(area.width())
        .height(area.height())
        .min_size(vec2(1.0, 1.0))
        .set_margin_fraction(vec2(0.0, 0.0));
    let plot =
        plot.show_axes(false).show_grid(false).show_background(false).show_x(false).show_y(false).show_crosshair(false);
    let plot = plot
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false);
    let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(area));
    let shown = plot.sense(Sense::CLICK | Sense::DRAG).show(&mut inside, move |plot| {
        plot.set_plot_bounds(bounds);
        items(plot);
    });
    shown.response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, name));
    shown.response
}

/// Series stacked on each other. Where frames share a column, it shows the fullest of them.
pub struct Stacked<'a> {
    pub name: &'a str,
    pub series: &'a [(&'static str, Color32)],
    /// The value of one series in one frame.
    pub value: &'a dyn Fn(&Summary, usize) -> u64,
    pub format: fn(u64) -> String,
    /// Drawn as a dashed line, once the values come near enough to it.
    pub limit: Option<u64>,
}

impl Stacked<'_> {
    /// With values at its left and frame numbers below. Gives the plot's area.
    pub fn ui(&self, ui: &mut Ui, scene: &Scene, height: f32) -> Rect {
        let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let area = Rect::from_min_max(whole.min + vec2(AXIS_WIDTH, 4.0), whole.max - vec2(0.0, 16.0));
        let top = self.plot_ui(ui, scene, area);
        for (value, y) in [(top, area.top() + 2.0), (0, area.bottom() - 4.0)] {
            let text = if value == 0 { "0".to_owned() } else { (self.format)(value) };
            ui.painter().text(
                pos2(area.left() - 6.0, y),
                Align2::RIGHT_CENTER,
                text,
                theme::small(),
                scene.palette.weak,
            );
        }
        ticks_ui(ui, scene, Rect::from_x_y_ranges(area.x_range(), area.bottom() + 2.0..=whole.bottom()));
        cursor_ui(ui, scene, scene.window, area);
        area
    }

    /// The plot alone. Gives the value at its top.
    pub fn plot_ui(&self, ui: &mut Ui, scene: &Scene, area: Rect) -> u64 {
        let (frames, window) = (&scene.capture.frames, scene.window);
        let value = self.value;
        let total = |summary: &Summary| {
            (0..self.series.len()).map(|series| value(summary, series)).fold(0, u64::saturating_add)
        };
        let groups: Vec<Range<usize>> = window.groups(scene.capture, area.width()).collect();
        let fullest: Vec<Summary> = groups.iter().map(|group| frames.over(group.clone())).collect();
        let highest = fullest.iter().map(total).max().unwrap_or(0).max(1);
        let limit = self.limit.filter(|limit| highest >= *limit / 5);
        let top = limit.unwrap_or(highest);

        let edges: Vec<f64> = groups.iter().flat_map(|group| [group.start as f64, group.end as f64]).collect();
        let mut below = vec![0.0; edges.len()];
        let mut layers = Vec::new();
        for (series, (name, colour)) in self.series.iter().enumerate() {
            let above: Vec<f64> =
                below.iter().enumerate().map(|(edge, base)| base + value(&fullest[edge / 2], series) as f64).collect();
            layers.push(
                FilledArea::new(*name, &edges, &below, &above)
                    .fill_color(scene.palette.tint(*colour, 0.88))
                    .allow_hover(false),
            );
            below = above;
        }
        let line = limit.map(|limit| {
            HLine::new("limit", limit as f64)
                .color(scene.palette.error)
                .style(LineStyle::dashed_dense())
                .allow_hover(false)
        });
        let bounds = egui_plot::PlotBounds::from_min_max([window.from, 0.0], [window.to, top as f64 * 1.02]);
        ui.painter().hline(area.x_range(), area.bottom(), (1.0, scene.palette.line));
        let response = plot_ui(ui, self.name, area, bounds, |plot| {
            for layer in layers.into_iter().filter(|_| !edges.is_empty()) {
                plot.add(layer);
            }
            if let Some(line) = line {
                plot.hline(line);
            }
        });

        forgotten_ui(ui, scene, window, area, scene.capture.remembered_from);
        zoom(ui, scene, area);
        if let Some(frame) =
            scrub(scene, &response, window, area.x_range()).filter(|frame| frame.index() < frames.len())
        {
            response.on_hover_text_at_pointer(hover_text(scene, frame, |summary| {
                let parts = self.series.iter().enumerate();
                parts
                    .map(|(series, (name, _))| format!("\n{name}: {}", (self.format)(value(&summary, series))))
                    .collect()
            }));
        }
        top
    }
}
