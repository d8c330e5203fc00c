//! The lines of the Source view, with their gutter.

use eframe::egui::{self, Align2, Color32, Rect, Sense, Shape, Ui, pos2, vec2};
use rustc_hash::FxHashMap;

use crate::capture::{FileId, FindingId, Frame, HandleKind, Line, Made, Site, SourceFile, TempKind};
use crate::report::Survey;
use crate::runner::{Breakpoint, Stop};
use crate::syntax::{Token, Tree, path_ending, tokenize};
use crate::text::words;
use crate::ui::scene::{Action, Scene, Selection};
use crate::ui::theme;
use crate::ui::widgets::code::{LONGEST_LINE, coloured};
use crate::ui::widgets::{replay_of, tree};

pub const LINE_HEIGHT: f32 = 18.0;
const COUNT_WIDTH: f32 = 46.0;
const NUMBER_WIDTH: f32 = 52.0;
/// A narrower view leaves the counts out, for the code's sake.
const ROOMY: f32 = 400.0;
const MOST_HOVERED_ROWS: usize = 16;
/// The gutter's columns, each with what it counts.
const COUNTS: [(&str, &str); 3] = [
    ("temps", "Temporaries made in this frame"),
    ("boxes", "Boxes and other userdata made so far"),
    ("spawns", "Units and other handles made so far"),
];

type Tokens = Vec<(Token, String)>;

/// What is known of one line.
#[derive(Default)]
struct Notes {
    site: Option<Site>,
    counts: [u64; 3],
    finding: Option<FindingId>,
}

#[derive(Default)]
pub struct Lines {
    file: Option<FileId>,
    tokens: Vec<Tokens>,
    /// What would stand in the way of each line.
    obstacles: FxHashMap<u32, String>,
    /// The capture, the frame and the revision that the notes are of.
    version: Option<(u64, Frame, u64)>,
    notes: FxHashMap<u32, Notes>,
    /// Those of the gutter's columns that have had anything in this file.
    columns: Vec<usize>,
    is_roomy: bool,
}

impl Lines {
    pub fn prepare(&mut self, ui: &Ui, scene: &Scene, file: FileId, text: &SourceFile) {
        if self.file != Some(file) {
            let obstacles = Tree::parse(text.text().as_bytes().into()).obstacles();
            *self = Self { file: Some(file), tokens: lines_of_tokens(text), obstacles, ..Self::default() };
        }
        self.is_roomy = ui.available_width() >= ROOMY;
        let version = Some((scene.capture_number, scene.frame, scene.capture.revision));
        if std::mem::replace(&mut self.version, version) != version {
            self.notes = notes(ui, scene, file);
            let is_used =
                |column: &usize| self.columns.contains(column) || self.notes.values().any(|it| it.counts[*column] > 0);
            self.columns = (0..COUNTS.len()).filter(is_used).collect();
        }
    }

    /// Each column that is shown, with its place in the row.
    fn cells(&self, row: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let cell = move |place: usize| {
            Rect::from_min_size(row.min + vec2(place as f32 * COUNT_WIDTH, 0.0), vec2(COUNT_WIDTH, LINE_HEIGHT))
        };
        self.columns.iter().filter(|_| self.is_roomy).enumerate().map(move |(place, column)| (*column, cell(place)))
    }

