//! The Userdata view: what the collector owns, and which lines keep it busy.

use eframe::egui::{self, Rect, Sense, Ui, vec2};

use super::view::View;
use crate::capture::{Collection, Subject, Summary, Tally, UserdataKind, UserdataLine, UserdataLineId};
use crate::text::words;
use crate::ui::scene::commands::{Command, ViewId};
use crate::ui::scene::{Action, Scene, Selection, Wish};
use crate::ui::widgets;
use crate::ui::widgets::chart::Stacked;
use crate::ui::widgets::table::{Cell, Column, Table};

struct Row {
    id: UserdataLineId,
    line: UserdataLine,
    total: Tally,
    in_frame: Tally,
}

impl Row {
    fn bytes(&self) -> u64 {
        self.total.live() * u64::from(self.line.bytes_each)
    }
}

#[derive(Default)]
pub struct UserdataView {
    by_type: bool,
    table: Table<Row>,
}

impl View for UserdataView {
    fn id(&self) -> ViewId {
        ViewId { name: "Userdata", key: egui::Key::Num3 }
    }

    fn grant(&mut self, wish: Wish) -> bool {
        matches!(wish, Wish::Subject(Subject::Userdata(_)))
    }

    fn least_size(&self) -> egui::Vec2 {
        egui::vec2(380.0, 400.0)
    }

    fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let height = ui.available_height();
        let rows = rows(scene);
        cards_ui(ui, scene, &rows);
        charts_ui(ui, scene, height);

        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.by_type, false, "By line");
            ui.selectable_value(&mut self.by_type, true, "By type");
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if ui.add_enabled(scene.is_live, egui::Button::new("Collect now")).clicked() {
                    scene.actions.push(Action::Run(Command::Collect));
                }
            });
        });
        let columns = columns(self.by_type);
        self.table.refresh(scene, &columns, self.by_type, || {
            let mut rows = if self.by_type { merged_by_type(rows) } else { rows };
            rows.sort_by_key(|row| std::cmp::Reverse(row.bytes()));
            rows
        });
        let empty =
            ("No userdata yet", "Boxes, raycasts, worlds and UE values appear here, by the line that made them.");
        self.table.ui(ui, scene, &columns, |row| Selection::Subject(Subject::Userdata(row.id)), empty);
    }
}

fn rows(scene: &Scene) -> Vec<Row> {
    let userdata = &scene.capture.userdata;
    let lines = (0..).map(UserdataLineId).zip(userdata.lines.iter().cloned());
    let rows = lines.map(|(id, line)| Row {
        id,
        line,
        total: userdata.tally(id, scene.frame),
        in_frame: userdata.change_in(id, scene.frame),
    });
    rows.filter(|row| row.total.made > 0).collect()
}

/// Each type's row stands for its busiest line.
fn merged_by_type(mut rows: Vec<Row>) -> Vec<Row> {
    rows.sort_by_key(|row| (row.line.type_name.clone(), std::cmp::Reverse(row.total.made)));
    rows.dedup_by(|row, first| {
        let is_same = row.line.type_name == first.line.type_name;
        if is_same {
            (first.total, first.in_frame) = (first.total + row.total, first.in_frame + row.in_frame);
        }
        is_same
    });
    rows
}

fn columns(by_type: bool) -> Vec<Column<Row>> {
    let kind = |scene: &Scene, row: &Row| Cell::kind(&row.line.type_name, scene.palette.userdata(row.line.kind));
    let mut columns: Vec<Column<Row>> = match by_type {
        true => vec![Column::wide("Type", kind)],
        false => vec![
            Column::place("Line", |_, row| Cell::Site(row.line.site)),
            Column::wide("Code", |scene, row| Cell::Code(scene.capture.sources.code(row.line.site).to_owned())),
            Column::text("Type", 96.0, kind),
        ],
    };
    columns.extend::<[Column<Row>; 4]>([
        Column::number("Live", 50.0, |_, row| Cell::Count(row.total.live())),
        Column::number("Bytes", 58.0, |_, row: &Row| Cell::Memory(row.bytes())).optional(),
        Column::number("Made now", 60.0, |_, row| Cell::Count(row.in_frame.made)),
        Column::number("Collected", 60.0, |_, row: &Row| Cell::Count(row.total.collected)).optional(),
    ]);
    columns
}

