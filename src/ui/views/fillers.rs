//! What filled the temp buffer over a span of frames: by line, by function or by caller.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use eframe::egui::{self, Ui};
use rustc_hash::FxHashMap;

use crate::capture::{FileId, Frame, Line, Site, TempCounts, TempKind, TempLines};
use crate::runner::{Inquiry, Reply};
use crate::syntax::{Function, Tree};
use crate::ui::scene::{Scene, Selection};
use crate::ui::widgets::table::{Cell, Column, Table};
use crate::ui::widgets::{self, inquiry_ui};

/// What counting may take of each of the window's frames.
const SLICE: Duration = Duration::from_millis(1);

#[derive(Clone, Copy, Default, PartialEq, Hash)]
enum By {
    #[default]
    Line,
    Function,
    Caller,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Span {
    #[default]
    Cursor,
    SoFar,
    Between(Frame, Frame),
}

#[derive(Default)]
struct Row {
    line: Option<Line>,
    site: Option<Site>,
    /// The line's code, or the function's name.
    text: String,
    kinds: [u64; TempKind::ALL.len()],
    count: u64,
    bytes: u64,
    frames: u64,
    /// Of the largest row's bytes.
    share: f32,
}

#[derive(Default)]
pub struct Fillers {
    by: By,
    span: Span,
    counter: TempLines,
    /// The first and the last frame, and the scene's version, that the counts are of.
    counted: Option<((Frame, Frame, u64), TempCounts)>,
    functions: FxHashMap<FileId, Vec<Function>>,
    capture_number: u64,
    table: Table<Row>,
}

impl Fillers {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        if std::mem::replace(&mut self.capture_number, scene.capture_number) != scene.capture_number {
            (self.counter, self.counted, self.functions) = Default::default();
        }
        let (first, last) = self.controls_ui(ui, scene);
        let (frames, columns) = (u64::from(last.0 - first.0) + 1, columns(self.by, first != last));
        if self.by == By::Caller {
            let Some(Reply::Callers(tallies)) =
                inquiry_ui(ui, scene, Inquiry::Callers(first, last), "Counting by caller")
            else {
                return;
            };
            let rows = tallies.iter().map(|it| Row {
                line: it.caller,
                text: it.function.clone(),
                count: it.count,
                bytes: it.bytes,
                ..Row::default()
            });
            let inputs = (self.by, first, last, scene.inquiries.answers);
            self.table.refresh(scene, &columns, inputs, || ranked(rows.collect(), frames));
        } else {
            let wanted = (first, last, if last == scene.capture.last_frame() { scene.capture.revision } else { 0 });
            if self.counted.as_ref().is_none_or(|(counted, _)| *counted != wanted) {
                let Some(counts) = self.counter.count(scene.capture, first, last, Some(Instant::now() + SLICE)) else {
                    ui.ctx().request_repaint();
                    return widgets::empty_ui(ui, "Counting…", "");
                };
                self.counted = Some((wanted, counts));
            }
            let Self { by, counted, functions, table, .. } = self;
            let counts = counted.iter().flat_map(|(_, counts)| counts);
            table.refresh(scene, &columns, (*by, wanted), || ranked(rows(scene, counts, *by, functions), frames));
        }
        let title = if first == last {
            format!("Frame {last} made no temporaries")
        } else {
            "These frames made no temporaries".to_owned()
        };
        let hint = "Each Vector3, Quaternion, Color or Matrix4x4 that a script makes takes a slot here. Step or play to see them.";
        self.table.ui(ui, scene, &columns, |row| row.site.map(Selection::Line), (&title, hint));
    }