    pub fn titles_ui(&self, ui: &mut Ui, scene: &Scene) {
        if !self.is_roomy {
            return;
        }
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover());
        for (column, cell) in self.cells(row) {
            let (title, meaning) = COUNTS[column];
            ui.painter().text(
                cell.right_center(),
                Align2::RIGHT_CENTER,
                title,
                theme::small(),
                count_colour(scene, column),
            );
            ui.interact(cell, ui.scope_id().with(title), Sense::hover()).on_hover_text(meaning);
        }
    }

    pub fn ui(&self, ui: &mut Ui, scene: &Scene, file: &SourceFile, line: Line, is_selected: bool) {
        let (palette, none, stands) = (scene.palette, Notes::default(), scene.debug.line() == Some(line));
        let (notes, never_ran) = (self.notes.get(&line.number).unwrap_or(&none), !stands && never_ran(scene, line));
        let tokens = self.tokens[line.number as usize - 1].iter().map(|(token, text)| (*token, text.as_str()));
        let code = ui.painter().layout_job(coloured(tokens, palette, if never_ran { 0.42 } else { 1.0 }));
        let finding = notes.finding.map(|id| &scene.capture.findings[id.index()].diagnosis);
        let colour = finding.map_or(palette.weak, |finding| palette.severity(finding.severity));
        let obstacle = self
            .obstacles
            .get(&line.number)
            .filter(|_| scene.debug.standing.is_none() && starts_unrun_lines(scene, line));
        let remark = finding.map(|finding| words::printable(&finding.title)).or(obstacle.cloned()).unwrap_or_default();
        let remark = ui.painter().layout_no_wrap(remark, theme::small(), colour);

        let gutter = self.cells(Rect::ZERO).count() as f32 * COUNT_WIDTH + NUMBER_WIDTH;
        let width = (gutter + code.size().x + remark.size().x + 30.0).max(ui.available_width());
        let (row, response) = ui.allocate_exact_size(vec2(width, LINE_HEIGHT), Sense::CLICK);
        response.widget_info(|| {
            let counts = COUNTS.iter().zip(notes.counts).filter(|(_, count)| *count > 0);
            let counts: String = counts.map(|((name, _), count)| format!(", {count} {name}")).collect();
            let state = if stands {
                ", stands here"
            } else if never_ran {
                ", never ran"
            } else {
                ""
            };
            let label = format!("Line {}{counts}{state}: {} {}", line.number, code.text().trim(), remark.text());
            egui::WidgetInfo::labeled(egui::Role::Label, true, label)
        });
        let fill = stands.then(|| palette.tint(palette.standing, 0.24)).or(is_selected.then_some(palette.selected));
        if let Some(fill) =
            fill.or(finding.map(|_| palette.tint(colour, 0.14))).or(response.hovered().then_some(palette.panel))
        {
            ui.painter().rect_filled(row, 0.0, fill);
        }
        for (column, cell) in self.cells(row).filter(|(column, _)| notes.counts[*column] > 0) {
            let count = notes.counts[column];
            let text = if count < 100_000 { words::count(count) } else { format!("{}k", count / 1000) };
            ui.painter().text(
                cell.right_center(),
                Align2::RIGHT_CENTER,
                text,
                theme::small(),
                count_colour(scene, column),
            );
        }
        let at = |x: f32, height: f32| pos2(row.left() + x, row.center().y - height / 2.0);
        let origin = at(gutter, code.size().y);
        let hovered = response.hover_pos().and_then(|pointer| path_at(&code, pointer - origin));
        ui.painter().galley(at(gutter + code.size().x + 16.0, remark.size().y), remark, colour);
        ui.painter().galley(origin, code, palette.text);
        let number =
            Rect::from_min_size(at(gutter - NUMBER_WIDTH, LINE_HEIGHT), vec2(NUMBER_WIDTH - 12.0, LINE_HEIGHT));
        number_ui(ui, scene, file, line, number);
        if stands {
            let corners = [(2.0, -4.5), (10.0, 0.0), (2.0, 4.5)].map(|(x, y)| number.right_center() + vec2(x, y));
            ui.painter().add(Shape::convex_polygon(corners.to_vec(), palette.standing, egui::Stroke::NONE));
        }

        let selects = notes.finding.map(Selection::Finding).or(notes.site.map(Selection::Line));
        if response.double_clicked() && scene.has_files {
            scene.actions.push(Action::Edit(line));
        } else if let Some(selection) = selects.filter(|_| response.clicked()) {
            scene.select(selection);
        }
        let is_in_scope = scene.debug.line().is_none_or(|standing| standing.file == line.file);
        if !hovered.filter(|_| is_in_scope).is_some_and(|path| value_ui(scene, &response, path))
            && let Some(finding) = finding
        {
            response.on_hover_text_at_pointer(words::printable(&finding.message));
        }
    }
}

/// The name under the pointer, with those that lead to it: `self.trail` in `self.trail.best`.
fn path_at(code: &egui::Galley, offset: egui::Vec2) -> Option<String> {
    let text = code.text();
    let letters = code.cursor_from_pos(offset - vec2(3.0, 0.0)).index;
    let (pointed, _) = text.char_indices().nth(letters.into()).filter(|_| offset.x >= 0.0)?;
    let mut end = 0;
    let (token, _) = tokenize(text).into_iter().find(|(_, piece)| {
        end += piece.len();
        end > pointed
    })?;
    path_ending(&text[..end]).filter(|_| token == Token::Name).map(str::to_owned)
}

/// Gives whether the path has a value to show.
fn value_ui(scene: &Scene, response: &egui::Response, path: String) -> bool {
    let Some(sight) = scene.debug.sight else { return false };
    let Some(variable) = sight.hovered.as_ref().filter(|variable| variable.name == path) else {
        if scene.debug.look.hovered.as_ref() != Some(&path) {
            scene.actions.push(Action::Hover(path));
        }
        return false;
    };
    response.clone().on_hover_ui_at_pointer(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let members = variable.children.iter().take(MOST_HOVERED_ROWS).map(|member| (member, 1));
        for (variable, depth) in [(variable, 0)].into_iter().chain(members) {
            tree::row_ui(ui, scene, &tree::TreeRow::leaf(variable, depth), 380.0);
        }
    });
    true
}

fn count_colour(scene: &Scene, column: usize) -> Color32 {
    [scene.palette.temp(TempKind::Vector3), scene.palette.series[3], scene.palette.handle(HandleKind::Unit)][column]
}

