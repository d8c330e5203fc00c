//! One asset's lane on the timeline.

use eframe::egui::{self, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::stalls;
use crate::capture::{AssetChange, AssetId, Assets, Frame, LoadState, MS_PER_FRAME};
use crate::text::words;
use crate::ui::scene::Scene;
use crate::ui::widgets::chart;
use crate::ui::{theme, widgets};

/// Marks of one kind that are closer than this would run together, so only the first is drawn.
const MARK_WIDTH: f32 = 14.0;

/// Bars for the states, then marks on top of them.
pub fn lane_ui(ui: &Ui, scene: &Scene, asset: AssetId, lane: Rect, id: egui::Id) {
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
        let span = if state == LoadState::Failed {
            bar(from, from, 5.5).with_max_x(x(from) + 16.0)
        } else {
            bar(from, to, 5.5)
        };
        painter.rect_filled(span, 2.0, palette.load_state(state));
    }
    // What brings others with it is read last, or first, and yet all of their reads are its load.
    let was_blocked_on =
        |time: f64| events.iter().any(|it| it.time == time && matches!(it.change, AssetChange::Stalled { .. }));
    let mut drawn_to = f32::MIN;
    for read in scene.load_times.get(&scene.capture.assets, asset, scene.frame).iter().flat_map(|time| &time.own) {
        let span = bar(read.start, read.start + read.frames, 5.5);
        if span.right() > drawn_to + 1.0 && !was_blocked_on(read.start) {
            painter.rect_filled(
                span.with_min_x(span.left().max(drawn_to)),
                0.0,
                palette.load_state(LoadState::Loading),
            );
            drawn_to = span.right();
        }
    }
    let in_view = || events.iter().filter(|event| (scene.window.from - 1.0..scene.window.to).contains(&event.time));
    let stalls = stalls::merged(in_view(), |from, to| bar(from, to, 8.0));
    for stall in &stalls {
        painter.rect_filled(stall.bar, 2.0, palette.error);
    }
    let mut latest: Vec<(AssetChange, f32)> = Vec::new();
    for event in in_view().filter(|event| !matches!(event.change, AssetChange::Stalled { .. })) {
        let at = pos2(x(event.time), y);
        latest.retain(|(_, drawn_at)| at.x - drawn_at < MARK_WIDTH);
        if latest.iter().all(|(change, _)| *change != event.change) {
            latest.push((event.change, at.x));
            painter.extend(mark(event.change, at, palette.strong));
        }
    }
    stalls::labels_ui(ui, scene, &painter, &stalls, lane, id);
    chart::forgotten_ui(ui, scene, scene.window, lane, scene.capture.assets.remembered_from);
}

/// Marks the stretch of a load that the references on trial would save.
pub fn sooner_ui(ui: &Ui, scene: &Scene, asset: AssetId, (ms, saved_ms): (f64, f64), lane: Rect) {
    let Some(load) = scene.capture.assets.reads.load_at(asset, scene.frame) else { return };
    let [from, to] = [ms - saved_ms, ms].map(|ms| scene.window.x(lane.x_range(), load.requested + ms / MS_PER_FRAME));
    let (span, palette) = (Rect::from_x_y_ranges(from..=to, lane.shrink(2.0).y_range()).intersect(lane), scene.palette);
    if !span.is_positive() {
        return;
    }
    ui.painter().rect(span, 2.0, palette.background, (1.0, palette.good), egui::StrokeKind::Inside);
    let text = format!("{} sooner", words::duration_ms(saved_ms));
    ui.interact(span, ui.scope_id().with(("sooner", asset)), Sense::hover())
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &text));
    widgets::text_in(ui, span.shrink2(vec2(5.0, 0.0)), &text, theme::small(), palette.good);
}

/// Describes the point of the lane at that time, or else the load as a whole.
pub fn tooltip(scene: &Scene, asset: AssetId, time: Option<f64>) -> String {
    let assets = &scene.capture.assets;
    let frame = time.map_or(scene.frame, |time| Frame(time as u32));
    let mut lines = vec![words::printable(&format!("{} ({})", assets[asset].name, assets[asset].kind))];
    if let Some(time) = time {
        let ms = words::count((time * MS_PER_FRAME) as u64);
        lines.push(format!("Frame {frame}, at {ms} ms: {}", words::printable(&state_at(assets, asset, time))));
    }
    if let Some(load) = scene.load_times.get(assets, asset, frame) {
        let [queued, waiting, reading] = [load.queued_ms, load.waiting_ms, load.reading_ms].map(words::duration_ms);
        lines.push(format!("Queued {queued}, waiting {waiting}, reading {reading}"));
    }
    lines.join("\n")
}

fn state_at(assets: &Assets, asset: AssetId, time: f64) -> String {
    let events = assets.events(asset);
    let mut past = events[..events.partition_point(|event| event.time <= time)].iter().rev();
    let latest = past.find_map(|event| match event.change {
        AssetChange::Became(state) => Some(state),
        _ => None,
    });
    let is_own = |read: AssetId| read == asset || assets.groups.get(&asset).is_some_and(|parts| parts.contains(&read));
    match (latest, assets.reads.under_way_at(time)) {
        _ if time < f64::from(assets.remembered_from.0) => "forgotten".to_owned(),
        (None, _) => "not yet requested".to_owned(),
        (Some(LoadState::Queued | LoadState::Loading), Some(read)) => {
            let (name, took) = (assets[read.asset].leaf(), words::duration_ms(read.frames * MS_PER_FRAME));
            format!("{} {name}, which takes {took}", if is_own(read.asset) { "reading" } else { "waiting behind" })
        }
        (Some(state), _) => state.name().to_owned(),
    }
}

fn mark(change: AssetChange, at: Pos2, ink: egui::Color32) -> Vec<Shape> {
    let stroke = |from: (f32, f32), to: (f32, f32)| Shape::line_segment([at + from.into(), at + to.into()], (1.5, ink));
    match change {
        AssetChange::Became(LoadState::Queued) => {
            vec![Shape::convex_polygon(
                [(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)].map(|corner| at + corner.into()).to_vec(),
                ink,
                Stroke::NONE,
            )]
        }
        AssetChange::Became(LoadState::Freed) => vec![stroke((3.0, -3.0), (9.0, 3.0)), stroke((3.0, 3.0), (9.0, -3.0))],
        AssetChange::Flushed => vec![stroke((0.0, -8.0), (0.0, 8.0))],
        AssetChange::CalledBack => vec![Shape::circle_filled(at, 3.5, ink)],
        AssetChange::Released => vec![Shape::circle_stroke(at, 3.5, (1.5, ink))],
        AssetChange::Became(_) | AssetChange::Stalled { .. } => Vec::new(),
    }
}