fn cards_ui(ui: &mut Ui, scene: &Scene, rows: &[Row]) {
    let sum = |part: fn(&Row) -> u64| rows.iter().map(part).sum::<u64>();
    let collections = &scene.capture.userdata.collections;
    let last = collections
        .count_below(scene.frame.next().0.into())
        .checked_sub(1)
        .and_then(|last| collections.get(last).copied());
    let last = last.map(|last| format!("{} in {}", words::count(last.collected), words::duration_ms(last.took_ms)));
    let cards = [
        ("Live", words::count(sum(|row| row.total.live()))),
        ("On the Lua heap", words::memory(sum(Row::bytes))),
        ("Made this frame", words::count(sum(|row| row.in_frame.made))),
        ("Last collection freed", last.unwrap_or_else(|| "none yet".to_owned())),
    ];
    widgets::cards_ui(ui, &cards);
}

fn charts_ui(ui: &mut Ui, scene: &Scene, height: f32) {
    let (capture, palette) = (scene.capture, scene.palette);
    let is_used = |kind: &UserdataKind| capture.userdata.lines.iter().any(|line| line.kind == *kind);
    let kinds: Vec<UserdataKind> = UserdataKind::ALL.into_iter().filter(is_used).collect();
    let series: Vec<_> = kinds.iter().map(|kind| (kind.name(), palette.userdata(*kind))).collect();
    widgets::heading_ui(ui, "Live by frame", |ui| widgets::legend_ui(ui, series.iter().copied()));
    let value = &|summary: &Summary, series: usize| summary.totals.live_userdata.of(kinds[series] as usize);
    let area = Stacked { name: "Live userdata", series: &series, value, format: words::count, limit: None }.ui(
        ui,
        scene,
        height * 0.22,
    );
    collections_ui(ui, scene, area);

    let series = [("made", palette.good), ("collected", palette.warning)];
    widgets::heading_ui(ui, "Made and collected in each frame after boot", |ui| {
        widgets::legend_ui(ui, series.into_iter())
    });
    let value = &|summary: &Summary, series: usize| {
        let Tally { made, collected } = summary.totals.userdata_in_frame;
        [made, collected][series]
    };
    Stacked { name: "Made and collected", series: &series, value, format: words::count, limit: None }.ui(
        ui,
        scene,
        height * 0.14,
    );
}

/// A mark on top of the chart for each full collection, as far as there is room.
fn collections_ui(ui: &mut Ui, scene: &Scene, area: Rect) {
    let collections = &scene.capture.userdata.collections;
    let first_from = |x: f32| collections.count_below(scene.window.time(area.x_range(), x).max(0.0) as u64);
    let mut next = first_from(area.left());
    while let Some(collection) = collections.get(next) {
        let (index, x) = (next, scene.window.x_of_frame(area.x_range(), collection.moment.frame));
        if x > area.right() {
            break;
        }
        next = first_from(x + 10.0).max(collections.count_below(collection.moment.frame.next().0.into()));
        let mark = Rect::from_center_size(egui::pos2(x, area.top()), vec2(10.0, 12.0));
        ui.painter().extend(egui::Shape::dashed_line(
            &[mark.center(), egui::pos2(x, area.bottom())],
            (1.0, scene.palette.weak),
            2.0,
            3.0,
        ));
        ui.painter().circle_filled(mark.center(), 3.0, scene.palette.warning);
        ui.interact(mark, ui.scope_id().with(index), Sense::hover()).on_hover_ui(|ui| {
            let Collection { moment, collected, took_ms } = *collection;
            let asker = scene.capture.sources.label(moment.site);
            ui.label(format!(
                "Collection in frame {}, by {asker}\nFreed {} in {}",
                moment.frame,
                words::count(collected),
                words::duration_ms(took_ms)
            ));
        });
    }
}
