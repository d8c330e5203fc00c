//! What the stock game calls in mods, and how far each call got.

use eframe::egui::Ui;

use crate::capture::Hook;
use crate::ui::scene::commands::Command;
use crate::ui::scene::{Action, Scene, Selection};
use crate::ui::widgets::table::{Cell, Column, Table};

#[derive(Default)]
pub struct HooksView {
    /// Each row is a hook's place.
    table: Table<usize>,
}

fn hook<'a>(scene: &Scene<'a>, place: &usize) -> &'a Hook {
    &scene.capture.mods.hooks[*place]
}

fn state(scene: &Scene, place: &usize) -> Cell {
    let state = scene.capture.hook_state(hook(scene, place), scene.frame);
    Cell::kind(state.name(), scene.palette.hook_state(state))
}

impl HooksView {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let (capture, frame) = (scene.capture, scene.frame);
        if let Some(summary) = capture.mods_summary(frame) {
            ui.horizontal_wrapped(|ui| {
                ui.label(summary);
                if scene.is_live && ui.small_button("Unload and check for leaks").clicked() {
                    scene.actions.push(Action::Run(Command::Finish));
                }
            });
            ui.weak("As it plays, each is called with made-up arguments. Select one to fire it with your own.");
            ui.add_space(6.0);
        }
        let columns = [
            Column::text("Mod", 104.0, |scene, place| Cell::Text(hook(scene, place).owner.clone())),
            Column::text("Kind", 66.0, |scene, place| Cell::Text(hook(scene, place).kind.name().to_owned())),
            Column::wide("Name", |scene, place| Cell::Code(hook(scene, place).name.clone())),
            Column::text("Outcome", 150.0, state),
        ];
        self.table.refresh(scene, &columns, (), || {
            let known = (0..capture.mods.hooks.len()).filter(|place| hook(scene, place).since <= frame);
            let mut rows: Vec<usize> = known.collect();
            rows.sort_by_key(|place| capture.hook_state(hook(scene, place), frame));
            rows
        });
        let empty =
            ("No hooks", "Open a Vermintide 2 or Darktide mod, and its hooks, commands and keybinds are listed here.");
        self.table.ui(ui, scene, &columns, |place| Selection::Hook(*place), empty);
    }
}
