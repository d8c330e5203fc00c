//! The Console view: what the scripts printed, up to the cursor's frame.

use eframe::egui::Ui;

use crate::ui::scene::{Scene, Selection};
use crate::ui::table::{Cell, Column, Table};

/// Rows are places in the capture's output.
#[derive(Default)]
pub struct ConsoleView {
    table: Table<usize>,
}

impl ConsoleView {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let columns: [Column<usize>; 3] = [
            Column::number("Frame", 48.0, |scene, row| Cell::Frame(scene.capture.output[*row].frame)),
            Column::wide("Text", |scene, row| Cell::Code(scene.capture.output[*row].text.clone())),
            Column::text("Line", 130.0, |scene, row| Cell::Site(scene.capture.output[*row].site)),
        ];
        self.table.follows_end = true;
        self.table.refresh(scene, &columns, (), || (0..scene.capture.output_until(scene.frame).len()).collect());
        let empty =
            ("Nothing printed so far", "What scripts pass to print or io.write appears here, with its frame and line.");
        self.table.ui(ui, scene, &columns, |row| Selection::Line(scene.capture.output[*row].site), empty);
    }
}
