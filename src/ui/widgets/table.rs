//! The table that every view uses: it draws only the visible rows, and sorts, filters and copies.

use std::hash::Hash;
use std::ops::Range;

use eframe::egui::{self, Align, Color32, Layout, Rect, RichText, Sense, Ui, vec2};
use egui_extras::TableBuilder;

use super::basics::{empty_ui, frame_link_ui, site_link_ui, swatch_ui};
use super::listing::{Listing, Query, SortKey};
use crate::capture::{Frame, Site};
use crate::text::words;
use crate::ui::scene::{Scene, Selection};
use crate::ui::theme::ROW_HEIGHT;

pub enum Cell {
    Empty,
    Text(String),
    Code(String),
    Count(u64),
    /// With its sign.
    Change(i64),
    Memory(u64),
    FileSize(u64),
    /// A name beside its colour.
    Kind(String, Color32),
    Site(Site),
    Frame(Frame),
    /// A bar over part of the column, from 0 to 1.
    Bar(f32, f32, Color32),
}

impl Cell {
    pub fn kind(name: &str, colour: Color32) -> Self {
        Self::Kind(name.to_owned(), colour)
    }

    fn text(&self, scene: &Scene) -> String {
        match self {
            Self::Empty | Self::Bar(..) => String::new(),
            Self::Text(text) | Self::Code(text) => text.clone(),
            Self::Count(value) | Self::Memory(value) | Self::FileSize(value) => value.to_string(),
            Self::Change(value) => value.to_string(),
            Self::Kind(name, _) => name.clone(),
            Self::Site(site) => scene.capture.sources.label(*site),
            Self::Frame(frame) => frame.to_string(),
        }
    }

    fn sort_key(self, scene: &Scene) -> SortKey {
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
            other => (other.text(scene).to_lowercase(), 0),
        }
    }

    fn ui(self, ui: &mut Ui, scene: &Scene) {
        let one_line = |text: &str| words::printable(&text[..text.floor_char_boundary(1000)]).replace('\n', " ");
        match self {
            Self::Empty => {}
            Self::Text(text) => drop(ui.label(one_line(&text))),
            Self::Code(text) => drop(ui.monospace(one_line(&text))),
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
            Self::Frame(frame) => frame_link_ui(ui, scene, frame.to_string(), frame),
            Self::Bar(from, to, colour) => {
                let whole = ui.max_rect();
                let start = whole.left_center() + vec2(from * (whole.width() - 2.0), -4.0);
                let size = vec2(((to - from) * (whole.width() - 2.0)).max(2.0), 8.0);
                ui.painter().rect_filled(Rect::from_min_size(start, size), 2.0, colour);
            }
        }
    }
}

pub struct Column<R> {
    title: &'static str,
    /// Without one, it shares what the others leave.
    width: Option<f32>,
    is_number: bool,
    cell: fn(&Scene, &R) -> Cell,
}

impl<R> Column<R> {
    pub fn text(title: &'static str, width: f32, cell: fn(&Scene, &R) -> Cell) -> Self {
        Self { title, width: Some(width), is_number: false, cell }
    }

    pub fn number(title: &'static str, width: f32, cell: fn(&Scene, &R) -> Cell) -> Self {
        Self { is_number: true, ..Self::text(title, width, cell) }
    }

    pub fn wide(title: &'static str, cell: fn(&Scene, &R) -> Cell) -> Self {
        Self { width: None, ..Self::text(title, 0.0, cell) }
    }

    fn aligned_ui(&self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        if self.is_number { ui.with_layout(Layout::right_to_left(Align::Center), contents).inner } else { contents(ui) }
    }
}

pub struct Table<R> {
    listing: Listing<R>,
    /// A column, and whether it descends.
    order: Option<(usize, bool)>,
    /// The selection that has been scrolled to.
    revealed: Option<Selection>,
    pub follows_end: bool,
}

impl<R> Default for Table<R> {
    fn default() -> Self {
        Self { listing: Listing::default(), order: None, revealed: None, follows_end: false }
    }
}

