//! The table that every view uses: it draws only the visible rows, and sorts, filters and copies.

use std::hash::Hash;
use std::ops::Range;

use eframe::egui::{self, Align, Layout, RichText, Sense, Ui};
use egui_extras::TableBuilder;

use super::basics::empty_ui;
pub use super::cell::Cell;
use super::listing::{Listing, Query};
use crate::ui::scene::{Scene, Selection};
use crate::ui::theme::ROW_HEIGHT;

/// Optional columns go until each wide one has this much.
const LEAST_WIDE: f32 = 130.0;
/// A column of places takes this share of the table, within these bounds.
const PLACE_SHARE: f32 = 0.2;
const PLACE_WIDTHS: (f32, f32) = (84.0, 220.0);

pub struct Column<R> {
    title: &'static str,
    /// Without one, it shares what the others leave.
    width: Option<f32>,
    is_number: bool,
    is_place: bool,
    is_optional: bool,
    cell: fn(&Scene, &R) -> Cell,
}

impl<R> Column<R> {
    pub fn text(title: &'static str, width: f32, cell: fn(&Scene, &R) -> Cell) -> Self {
        Self { title, width: Some(width), is_number: false, is_place: false, is_optional: false, cell }
    }

    pub fn number(title: &'static str, width: f32, cell: fn(&Scene, &R) -> Cell) -> Self {
        Self { is_number: true, ..Self::text(title, width, cell) }
    }

    pub fn wide(title: &'static str, cell: fn(&Scene, &R) -> Cell) -> Self {
        Self { width: None, ..Self::text(title, 0.0, cell) }
    }

    /// For `file:line`.
    pub fn place(title: &'static str, cell: fn(&Scene, &R) -> Cell) -> Self {
        Self { is_place: true, ..Self::text(title, 0.0, cell) }
    }

    /// A narrow table leaves it out, the last such column first.
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    fn width_in(&self, table_width: f32) -> Option<f32> {
        if self.is_place { Some((table_width * PLACE_SHARE).clamp(PLACE_WIDTHS.0, PLACE_WIDTHS.1)) } else { self.width }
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
    /// That of the capture which the rows are from.
    capture_number: u64,
}

impl<R> Default for Table<R> {
    fn default() -> Self {
        Self { listing: Listing::default(), order: None, revealed: None, follows_end: false, capture_number: 0 }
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
        if std::mem::replace(&mut self.capture_number, scene.capture_number) != scene.capture_number {
            self.listing = Listing::default();
        }
        let passes = |row: &R| columns.iter().any(|column| scene.passes(&(column.cell)(scene, row).text(scene)));
        let passes = (!scene.filter.is_empty()).then_some(&passes as _);
        let sorted_by = self.order.and_then(|(column, _)| columns.get(column));
        let sort_key = sorted_by.map(|column| move |row: &R| (column.cell)(scene, row).sort_key(scene));
        let (sort_key, descends) =
            (sort_key.as_ref().map(|key| key as _), self.order.is_some_and(|(_, descends)| descends));
        let query = Query { places, rows_at: &mut rows_at, passes, sort_key, descends };
        self.listing.refresh((scene.filter, self.order, columns.len(), inputs), scene.version(), query);
    }

