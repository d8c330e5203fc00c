//! The Compare view: this run against the one before the last restart.

use std::time::{Duration, Instant};

use eframe::egui::{Key, Ui};

use super::view::View;
use crate::capture::{Frame, TempLines};
use crate::report::comparison::{Comparison, Fate, Figures, FindingChange, LineChange};
use crate::report::diff;
use crate::text::words;
use crate::ui::scene::commands::{Command, ViewId};
use crate::ui::scene::{Action, Scene, Selection};
use crate::ui::widgets;
use crate::ui::widgets::table::{Cell, Column, Table};

/// What counting may take of each of the window's frames, for each run.
const SLICE: Duration = Duration::from_micros(500);
/// A playing run is compared no more often.
const EVERY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct CompareView {
    shows_lines: bool,
    counters: [TempLines; 2],
    /// With the revision of the recording, and when it was made.
    comparison: Option<(Comparison, u64, Instant)>,
    findings: Table<FindingChange>,
    lines: Table<LineChange>,
}

impl View for CompareView {
    fn id(&self) -> ViewId {
        ViewId { name: "Compare", key: Key::C }
    }

    fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let Some(previous) = scene.previous else {
            let hint = "Change a script and restart, and this run is kept to compare the next with. tenure diff compares two saved captures.";
            widgets::empty_ui(ui, "No earlier run", hint);
            if scene.has_files && ui.vertical_centered(|ui| ui.button(Command::RestartToHere.name())).inner.clicked() {
                scene.actions.push(Action::Run(Command::RestartToHere));
            }
            return;
        };
        // Its rows are the recording's, even during a visit.
        let scene =
            &Scene { capture: scene.recording, frame: scene.recording.last_frame(), capture_number: 0, ..*scene };
        let is_due = |(_, revision, when): &(_, u64, Instant)| {
            *revision != scene.capture.revision && (!scene.is_playing || when.elapsed() > EVERY)
        };
        if self.comparison.as_ref().is_none_or(is_due) {
            let (last, [old, new]) = (Comparison::last_shared_frame(previous, scene.capture), &mut self.counters);
            let old = old.count(previous, Frame(0), last, Some(Instant::now() + SLICE));
            match old.zip(new.count(scene.capture, Frame(0), last, Some(Instant::now() + SLICE))) {
                Some((old, new)) => {
                    let comparison = Comparison::of([(previous, &old), (scene.capture, &new)], last);
                    self.comparison = Some((comparison, scene.capture.revision, Instant::now()));
                }
                None => ui.ctx().request_repaint(),
            }
        }
        let Some((comparison, revision, _)) = &self.comparison else { return widgets::empty_ui(ui, "Counting…", "") };
        ui.weak(format!("As of frame {}, which both runs reached:", comparison.last_frame));
        cards_ui(ui, comparison);
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.shows_lines, false, "Findings");
            ui.selectable_value(&mut self.shows_lines, true, "Lines");
            ui.label(diff::summary(comparison));
        });
        if self.shows_lines {
            let columns = line_columns();
            self.lines.refresh(scene, &columns, revision, || comparison.lines.clone());
            self.lines.ui(
                ui,
                scene,
                &columns,
                |line| line.new_site.map(Selection::Line),
                ("No line made anything", ""),
            );
        } else {
            let columns = finding_columns();
            self.findings.refresh(scene, &columns, revision, || comparison.findings.clone());
            let selects = |finding: &FindingChange| finding.found.map(|(id, _)| Selection::Finding(id));
            self.findings.ui(ui, scene, &columns, selects, ("Neither run has a finding", ""));
        }
    }
}

fn cards_ui(ui: &mut Ui, Comparison { old, new, .. }: &Comparison) {
    let change = |figure: fn(&Figures) -> u64, format: fn(u64) -> String| {
        format!("{} → {}", format(figure(old)), format(figure(new)))
    };
    widgets::cards_ui(
        ui,
        &[
            ("Temporaries", change(|it| it.temporaries, words::count)),
            ("Live handles", change(|it| it.live_handles, words::count)),
            ("Resident", change(|it| it.resident_bytes, words::file_size)),
        ],
    );
}

/// One that only the earlier run has is no link.
fn old_place(file: Option<&str>, line: Option<u32>) -> Cell {
    Cell::Place(diff::place(file.and_then(|path| path.rsplit('/').next()), line))
}

fn finding_columns() -> [Column<FindingChange>; 5] {
    let fate = |scene: &Scene, it: &FindingChange| {
        let colour = match it.fate {
            Fate::New => scene.palette.severity(it.severity),
            Fate::Gone => scene.palette.good,
            Fate::Kept | Fate::NotReached => scene.palette.neutral,
        };
        Cell::kind(it.fate.name(), colour)
    };
    [
        Column::text("", 84.0, fate),
        Column::wide("Finding", |_, it| Cell::Text(format!("{}: {}", it.rule, it.message))),
        Column::place("Line", |_, it| {
            it.found.map_or_else(|| old_place(it.file.as_deref(), it.line), |(_, site)| Cell::Site(site))
        }),
        Column::number("Before", 44.0, |_, it: &FindingChange| Cell::Count(it.old_count)).optional(),
        Column::number("Now", 44.0, |_, it: &FindingChange| Cell::Count(it.new_count)).optional(),
    ]
}

fn line_columns() -> [Column<LineChange>; 5] {
    fn change(line: &LineChange, figure: fn(Figures) -> u64) -> Cell {
        let (old, new) = (figure(line.old) as i64, figure(line.new) as i64);
        if old == 0 && new == 0 { Cell::Empty } else { Cell::Change(new.saturating_sub(old)) }
    }
    [
        Column::place("Line", |_, it| it.new_site.map_or_else(|| old_place(it.file.as_deref(), it.line), Cell::Site)),
        Column::wide("Code", |_, it| Cell::Code(it.code.clone())),
        Column::number("Temps", 58.0, |_, it| change(it, |figures| figures.temporaries)),
        Column::number("Handles", 50.0, |_, it| change(it, |figures| figures.live_handles)),
        Column::number("Resident", 74.0, |_, it| change(it, |figures| figures.resident_bytes)),
    ]
}
