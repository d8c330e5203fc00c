//! The views in the middle of the window, and the tabs that choose one.

mod assets;
mod console;
mod difference;
mod handles;
mod heap;
mod hooks;
mod sharing;
mod slots;
mod source;
mod temps;
mod unrun;
mod userdata;
mod values;

use eframe::egui::{self, Align, Layout, Ui};

use super::scene::commands::Command;
use super::scene::{Action, Scene, View};
use super::widgets;
use crate::capture::Subject;

#[derive(Default)]
pub struct Views {
    pub current: View,
    /// Whether the user picked the view.
    pub was_chosen: bool,
    pub focus_filter: bool,
    filters: [String; View::ALL.len()],
    temps: temps::TempsView,
    handles: handles::HandlesView,
    userdata: userdata::UserdataView,
    assets: assets::AssetsView,
    values: values::ValuesView,
    heap: heap::HeapView,
    source: source::SourceView,
    console: console::ConsoleView,
    hooks: hooks::HooksView,
}

impl Views {
    pub fn filter(&self) -> &str {
        &self.filters[self.current as usize]
    }

    /// Brings up the view that shows a finding's subject, or else its line, unless the current one shows any finding.
    pub fn follow(&mut self, subject: Option<Subject>) {
        if !matches!(self.current, View::Heap | View::Source | View::Hooks) {
            self.current = subject.map_or(View::Source, View::showing);
        }
    }

    pub fn show_holder(&mut self, place: usize) {
        self.current = View::Heap;
        self.heap.show_holder(place);
    }

    pub fn show_unrun(&mut self) {
        (self.current, self.source.shows_unrun) = (View::Source, true);
    }

    pub fn show_timeline(&mut self) {
        self.current = View::Assets;
        self.assets.show_timeline();
    }

    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        self.tabs_ui(ui, scene);
        ui.add_space(6.0);
        if scene.capture.frames.is_empty() {
            return widgets::empty_ui(ui, "Starting…", "The views fill when frame 0 has run.");
        }
        ui.push_id(self.current.name(), |ui| match self.current {
            View::Temps => self.temps.ui(ui, scene),
            View::Handles => self.handles.ui(ui, scene),
            View::Userdata => self.userdata.ui(ui, scene),
            View::Assets => self.assets.ui(ui, scene),
            View::Values => self.values.ui(ui, scene),
            View::Heap => self.heap.ui(ui, scene),
            View::Source => self.source.ui(ui, scene),
            View::Console => self.console.ui(ui, scene),
            View::Hooks => self.hooks.ui(ui, scene),
        });
    }

    fn tabs_ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let tabs = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = if ui.available_width() < 700.0 { 2.0 } else { 8.0 };
            for view in View::ALL.into_iter().filter(|view| view.suits(scene.capture) || *view == self.current) {
                let command = Command::Show(view);
                if widgets::tab_ui(ui, view.name(), view == self.current)
                    .on_hover_text(command.tooltip(ui.ctx()))
                    .clicked()
                {
                    scene.actions.push(Action::Run(command));
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let field = egui::TextEdit::singleline(&mut self.filters[self.current as usize]).hint_text("Filter");
                let field =
                    ui.add(field.background_color(scene.palette.panel).desired_width(ui.available_width().min(150.0)));
                widgets::name(&field, "Filter");
                if std::mem::take(&mut self.focus_filter) {
                    field.request_focus();
                }
                if field.changed() {
                    // The scene was made with the old text.
                    ui.ctx().request_repaint();
                }
            });
        });
        ui.painter().hline(ui.clip_rect().x_range(), tabs.response.rect.bottom(), (1.0, scene.palette.line));
    }
}
