//! The references around one asset: who refers to it at the left, and what it refers to at the right.
//!
//! Only one step is drawn each way, and each side scrolls, so it reads the same with any number of assets.

use eframe::egui::{self, Color32, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, pos2, vec2};
use rustc_hash::FxHashSet;

use super::shared::{condition, selected, selection, size_text};
use crate::capture::{AssetId, Presence, Reference, Via};
use crate::text::words;
use crate::ui::scene::Scene;
use crate::ui::{theme, widgets};

const NODE_HEIGHT: f32 = 38.0;
const GAP: f32 = 6.0;

#[derive(Default)]
pub struct GraphPage {
    /// The asset in the middle.
    centre: Option<AssetId>,
}

struct Neighbour<'a> {
    asset: AssetId,
    reference: &'a Reference,
    /// Whether hard references lead from each of the two to the other.
    is_cycle: bool,
    /// Whether the reference is hard, and not soft on trial.
    is_hard: bool,
    /// For what the centre refers to hard: what the centre's load would lose without that.
    saving: Option<u64>,
}

impl GraphPage {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let catalog = &scene.capture.assets.catalog;
        // With no selection it starts from what the game starts with, or else from the best connected.
        let first = || {
            catalog.iter().max_by_key(|(_, record)| (record.is_root, record.references.len())).map(|(asset, _)| asset)
        };
        let centre = *self.centre.insert(selected(scene).or(self.centre).or_else(first).unwrap_or_default());
        let (load, cuts) = (scene.measure(Some(centre)), scene.trial.cuts());

        let from = catalog.referrers(centre).map(|(asset, reference)| {
            let is_hard = reference.is_hard && !cuts.contains(&(asset, centre));
            let is_cycle = is_hard && load.as_ref().is_some_and(|load| load.loads(asset));
            Neighbour { asset, reference, is_cycle, is_hard, saving: None }
        });
        let from: Vec<Neighbour> = from.collect();
        let in_cycle: FxHashSet<AssetId> =
            from.iter().filter(|referrer| referrer.is_cycle).map(|referrer| referrer.asset).collect();
        let to = catalog.references(centre).iter().map(|reference| {
            let (asset, edge) = (reference.target, (centre, reference.target));
            let is_hard = reference.is_hard && !cuts.contains(&edge);
            let saving = load.as_ref().filter(|_| is_hard).map(|load| load.weights.holding.saving(edge));
            Neighbour { asset, reference, is_cycle: is_hard && in_cycle.contains(&asset), is_hard, saving }
        });

        let area = ui.available_rect_before_wrap().shrink2(vec2(0.0, 4.0));
        let width = (area.width() * 0.28).min(300.0);
        let middle = Rect::from_center_size(area.center() + vec2(0.0, 11.0), vec2(width, NODE_HEIGHT));
        side_ui(ui, scene, ("Referred to by", centre), from, area.with_max_x(middle.left()), middle);
        side_ui(ui, scene, ("Refers to", centre), to.collect(), area.with_min_x(middle.right()), middle);
        node_ui(ui, scene, centre, middle, &scene.capture.assets[centre].kind, ui.scope_id());
        let note = load.map_or(String::new(), |load| {
            let (assets, size) = (words::plural(load.footprint.assets, "asset"), words::file_size(load.weights.bytes));
            let before = (load.untried_bytes > load.weights.bytes)
                .then(|| format!("\nin place of {}", words::file_size(load.untried_bytes)));
            format!("its whole load: {assets}\nabout {size} in memory{}", before.unwrap_or_default())
        });
        ui.painter().text(
            middle.center_bottom() + vec2(0.0, 6.0),
            egui::Align2::CENTER_TOP,
            note,
            theme::small(),
            scene.palette.weak,
        );
    }
}

fn side_ui(
    ui: &mut Ui,
    scene: &Scene,
    (title, centre): (&str, AssetId),
    mut neighbours: Vec<Neighbour>,
    area: Rect,
    middle: Rect,
) {
    let is_left = area.center().x < middle.center().x;
    neighbours.retain(|neighbour| scene.passes(&scene.capture.assets[neighbour.asset].name));
    neighbours.sort_by_key(|it| (!it.reference.is_hard, it.is_hard, std::cmp::Reverse(it.saving)));
    let left = if is_left { area.left() } else { area.right() - middle.width() - 10.0 };
    let heading = format!("{title} {}", words::count(neighbours.len() as u64));
    ui.painter().text(pos2(left, area.top()), egui::Align2::LEFT_TOP, heading, theme::bold(12.5), scene.palette.strong);

    let below = area.with_min_y(area.top() + 22.0);
    let spare = (below.height() - neighbours.len() as f32 * (NODE_HEIGHT + GAP) + GAP).max(0.0);
    let mut side = ui.new_child(
        egui::UiBuilder::new().id_salt((title, centre)).max_rect(below.with_min_y(below.top() + spare / 2.0)),
    );
    side.spacing_mut().item_spacing.y = GAP;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        &mut side,
        NODE_HEIGHT,
        neighbours.len(),
        |ui, visible| {
            for place in visible {
                let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), NODE_HEIGHT), Sense::hover());
                let (neighbour, rect) = (&neighbours[place], Rect::from_min_size(pos2(left, row.top()), middle.size()));
                let ends = if is_left {
                    (rect.right_center(), middle.left_center())
                } else {
                    (middle.right_center(), rect.left_center())
                };
                edge_ui(ui, scene, neighbour, ends);
                node_ui(ui, scene, neighbour.asset, rect, &describe(neighbour), ui.scope_id().with(place));
                if neighbour.reference.is_hard {
                    let edge = if is_left { (neighbour.asset, centre) } else { (centre, neighbour.asset) };
                    let corner = Rect::from_min_size(rect.right_bottom() - vec2(20.0, 20.0), vec2(18.0, 18.0));
                    let mut inside = ui.new_child(egui::UiBuilder::new().id_salt(place).max_rect(corner));
                    inside.spacing_mut().interact_size = corner.size();
                    widgets::soft_switch_ui(&mut inside, scene, edge, "");
                }
            }
        },
    );
}

