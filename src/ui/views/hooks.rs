//! What the stock game calls in mods, and how far each call got.

use eframe::egui::{self, ProgressBar, Ui};

use super::view::View;
use crate::capture::{Capture, Hook, Share};
use crate::report::Survey;
use crate::text::words;
use crate::ui::scene::commands::{Command, ViewId};
use crate::ui::scene::{Action, Scene, Selection};
use crate::ui::widgets;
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

fn state_in_all_runs(scene: &Scene, place: &usize) -> Cell {
    let state = scene.survey.and_then(|survey| survey.state_of(hook(scene, place)));
    state.map_or(Cell::Text(String::new()), |state| Cell::kind(state.name(), scene.palette.hook_state(state)))
}

fn search_ui(ui: &mut Ui, scene: &Scene, survey: &Survey) {
    let of_all = |share: Share| format!("{} of {}", words::count(share.ran as u64), words::count(share.total as u64));
    let runs = match survey.planned {
        Some(0) => "starting".to_owned(),
        Some(planned) => format!("{} of {planned}", survey.runs),
        None => words::count(survey.runs as u64),
    };
    let cards = widgets::cards_ui(
        ui,
        &[
            ("Runs searched", runs),
            ("Functions run", of_all(survey.functions)),
            ("Branches run", of_all(survey.branches)),
            ("Mistakes found", words::count(survey.mistakes as u64)),
        ],
    );
    for card in cards {
        card.on_hover_text("Over all the runs that Tenure plays in the background, each with other events and values");
    }
    if let Some(planned) = survey.planned {
        let done = survey.runs as f32 / planned.max(1) as f32;
        ui.add(ProgressBar::new(done).desired_height(4.0).fill(scene.palette.link));
    }
    ui.add_space(6.0);
}

impl View for HooksView {
    fn id(&self) -> ViewId {
        ViewId { name: "Hooks", key: egui::Key::Num9 }
    }

    fn suits(&self, capture: &Capture) -> bool {
        capture.mods.game.is_some()
    }

    fn leads(&self, capture: &Capture) -> bool {
        self.suits(capture)
    }

    fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let (capture, frame) = (scene.capture, scene.frame);
        if let Some(survey) = scene.survey {
            search_ui(ui, scene, survey);
        }
        if let Some(summary) = capture.mods_summary(frame) {
            ui.horizontal_wrapped(|ui| {
                ui.label(summary);
                if scene.is_live && ui.small_button("Unload and check for leaks").clicked() {
                    scene.actions.push(Action::Run(Command::Finish));
                }
                if !scene.tape.is_tour() && ui.small_button("Back to the tour").clicked() {
                    scene.actions.push(Action::Replay(None));
                }
            });
            ui.weak("As it plays, each is called with made-up arguments. Select one to fire it with your own.");
            ui.add_space(6.0);
        }
        let mut columns = vec![
            Column::text("Mod", 104.0, |scene, place| Cell::Text(hook(scene, place).owner.clone())).optional(),
            Column::text("Kind", 66.0, |scene, place| Cell::Text(hook(scene, place).kind.name().to_owned())).optional(),
            Column::wide("Name", |scene, place| Cell::Code(hook(scene, place).name.clone())),
            Column::text(if scene.survey.is_some() { "In this run" } else { "Outcome" }, 112.0, state),
        ];
        columns.extend(scene.survey.map(|_| Column::text("In all runs", 112.0, state_in_all_runs)));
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
