//! The World view: where the units are, from above or from the side.

use eframe::egui::{self, Color32, Key, Rect, Sense, Ui, vec2};
use egui_plot::{Line, MarkerShape, Plot, PlotPoint, PlotTransform, Points};

use super::view::View;
use crate::capture::{Place, Reach, Subject};
use crate::text::words;
use crate::ui::scene::commands::ViewId;
use crate::ui::scene::{Scene, Selection};
use crate::ui::{theme, widgets};

/// Of more, an even share is drawn.
const MOST_DRAWN: usize = 1500;
const MOST_NAMED: usize = 12;
const REACH_PIXELS: f32 = 12.0;
const LEAST_METRES: f64 = 10.0;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Alive,
    New,
    Orphaned,
    Ghost,
}

impl State {
    const ALL: [Self; 4] = [Self::Alive, Self::New, Self::Orphaned, Self::Ghost];

    fn look(self, scene: &Scene) -> (&'static str, Color32, MarkerShape) {
        match self {
            Self::Alive => ("alive", scene.palette.good, MarkerShape::Circle),
            Self::New => ("new", scene.palette.link, MarkerShape::Diamond),
            Self::Orphaned => ("orphaned", scene.palette.warning, MarkerShape::Up),
            Self::Ghost => ("dead, held", scene.palette.error, MarkerShape::Cross),
        }
    }
}

#[derive(Default)]
pub struct WorldView {
    is_from_side: bool,
    /// All that has been in view, so that the map holds still while units move.
    extent: Option<Rect>,
}

impl View for WorldView {
    fn id(&self) -> ViewId {
        ViewId { name: "World", key: Key::W }
    }

    fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let Some(places) = scene.capture.kept.places(scene.frame) else {
            return widgets::empty_ui(
                ui,
                "Not kept",
                "Places are kept for recent frames, and in a saved capture for those with findings or bookmarks.",
            );
        };
        if places.is_empty() {
            return widgets::empty_ui(
                ui,
                &format!("No unit in frame {}", scene.frame),
                "World.spawn_unit and levels put them here.",
            );
        }
        let every = places.len().div_ceil(MOST_DRAWN);
        let units = drawn(scene, places, every);
        let mut fits = false;
        ui.horizontal_wrapped(|ui| {
            fits |= ui.selectable_value(&mut self.is_from_side, false, "From above").changed();
            fits |= ui.selectable_value(&mut self.is_from_side, true, "From the side").changed();
            fits |= ui.button("Fit").on_hover_text("Drag to pan, and Ctrl+wheel to zoom").clicked();
            for state in State::ALL {
                let (count, (name, colour, _)) =
                    (units.iter().filter(|(_, it)| *it == state).count(), state.look(scene));
                if count > 0 {
                    ui.label(
                        egui::RichText::new(format!("{} {name}", words::count(count as u64))).small().color(colour),
                    );
                }
            }
            if every > 1 {
                ui.weak(format!("one in {every} is drawn"));
            }
        });
        self.extent.take_if(|_| fits);
        let (response, transform) = self.plot_ui(ui, scene, &units, fits);
        self.names_ui(ui, scene, &units, &transform);
        let distance = |pointer, place: &Place| transform.position_from_point(&self.point(place.at)).distance(pointer);
        let nearest = response.hover_pos().or(response.interact_pointer_pos()).and_then(|pointer| {
            let near = units.iter().filter(|(place, _)| distance(pointer, place) < REACH_PIXELS);
            near.min_by(|a, b| distance(pointer, &a.0).total_cmp(&distance(pointer, &b.0)))
        });
        if let Some((place, state)) = nearest {
            let text = format!("{}, {}\n({})", name(scene, place), state.look(scene).0, words::floats(&place.at));
            if response.on_hover_text_at_pointer(text).clicked() {
                scene.select(Selection::Subject(Subject::Handle(place.unit)));
            }
        }
    }
}

impl WorldView {
    /// Z is up.
    fn point(&self, [x, y, z]: [f32; 3]) -> PlotPoint {
        PlotPoint::new(x, if self.is_from_side { z } else { y })
    }

