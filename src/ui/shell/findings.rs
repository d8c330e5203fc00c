//! The list of findings, worst first.

use eframe::egui::{self, Align2, Rect, RichText, Sense, Ui, vec2};

use crate::capture::{Finding, FindingId, Presence, Severity, Subject};
use crate::report::Lead;
use crate::rules;
use crate::text::words;
use crate::ui::scene::{Action, Scene, Selection, Wish};
use crate::ui::{theme, widgets};

const ROW_HEIGHT: f32 = 44.0;

/// About what [`ui`] needs to show all.
pub fn height(scene: &Scene) -> f32 {
    let rows = scene.capture.standing_findings().count() + scene.survey.map_or(0, |survey| survey.leads.len());
    20.0 + (ROW_HEIGHT + 2.0) * rows.max(1) as f32
}

pub fn ui(ui: &mut Ui, scene: &Scene) {
    let capture = scene.capture;
    let leads = scene.survey.iter().flat_map(|survey| &survey.leads);
    let leads: Vec<&Lead> = leads.filter(|lead| lead.finding_in(capture).is_none()).collect();
    egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 0)).show(ui, |ui| {
        widgets::heading_ui(ui, "Findings", |ui| {
            for severity in [Severity::Warning, Severity::Error] {
                let count = capture.count_findings(severity) as u64;
                if count > 0 {
                    ui.label(RichText::new(words::plural(count, severity.name())).small().weak());
                }
            }
        });
        if scene.survey.is_some_and(|survey| survey.planned.is_some()) {
            ui.weak("Searching other runs…");
        } else if capture.standing_findings().next().is_none() && leads.is_empty() {
            ui.weak("None so far. Each mistake is listed here as the script makes it.");
        }
        absent_assets_ui(ui, scene);
    });
    let is_unmodelled = |(_, finding): &(FindingId, &Finding)| rules::unmodelled_call::function_of(finding).is_some();
    let (unmodelled, mut ranked): (Vec<_>, Vec<_>) = capture.ranked_findings().into_iter().partition(is_unmodelled);
    if lists_unmodelled_ui(ui, unmodelled.len()) {
        ranked.extend(unmodelled);
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    // The leads come after what this run found wrong, and before its notes.
    let serious = ranked.partition_point(|(_, finding)| finding.diagnosis.severity > Severity::Note);
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
        ui,
        ROW_HEIGHT,
        ranked.len() + leads.len(),
        |ui, visible| {
            for place in visible {
                match place.checked_sub(serious).and_then(|place| leads.get(place)) {
                    Some(lead) => lead_ui(ui, scene, lead),
                    None => {
                        let (id, finding) = ranked[if place < serious { place } else { place - leads.len() }];
                        finding_ui(ui, scene, id, finding);
                    }
                }
            }
        },
    );
}

/// A real game has dozens, which would bury the rest. Gives whether they are wanted.
fn lists_unmodelled_ui(ui: &mut Ui, count: usize) -> bool {
    let id = ui.scope_id().with("lists unmodelled");
    let mut is_wanted = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    if count > 0 {
        let text = RichText::new(format!("List {} not modelled", words::plural(count as u64, "call"))).small().weak();
        egui::Frame::new()
            .inner_margin(egui::Margin::symmetric(8, 0))
            .show(ui, |ui| widgets::checkbox_ui(ui, &mut is_wanted, text));
        ui.data_mut(|data| data.insert_temp(id, is_wanted));
    }
    is_wanted
}

struct Row<'a> {
    title: &'a str,
    severity: Severity,
    place: String,
    when: String,
    /// At its right end.
    tag: String,
    is_lit: bool,
    is_outdated: bool,
}

