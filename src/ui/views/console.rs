//! The Console view: what the scripts printed up to the cursor's frame, and a Lua prompt.

use eframe::egui::{self, Key, Modifiers, Ui};

use super::view::{Corner, View};
use crate::syntax::unfinished_name;
use crate::ui::scene::commands::ViewId;
use crate::ui::scene::{Action, Scene, Selection};
use crate::ui::widgets::table::{Cell, Column, Table};
use crate::ui::widgets::tree::{self, TreeRow};
use crate::ui::{theme, widgets};

/// Earlier lines show when the cursor is moved back.
const MOST_LINES: usize = 200_000;

/// A place in the capture's output, or one of the values under that line.
type Row = (usize, Option<Box<TreeRow>>);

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

        let columns: [Column<Row>; 3] = [
            Column::number("Frame", 40.0, |scene, (line, value)| match value {
                None => Cell::Frame(scene.capture.output[*line].frame),
                Some(_) => Cell::Empty,
            }),
            Column::wide("Text", |scene, (line, value)| match value {
                None => Cell::Code(scene.capture.output[*line].text.clone()),
                Some(value) => Cell::Tree(value.clone()),
            }),
            Column::place("Line", |scene, (line, _)| {
                scene
                    .capture
                    .sources
                    .line(scene.capture.output[*line].site)
                    .map_or(Cell::Empty, |_| Cell::Site(scene.capture.output[*line].site))
            }),
        ];
        let printed = scene.capture.printed_by(scene.frame);
        self.table.follows_end = true;
        self.table.refresh(scene, &columns, (&scene.debug.look.opened, scene.debug.printed.len()), || {
            let (mut rows, mut next) = (Vec::<Row>::new(), printed.saturating_sub(MOST_LINES));
            for (&line, _) in scene.debug.printed.range(next..printed) {
                rows.extend((next..=line).map(|line| (line, None)));
                rows.extend(tree::printed_rows(scene, line).into_iter().map(|value| (line, Some(Box::new(value)))));
                next = line + 1;
            }
            rows.extend((next..printed).map(|line| (line, None)));
            rows
        });
        let empty =
            ("Nothing printed so far", "What scripts pass to print or io.write appears here, with its frame and line.");
        let selects = |(line, value): &Row| {
            let site = scene.capture.output[*line].site;
            scene.capture.sources.line(site).filter(|_| value.is_none()).map(|_| Selection::Line(site))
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
