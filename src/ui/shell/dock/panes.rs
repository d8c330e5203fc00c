//! The views of one open project, each with its filter, drawn where the arrangement has them.

use eframe::egui::{self, Id, Response, Sense, Stroke, Ui, vec2};
use egui_tiles::{Behavior, ResizeState, SimplificationOptions, TabState, Tabs, TileId, Tiles, UiResponse};

use super::arrangement::Arrangement;
use super::tabs;
use crate::capture::Capture;
use crate::ui::scene::commands::{Command, ViewId};
use crate::ui::scene::{Action, Scene, Wish};
use crate::ui::views::{self, View};
use crate::ui::widgets;

/// A narrower dock shows one view at a time.
const LEAST_WIDTH: f32 = 640.0;

struct Pane {
    view: Box<dyn View>,
    /// Present while its field is shown.
    filter: Option<String>,
    wants_filter: bool,
    /// Whether it is shown even if it does not suit the project.
    was_asked_for: bool,
}

pub struct Dock {
    panes: Vec<Pane>,
    /// The one that was last asked for or clicked in.
    focused: usize,
    /// To bring to the front, in their order.
    rising: Vec<usize>,
}

impl Default for Dock {
    fn default() -> Self {
        let pane = |view| Pane { view, filter: None, wants_filter: false, was_asked_for: false };
        Self { panes: views::all().into_iter().map(pane).collect(), focused: 0, rising: Vec::new() }
    }
}

impl Dock {
    fn raise(&mut self, place: usize) {
        (self.focused, self.panes[place].was_asked_for) = (place, true);
        self.rising.push(place);
    }

    pub fn show(&mut self, id: ViewId) {
        if let Some(place) = self.panes.iter().position(|pane| pane.view.id() == id) {
            self.raise(place);
        }
    }

    pub fn grant(&mut self, wish: Wish) {
        if let Some(place) = self.panes.iter_mut().position(|pane| pane.view.grant(wish)) {
            self.raise(place);
        }
    }

    pub fn begin_with(&mut self, capture: &Capture) {
        self.raise(self.panes.iter().position(|pane| pane.view.leads(capture)).unwrap_or(0));
    }

    pub fn focus_filter(&mut self) {
        let pane = &mut self.panes[self.focused];
        pane.wants_filter = true;
        pane.filter.get_or_insert_default();
    }

    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene, arrangement: &mut Arrangement) {
        if scene.capture.frames.is_empty() {
            return widgets::empty_ui(ui, "Starting…", "The views fill when frame 0 has run.");
        }
        arrangement.has_one_place = ui.available_width() < LEAST_WIDTH || scene.recording.sources.files.is_empty();
        for place in self.rising.drain(..) {
            arrangement.bring_up(self.panes[place].view.id().name);
        }
        let tree = arrangement.shown();
        for pane in &self.panes {
            if let Some(tile) = tree.tiles.find_pane(&pane.view.id().name.to_owned()) {
                tree.set_visible(tile, pane.was_asked_for || pane.view.suits(scene.recording));
            }
        }
        tree.ui(&mut Drawing { dock: self, scene, without_room: Vec::new() }, ui);
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.panes.iter().position(|pane| pane.view.id().name == name)
    }
}

impl Pane {
    fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let first = self.view.remembers_from(scene.capture);
        if scene.frame < first {
            let hint = format!(
                "This view has the frames from {first} on. A larger history.budget_mib keeps more, and --record keeps all."
            );
            return widgets::empty_ui(ui, &format!("Frame {} is forgotten", scene.frame), &hint);
        }
        self.filter_ui(ui, scene);
        let filter = self.filter.as_deref().unwrap_or_default().trim().to_lowercase();
        let (scene, room, least) = (&Scene { filter: &filter, ..*scene }, ui.available_size(), self.view.least_size());
        if room.x >= least.x && room.y >= least.y {
            return self.view.ui(ui, scene);
        }
        egui::ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            let (_, rect) = ui.allocate_space(room.max(least));
            self.view.ui(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)), scene);
        });
    }

    fn filter_ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let Some(filter) = &mut self.filter else { return };
        let field = egui::TextEdit::singleline(filter).hint_text("Filter").desired_width(f32::INFINITY);
        let field = ui.add(field.background_color(scene.palette.panel));
        widgets::name(&field, "Filter");
        if std::mem::take(&mut self.wants_filter) {
            field.request_focus();
        } else if field.lost_focus() && filter.is_empty() {
            self.filter = None;
        }
    }
}