    /// Gives the first and the last frame.
    fn controls_ui(&mut self, ui: &mut Ui, scene: &Scene) -> (Frame, Frame) {
        let (earliest, latest) = (scene.capture.remembered_from, scene.capture.last_frame());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (by, name) in [(By::Line, "By line"), (By::Function, "By function"), (By::Caller, "By caller")] {
                ui.selectable_value(&mut self.by, by, name);
            }
            let between =
                if let Span::Between(..) = self.span { self.span } else { Span::Between(earliest, scene.frame) };
            let so_far = if earliest == Frame(0) { "in all so far" } else { "in all remembered" };
            let spans = [(Span::Cursor, "in this frame"), (Span::SoFar, so_far), (between, "in frames")];
            let chosen = spans.iter().find(|(span, _)| *span == self.span).map_or("", |(_, name)| name);
            let menu = egui::ComboBox::from_id_salt("span").selected_text(chosen).show_ui(ui, |ui| {
                for (span, name) in spans {
                    ui.selectable_value(&mut self.span, span, name);
                }
            });
            widgets::name(&menu.response, "Span");
            if let Span::Between(first, last) = &mut self.span {
                widgets::frame_field_ui(ui, "First frame", first, latest);
                ui.label("to");
                widgets::frame_field_ui(ui, "Last frame", last, latest);
            }
        });
        match self.span {
            Span::Cursor => (scene.frame, scene.frame),
            Span::SoFar => (earliest, scene.frame),
            Span::Between(a, b) => (a.min(b).max(earliest).min(latest), a.max(b).max(earliest).min(latest)),
        }
    }
}

fn columns(by: By, has_frames: bool) -> Vec<Column<Row>> {
    let place = |_: &Scene, row: &Row| {
        row.site.map(Cell::Site).or(row.line.map(Cell::Line)).unwrap_or(Cell::Site(Site::ENGINE))
    };
    let kinds = |scene: &Scene, row: &Row| {
        let kinds = || TempKind::ALL.into_iter().filter(|kind| row.kinds[*kind as usize] > 0);
        let most = kinds().max_by_key(|kind| row.kinds[*kind as usize]).unwrap_or(TempKind::Vector3);
        Cell::kind(&kinds().map(TempKind::name).collect::<Vec<_>>().join(", "), scene.palette.temp(most))
    };
    let mut columns = vec![
        Column::place(["Line", "Begins at", "Called from"][by as usize], place),
        Column::wide(if by == By::Line { "Code" } else { "Function" }, |_, row: &Row| Cell::Code(row.text.clone())),
    ];
    columns.extend((by != By::Caller).then(|| Column::text("Type", 92.0, kinds).optional()));
    columns.push(Column::number("Count", 56.0, |_, row| Cell::Count(row.count)));
    columns.extend(
        has_frames.then(|| Column::number("A frame", 48.0, |_, row: &Row| Cell::Count(row.count.div_ceil(row.frames)))),
    );
    columns.push(Column::text("", 44.0, |scene, row: &Row| Cell::Bar(0.0, row.share, scene.palette.link)).optional());
    columns.push(Column::number("Bytes", 58.0, |_, row| Cell::Memory(row.bytes)));
    columns
}

fn rows<'a>(
    scene: &Scene,
    counts: impl Iterator<Item = (&'a Site, &'a [u64; 3])>,
    by: By,
    functions: &mut FxHashMap<FileId, Vec<Function>>,
) -> Vec<Row> {
    let (sources, mut rows) = (&scene.capture.sources, BTreeMap::<Option<Line>, Row>::new());
    for (site, counts) in counts {
        let mut row = Row {
            line: sources.line(*site),
            site: Some(*site),
            text: sources.code(*site).to_owned(),
            ..Row::default()
        };
        if let Some(Line { file, number }) = row.line.filter(|_| by == By::Function) {
            let functions = functions
                .entry(file)
                .or_insert_with(|| Tree::parse(sources[file].text().as_bytes().into()).functions());
            let function = functions.iter().rfind(|it| (it.line..=it.last_line).contains(&number));
            let (number, text) = function.map_or((1, "main chunk".to_owned()), |it| (it.line, it.name.clone()));
            row = Row { line: Some(Line { file, number }), text, ..Row::default() };
        }
        let row = rows.entry(row.line).or_insert(row);
        for (kind, count) in TempKind::ALL.into_iter().zip(counts) {
            row.kinds[kind as usize] += count;
            (row.count, row.bytes) = (row.count + count, row.bytes + count * u64::from(kind.bytes()));
        }
    }
    rows.into_values().collect()
}

fn ranked(mut rows: Vec<Row>, frames: u64) -> Vec<Row> {
    rows.sort_by_key(|row| (std::cmp::Reverse(row.bytes), row.line));
    let largest = rows.first().map_or(1, |row| row.bytes);
    for row in &mut rows {
        (row.share, row.frames) = (row.bytes as f32 / largest as f32, frames);
    }
    rows
}
