//! Values as rows that open.

use eframe::egui::{self, Align2, Rect, Sense, Shape, Stroke, Ui, vec2};

use super::basics::text_in;
use crate::capture::Subject;
use crate::runner::{Trail, Variable};
use crate::text::words;
use crate::ui::scene::{Action, Scene, Selection, Wish};
use crate::ui::theme::{self, ROW_HEIGHT};

const INDENT: f32 = 13.0;

#[derive(Clone)]
pub struct TreeRow {
    /// Without its children.
    pub variable: Variable,
    pub depth: usize,
    pub is_open: bool,
    trail: Trail,
}

impl TreeRow {
    /// One that does not open.
    pub fn leaf(variable: &Variable, depth: usize) -> Self {
        let Variable { name, value, is_good, subject, line, .. } = variable;
        let variable = Variable {
            name: name.clone(),
            value: value.clone(),
            is_good: *is_good,
            subject: *subject,
            line: *line,
            ..Variable::default()
        };
        Self { variable, depth, is_open: false, trail: Trail::new() }
    }

    /// `spot = stale Vector3`
    pub fn text(&self) -> String {
        let Variable { name, value, .. } = &self.variable;
        [name, value]
            .map(|text| words::printable(text))
            .into_iter()
            .filter(|text| !text.is_empty())
            .collect::<Vec<_>>()
            .join(" = ")
    }
}

/// Its row, and those of what is open in it.
pub fn add_rows(variable: &Variable, above: &[String], depth: usize, scene: &Scene, rows: &mut Vec<TreeRow>) {
    let trail = [above, std::slice::from_ref(&variable.name)].concat();
    let is_open = variable.can_open && scene.debug.look.opened.contains(&trail);
    let mut row = TreeRow { is_open, trail: trail.clone(), ..TreeRow::leaf(variable, depth) };
    row.variable.can_open = variable.can_open;
    rows.push(row);
    for member in variable.children.iter().filter(|_| is_open) {
        add_rows(member, &trail, depth + 1, scene, rows);
    }
}

/// What hangs under a line of output: a table's entries, and any temporary or handle.
pub fn printed_rows(scene: &Scene, line: usize) -> Vec<TreeRow> {
    let mut rows = Vec::new();
    match scene.debug.printed.get(&line).map_or(&[][..], Vec::as_slice) {
        [table] if table.can_open => {
            for member in &table.children {
                add_rows(member, &[format!("> {line}")], 0, scene, &mut rows);
            }
        }
        [thing] if thing.subject.is_some() => {
            rows.push(TreeRow::leaf(&Variable { name: String::new(), ..thing.clone() }, 0));
        }
        values => {
            for value in values.iter().filter(|value| value.can_open || value.subject.is_some()) {
                add_rows(value, &[format!("> {line}")], 0, scene, &mut rows);
            }
        }
    }
    rows
}

/// A click opens it, or selects the thing that it is.
pub fn row_ui(ui: &mut Ui, scene: &Scene, row: &TreeRow, width: f32) {
    let (palette, variable) = (scene.palette, &row.variable);
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click());
    let state = match (variable.is_good, variable.subject) {
        (Some(true), _) => Some(("good", palette.good)),
        (Some(false), Some(Subject::Temp(_))) => Some(("stale", palette.error)),
        (Some(false), Some(_)) => Some(("dead", palette.error)),
        (Some(false), None) => Some(("error", palette.warning)),
        (None, _) => None,
    };
    let label = || format!("{}{}", row.text(), state.map(|(word, _)| format!(", {word}")).unwrap_or_default());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TreeItem, true, label()));
    let is_lit = variable.subject.is_some() && variable.subject == scene.subject();
    if is_lit || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 3.0, if is_lit { palette.selected } else { palette.panel });
    }
    let start = rect.left_center() + vec2(7.0 + INDENT * row.depth as f32, 0.0);
    if variable.can_open {
        let corners =
            if row.is_open { [(-4.0, -2.0), (4.0, -2.0), (0.0, 3.0)] } else { [(-2.0, -4.0), (3.0, 0.0), (-2.0, 4.0)] };
        ui.painter().add(Shape::convex_polygon(
            corners.map(|(x, y)| start + vec2(x, y)).to_vec(),
            palette.weak,
            Stroke::NONE,
        ));
    }
    let right = state.map_or(rect.right(), |(word, colour)| {
        ui.painter()
            .text(rect.right_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, word, theme::small(), colour)
            .left()
    });
    let from = |left: f32| Rect::from_x_y_ranges(left..=(right - 4.0).max(left), rect.y_range());
    let is_heading = variable.value.is_empty() && row.depth == 0;
    let (font, colour) =
        if is_heading { (theme::bold(12.5), palette.strong) } else { (theme::code(), palette.series[1]) };
    let name_width = text_in(ui, from(start.x + 9.0), &words::printable(&variable.name), font, colour);
    let colour = match variable.is_good {
        Some(false) => state.map_or(palette.text, |(_, colour)| colour),
        _ if variable.subject.is_some() || variable.line.is_some() => palette.link,
        _ => palette.text,
    };
    let sign = if is_heading || variable.name.is_empty() || variable.value.is_empty() { "" } else { " = " };
    let sign_width = text_in(ui, from(start.x + 9.0 + name_width), sign, theme::code(), palette.weak);
    let (value, room) = (words::printable(&variable.value), from(start.x + 9.0 + name_width + sign_width));
    let is_cut = text_in(ui, room, &value, theme::code(), colour) > room.width() - 8.0;
    let response = if is_cut { response.on_hover_text(egui::RichText::new(value).monospace()) } else { response };
    let is_on_value = response.interact_pointer_pos().is_some_and(|pointer| pointer.x > room.left());
    let action = match (variable.subject, variable.line) {
        _ if !response.clicked() => None,
        (Some(subject), _) => Some(Action::Select(Selection::Subject(subject))),
        (_, Some(line)) if is_on_value || !variable.can_open => Some(Action::Show(Wish::Line(line))),
        _ => variable.can_open.then(|| Action::Toggle(row.trail.clone())),
    };
    if let Some(action) = action {
        scene.actions.push(action);
    }
}
