//! The Handles view: what lives, since when, and where it was made.

use eframe::egui::{self, Ui};

use super::handle_groups::HandleGroups;
use super::view::View;
use crate::capture::{HandleId, HandleKind, HandleRecord, Moment, Reach, Subject, Summary};
use crate::text::words;
use crate::ui::scene::commands::ViewId;
use crate::ui::scene::{Scene, Selection, Wish};
use crate::ui::widgets;
use crate::ui::widgets::chart::Stacked;
use crate::ui::widgets::table::{Cell, Column, Table};

/// Below this width, some columns that the details repeat are left out.
const ROOMY: f32 = 860.0;
const CRAMPED: f32 = 460.0;
/// The dead are listed among this many of the latest handles, so that no more are read from disk.
const MOST_SEARCHED: usize = 300_000;

pub struct HandlesView {
    kind: HandleKind,
    show_dead: bool,
    groups: HandleGroups,
    /// The handle whose table was last brought to the front.
    followed: Option<HandleId>,
    /// Until it is first shown, when it opens on objects for an Unreal project.
    is_fresh: bool,
    table: Table<HandleId>,
}

impl Default for HandlesView {
    fn default() -> Self {
        Self {
            kind: HandleKind::Unit,
            show_dead: false,
            groups: HandleGroups::default(),
            followed: None,
            is_fresh: true,
            table: Table::default(),
        }
    }
}

impl View for HandlesView {
    fn id(&self) -> ViewId {
        ViewId { name: "Handles", key: egui::Key::Num2 }
    }

    fn grant(&mut self, wish: Wish) -> bool {
        matches!(wish, Wish::Subject(Subject::Handle(_)))
    }

    fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let handles = &scene.capture.handles;
        let selected = if let Some(Subject::Handle(id)) = scene.subject() { Some(id) } else { None };
        if std::mem::replace(&mut self.followed, selected) != selected {
            self.kind = selected
                .and_then(|id| handles.get(id))
                .map_or(self.kind, |record| HandleKind::ALL[record.kind.index()]);
        }
        if std::mem::take(&mut self.is_fresh) && selected.is_none() {
            self.kind = handles
                .get(HandleId(0))
                .filter(|first| first.kind == HandleKind::Object)
                .map_or(self.kind, |first| first.kind);
        }
        self.kinds_ui(ui, scene);
        ui.horizontal_wrapped(|ui| {
            self.groups.choices_ui(ui);
            if !self.groups.is_chosen() {
                widgets::checkbox_ui(ui, &mut self.show_dead, "Show the dead");
            }
        });
        if self.groups.is_chosen() {
            return self.groups.ui(ui, scene, self.kind);
        }

        let has_dead = self.show_dead || selected.and_then(|id| handles.get(id)?.ended_by(scene.frame)).is_some();
        let (columns, kind, show_dead) = (columns(scene, ui.available_width(), has_dead), self.kind, self.show_dead);
        let count = handles.count_by(scene.frame);
        self.table.refresh_in_parts(scene, &columns, (kind, show_dead, selected), count, |places| {
            let first_dead = if show_dead { count.saturating_sub(MOST_SEARCHED) } else { count };
            let latest = handles.among(places.start.max(first_dead)..places.end);
            let chosen = selected.filter(|id| places.contains(&id.index())).map(|id| (id, &handles[id]));
            let shown = handles.present_among(places, scene.frame).chain(latest).chain(chosen);
            let mut rows: Vec<HandleId> =
                shown.filter(|(_, record)| record.kind.index() == kind.index()).map(|(id, _)| id).collect();
            rows.sort();
            rows.dedup();
            rows
        });
        let maker = match kind {
            HandleKind::Unit => "World.spawn_unit and levels make them.",
            HandleKind::Actor => "Units make them, as their .physics files say.",
            HandleKind::Level => "World.load_level makes them.",
            HandleKind::Package => "Application.resource_package makes them.",
            HandleKind::Object => "UE.NewObject and UE.Class make them.",
            HandleKind::Other(_) => "Guis, cameras, particles, movers and declared types are listed here.",
            HandleKind::World => "Application.new_world makes them.",
        };
        let name = if kind == HandleKind::OTHER { "other handle" } else { kind.name() };
        let title = format!("No {name} is alive in frame {}", scene.frame);
        self.table.ui(ui, scene, &columns, |id| Selection::Subject(Subject::Handle(*id)), (&title, maker));
    }
}

impl HandlesView {
    fn kinds_ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let live = scene.capture.frames.of(scene.frame).totals.live_handles;
        let series = [("alive", scene.palette.tint(scene.palette.handle(self.kind), 0.6))];
        ui.horizontal_wrapped(|ui| {
            // Most projects use only some.
            let (ever, current) =
                (scene.capture.frames.over(0..scene.frame.next().index()).totals.live_handles, self.kind);
            for kind in HandleKind::ALL.into_iter().filter(|kind| ever.of(kind.index()) > 0 || *kind == current) {
                let name = if kind == HandleKind::Package { "Package" } else { kind.name() };
                ui.selectable_value(&mut self.kind, kind, format!("{name}s  {}", words::count(live.of(kind.index()))));
            }
        });
        ui.add_space(4.0);
        widgets::heading_ui(ui, "Alive by frame", |ui| {
            if let Some(scanned) = scene.capture.handles.scans.at(scene.frame) {
                let note =
                    egui::RichText::new(format!("orphans and held dead are as of frame {scanned}")).small().weak();
                ui.label(note)
                    .on_hover_text("The heap is scanned after frames 0, 1, 2, 4, 8 and so on, and at each pause.");
            }
        });
        let value = &|summary: &Summary, _| summary.totals.live_handles.of(self.kind.index());
        Stacked { name: "Alive", series: &series, value, format: words::count, limit: None }.ui(ui, scene, 70.0);
    }
}

