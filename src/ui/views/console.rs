//! The Console view: what the scripts printed up to the cursor's frame, and a Lua prompt.

use eframe::egui::{self, Key, Modifiers, Ui};

use crate::ui::scene::{Action, Scene, Selection};
use crate::ui::widgets::table::{Cell, Column, Table};
use crate::ui::{theme, widgets};

/// Earlier lines show when the cursor is moved back.
const MOST_LINES: usize = 200_000;

#[derive(Default)]
pub struct ConsoleView {
    /// Rows are places in the capture's output.
    table: Table<usize>,
    typed: String,
    history: Vec<String>,
    /// How many lines back in the history the arrow keys have gone.
    recalled: usize,
}

impl ConsoleView {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 6));
        egui::Panel::bottom("prompt").frame(frame).show_separator_line(false).show(ui, |ui| self.prompt_ui(ui, scene));

        let columns: [Column<usize>; 3] = [
            Column::number("Frame", 48.0, |scene, row| Cell::Frame(scene.capture.output[*row].frame)),
            Column::wide("Text", |scene, row| Cell::Code(scene.capture.output[*row].text.clone())),
            Column::text("Line", 130.0, |scene, row| Cell::Site(scene.capture.output[*row].site)),
        ];
        let printed = scene.capture.printed_by(scene.frame);
        self.table.follows_end = true;
        self.table.refresh(scene, &columns, (), || (printed.saturating_sub(MOST_LINES)..printed).collect());
        let empty =
            ("Nothing printed so far", "What scripts pass to print or io.write appears here, with its frame and line.");
        self.table.ui(ui, scene, &columns, |row| Selection::Line(scene.capture.output[*row].site), empty);
    }

    fn prompt_ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let hint = match scene.is_live {
            false => "The prompt needs a run that has not ended",
            true if scene.frame < scene.capture.last_frame() => {
                "Lua runs on the live heap, so Enter stops looking back"
            }
            true => "Lua, run between frames. It sees globals, and the top-level locals of your files",
        };
        let id = ui.scope_id().with("typed");
        if ui.memory(|memory| memory.has_focus(id)) {
            self.recall(ui, id);
        }
        let field = egui::TextEdit::singleline(&mut self.typed).id(id).hint_text(hint).font(theme::code());
        let field =
            field.background_color(scene.palette.panel).margin(egui::vec2(8.0, 6.0)).desired_width(f32::INFINITY);
        let field = ui.add_enabled(scene.is_live, field);
        widgets::name(&field, "Prompt");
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
            // Without a state, the caret goes to the end.
            egui::text_edit::TextEditState::default().store(ui.ctx(), field);
        }
    }
}