/// The whole file is read as one, so that long comments and strings keep their colour.
fn lines_of_tokens(file: &SourceFile) -> Vec<Tokens> {
    let text = file.text();
    let (mut lines, mut line, mut length) = (Vec::new(), Vec::new(), 0);
    for (token, piece) in tokenize(&text) {
        for part in piece.split_inclusive('\n') {
            let shown = part.trim_end_matches('\n');
            let shown = &shown[..shown.floor_char_boundary(LONGEST_LINE.saturating_sub(length))];
            if !shown.is_empty() {
                line.push((token, words::printable(shown).replace('\t', "    ")));
            }
            length += part.len();
            if part.ends_with('\n') {
                lines.push(std::mem::take(&mut line));
                length = 0;
            }
        }
    }
    lines
}

fn notes(ui: &Ui, scene: &Scene, file: FileId) -> FxHashMap<u32, Notes> {
    let (capture, mut by_site) = (scene.capture, FxHashMap::<Site, Notes>::default());
    let mut temps = vec![0; Site::of_line(capture.sources.lines.len()).0 as usize];
    for made in &replay_of(ui, capture, scene.frame).allocations {
        if let Some(count) = temps.get_mut(made.site().line().0 as usize) {
            *count += 1;
        }
    }
    for (site, count) in (0..).map(Site).zip(temps).filter(|(_, count)| *count > 0) {
        by_site.entry(site).or_default().counts[0] = count;
    }
    // An actor comes with its unit, and is no spawn of its own.
    for line in capture.tallies().filter(|line| line.made != Made::Handle(HandleKind::Actor)) {
        let column = if matches!(line.made, Made::Handle(_)) { 2 } else { 1 };
        by_site.entry(line.site.line()).or_default().counts[column] += line.at(scene.frame).made;
    }
    let is_known = |id| capture.was_found_by(id, scene.frame) || scene.is_lit(Selection::Finding(id));
    for (id, finding) in capture.ranked_findings().into_iter().filter(|(id, _)| is_known(*id)) {
        by_site.entry(finding.at.site.line()).or_default().finding.get_or_insert(id);
    }
    let lines = capture.sources.lines.iter().enumerate().filter(|(_, line)| line.file == file);
    let sites = lines.map(|(index, line)| (line.number, Site::of_line(index)));
    sites
        .map(|(number, site)| (number, Notes { site: Some(site), ..by_site.remove(&site).unwrap_or_default() }))
        .collect()
}

fn never_ran(scene: &Scene, Line { file, number }: Line) -> bool {
    let in_no_other = |survey: &Survey| survey.has_skipped(&scene.capture.sources[file].path, number);
    scene.capture.coverage.never_ran(file, number, scene.frame) && scene.searched().is_none_or(in_no_other)
}

/// Whether it never ran, and the last line of code above it did.
fn starts_unrun_lines(scene: &Scene, line: Line) -> bool {
    let Some(outline) = scene.capture.coverage.outlines.get(&line.file) else { return false };
    let above = (1..line.number).rfind(|number| outline.block_of(*number).is_some());
    never_ran(scene, line) && above.is_some_and(|number| !never_ran(scene, Line { number, ..line }))
}

/// A click on it sets a breakpoint, and a right click asks for a condition.
fn number_ui(ui: &mut Ui, scene: &Scene, file: &SourceFile, line: Line, area: Rect) {
    ui.painter().text(area.right_center(), Align2::RIGHT_CENTER, line.number, theme::code(), scene.palette.weak);
    let outline = scene.recording.coverage.outlines.get(&line.file);
    if !scene.has_files || outline.is_some_and(|outline| outline.block_of(line.number).is_none()) {
        return;
    }
    let set = scene.stops.iter().find_map(|stop| stop.on_line(&file.path, line.number));
    let name = format!("Breakpoint on line {}", line.number);
    let response = ui.interact(area, ui.scope_id().with(line.number), Sense::CLICK);
    let response = response.on_hover_text(format!("{name}. Right-click for a condition."));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
    let (plain, dot) = (Breakpoint::at(&file.path, line.number), area.left_center() + vec2(8.0, 0.0));
    ui.painter().add(match set {
        Some(set) if *set != plain => Shape::circle_stroke(dot, 3.5, (2.0, scene.palette.error)),
        Some(_) => Shape::circle_filled(dot, 4.5, scene.palette.error),
        None if response.hovered() => Shape::circle_filled(dot, 4.5, scene.palette.tint(scene.palette.error, 0.4)),
        None => Shape::Noop,
    });
    if response.clicked() {
        scene.actions.push(Action::ToggleStop(Stop::Line(set.cloned().unwrap_or(plain))));
    } else if response.secondary_clicked() {
        scene.actions.push(Action::EditBreakpoint(set.cloned().unwrap_or(plain)));
    }
}