fn describe(Neighbour { reference, is_cycle, is_hard, saving, .. }: &Neighbour) -> String {
    if reference.is_hard && !is_hard {
        return "soft on trial".to_owned();
    }
    let saves = saving.filter(|bytes| *bytes > 0).map(|bytes| format!("costs {}, ", words::file_size(bytes)));
    let via = match &reference.via {
        Via::File | Via::EditorOnly | Via::Parent | Via::External => String::new(),
        Via::Property { name, .. } => format!(" .{name}"),
        Via::Line(line) => format!(", line {line}"),
    };
    format!("{}{}{}{via}", saves.unwrap_or_default(), if *is_cycle { "cycle, " } else { "" }, reference.kind())
}

fn edge_ui(
    ui: &Ui,
    scene: &Scene,
    Neighbour { reference, is_cycle, is_hard, .. }: &Neighbour,
    (from, to): (Pos2, Pos2),
) {
    let (palette, to) = (scene.palette, to - vec2(4.0, 0.0));
    let colour = if *is_cycle {
        palette.warning
    } else if reference.is_hard && !is_hard {
        palette.good
    } else {
        palette.weak
    };
    let bend = vec2((to.x - from.x) / 2.0, 0.0);
    let curve = egui::epaint::CubicBezierShape::from_points_stroke(
        [from, from + bend, to - bend, to],
        false,
        Color32::TRANSPARENT,
        Stroke::NONE,
    );
    let (points, stroke) = (curve.flatten(Some(0.3)), Stroke::new(1.2, colour));
    ui.painter().extend(if *is_hard {
        vec![Shape::line(points, stroke)]
    } else {
        Shape::dashed_line(&points, stroke, 4.0, 4.0)
    });
    ui.painter().rect_filled(
        Rect::from_center_size(to, vec2(7.0, 7.0)),
        if reference.is_class { 0.0 } else { 4.0 },
        colour,
    );
}

fn node_ui(ui: &Ui, scene: &Scene, asset: AssetId, rect: Rect, caption: &str, id: egui::Id) {
    let (record, palette, condition) = (&scene.capture.assets[asset], scene.palette, condition(scene, asset));
    let response = ui.interact(rect, id.with(asset), Sense::click());
    response
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{}, {caption}", record.leaf())));
    let fill = if scene.is_lit(selection(asset)) { palette.selected } else { palette.panel };
    let outline = if response.hovered() || response.has_focus() { palette.link } else { palette.line };
    ui.painter().rect(rect, 5.0, fill, (1.0, outline), StrokeKind::Inside);
    if let Some((_, colour)) = condition {
        ui.painter().rect_filled(rect.shrink(4.0).with_max_x(rect.left() + 7.0), 1.5, colour);
    }

    let (figure, ink) = condition
        .filter(|_| record.presence != Presence::Present)
        .map_or((size_text(record), palette.weak), |(name, ink)| (name.to_owned(), ink));
    let figure =
        ui.painter().text(rect.right_top() + vec2(-6.0, 11.0), egui::Align2::RIGHT_CENTER, figure, theme::small(), ink);
    let line = |top: f32| Rect::from_min_size(rect.min + vec2(12.0, top), vec2(rect.width() - 16.0, 16.0));
    widgets::text_in(
        ui,
        line(3.0).with_max_x(figure.left() - 4.0),
        &words::printable(record.leaf()),
        egui::FontId::proportional(12.5),
        palette.strong,
    );
    widgets::text_in(ui, line(19.0).with_max_x(rect.right() - 22.0), caption, theme::small(), palette.weak);
    let state = condition.map_or("not loaded", |(name, _)| name);
    if response.on_hover_text(format!("{}\n{}, {state}\n{caption}", record.name, record.kind)).clicked() {
        scene.select(selection(asset));
    }
}