/// Rows are made from the capture's own handles.
fn record<'a>(scene: &Scene<'a>, id: &HandleId) -> &'a HandleRecord {
    &scene.capture.handles[*id]
}

/// Columns that would be empty, or the same in every row, give their room to the others.
fn columns(scene: &Scene, width: f32, has_dead: bool) -> Vec<Column<HandleId>> {
    let worlds = scene.capture.frames.of(scene.frame).totals.live_handles.of(HandleKind::World.index());
    let world = |scene: &Scene, id: &HandleId| {
        record(scene, id).world.map_or(Cell::Empty, |world| Cell::Count(record(scene, &world).slot.into()))
    };
    let state = |scene: &Scene, id: &HandleId| match (record(scene, id).reach_at(scene.frame), ending(scene, id)) {
        (Some(Reach::Orphaned), _) => Cell::kind("orphaned", scene.palette.warning),
        (Some(Reach::HeldDead), _) => Cell::kind("dead, held", scene.palette.error),
        (None, Some(_)) => Cell::kind("dead", scene.palette.neutral),
        (None, None) => Cell::kind("alive", scene.palette.good),
    };
    let is_roomy = width > ROOMY;
    let columns: [(bool, Column<HandleId>); 11] = [
        (true, Column::number("Slot", 34.0, |scene, id| Cell::Count(record(scene, id).slot.into())).optional()),
        (true, Column::number("Gen", 28.0, |scene, id| Cell::Count(record(scene, id).generation.into())).optional()),
        (true, Column::wide("Name", name)),
        (is_roomy || worlds > 1, Column::number("World", 36.0, world)),
        (true, Column::text("State", 78.0, state)),
        (true, Column::number("Made", 38.0, |scene, id| Cell::Frame(record(scene, id).made.frame))),
        (true, Column::place("at", |scene, id| Cell::Site(record(scene, id).made.site))),
        (
            has_dead,
            Column::number("Ended", 38.0, |scene, id| {
                ending(scene, id).map_or(Cell::Empty, |moment| Cell::Frame(moment.frame))
            }),
        ),
        (
            has_dead && width > CRAMPED,
            Column::place("at", |scene, id| ending(scene, id).map_or(Cell::Empty, |moment| Cell::Site(moment.site))),
        ),
        (true, Column::text("Lifetime", if is_roomy { 110.0 } else { 70.0 }, lifetime).optional()),
        (is_roomy || !has_dead, Column::wide("Script data", script_data).optional()),
    ];
    columns.into_iter().filter(|(is_shown, _)| *is_shown).map(|(_, column)| column).collect()
}

fn ending(scene: &Scene, id: &HandleId) -> Option<Moment> {
    record(scene, id).ended_by(scene.frame).map(|ending| ending.moment)
}

fn name(scene: &Scene, id: &HandleId) -> Cell {
    let (own, given) = (record(scene, id), record(scene, id).name_at(scene.frame));
    if let HandleKind::Other(of) = own.kind {
        let owner = own.owner.map(|owner| format!(" of {}", record(scene, &owner).resource)).unwrap_or_default();
        return Cell::Text(
            format!("{} {}", of.as_str(), own.resource).trim_end().to_owned() + owner.trim_end_matches(" of "),
        );
    }
    Cell::Text(match (given, own.owner.filter(|_| own.kind == HandleKind::Actor)) {
        (Some(name), _) => format!("{name} ({})", own.resource),
        (None, Some(unit)) => format!("{} of {}", own.resource, record(scene, &unit).resource),
        (None, None) if own.resource.is_empty() => format!("{} {}", own.kind.name(), own.slot),
        (None, None) => own.resource.to_string(),
    })
}

/// Over the frames up to the cursor.
fn lifetime(scene: &Scene, id: &HandleId) -> Cell {
    let (own, ended, frames) = (record(scene, id), ending(scene, id), scene.frame.next().0 as f32);
    let colour =
        if ended.is_some() { scene.palette.neutral } else { scene.palette.tint(scene.palette.handle(own.kind), 0.7) };
    Cell::Bar(own.made.frame.0 as f32 / frames, ended.map_or(1.0, |moment| moment.frame.0 as f32 / frames), colour)
}

fn script_data(scene: &Scene, id: &HandleId) -> Cell {
    let Ok(data) = scene.capture.script_data(*id, scene.frame) else { return Cell::Text("not kept".to_owned()) };
    let entries: Vec<String> = data.leaves().iter().take(8).map(|(path, value)| format!("{path} = {value}")).collect();
    Cell::Code(entries.join(", "))
}