    fn plot_ui(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        units: &[(Place, State)],
        fits: bool,
    ) -> (egui::Response, PlotTransform) {
        let spots = units.iter().map(|(place, _)| self.point(place.at).to_pos2());
        let extent = spots.fold(self.extent.unwrap_or(Rect::NOTHING), |all, spot| all.union(Rect::from_pos(spot)));
        self.extent = Some(extent);
        let (centre, half) = (extent.center(), (extent.size() * 0.6).max(egui::Vec2::splat(LEAST_METRES as f32 / 2.0)));
        let mut plot =
            Plot::new("world").data_aspect(1.0).show_x(false).show_y(false).show_crosshair(false).allow_scroll(false);
        plot = plot
            .grid_color(scene.palette.line)
            .show_background(false)
            .include_x(centre.x - half.x)
            .include_x(centre.x + half.x);
        plot = plot.include_y(centre.y - half.y).include_y(centre.y + half.y);
        let shown = if fits { plot.reset() } else { plot }.show(ui, |plot| {
            for state in State::ALL {
                let spots = units.iter().filter(|(_, it)| *it == state).map(|(place, _)| self.point(place.at));
                let (name, colour, shape) = state.look(scene);
                let points = Points::new(name, spots.map(|it| [it.x, it.y]).collect::<Vec<_>>());
                plot.points(
                    points
                        .color(colour)
                        .shape(shape)
                        .radius(if state == State::Ghost { 6.0 } else { 3.5 })
                        .allow_hover(false),
                );
            }
            // A camera is a cone of view, a tenth of the map long.
            for (place, facing) in units.iter().filter_map(|(place, _)| Some((place, place.facing?))) {
                let (eye, ahead) =
                    (self.point(place.at).to_vec2(), self.point(facing).to_vec2() * half.max_elem() * 0.25);
                let corners = [eye, eye + ahead + ahead.rot90() * 0.4, eye + ahead - ahead.rot90() * 0.4, eye];
                let cone = Line::new("camera", Vec::from(corners.map(|it| [f64::from(it.x), f64::from(it.y)])));
                plot.line(cone.color(scene.palette.series[3]).allow_hover(false));
            }
        });
        (shown.response, shown.transform)
    }

    /// Those of the selection, the cameras and the ghosts, or of all if they are few.
    fn names_ui(&self, ui: &Ui, scene: &Scene, units: &[(Place, State)], transform: &PlotTransform) {
        let is_lit = |place: &Place| scene.subject() == Some(Subject::Handle(place.unit));
        let notable = units
            .iter()
            .filter(|(place, state)| *state == State::Ghost || place.facing.is_some() || units.len() <= MOST_NAMED);
        let (painter, mut taken) = (ui.painter_at(*transform.frame()), Vec::<Rect>::new());
        for (place, state) in units
            .iter()
            .filter(|(place, _)| is_lit(place))
            .chain(notable.filter(|(it, _)| !is_lit(it)).take(MOST_NAMED))
        {
            let (spot, (state, colour, _)) = (transform.position_from_point(&self.point(place.at)), state.look(scene));
            if is_lit(place) {
                painter.circle_stroke(spot, 9.0, (2.0, scene.palette.strong));
            }
            let text = painter.layout_no_wrap(name(scene, place), theme::small(), colour);
            let room = Rect::from_min_size(spot + vec2(12.0, -text.size().y / 2.0), text.size());
            if taken.iter().all(|other| !other.intersects(room)) {
                painter.galley(room.min, text, colour);
                taken.push(room);
            }
            let mark = ui.interact(
                Rect::from_center_size(spot, vec2(2.0, 2.0)),
                ui.scope_id().with(place.unit),
                Sense::hover(),
            );
            let label = || format!("{}, {state}, at {}", name(scene, place), words::floats(&place.at));
            mark.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, label()));
        }
    }
}

fn name(scene: &Scene, place: &Place) -> String {
    let record = &scene.capture.handles[place.unit];
    let name = record.name_at(scene.frame).or(record.resource.rsplit('/').next()).unwrap_or_default();
    words::printable(name) + if place.facing.is_some() { " (camera)" } else { "" }
}

fn drawn(scene: &Scene, places: &[Place], every: usize) -> Vec<(Place, State)> {
    let (handles, selected) = (&scene.capture.handles, scene.subject());
    // The ghosts come last.
    let first_ghost = places.partition_point(|place| handles[place.unit].ended_by(scene.frame).is_none());
    let wanted = places.iter().enumerate().filter(|(index, place)| {
        index % every == 0
            || *index >= first_ghost
            || place.facing.is_some()
            || selected == Some(Subject::Handle(place.unit))
    });
    let state = |(_, place): (usize, &Place)| {
        let record = &handles[place.unit];
        let state = match (record.reach_at(scene.frame), record.ended_by(scene.frame)) {
            (Some(Reach::HeldDead), _) => State::Ghost,
            (_, Some(_)) => return None,
            (Some(Reach::Orphaned), _) => State::Orphaned,
            _ if record.made.frame == scene.frame => State::New,
            _ => State::Alive,
        };
        let passes =
            scene.passes(&record.resource) || record.name_at(scene.frame).is_some_and(|name| scene.passes(name));
        (passes && place.at.iter().all(|metres| metres.is_finite())).then_some((*place, state))
    };
    wanted.filter_map(state).collect()
}