impl<R: Send + 'static> Table<R> {
    /// Works the rows out again if the frame, the filter, the order or `inputs` have changed.
    pub fn refresh(&mut self, scene: &Scene, columns: &[Column<R>], inputs: impl Hash, rows: impl FnOnce() -> Vec<R>) {
        let mut rows = Some(rows);
        self.refresh_in_parts(scene, columns, inputs, 1, |_| rows.take().map(|rows| rows()).unwrap_or_default());
    }

    /// For a table that may be long. `rows_at` is asked for one range of the `places` after another.
    pub fn refresh_in_parts(
        &mut self,
        scene: &Scene,
        columns: &[Column<R>],
        inputs: impl Hash,
        places: usize,
        mut rows_at: impl FnMut(Range<usize>) -> Vec<R>,
    ) {
        let passes = |row: &R| {
            scene.filter.is_empty() || columns.iter().any(|column| scene.passes(&(column.cell)(scene, row).text(scene)))
        };
        let sorted_by = self.order.and_then(|(column, _)| columns.get(column));
        let sort_key = sorted_by.map(|column| move |row: &R| (column.cell)(scene, row).sort_key(scene));
        let (sort_key, descends) =
            (sort_key.as_ref().map(|key| key as _), self.order.is_some_and(|(_, descends)| descends));
        let query = Query { places, rows_at: &mut rows_at, passes: &passes, sort_key, descends };
        self.listing.refresh((scene.filter, self.order, columns.len(), inputs), scene.version(), query);
    }

    /// `selects` gives what a click on a row selects. `empty` says what would fill the table.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        columns: &[Column<R>],
        selects: impl Fn(&R) -> Selection,
        empty: (&str, &str),
    ) {
        let is_busy = self.listing.is_busy(ui);
        if self.listing.rows.is_empty() && is_busy {
            return empty_ui(ui, "Listing…", "");
        } else if self.listing.rows.is_empty() {
            let unmatched = ("Nothing matches the filter", "Clear it to see every row.");
            let (title, hint) = if scene.filter.is_empty() { empty } else { unmatched };
            return empty_ui(ui, title, hint);
        }
        self.follow_keys(ui, scene, &selects);
        ui.spacing_mut().item_spacing.y = 0.0;
        // Dividers show only under the pointer.
        ui.visuals_mut().widgets.noninteractive.bg_stroke = egui::Stroke::NONE;
        let titles: Vec<&str> = columns.iter().map(|column| column.title).collect();
        // Widths are remembered for each width of the view, so that none is left too wide for it.
        let (id, height) = ((titles, (ui.available_width() / 20.0) as u32), ui.available_height() - ROW_HEIGHT);
        let fixed: f32 = columns.iter().map(|column| column.width.unwrap_or(0.0) + ui.spacing().item_spacing.x).sum();
        let shared = (ui.available_width() - fixed - 8.0)
            / columns.iter().filter(|column| column.width.is_none()).count().max(1) as f32;
        let mut builder = TableBuilder::new(ui).id_salt(id).striped(true).resizable(true).sense(Sense::click());
        builder = builder
            .cell_layout(Layout::left_to_right(Align::Center))
            .auto_shrink(false)
            .stick_to_bottom(self.follows_end);
        builder = builder.min_scrolled_height(0.0).max_scroll_height(height).animate_scrolling(false);
        for column in columns {
            builder = builder.column(
                egui_extras::Column::initial(column.width.unwrap_or(shared.max(40.0))).at_least(24.0).clip(true),
            );
        }
        if !is_busy
            && std::mem::replace(&mut self.revealed, scene.selection) != scene.selection
            && let Some(lit) = self.listing.rows.iter().position(|row| scene.is_lit(selects(row)))
        {
            builder = builder.scroll_to_row(lit, None);
        }
        let table = builder.header(ROW_HEIGHT, |mut header| {
            for (index, column) in columns.iter().enumerate() {
                if header.col(|ui| column.aligned_ui(ui, |ui| self.title_ui(ui, index, column))).1.clicked() {
                    self.order = match self.order {
                        Some((sorted, descending)) if sorted == index => {
                            (descending == column.is_number).then_some((index, !descending))
                        }
                        _ => Some((index, column.is_number)),
                    };
                }
            }
        });
        table.body(|body| {
            body.rows(ROW_HEIGHT, self.listing.rows.len(), |mut line| {
                let row = &self.listing.rows[line.index()];
                line.set_selected(scene.is_lit(selects(row)));
                for column in columns {
                    line.col(|ui| column.aligned_ui(ui, |ui| (column.cell)(scene, row).ui(ui, scene)));
                }
                let response = line.response();
                if response.clicked() {
                    scene.select(selects(row));
                }
                response.context_menu(|ui| {
                    for (name, rows) in [("Copy row", std::slice::from_ref(row)), ("Copy table", &self.listing.rows)] {
                        if ui.button(name).clicked() {
                            ui.ctx().copy_text(as_text(scene, columns, rows));
                        }
                    }
                });
            });
        });
    }

    /// Up and Down move the selection, unless a widget has the focus.
    fn follow_keys(&self, ui: &Ui, scene: &Scene, selects: impl Fn(&R) -> Selection) {
        let (rows, is_free) =
            (&self.listing.rows, ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none()));
        let pressed = |key| is_free && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
        // Neighbours may select the same thing.
        let is_lit = |row: &&R| scene.is_lit(selects(row));
        let next = match (pressed(egui::Key::ArrowDown), pressed(egui::Key::ArrowUp)) {
            (true, _) => rows.iter().skip_while(|row| !is_lit(row)).find(|row| !is_lit(row)).or(rows.first()),
            (_, true) => rows.iter().rev().skip_while(|row| !is_lit(row)).find(|row| !is_lit(row)).or(rows.last()),
            _ => None,
        };
        if let Some(row) = next {
            scene.select(selects(row));
        }
    }

    fn title_ui(&self, ui: &mut Ui, index: usize, column: &Column<R>) {
        let arrow = self
            .order
            .filter(|(sorted, _)| *sorted == index)
            .map_or("", |(_, descending)| if descending { " ↓" } else { " ↑" });
        ui.label(RichText::new(format!("{}{arrow}", column.title)).small().weak());
    }
}

/// Separated by tabs, under the titles.
fn as_text<R>(scene: &Scene, columns: &[Column<R>], rows: &[R]) -> String {
    let line = |cells: Vec<String>| cells.join("\t") + "\n";
    // A spreadsheet would run a cell that starts like a formula.
    let inert = |text: String| {
        if text.starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err() { format!("'{text}") } else { text }
    };
    let cells = |row| {
        columns.iter().map(|column| inert((column.cell)(scene, row).text(scene).replace(['\t', '\n'], " "))).collect()
    };
    line(columns.iter().map(|column| column.title.to_owned()).collect())
        + &rows.iter().map(|row| line(cells(row))).collect::<String>()
}
