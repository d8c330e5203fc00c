//! The Console view: what the scripts printed up to the cursor's frame, and a Lua prompt.

use eframe::egui::{self, Key, Modifiers, Ui};

use super::view::{Corner, View};
use crate::capture::{Frame, OutputLine, Site};
use crate::syntax::unfinished_name;
use crate::ui::scene::commands::ViewId;
use crate::ui::scene::{Action, Scene, Selection};
use crate::ui::widgets::table::{Cell, Column, Table};
use crate::ui::widgets::tree;
use crate::ui::{theme, widgets};

/// Earlier lines show when the cursor is moved back.
const MOST_LINES: usize = 200_000;

/// A place in the capture's output, and 0 for that line itself or else which of the values under it. It is small and
/// plain, since all the rows are made anew when the cursor moves.
type Row = (u32, u32);

fn line_of<'a>(scene: &Scene<'a>, row: &Row) -> &'a OutputLine {
    static FORGOTTEN: OutputLine = OutputLine { frame: Frame(0), site: Site::ENGINE, text: String::new() };
    // The rows on show may be older than the capture.
    scene.capture.output.get(row.0 as usize).unwrap_or(&FORGOTTEN)
}

fn rows(scene: &Scene) -> Vec<Row> {
    let end = scene.capture.printed_by(scene.frame);
    let mut next = end.saturating_sub(MOST_LINES).max(scene.capture.output.first());
    let mut rows = Vec::with_capacity(end - next);
    for &line in scene.debug.printed.range(next..end).map(|(line, _)| line) {
        rows.extend((next as u32..=line as u32).map(|line| (line, 0)));
        rows.extend((1..=tree::printed_rows(scene, line).len() as u32).map(|value| (line as u32, value)));
        next = line + 1;
    }
    rows.extend((next as u32..end as u32).map(|line| (line, 0)));
    rows
}

fn columns() -> [Column<Row>; 3] {
    let text = |scene: &Scene, row: &Row| match row.1.checked_sub(1) {
        None => Cell::Code(line_of(scene, row).text.clone()),
        Some(place) => {
            let value = tree::printed_rows(scene, row.0 as usize).into_iter().nth(place as usize);
            value.map_or(Cell::Empty, |value| Cell::Tree(Box::new(value)))
        }
    };
    [
        Column::number("Frame", 40.0, |scene, row| match row.1 {
            0 => Cell::Frame(line_of(scene, row).frame),
            _ => Cell::Empty,
        }),
        Column::wide("Text", text),
        Column::place("Line", |scene, row| {
            let site = line_of(scene, row).site;
            scene.capture.sources.line(site).map_or(Cell::Empty, |_| Cell::Site(site))
        }),
    ]
}

#[derive(Default)]
pub struct ConsoleView {
    table: Table<Row>,
    typed: String,
    history: Vec<String>,
    /// How many lines back in the history the arrow keys have gone.
    recalled: usize,
    /// Whether Tab was pressed, and the names have yet to come.
    is_completing: bool,
    /// Those that Tab could not choose between.
    choices: Vec<String>,
}

impl View for ConsoleView {
    fn id(&self) -> ViewId {
        ViewId { name: "Console", key: Key::Num8 }
    }

    fn corner(&self) -> Corner {
        Corner::BottomRight
    }

    fn least_size(&self) -> egui::Vec2 {
        egui::vec2(240.0, 80.0)
    }

    fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 4));
        egui::Panel::bottom("prompt").frame(frame).show_separator_line(false).show(ui, |ui| self.prompt_ui(ui, scene));

        let (columns, inputs) = (columns(), (&scene.debug.look.opened, scene.debug.printed.len()));
        self.table.follows_end = true;
        self.table.refresh(scene, &columns, inputs, || rows(scene));
        let empty =
            ("Nothing printed so far", "What scripts pass to print or io.write appears here, with its frame and line.");
        let selects = |row: &Row| {
            let site = line_of(scene, row).site;
            scene.capture.sources.line(site).filter(|_| row.1 == 0).map(|_| Selection::Line(site))
        };
        self.table.ui(ui, scene, &columns, selects, empty);
    }
}

impl ConsoleView {
    fn prompt_ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let call = scene.debug.standing.and_then(|standing| standing.calls.get(scene.debug.look.call));
        let hint = match call {
            _ if !scene.has_files => "The prompt needs the project: this is a saved capture".to_owned(),
            _ if !scene.is_live => "The prompt needs a run that has not ended".to_owned(),
            Some(call) => format!("Lua, run inside {}. Tab completes", call.function),
            None if scene.frame < scene.capture.last_frame() => {
                "Lua runs on the live heap, so Enter stops looking back".to_owned()
            }
            None => "Lua, run between frames. Tab completes".to_owned(),
        };
        let id = ui.scope_id().with("typed");
        if ui.memory(|memory| memory.has_focus(id)) {
            self.recall(ui, id);
            self.complete(ui, scene, id);
        }
        if !self.choices.is_empty() {
            ui.add(egui::Label::new(egui::RichText::new(self.choices.join("  ")).monospace().weak()).truncate());
        }
        let field =
            egui::TextEdit::singleline(&mut self.typed).id(id).hint_text(hint).font(theme::code()).lock_focus(true);
        let field =
            field.background_color(scene.palette.panel).margin(egui::vec2(8.0, 5.0)).desired_width(f32::INFINITY);
        let field = ui.add_enabled(scene.is_live, field);
        widgets::name(&field, "Prompt");
        if field.changed() || field.lost_focus() {
            (self.is_completing, self.choices) = Default::default();
        }
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            field.request_focus();
            let line = std::mem::take(&mut self.typed);
            if !line.trim().is_empty() {
                scene.actions.push(Action::Evaluate(line.clone()));
                self.history.push(line);
                self.recalled = 0;
            }
        }
    }

    fn recall(&mut self, ui: &Ui, field: egui::Id) {
        let [up, down] =
            [Key::ArrowUp, Key::ArrowDown].map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        if up || down {
            self.recalled = (self.recalled + usize::from(up)).saturating_sub(down.into()).min(self.history.len());
            self.typed = self.history.get(self.history.len() - self.recalled).cloned().unwrap_or_default();
            move_caret_to_end(ui, field);
        }
    }

    fn complete(&mut self, ui: &Ui, scene: &Scene, field: egui::Id) {
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab)) {
            self.is_completing = true;
            scene.actions.push(Action::Complete(self.typed.clone()));
        }
        let is_answer = |typed: &Option<String>| self.is_completing && typed.as_ref() == Some(&self.typed);
        let Some(names) = scene.debug.sight.filter(|it| is_answer(&it.look.typed)).map(|it| &it.completions) else {
            return;
        };
        // They are sorted, so what the first and the last share, all do.
        if let Some((first, last)) = names.first().zip(names.last()) {
            let shared: String =
                first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(letter, _)| letter).collect();
            self.typed.truncate(self.typed.len() - unfinished_name(&self.typed).1.len());
            self.typed += &shared;
            move_caret_to_end(ui, field);
        }
        (self.is_completing, self.choices) = (false, if names.len() > 1 { names.clone() } else { Vec::new() });
    }
}

/// That is where it goes when the field has no state.
fn move_caret_to_end(ui: &Ui, field: egui::Id) {
    egui::text_edit::TextEditState::default().store(ui.ctx(), field);
}
