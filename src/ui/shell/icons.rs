//! The buttons of the run's controls.

use eframe::egui::{self, Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, vec2};

use crate::runner::StepKind;
use crate::ui::scene::commands::Command;
use crate::ui::theme;

pub fn button_ui(ui: &mut Ui, command: Command, playing: bool) -> bool {
    let palette = theme::palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(30.0, 24.0), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), command.name()));
    let visuals = ui.style().interact(&response);
    let (fill, ink) = if command == Command::PlayPause {
        (palette.accent, palette.on_accent)
    } else {
        (visuals.bg_fill, visuals.text_color())
    };
    ui.painter().rect(rect, 5.0, fill, visuals.bg_stroke, egui::StrokeKind::Inside);
    ui.painter().extend(icon(command, playing, rect.center(), ink, palette.error));
    response.on_hover_text(command.tooltip(ui.ctx())).clicked()
}

/// Drawn, so that they need no font.
fn icon(command: Command, playing: bool, centre: Pos2, ink: Color32, mark: Color32) -> Vec<Shape> {
    let at = |x: f32, y: f32| centre + vec2(x, y);
    let arrow = |base: f32, tip: f32, half: f32| {
        Shape::convex_polygon(vec![at(base, -half), at(tip, 0.0), at(base, half)], ink, Stroke::NONE)
    };
    let block = |left: f32, right: f32, half: f32| {
        Shape::rect_filled(Rect::from_min_max(at(left, -half), at(right, half)), 0.5, ink)
    };
    // Each step is an arrow, and a dot for the statement.
    let dot = Shape::circle_filled(at(0.0, 5.5), 1.9, ink);
    let hop = |side: f32| {
        let arc =
            (0..=12).map(|step| at(0.0, 2.0) + egui::Vec2::angled(-3.0 + 0.22 * step as f32) * vec2(6.5 * side, 7.0));
        let head = vec![at(2.6 * side, -0.6), at(8.4 * side, -2.8), at(7.0 * side, 3.0)];
        vec![Shape::line(arc.collect(), (1.6, ink)), Shape::convex_polygon(head, ink, Stroke::NONE), dot.clone()]
    };
    let plunge = |from: f32, to: f32| {
        let neck = to - 4.5 * (to - from).signum();
        let head = Shape::convex_polygon(vec![at(-4.0, neck), at(4.0, neck), at(0.0, to)], ink, Stroke::NONE);
        vec![Shape::line_segment([at(0.0, from), at(0.0, neck)], (1.6, ink)), head, dot.clone()]
    };
    match command {
        Command::Restart => {
            let arc = (0..=20).map(|step| centre + egui::Vec2::angled(-1.3 + 0.235 * step as f32) * 5.0).collect();
            vec![
                Shape::line(arc, (1.7, ink)),
                Shape::convex_polygon(vec![at(2.0, -8.5), at(2.0, -1.5), at(-3.0, -5.0)], ink, Stroke::NONE),
            ]
        }
        Command::Back => vec![block(-6.0, -4.0, 5.0), arrow(5.0, -3.0, 5.0)],
        Command::PlayPause if playing => vec![block(-5.0, -1.5, 6.0), block(1.5, 5.0, 6.0)],
        Command::PlayPause => vec![arrow(-4.5, 6.5, 6.5)],
        Command::Step => vec![arrow(-5.0, 3.0, 5.0), block(4.0, 6.0, 5.0)],
        Command::RunToFinding => vec![arrow(-8.0, 0.0, 5.0), Shape::circle_filled(at(5.5, 0.0), 3.2, mark)],
        Command::StepLine(StepKind::Over) => hop(1.0),
        Command::BackLine => hop(-1.0),
        Command::StepLine(StepKind::Into) => plunge(-7.0, 1.5),
        Command::StepLine(StepKind::Out) => plunge(1.5, -7.0),
        _ => vec![block(-4.5, 4.5, 4.5)],
    }
}
