//! The buffer inside one frame: its fill level, and a map of its slots at any allocation.

use eframe::egui::{self, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use egui_plot::{FilledArea, PlotBounds, Points, VLine};

use crate::capture::{Allocation, Frame, Replay, SLOT_BYTES, Subject, TempFrame, TempId};
use crate::text::words;
use crate::ui::scene::{Scene, Selection};
use crate::ui::widgets::{self, chart};

const LEVEL_HEIGHT: f32 = 26.0;

#[derive(Default)]
pub struct SlotMap {
    /// How many allocations in the user has put the slider, for that frame and selection.
    chosen: Option<(Frame, Option<Selection>, usize)>,
}

/// Square cells in rows, each standing for the same number of slots.
struct Grid {
    area: Rect,
    pitch: f32,
    columns: usize,
    cells: usize,
    slots_per_cell: usize,
}

impl Grid {
    /// The largest cells that show every slot, or else the smallest that can be seen.
    fn fitting(area: Rect, slots: usize) -> Self {
        let with_pitch = |pitch: f32| {
            let (columns, rows) = (((area.width() / pitch) as usize).max(1), ((area.height() / pitch) as usize).max(1));
            Self { area, pitch, columns, cells: columns * rows, slots_per_cell: slots.div_ceil(columns * rows).max(1) }
        };
        (5..=14)
            .rev()
            .map(|pitch| with_pitch(pitch as f32))
            .find(|grid| grid.slots_per_cell == 1)
            .unwrap_or(with_pitch(5.0))
    }

    fn rect(&self, cell: usize) -> Rect {
        let corner =
            self.area.min.round() + vec2((cell % self.columns) as f32, (cell / self.columns) as f32) * self.pitch;
        Rect::from_min_size(corner, egui::Vec2::splat(self.pitch - if self.pitch > 8.0 { 2.0 } else { 1.0 }))
    }

    fn slot_at(&self, pointer: egui::Pos2) -> usize {
        let offset = (pointer - self.area.min.round()) / self.pitch;
        (offset.y as usize * self.columns + (offset.x as usize).min(self.columns - 1)) * self.slots_per_cell
    }
}

impl SlotMap {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene, temps: &TempFrame, replay: &Replay, height: f32) {
        let total = replay.allocations.len();
        let chosen = self.chosen.filter(|(frame, selection, _)| (*frame, *selection) == (scene.frame, scene.selection));
        let before = chosen.map_or_else(|| natural_position(scene, replay), |(_, _, position)| position).min(total);
        let mut position = before;

        ui.horizontal(|ui| {
            ui.label(widgets::strong(ui, format!("Slots in frame {}", scene.frame)));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let text = format!("allocation {} of {}", words::count(position as u64), words::count(total as u64));
                ui.add_sized([140.0, 20.0], egui::Label::new(RichText::new(text).small().weak()).truncate());
                for (sign, name, next) in [
                    ("+", "Next allocation", (position + 1).min(total)),
                    ("−", "Previous allocation", position.saturating_sub(1)),
                ] {
                    let button = ui.small_button(sign).on_hover_text(name);
                    widgets::name(&button, name);
                    position = if button.clicked() { next } else { position };
                }
                ui.spacing_mut().slider_width = (ui.available_width() - 16.0).max(40.0);
                ui.visuals_mut().selection.bg_fill = scene.palette.accent;
                widgets::name(
                    &ui.add(egui::Slider::new(&mut position, 0..=total).show_value(false).smart_aim(false)),
                    "Allocation",
                );
            });
        });
        level_ui(ui, scene, replay, temps.peak() / SLOT_BYTES, &mut position);
        if position != before {
            self.chosen = Some((scene.frame, scene.selection, position));
        }
        if let Some(allocation) = map_ui(ui, scene, temps, replay, position, height - LEVEL_HEIGHT) {
            let selection = Selection::Subject(Subject::Temp(TempId { frame: scene.frame, allocation }));
            self.chosen = Some((scene.frame, Some(selection), position));
            scene.select(selection);
        }
    }
}

/// Where the script stands, or the moment of the selected stale use, or else the moment when the buffer was fullest.
fn natural_position(scene: &Scene, replay: &Replay) -> usize {
    let used = scene
        .finding()
        .filter(|finding| finding.at.frame == scene.frame)
        .and_then(|finding| finding.diagnosis.slot.as_ref());
    let is_now = scene.debug.standing.is_some() && scene.frame == scene.capture.last_frame();
    if is_now {
        return replay.allocations.len();
    }
    used.map_or(replay.fullest.0, |story| story.allocations_before_use as usize)
}

