//! The Values view: whether each line got a copy or a reference, and what that cost.

use eframe::egui::{self, Ui};

use super::sharing;
use super::view::View;
use crate::capture::{Access, Capture, Subject, Timeline, Traffic, ValueLine};
use crate::text::words;
use crate::ui::scene::commands::ViewId;
use crate::ui::scene::{Scene, Selection, Wish};
use crate::ui::widgets;
use crate::ui::widgets::table::{Cell, Column, Table};

struct Row {
    line: ValueLine,
    in_frame: Traffic,
    total: Traffic,
}

#[derive(Default)]
pub struct ValuesView {
    table: Table<Row>,
    sharing: sharing::Sharing,
}

impl View for ValuesView {
    fn id(&self) -> ViewId {
        ViewId { name: "Values", key: egui::Key::Num5 }
    }

    /// Stingray's mods have no Unreal values.
    fn suits(&self, capture: &Capture) -> bool {
        !capture.mods.are_for_stingray()
    }

    fn leads(&self, capture: &Capture) -> bool {
        !capture.values.lines.is_empty() && capture.mods.game.is_none()
    }

    fn least_size(&self) -> egui::Vec2 {
        egui::vec2(460.0, 380.0)
    }

    fn grant(&mut self, wish: Wish) -> bool {
        matches!(wish, Wish::Subject(Subject::Storage(_)))
    }

    fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let rows = rows(scene);
        if rows.is_empty() {
            let hint = "Structs, strings and containers from the UE table appear here: which lines copied them, and which names share one storage.";
            return widgets::empty_ui(ui, "No UE values so far", hint);
        }
        let sum = |access: Access, part: fn(&Row) -> u64| {
            rows.iter().filter(|row| row.line.access == access).map(part).sum::<u64>()
        };
        let count = |access| sum(access, |row| row.in_frame.count);
        let cards = [
            ("Copies this frame", words::count(count(Access::Copy))),
            ("Copied this frame", words::memory(sum(Access::Copy, |row| row.in_frame.bytes))),
            ("References this frame", words::count(count(Access::Reference) + count(Access::ConstReference))),
            ("Copied so far", words::memory(sum(Access::Copy, |row| row.total.bytes))),
        ];
        widgets::cards_ui(ui, &cards);

        let legend = Access::ALL.map(|access| (access.name(), scene.palette.access(access)));
        widgets::heading_ui(ui, "Which names share which storage", |ui| widgets::legend_ui(ui, legend.into_iter()));
        let size = egui::vec2(ui.available_width(), ui.available_height() * 0.6);
        ui.allocate_ui(size, |ui| {
            ui.set_min_size(size);
            self.sharing.ui(ui, scene);
        });

        widgets::heading_ui(ui, "Copies and references by line", |_| ());
        let columns: [Column<Row>; 7] = [
            Column::place("Line", |_, row| Cell::Site(row.line.site)),
            Column::wide("Code", |scene, row| Cell::Code(scene.capture.sources.code(row.line.site).to_owned())),
            Column::text("Got", 74.0, |scene, row| {
                Cell::kind(row.line.access.name(), scene.palette.access(row.line.access))
            }),
            Column::text("Type", 96.0, |_, row: &Row| Cell::Text(row.line.type_name.to_string())).optional(),
            Column::number("Now", 42.0, |_, row: &Row| Cell::Count(row.in_frame.count)).optional(),
            Column::number("In all", 48.0, |_, row| Cell::Count(row.total.count)),
            Column::number("Copied", 56.0, |_, row| {
                if row.line.access == Access::Copy { Cell::Memory(row.total.bytes) } else { Cell::Empty }
            }),
        ];
        self.table.refresh(scene, &columns, (), || rows);
        self.table.ui(ui, scene, &columns, |row| Selection::Line(row.line.site), ("", ""));
    }
}

/// The costliest first.
fn rows(scene: &Scene) -> Vec<Row> {
    let row = |(line, history): &(ValueLine, Timeline<Traffic>)| {
        let total = *history.at(scene.frame)?;
        Some(Row {
            line: line.clone(),
            in_frame: total.since(history.before(scene.frame).copied().unwrap_or_default()),
            total,
        })
    };
    let mut rows: Vec<Row> = scene.capture.values.lines.iter().filter_map(row).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.total.bytes));
    rows
}
