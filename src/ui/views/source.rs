//! The Source view: a file, with what each line made, its findings, what never ran, and where the script stands.

use std::ops::Range;

use eframe::egui::{self, RichText, Ui};

use super::source_lines::{LINE_HEIGHT, Lines};
use super::view::{Corner, View};
use crate::capture::{Capture, FileId, Frame, Line, Sources};
use crate::runner::Position;
use crate::text::words;
use crate::ui::scene::commands::ViewId;
use crate::ui::scene::{Action, Scene, Selection, Wish};
use crate::ui::widgets;

#[derive(Default)]
pub struct SourceView {
    shows_unrun: bool,
    /// The line to bring into view.
    wanted: Option<Line>,
    /// One that was asked for, and is no selection's.
    shown: Option<Line>,
    file: FileId,
    /// The selected line and the standing one that were last brought into view, and how many files there were.
    followed: (Option<Line>, Option<(Position, Line)>, usize),
    /// The numbers of the lines that were last on the screen.
    visible: Range<u32>,
    lines: Lines,
}

impl View for SourceView {
    fn remembers_from(&self, _: &Capture) -> Frame {
        Frame(0)
    }

    fn id(&self) -> ViewId {
        ViewId { name: "Source", key: egui::Key::Num7 }
    }

    fn corner(&self) -> Corner {
        Corner::TopLeft
    }

    fn least_size(&self) -> egui::Vec2 {
        egui::vec2(260.0, 100.0)
    }

    fn grant(&mut self, wish: Wish) -> bool {
        match wish {
            Wish::Unrun => self.shows_unrun = true,
            Wish::Line(line) => (self.shows_unrun, self.wanted, self.shown) = (false, Some(line), Some(line)),
            _ => return false,
        }
        true
    }

    fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        // A replay may not have read a file yet that is to be shown.
        let sources = if scene.capture.sources.files.len() < scene.recording.sources.files.len() {
            &scene.recording.sources
        } else {
            &scene.capture.sources
        };
        if sources.files.is_empty() {
            return widgets::empty_ui(ui, "No script has run", "Each file appears here as the run read it.");
        }
        let is_a_line = |selection: &Selection| !matches!(selection, Selection::Reload(_));
        let selected = scene.selection.filter(is_a_line).and_then(|selection| selection.line(scene.recording));
        let jump = self.follow(scene, selected, sources.files.len());
        if self.shows_unrun {
            ui.horizontal(|ui| self.modes_ui(ui));
            self.wanted = super::unrun::ui(ui, scene);
            self.shows_unrun &= self.wanted.is_none();
            return;
        }
        let is_in_view = jump.is_some_and(|line| line.file == self.file && self.visible.contains(&line.number));
        self.file = jump.map_or(self.file, |line| line.file).min(FileId(sources.files.len() as u32 - 1));
        self.header_ui(ui, scene, sources, selected);

        let (file, text) = (self.file, &sources[self.file]);
        self.lines.prepare(ui, scene, file, text);
        let passes = |number: &u32| scene.passes(text.line(*number).unwrap_or_default());
        let numbers: Vec<u32> = (1..=text.line_count()).filter(passes).collect();
        ui.spacing_mut().item_spacing.y = 0.0;
        self.lines.titles_ui(ui, scene);
        let mut area = egui::ScrollArea::both().id_salt(&text.path).auto_shrink(false).min_scrolled_height(0.0);
        if let Some(line) = jump.filter(|_| !is_in_view) {
            let top = numbers.partition_point(|number| *number < line.number) as f32 * LINE_HEIGHT;
            area = area.vertical_scroll_offset((top - ui.available_height() / 2.0).max(0.0));
        }
        area.show_rows(ui, LINE_HEIGHT, numbers.len(), |ui, visible| {
            let numbers = &numbers[visible];
            // The outermost are half hidden.
            self.visible = numbers.first().map_or(0, |first| first + u32::from(*first > 1))
                ..numbers.last().map_or(0, |last| last.saturating_sub(1));
            for &number in numbers {
                let line = Line { file, number };
                self.lines.ui(ui, scene, text, line, self.shown.or(selected) == Some(line));
            }
        });
    }
}

impl SourceView {
    /// Gives the line to bring into view. A reload brings its file's new version.
    fn follow(&mut self, scene: &Scene, selected: Option<Line>, files: usize) -> Option<Line> {
        let standing = scene.debug.standing.map(|standing| standing.position).zip(scene.debug.line());
        let (was_selected, was_standing, known) = std::mem::replace(&mut self.followed, (selected, standing, files));
        let all = &scene.recording.sources.files;
        let path = all.get(self.file.index()).map(|file| &file.path);
        if let Some(newer) = (known..all.len()).rfind(|file| Some(&all[*file].path) == path) {
            self.file = FileId(newer as u32);
        }
        // A `.mod` file only names the mod's scripts.
        if known == 0 && path.is_some_and(|path| path.to_lowercase().ends_with(".mod")) {
            self.file = FileId((0..all.len()).max_by_key(|file| all[*file].line_count()).unwrap_or(0) as u32);
        }
        let moved = standing.filter(|_| standing != was_standing).map(|(_, line)| line);
        let moved = moved.or(selected.filter(|_| selected != was_selected));
        if moved.is_some() {
            (self.shown, self.shows_unrun) = (None, self.shows_unrun && standing == was_standing);
        }
        let wanted = self.wanted.take();
        moved.or(wanted)
    }

    fn modes_ui(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.selectable_value(&mut self.shows_unrun, false, "Code");
        ui.selectable_value(&mut self.shows_unrun, true, "Did not run")
            .on_hover_text("In the code, such lines are dim");
    }

    fn header_ui(&mut self, ui: &mut Ui, scene: &Scene, sources: &Sources, selected: Option<Line>) {
        let name = |file: FileId| {
            let later = sources.files[file.index() + 1..].iter().any(|other| other.path == sources[file].path);
            format!("{}{}", words::printable(&sources[file].path), if later { " (older)" } else { "" })
        };
        ui.horizontal(|ui| {
            self.modes_ui(ui);
            let has_room = ui.available_width() > 240.0;
            let width = (ui.available_width() - if has_room { 140.0 } else { 30.0 }).min(300.0);
            let chosen = widgets::fitting_place(ui, &name(self.file), &egui::FontId::proportional(12.5), width);
            egui::ComboBox::from_id_salt("file")
                .width(60.0)
                .selected_text(RichText::new(chosen))
                .height(400.0)
                .show_ui(ui, |ui| {
                    let mut files: Vec<FileId> = (0..sources.files.len() as u32).map(FileId).collect();
                    files.sort_by_key(|file| &sources[*file].path);
                    for file in files {
                        ui.selectable_value(&mut self.file, file, name(file));
                    }
                });
            if scene.has_files && has_room && ui.button("Open in editor").clicked() {
                let line = selected.filter(|line| line.file == self.file);
                scene.actions.push(Action::Edit(line.unwrap_or(Line { file: self.file, number: 1 })));
            }
        });
    }
}
