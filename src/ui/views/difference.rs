//! What there is more or less of, from one frame to another.

use std::collections::BTreeSet;

use eframe::egui::{Color32, Ui};

use crate::capture::{Frame, Line, LineTally, Made, Site, Subject, UserdataKind};
use crate::runner::{Census, Headcount, Inquiry, Population, Reply};
use crate::ui::scene::{Scene, Selection};
use crate::ui::widgets::table::{Cell, Column, Table};
use crate::ui::widgets::{self, inquiry_ui};

struct Row {
    line: Option<Line>,
    /// The line's code, or else the holder.
    text: String,
    type_name: String,
    colour: Color32,
    counts: [Headcount; 2],
    selects: Option<Selection>,
}

impl Row {
    fn at(scene: &Scene, site: Site, type_name: &str, made: Made, counts: [Headcount; 2]) -> Self {
        let selects = match made {
            Made::Userdata(id, _) => Selection::Subject(Subject::Userdata(id)),
            Made::Handle(_) => Selection::Line(site),
        };
        let (sources, colour) = (&scene.recording.sources, scene.palette.made(made));
        let (line, text) = (sources.line(site), sources.code(site).to_owned());
        Self { line, text, type_name: type_name.to_owned(), colour, counts, selects: Some(selects) }
    }

    fn change(&self, figure: fn(Headcount) -> u64) -> i64 {
        (figure(self.counts[1]) as i64).saturating_sub(figure(self.counts[0]) as i64)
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
        ui.horizontal_wrapped(|ui| {
            ui.label("Between frame");
            widgets::frame_field_ui(ui, "Other frame", &mut self.other, scene.recording.last_frame());
            ui.label(format!("and the cursor, at {}", scene.frame));
            if ui.button("Start here").on_hover_text("Then move the cursor, or play on").clicked() {
                self.other = scene.frame;
            }
        });
        self.other = self.other.max(scene.recording.remembered_from);
        let frames = [self.other.min(scene.frame), self.other.max(scene.frame)];
        let mut censuses = None;
        if scene.has_files {
            ui.weak("It counts what scripts can reach, and no garbage. Tables and strings go by their nearest holder.");
            let mut ask =
                |frame| inquiry_ui(ui, scene, Inquiry::Census(frame), &format!("Counting the heap of frame {frame}"));
            let Some(Reply::Census(later)) = ask(frames[1]) else { return };
            let Some(Reply::Census(earlier)) = ask(frames[0]) else { return };
            censuses = Some([earlier, later]);
        } else {
            let [first, last] = frames.map(|frame| last_collection(scene, frame));
            ui.weak(format!(
                "Tables, closures and strings need the project. Userdata are as the collections of frames {first} and {last} left them."
            ));
        }
        let columns: [Column<Row>; 7] = [
            Column::place("Line", |_, row| row.line.map_or(Cell::Empty, Cell::Line)),
            Column::wide("Code or holder", |_, row| match row.line {
                Some(_) => Cell::Code(row.text.clone()),
                None => Cell::Holder(row.text.clone()),
            }),
            Column::text("Type", 84.0, |_, row| Cell::kind(&row.type_name, row.colour)),
            Column::number("Before", 44.0, |_, row: &Row| Cell::Count(row.counts[0].count)).optional(),
            Column::number("After", 44.0, |_, row: &Row| Cell::Count(row.counts[1].count)).optional(),
            Column::number("Change", 54.0, |_, row| Cell::Change(row.change(|it| it.count))),
            Column::number("Bytes", 58.0, |_, row| Cell::Change(row.change(|it| it.bytes))),
        ];
        self.table.refresh(scene, &columns, (self.other, scene.inquiries.answers), || {
            let mut rows = recorded_rows(scene, frames, censuses.is_none());
            rows.extend(censuses.into_iter().flat_map(|censuses| counted_rows(scene, censuses)));
            rows.retain(|row| row.counts[0] != row.counts[1]);
            rows.sort_by_key(|row| std::cmp::Reverse((row.change(|it| it.count), row.change(|it| it.bytes))));
            rows
        });
        let title = format!("Nothing changed from frame {} to {}", frames[0], frames[1]);
        self.table.ui(ui, scene, &columns, |row| row.selects, (&title, "Move the cursor, or choose another frame."));
    }
}

fn last_collection(scene: &Scene, frame: Frame) -> Frame {
    let collections = &scene.recording.userdata.collections;
    collections
        .count_below(frame.next().0.into())
        .checked_sub(1)
        .and_then(|last| collections.get(last))
        .map_or(Frame(0), |last| last.moment.frame)
        .max(scene.recording.remembered_from)
}

/// Handles are exact in the recording, and userdata just after a collection.
fn recorded_rows(scene: &Scene, frames: [Frame; 2], has_userdata: bool) -> Vec<Row> {
    let lines = scene.recording.tallies().filter(|line| has_userdata || matches!(line.made, Made::Handle(_)));
    let row = |line: LineTally| {
        let counts = frames.map(|frame| match line.made {
            Made::Handle(_) => Headcount { count: line.at(frame).live(), bytes: 0 },
            Made::Userdata(id, _) => {
                let count = line.at(last_collection(scene, frame)).live();
                Headcount { count, bytes: count * u64::from(scene.recording.userdata.lines[id.index()].bytes_each) }
            }
        });
        Row::at(scene, line.site, line.type_name, line.made, counts)
    };
    lines.map(row).collect()
}

fn counted_rows(scene: &Scene, censuses: [&Census; 2]) -> Vec<Row> {
    let populations: BTreeSet<&Population> = censuses.iter().flat_map(|census| census.counts.keys()).collect();
    let row = |population: &Population| {
        let counts = censuses.map(|census| census.counts.get(population).copied().unwrap_or_default());
        let lua = |type_name: &str, series: usize, line, text: &str| {
            let (text, type_name) = (text.to_owned(), type_name.to_owned());
            Row { line, text, type_name, colour: scene.palette.series[series], counts, selects: None }
        };
        Some(match population {
            Population::Tables(holder) => lua("table", 6, None, holder),
            Population::Strings(holder) => lua("string", 5, None, holder),
            Population::Closures(line) => {
                let code = scene.recording.sources.files.get(line.file.index())?.line(line.number)?;
                lua("closure", 4, Some(*line), code.trim())
            }
            Population::Userdata(id) => {
                let line =
                    scene.recording.userdata.lines.get(id.index()).filter(|it| it.kind != UserdataKind::World)?;
                let counts = counts.map(|it| Headcount { bytes: it.count * u64::from(line.bytes_each), ..it });
                Row::at(scene, line.site, &line.type_name, Made::Userdata(*id, line.kind), counts)
            }
        })
    };
    populations.into_iter().filter_map(row).collect()
}
