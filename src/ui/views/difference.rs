//! What each line made and lost between two frames.

use eframe::egui::{self, Ui};

use crate::capture::{Frame, Made, Site, Subject, Tally};
use crate::ui::scene::{Scene, Selection};
use crate::ui::widgets::table::{Cell, Column, Table};

struct Row {
    site: Site,
    made: Made,
    type_name: String,
    earlier: Tally,
    later: Tally,
}

impl Row {
    fn change(&self) -> i64 {
        (self.later.live() as i64).saturating_sub(self.earlier.live() as i64)
    }
}

#[derive(Default)]
pub struct Difference {
    /// The frame that the cursor's is compared with.
    other: Frame,
    table: Table<Row>,
}

impl Difference {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        ui.horizontal(|ui| {
            let label = ui.label("Between frame");
            ui.add(egui::DragValue::new(&mut self.other.0).range(0..=scene.capture.last_frame().0))
                .labelled_by(label.id);
            ui.label(format!("and the cursor, at {}", scene.frame));
            if ui.button("Start here").on_hover_text("Then move the cursor, or play on").clicked() {
                self.other = scene.frame;
            }
        });
        ui.weak("Userdata count as live until a full collection finds them, which is every 60th frame.");
        let columns: [Column<Row>; 8] = [
            Column::text("Line", 90.0, |_, row| Cell::Site(row.site)),
            Column::wide("Code", |scene, row| Cell::Code(scene.capture.sources.code(row.site).to_owned())),
            Column::text("Type", 96.0, |scene, row| Cell::kind(&row.type_name, scene.palette.made(row.made))),
            Column::number("Before", 44.0, |_, row| Cell::Count(row.earlier.live())),
            Column::number("Made", 44.0, |_, row| Cell::Count(row.later.since(row.earlier).made)),
            Column::number("Ended", 44.0, |_, row| Cell::Count(row.later.since(row.earlier).collected)),
            Column::number("After", 44.0, |_, row| Cell::Count(row.later.live())),
            Column::number("Change", 54.0, |_, row| Cell::Change(row.change())),
        ];
        let (earlier, later) = (self.other.min(scene.frame), self.other.max(scene.frame));
        self.table.refresh(scene, &columns, self.other, || {
            let rows = scene.capture.tallies().map(|line| Row {
                site: line.site,
                made: line.made,
                type_name: line.type_name.to_owned(),
                earlier: line.at(earlier),
                later: line.at(later),
            });
            let mut rows: Vec<Row> = rows.filter(|row| row.earlier != row.later).collect();
            rows.sort_by_key(|row| std::cmp::Reverse(row.change()));
            rows
        });
        let selects = |row: &Row| match row.made {
            Made::Userdata(id, _) => Selection::Subject(Subject::Userdata(id)),
            Made::Handle(_) => Selection::Line(row.site),
        };
        let title = format!("Nothing was made or ended from frame {earlier} to {later}");
        self.table.ui(ui, scene, &columns, selects, (&title, "Move the cursor, or choose another frame."));
    }
}
