//! What a table's cell can hold.

use eframe::egui::{self, Color32, Rect, Ui, vec2};

use super::basics::swatch_ui;
use super::links::{fitting_end, fitting_place, frame_link_ui, line_link_ui, site_link_ui};
use super::listing::SortKey;
use super::soft_switch::soft_switch_ui;
use super::tree::{self, TreeRow};
use crate::capture::{Edge, Frame, Line, Site};
use crate::text::words;
use crate::ui::scene::Scene;

pub enum Cell {
    Empty,
    Text(String),
    Code(String),
    /// A path to a value or a resource, whose end says most.
    Holder(String),
    Count(u64),
    /// With its sign.
    Change(i64),
    Memory(u64),
    FileSize(u64),
    /// A name beside its colour.
    Kind(String, Color32),
    Site(Site),
    Line(Line),
    /// One that is no link.
    Place(String),
    Tree(Box<TreeRow>),
    Frame(Frame),
    /// Makes the reference soft on trial.
    SoftSwitch(Edge),
    /// A bar over part of the column, from 0 to 1.
    Bar(f32, f32, Color32),
}

impl Cell {
    pub fn kind(name: &str, colour: Color32) -> Self {
        Self::Kind(name.to_owned(), colour)
    }

    pub(super) fn text(&self, scene: &Scene) -> String {
        match self {
            Self::Empty | Self::Bar(..) | Self::SoftSwitch(_) => String::new(),
            Self::Text(text) | Self::Code(text) | Self::Holder(text) | Self::Place(text) => text.clone(),
            Self::Line(line) => scene.recording.sources.short_name(*line),
            Self::Tree(row) => row.text(),
            Self::Count(value) | Self::Memory(value) | Self::FileSize(value) => value.to_string(),
            Self::Change(value) => value.to_string(),
            Self::Kind(name, _) => name.clone(),
            Self::Site(site) => scene.capture.sources.label(*site),
            Self::Frame(frame) => frame.to_string(),
        }
    }

    pub(super) fn sort_key(self, scene: &Scene) -> SortKey {
        match self {
            Self::Count(value) | Self::Memory(value) | Self::FileSize(value) => (String::new(), value),
            Self::Change(value) => (String::new(), value.abs_diff(i64::MIN)),
            Self::Frame(frame) => (String::new(), u64::from(frame.0) + 1),
            Self::Bar(from, to, _) => (String::new(), ((to - from) * 1e9) as u64),
            Self::Site(site) => scene
                .capture
                .sources
                .locate(site)
                .map(|(file, line)| (file.path.clone(), line.into()))
                .unwrap_or_default(),
            Self::Line(line) => (format!("{:08}", line.file.0), line.number.into()),
            other => (other.text(scene).to_lowercase(), 0),
        }
    }

    pub(super) fn ui(self, ui: &mut Ui, scene: &Scene) {
        let one_line = |text: &str| words::printable(&text[..text.floor_char_boundary(1000)]).replace('\n', " ");
        match self {
            Self::Empty => {}
            Self::Text(text) => drop(ui.label(one_line(&text))),
            Self::Code(text) => drop(ui.monospace(one_line(&text))),
            Self::Holder(text) => {
                let (text, font) = (one_line(&text), egui::TextStyle::Monospace.resolve(ui.style()));
                ui.monospace(fitting_end(ui, &text, text.len(), &font, ui.available_width())).on_hover_text(text);
            }
            Self::Count(value) => drop(ui.label(words::count(value))),
            Self::Change(0) => drop(ui.weak("0")),
            Self::Change(value @ 1..) => {
                drop(ui.colored_label(scene.palette.warning, format!("+{}", words::count(value as u64))))
            }
            Self::Change(value) => {
                drop(ui.colored_label(scene.palette.good, format!("−{}", words::count(value.unsigned_abs()))))
            }
            Self::Memory(bytes) => drop(ui.label(words::memory(bytes))),
            Self::FileSize(bytes) => drop(ui.label(words::file_size(bytes))),
            Self::Kind(name, colour) => {
                ui.spacing_mut().item_spacing.x = 5.0;
                swatch_ui(ui, colour);
                ui.label(name);
            }
            Self::Site(site) => site_link_ui(ui, scene, site),
            Self::Line(line) => line_link_ui(ui, scene, line),
            Self::Place(text) => drop(ui.weak(fitting_place(
                ui,
                &one_line(&text),
                &egui::TextStyle::Body.resolve(ui.style()),
                ui.available_width(),
            ))),
            Self::Tree(row) => tree::row_ui(ui, scene, &row, ui.available_width()),
            Self::Frame(frame) => frame_link_ui(ui, scene, frame.to_string(), frame),
            Self::SoftSwitch(edge) => soft_switch_ui(ui, scene, edge, ""),
            Self::Bar(from, to, colour) => {
                let whole = ui.max_rect();
                let start = whole.left_center() + vec2(from * (whole.width() - 2.0), -4.0);
                let size = vec2(((to - from) * (whole.width() - 2.0)).max(2.0), 8.0);
                ui.painter().rect_filled(Rect::from_min_size(start, size), 2.0, colour);
            }
        }
    }
}