fn level_ui(ui: &mut Ui, scene: &Scene, replay: &Replay, peak_slots: u32, position: &mut usize) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), LEVEL_HEIGHT), Sense::hover());
    let (total, palette) = (replay.allocations.len(), scene.palette);
    let step = total.div_ceil(area.width().max(1.0) as usize).max(1);
    let (mut edges, mut levels) = (Vec::new(), Vec::new());
    for (index, group) in replay.allocations.chunks(step).enumerate() {
        edges.extend([index * step, index * step + group.len()].map(|edge| edge as f64));
        // With no rewind, the level only rises.
        let group = if replay.rewinds.is_empty() { &group[group.len() - 1..] } else { group };
        levels.extend([f64::from(group.iter().map(Allocation::end_slot).max().unwrap_or(0)); 2]);
    }
    let level = FilledArea::new("level", &edges, &vec![0.0; edges.len()], &levels)
        .fill_color(palette.tint(palette.neutral, 0.7));
    let mut rewinds: Vec<[f64; 2]> = replay
        .rewinds
        .iter()
        .map(|rewind| [(rewind.after as usize / step * step) as f64, rewind.to_slot.into()])
        .collect();
    rewinds.dedup_by_key(|[x, _]| *x);
    let bounds = PlotBounds::from_min_max([0.0, 0.0], [total as f64, f64::from(peak_slots.max(1))]);
    let here = VLine::new("position", *position as f64).color(palette.strong).allow_hover(false);
    let response = chart::plot_ui(ui, "Fill level", area, bounds, |plot| {
        plot.add(level.allow_hover(false));
        plot.points(Points::new("rewinds", rewinds).color(palette.warning).radius(2.5).allow_hover(false));
        plot.vline(here);
    });
    if let Some(pointer) = response.interact_pointer_pos() {
        *position = (((pointer.x - area.left()) / area.width() * total as f32).round() as usize).min(total);
    }
    response.on_hover_text_at_pointer("The fill level through this frame. Each orange dot is a rewind.");
}

/// Gives the allocation that was clicked.
fn map_ui(ui: &mut Ui, scene: &Scene, temps: &TempFrame, replay: &Replay, position: usize, height: f32) -> Option<u32> {
    let palette = scene.palette;
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Slot map"));
    let marked = marked_slot(scene, replay);
    let grid = Grid::fitting(area, (temps.peak() / SLOT_BYTES).max(marked.map_or(0, |(slot, _)| slot + 1)) as usize);
    let mut live = replay.live_after(position);
    if scene.debug.standing.is_some() && position == replay.allocations.len() {
        live.retain(|index| replay.ended_by(&replay.allocations[*index as usize]).is_none());
    }
    let occupant = |slot: usize| {
        let index =
            *live.get(live.partition_point(|index| replay.allocations[*index as usize].end_slot() as usize <= slot))?;
        Some((index, &replay.allocations[index as usize]))
    };

    let lit_line = matches!(scene.selection, Some(Selection::Line(_))).then(|| scene.line()).flatten();
    let cells = grid.cells.min(((temps.capacity_bytes / SLOT_BYTES) as usize).div_ceil(grid.slots_per_cell));
    widgets::blocks_ui(
        ui,
        (0..cells).map(|cell| {
            let colour = occupant(cell * grid.slots_per_cell).map_or(palette.panel, |(_, made)| {
                let is_dimmed = lit_line.is_some_and(|line| line != made.site().line());
                palette.tint(palette.temp(made.kind()), if is_dimmed { 0.25 } else { 0.85 })
            });
            (grid.rect(cell), colour)
        }),
    );
    if let Some((slot, colour)) = marked {
        let ring = grid.rect(slot as usize / grid.slots_per_cell).expand(1.0);
        ui.painter().rect_stroke(ring, 3.0, Stroke::new(4.0, palette.background), StrokeKind::Outside);
        ui.painter().rect_stroke(ring, 3.0, Stroke::new(2.0, colour), StrokeKind::Outside);
    }

    let (index, made) = occupant(grid.slot_at(response.hover_pos()?))?;
    let value = scene.capture.kept.temps(scene.frame).and_then(|values| replay.value(made, values));
    let response = response.on_hover_ui_at_pointer(|ui| {
        let sources = &scene.capture.sources;
        ui.label(widgets::strong(ui, format!("{} in slot {}", made.kind().name(), words::count(made.slot.into()))));
        ui.monospace(value.map_or("value not kept".to_owned(), |value| value.to_string()));
        ui.weak(format!("{}\n{}", sources.label(made.site()), sources.code(made.site())));
        if grid.slots_per_cell > 1 {
            ui.weak(format!("The first of {} slots in this cell.", grid.slots_per_cell));
        }
    });
    response.clicked().then_some(index)
}

/// The slot of the selected stale use, or of the selected temporary.
fn marked_slot(scene: &Scene, replay: &Replay) -> Option<(u32, egui::Color32)> {
    let Subject::Temp(id) = scene.subject()? else { return None };
    match scene.finding() {
        Some(finding) if finding.at.frame == scene.frame => {
            Some((finding.diagnosis.slot.as_ref()?.slot, scene.palette.error))
        }
        _ if id.frame == scene.frame => {
            Some((replay.allocations.get(id.allocation as usize)?.slot, scene.palette.strong))
        }
        _ => None,
    }
}