struct Drawing<'d, 's> {
    dock: &'d mut Dock,
    scene: &'d Scene<'s>,
    /// Of the row of tabs that is being drawn.
    without_room: Vec<TileId>,
}

impl Behavior<String> for Drawing<'_, '_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, name: &mut String) -> UiResponse {
        let Some(place) = self.dock.place_of(name) else { return UiResponse::None };
        if ui.rect_contains_pointer(ui.max_rect()) && ui.input(|input| input.pointer.any_pressed()) {
            self.dock.focused = place;
        }
        // Its widgets keep their state wherever it is dragged.
        let inside = egui::UiBuilder::new()
            .scope_id(Id::unique("view").with(name.as_str()))
            .max_rect(ui.max_rect().shrink2(vec2(10.0, 6.0)));
        let mut inside = ui.new_child(inside);
        inside.shrink_clip_rect(ui.max_rect());
        self.dock.panes[place].ui(&mut inside, &Scene { has_keys: self.dock.focused == place, ..*self.scene });
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, name: &String) -> egui::WidgetText {
        name.as_str().into()
    }

    fn tab_ui(&mut self, tiles: &mut Tiles<String>, ui: &mut Ui, id: Id, tile: TileId, state: &TabState) -> Response {
        if self.without_room.contains(&tile) {
            return ui.allocate_response(vec2(0.0, 0.0), Sense::hover());
        }
        let name = self.tab_title_for_tile(tiles, tile).text().to_owned();
        let response = tabs::tab_ui(ui, id, &name, state);
        let Some(pane) = self.dock.place_of(&name).map(|place| &self.dock.panes[place]) else { return response };
        let command = Command::Show(pane.view.id());
        if response.double_clicked() {
            self.scene.actions.push(Action::Run(Command::ToggleSingleView));
        } else if response.clicked() {
            self.scene.actions.push(Action::Run(command));
        }
        response.on_hover_text(format!(
            "{}\nDrag to move it. Double-click to see it alone, or all again.",
            command.tooltip(ui.ctx())
        ))
    }

    fn top_bar_right_ui(&mut self, tiles: &Tiles<String>, ui: &mut Ui, _: TileId, group: &Tabs, _: &mut f32) {
        ui.spacing_mut().item_spacing.x = 0.0;
        let names = group.children.iter().filter(|tile| tiles.is_visible(**tile));
        let names: Vec<(TileId, &str)> =
            names.filter_map(|tile| Some((*tile, tiles.get_pane(tile)?.as_str()))).collect();
        if let Some(name) = group.active.and_then(|tile| tiles.get_pane(&tile))
            && let Some(place) = self.dock.place_of(name)
            && tabs::filter_button_ui(ui, name, self.dock.panes[place].filter.is_some()).clicked()
        {
            let pane = &mut self.dock.panes[place];
            pane.filter = pane.filter.is_none().then(String::new);
            pane.wants_filter = true;
        }
        self.without_room = tabs::without_room(ui, &names, group.active);
        if !self.without_room.is_empty() {
            egui::Popup::menu(&tabs::more_button_ui(ui)).show(|ui| {
                let hidden = names.iter().filter(|(tile, _)| self.without_room.contains(tile));
                for pane in hidden.filter_map(|(_, name)| self.dock.place_of(name)).map(|place| &self.dock.panes[place])
                {
                    let command = Command::Show(pane.view.id());
                    if ui.add(egui::Button::new(command.name()).shortcut_text(command.keys(ui.ctx()))).clicked() {
                        self.scene.actions.push(Action::Run(command));
                    }
                }
            });
        }
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..SimplificationOptions::default() }
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        tabs::HEIGHT
    }

    fn tab_bar_color(&self, _: &egui::Visuals) -> egui::Color32 {
        self.scene.palette.tint(self.scene.palette.panel, 0.6)
    }

    fn resize_stroke(&self, _: &egui::Style, state: ResizeState) -> Stroke {
        Stroke::new(1.0, if state == ResizeState::Idle { self.scene.palette.line } else { self.scene.palette.link })
    }

    fn drag_preview_color(&self, _: &egui::Visuals) -> egui::Color32 {
        self.scene.palette.accent.gamma_multiply(0.3)
    }

    fn min_size(&self) -> f32 {
        80.0
    }
}