    /// `selects` gives what a click on a row selects. `empty` says what would fill the table.
    pub fn ui<S: Into<Option<Selection>>>(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        columns: &[Column<R>],
        selects: impl Fn(&R) -> S,
        empty: (&str, &str),
    ) {
        let selects = |row: &R| selects(row).into();
        let is_lit = |row: &R| selects(row).is_some_and(|selection| scene.is_lit(selection));
        let is_busy = self.listing.is_busy(ui);
        if self.listing.rows.is_empty() && is_busy {
            return empty_ui(ui, "Listing…", "");
        } else if self.listing.rows.is_empty() {
            let unmatched = ("Nothing matches the filter", "Clear it to see every row.");
            let (title, hint) = if scene.filter.is_empty() { empty } else { unmatched };
            return empty_ui(ui, title, hint);
        }
        if scene.has_keys {
            self.follow_keys(ui, scene, selects);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        // Dividers show only under the pointer.
        ui.visuals_mut().widgets.noninteractive.bg_stroke = egui::Stroke::NONE;
        let shown = fitting(columns, ui.available_width() - 8.0, ui.spacing().item_spacing.x);
        let titles: Vec<&str> = shown.iter().map(|(_, column, _)| column.title).collect();
        // Widths are remembered for each width of the view, so that none is left too wide for it.
        let (id, height) = ((titles, (ui.available_width() / 8.0) as u32), ui.available_height() - ROW_HEIGHT);
        let mut builder = TableBuilder::new(ui).id_salt(id).striped(true).resizable(true).sense(Sense::click());
        builder = builder
            .cell_layout(Layout::left_to_right(Align::Center))
            .auto_shrink(false)
            .stick_to_bottom(self.follows_end);
        builder = builder.min_scrolled_height(0.0).max_scroll_height(height).animate_scrolling(false);
        for (.., width) in &shown {
            builder = builder.column(egui_extras::Column::initial(*width).at_least(24.0).clip(true));
        }
        if !is_busy
            && std::mem::replace(&mut self.revealed, scene.selection) != scene.selection
            && let Some(lit) = self.listing.rows.iter().position(is_lit)
        {
            builder = builder.scroll_to_row(lit, None);
        }
        let table = builder.header(ROW_HEIGHT, |mut header| {
            for &(index, column, _) in &shown {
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
                line.set_selected(is_lit(row));
                for (_, column, _) in &shown {
                    line.col(|ui| column.aligned_ui(ui, |ui| (column.cell)(scene, row).ui(ui, scene)));
                }
                let response = line.response();
                if let Some(selection) = selects(row).filter(|_| response.clicked()) {
                    scene.select(selection);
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
    fn follow_keys(&self, ui: &Ui, scene: &Scene, selects: impl Fn(&R) -> Option<Selection>) {
        let (rows, is_free) =
            (&self.listing.rows, ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none()));
        let pressed = |key| is_free && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
        // Neighbours may select the same thing.
        let is_lit = |row: &&R| selects(row).is_some_and(|selection| scene.is_lit(selection));
        let is_other = |row: &&R| selects(row).is_some() && !is_lit(row);
        let next = match (pressed(egui::Key::ArrowDown), pressed(egui::Key::ArrowUp)) {
            (true, _) => rows.iter().skip_while(|row| !is_lit(row)).find(is_other).or(rows.first()),
            (_, true) => rows.iter().rev().skip_while(|row| !is_lit(row)).find(is_other).or(rows.last()),
            _ => None,
        };
        if let Some(selection) = next.and_then(selects) {
            scene.select(selection);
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

/// The columns that there is room for, each with its place among all and its width.
fn fitting<R>(columns: &[Column<R>], room: f32, gap: f32) -> Vec<(usize, &Column<R>, f32)> {
    let mut shown: Vec<(usize, &Column<R>)> = columns.iter().enumerate().collect();
    loop {
        let fixed: f32 = shown.iter().map(|(_, column)| column.width_in(room).unwrap_or(0.0) + gap).sum();
        let shared = (room - fixed) / shown.iter().filter(|(_, column)| column.width.is_none()).count().max(1) as f32;
        match shown.iter().rposition(|(_, column)| column.is_optional).filter(|_| shared < LEAST_WIDE) {
            Some(last) => drop(shown.remove(last)),
            None => {
                // What still does not fit is taken from all alike.
                let scale = (room / (fixed + shared.max(40.0))).min(1.0);
                let width = |column: &Column<R>| column.width_in(room).unwrap_or(shared.max(40.0)) * scale;
                return shown.into_iter().map(|(index, column)| (index, column, width(column))).collect();
            }
        }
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