fn finding_ui(ui: &mut Ui, scene: &Scene, id: FindingId, finding: &Finding) {
    let (diagnosis, is_outdated) = (&finding.diagnosis, scene.capture.is_outdated(id));
    let when =
        if is_outdated { "before reload".to_owned() } else { format!("frame {}", scene.capture.frame_to_show(id)) };
    let row = Row {
        title: &diagnosis.title,
        severity: diagnosis.severity,
        place: scene.capture.sources.short_label(finding.at.site),
        when,
        tag: format!("×{}", words::count(finding.repeats.count)),
        is_lit: scene.is_lit(Selection::Finding(id)),
        is_outdated,
    };
    if row_ui(ui, scene, row).on_hover_text(words::printable(&diagnosis.message)).clicked() {
        scene.select(Selection::Finding(id));
    }
}

/// What the search has found, and this run has not.
fn lead_ui(ui: &mut Ui, scene: &Scene, lead: &Lead) {
    let when = if lead.tape == *scene.tape { "later" } else { "other run" };
    let (place, when, tag) = (lead.short_place.clone(), when.to_owned(), "play".to_owned());
    let row = Row { title: &lead.title, severity: lead.severity, place, when, tag, is_lit: false, is_outdated: false };
    let story = format!("{}\n\nClick to play these steps:\n{}", lead.message, lead.steps.join("\n"));
    let story: Vec<String> = story.lines().map(words::printable).collect();
    if row_ui(ui, scene, row).on_hover_text(story.join("\n")).clicked() {
        scene.actions.push(Action::Replay(Some(Box::new(lead.clone()))));
    }
}

fn row_ui(
    ui: &mut Ui,
    scene: &Scene,
    Row { title, severity, place, when, tag, is_lit, is_outdated }: Row,
) -> egui::Response {
    let palette = scene.palette;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::Role::Button, true, is_lit, format!("{title}, {place} · {when}"))
    });
    if is_lit || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 5.0, if is_lit { palette.selected } else { palette.raised });
    }

    // The shape tells the severity too: a disc, a triangle or a ring.
    let (dot, colour) =
        (rect.min + vec2(13.0, 14.0), if is_outdated { palette.neutral } else { palette.severity(severity) });
    ui.painter().add(match severity {
        Severity::Error => egui::Shape::circle_filled(dot, 4.0, colour),
        Severity::Warning => egui::Shape::convex_polygon(
            [(0.0, -5.0), (5.0, 4.0), (-5.0, 4.0)].map(|(x, y)| dot + vec2(x, y)).to_vec(),
            colour,
            egui::Stroke::NONE,
        ),
        Severity::Note => egui::Shape::circle_stroke(dot, 3.5, (1.2, colour)),
    });
    let count =
        ui.painter().text(rect.right_top() + vec2(-8.0, 14.0), Align2::RIGHT_CENTER, tag, theme::small(), palette.weak);
    let line = |top: f32, right: f32| {
        Rect::from_x_y_ranges(rect.left() + 26.0..=right, rect.top() + top..=rect.top() + top + 16.0)
    };
    let title_colour = if is_lit {
        palette.strong
    } else if is_outdated {
        palette.weak
    } else {
        palette.text
    };
    widgets::text_in(
        ui,
        line(6.0, count.left() - 4.0),
        &words::printable(title),
        egui::FontId::proportional(12.5),
        title_colour,
    );
    let (room, when) = (line(23.0, rect.right() - 4.0), format!(" · {when}"));
    let width = room.width() - widgets::text_width(ui, &when, &theme::small()) - 1.0;
    let place = widgets::fitting_place(ui, &words::printable(&place), &theme::small(), width);
    widgets::text_in(ui, room, &(place + &when), theme::small(), palette.weak);
    response
}

/// They are no finding until something loads them, and yet they make every size too low.
fn absent_assets_ui(ui: &mut Ui, scene: &Scene) {
    let mut absent = scene.capture.assets.catalog.iter().filter(|(_, record)| record.presence != Presence::Present);
    let Some((first, _)) = absent.next() else { return };
    let text = format!("{} missing or unreadable", words::plural(1 + absent.count() as u64, "asset"));
    if ui
        .link(RichText::new(text).color(scene.palette.warning))
        .on_hover_text("Lists them first among the assets")
        .clicked()
    {
        scene.select(Selection::Subject(Subject::Asset(first)));
        scene.actions.push(Action::Show(Wish::AssetList));
    }
}
