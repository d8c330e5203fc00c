//! The Source view: a file, with what each line made, its findings, and what never ran.

use eframe::egui::{self, Align2, Color32, Rect, RichText, Sense, Ui, pos2, vec2};
use rustc_hash::FxHashMap;

use crate::capture::{FileId, FindingId, Frame, HandleKind, Line, Made, Site, SourceFile, TempKind};
use crate::report::Survey;
use crate::runner::{Breakpoint, Stop};
use crate::syntax::{Token, Tree, tokenize};
use crate::text::words;
use crate::ui::scene::{Action, Scene, Selection};
use crate::ui::theme;
use crate::ui::widgets::code::{LONGEST_LINE, coloured};
use crate::ui::widgets::{self, replay_of};

const LINE_HEIGHT: f32 = 18.0;
const COUNT_WIDTH: f32 = 50.0;
const NUMBER_WIDTH: f32 = 52.0;
const GUTTER_WIDTH: f32 = 3.0 * COUNT_WIDTH + NUMBER_WIDTH;
/// The gutter's columns, each with what it counts.
const COUNTS: [(&str, &str); 3] = [
    ("temps", "Temporaries made in this frame"),
    ("boxes", "Boxes and other userdata made so far"),
    ("spawns", "Units and other handles made so far"),
];

type Tokens = Vec<(Token, String)>;
/// The file, the frame and the capture's revision.
type Version = (FileId, Frame, u64);

/// What is known of one line.
#[derive(Default)]
struct Notes {
    site: Option<Site>,
    counts: [u64; 3],
    finding: Option<FindingId>,
}

#[derive(Default)]
pub struct SourceView {
    pub shows_unrun: bool,
    /// Chosen from that list.
    wanted: Option<Line>,
    file: FileId,
    /// The selected line that was last brought into view, and how many files there were then.
    followed: (Option<Line>, usize),
    tokens: Option<(FileId, Vec<Tokens>)>,
    /// What would stand in the way of each line.
    obstacles: Option<(FileId, FxHashMap<u32, String>)>,
    notes: Option<(Version, FxHashMap<u32, Notes>)>,
}

impl SourceView {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let sources = &scene.capture.sources;
        if sources.files.is_empty() {
            return widgets::empty_ui(ui, "No script has run", "Each file appears here as the run read it.");
        }
        let selected = scene.selection.and_then(|selection| selection.line(scene.capture));
        if self.shows_unrun {
            ui.horizontal(|ui| self.modes_ui(ui));
            self.wanted = super::unrun::ui(ui, scene);
            (self.shows_unrun, self.followed.0) = (self.shows_unrun && self.wanted.is_none(), selected);
            return;
        }
        let wanted = self.wanted.take();
        let (followed, known_files) = std::mem::replace(&mut self.followed, (selected, sources.files.len()));
        let newer =
            (known_files..sources.files.len()).rfind(|file| sources.files[*file].path == sources[self.file].path);
        let jump = wanted.or(selected.filter(|_| selected != followed));
        self.file = jump.map(|line| line.file).or(newer.map(|file| FileId(file as u32))).unwrap_or(self.file);
        self.header_ui(ui, scene, selected);

        let (file, version) = (self.file, (self.file, scene.frame, scene.capture.revision));
        self.tokens.take_if(|(of, _)| *of != file);
        self.notes.take_if(|(of, _)| *of != version);
        self.obstacles.take_if(|(of, _)| *of != file);
        let (_, obstacles) = self.obstacles.get_or_insert_with(|| (file, obstacles_in(&sources[file])));
        let (_, tokens) = self.tokens.get_or_insert_with(|| (file, lines_of_tokens(&sources[file])));
        let (_, notes) = self.notes.get_or_insert_with(|| (version, notes(ui, scene, file)));
        let passes = |number: &u32| scene.passes(sources[file].line(*number).unwrap_or_default());
        let numbers: Vec<u32> = (1..=sources[file].line_count()).filter(passes).collect();

        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = egui::ScrollArea::both().id_salt(&sources[file].path).auto_shrink(false);
        if let Some(line) = wanted
            .or(jump.filter(|_| !matches!(scene.selection, Some(Selection::Reload(_))) && !ui.ui_contains_pointer()))
        {
            let top = numbers.partition_point(|number| *number < line.number) as f32 * LINE_HEIGHT;
            area = area.vertical_scroll_offset((top - ui.available_height() / 3.0).max(0.0));
        }
        area.show_rows(ui, LINE_HEIGHT, numbers.len(), |ui, visible| {
            for &number in &numbers[visible] {
                let (line, none) = (Line { file, number }, Notes::default());
                let is_selected = selected == Some(line) && !matches!(scene.selection, Some(Selection::Reload(_)));
                line_ui(
                    ui,
                    scene,
                    line,
                    &tokens[number as usize - 1],
                    notes.get(&number).unwrap_or(&none),
                    obstacles.get(&number).filter(|_| starts_unrun_lines(scene, line)),
                    is_selected,
                );
            }
        });
    }

    fn modes_ui(&mut self, ui: &mut Ui) {
        ui.selectable_value(&mut self.shows_unrun, false, "Code");
        ui.selectable_value(&mut self.shows_unrun, true, "Did not run");
    }

    fn header_ui(&mut self, ui: &mut Ui, scene: &Scene, selected: Option<Line>) {
        let sources = &scene.capture.sources;
        let name = |file: FileId| {
            let later = sources.files[file.index() + 1..].iter().any(|other| other.path == sources[file].path);
            format!("{}{}", words::printable(&sources[file].path), if later { "  (older version)" } else { "" })
        };
        ui.horizontal(|ui| {
            self.modes_ui(ui);
            egui::ComboBox::from_id_salt("file").selected_text(name(self.file)).height(400.0).show_ui(ui, |ui| {
                let mut files: Vec<FileId> = (0..sources.files.len() as u32).map(FileId).collect();
                files.sort_by_key(|file| &sources[*file].path);
                for file in files {
                    ui.selectable_value(&mut self.file, file, name(file));
                }
            });
            if scene.has_files && ui.button("Open in editor").clicked() {
                let line = selected.filter(|line| line.file == self.file);
                scene.actions.push(Action::Edit(line.unwrap_or(Line { file: self.file, number: 1 })));
            }
            if scene.capture.coverage.outlines.contains_key(&self.file) {
                let meaning = match scene.searched() {
                    Some(survey) => format!("Dimmed lines ran in none of {}", words::plural(survey.runs as u64, "run")),
                    None => format!("Dimmed lines had not run by frame {}", scene.frame),
                };
                ui.add(egui::Label::new(RichText::new(meaning).small().weak()).truncate());
            }
        });
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover());
        for (column, (title, meaning)) in COUNTS.into_iter().enumerate() {
            let cell = count_cell(row, column);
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
}

fn count_cell(row: Rect, column: usize) -> Rect {
    Rect::from_min_size(row.min + vec2(column as f32 * COUNT_WIDTH, 0.0), vec2(COUNT_WIDTH - 2.0, LINE_HEIGHT))
}

fn count_colour(scene: &Scene, column: usize) -> Color32 {
    [scene.palette.temp(TempKind::Vector3), scene.palette.series[3], scene.palette.handle(HandleKind::Unit)][column]
}

fn whole_text(file: &SourceFile) -> String {
    file.lines().flat_map(|line| [line, "\n"]).collect()
}

/// The whole file is read as one, so that long comments and strings keep their colour.
fn lines_of_tokens(file: &SourceFile) -> Vec<Tokens> {
    let text = whole_text(file);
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
    for made in &replay_of(ui, capture, scene.frame).allocations {
        by_site.entry(made.site().line()).or_default().counts[0] += 1;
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

fn obstacles_in(file: &SourceFile) -> FxHashMap<u32, String> {
    Tree::parse(whole_text(file).as_bytes().into()).obstacles()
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

fn line_ui(
    ui: &mut Ui,
    scene: &Scene,
    line: Line,
    tokens: &[(Token, String)],
    notes: &Notes,
    obstacle: Option<&String>,
    is_selected: bool,
) {
    let (capture, palette) = (scene.capture, scene.palette);
    let never_ran = never_ran(scene, line);
    let code = coloured(
        tokens.iter().map(|(token, text)| (*token, text.as_str())),
        palette,
        if never_ran { 0.42 } else { 1.0 },
    );
    let finding = notes.finding.map(|id| &capture.findings[id.index()].diagnosis);
    let colour = finding.map_or(palette.weak, |finding| palette.severity(finding.severity));
    let remark = finding.map(|finding| words::printable(&finding.title)).or(obstacle.cloned()).unwrap_or_default();
    let (code, remark) = (ui.painter().layout_job(code), ui.painter().layout_no_wrap(remark, theme::small(), colour));

    let width = (GUTTER_WIDTH + code.size().x + remark.size().x + 30.0).max(ui.available_width());
    let (row, response) = ui.allocate_exact_size(vec2(width, LINE_HEIGHT), Sense::CLICK);
    response.widget_info(|| {
        let counts = COUNTS.iter().zip(notes.counts).filter(|(_, count)| *count > 0);
        let counts: String = counts.map(|((name, _), count)| format!(", {count} {name}")).collect();
        let state = if never_ran { ", never ran" } else { "" };
        egui::WidgetInfo::labeled(
            egui::Role::Label,
            true,
            format!("Line {}{counts}{state}: {} {}", line.number, code.text().trim(), remark.text()),
        )
    });
    let fill = is_selected.then_some(palette.selected).or(finding.map(|_| palette.tint(colour, 0.14)));
    if let Some(fill) = fill.or(response.hovered().then_some(palette.panel)) {
        ui.painter().rect_filled(row, 0.0, fill);
    }
    for (column, count) in notes.counts.into_iter().enumerate().filter(|(_, count)| *count > 0) {
        let text = if count < 100_000 { words::count(count) } else { format!("{}k", count / 1000) };
        ui.painter().text(
            count_cell(row, column).right_center(),
            Align2::RIGHT_CENTER,
            text,
            theme::small(),
            count_colour(scene, column),
        );
    }
    let at = |x: f32, height: f32| pos2(row.left() + x, row.center().y - height / 2.0);
    ui.painter().galley(at(GUTTER_WIDTH + code.size().x + 16.0, remark.size().y), remark, colour);
    ui.painter().galley(at(GUTTER_WIDTH, code.size().y), code, palette.text);

    number_ui(
        ui,
        scene,
        line,
        Rect::from_min_size(at(3.0 * COUNT_WIDTH, LINE_HEIGHT), vec2(NUMBER_WIDTH - 10.0, LINE_HEIGHT)),
    );
    let selects = notes.finding.map(Selection::Finding).or(notes.site.map(Selection::Line));
    if response.double_clicked() && scene.has_files {
        scene.actions.push(Action::Edit(line));
    } else if let Some(selection) = selects.filter(|_| response.clicked()) {
        scene.select(selection);
    }
    if let Some(finding) = finding {
        response.clone().on_hover_text_at_pointer(words::printable(&finding.message));
    }
}

/// A click on it makes the run pause at the line.
fn number_ui(ui: &mut Ui, scene: &Scene, Line { file, number }: Line, area: Rect) {
    let capture = scene.capture;
    ui.painter().text(area.right_center(), Align2::RIGHT_CENTER, number, theme::code(), scene.palette.weak);
    let has_code = capture.coverage.outlines.get(&file).and_then(|outline| outline.block_of(number)).is_some();
    if !has_code || !scene.is_live {
        return;
    }
    let (stop, name) =
        (Stop::Line(Breakpoint::at(&capture.sources[file].path, number)), format!("Pause when line {number} runs"));
    let response = ui.interact(area, ui.scope_id().with(number), Sense::CLICK).on_hover_text(&name);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
    if scene.stops.contains(&stop) || response.hovered() {
        let strength = if scene.stops.contains(&stop) { 1.0 } else { 0.4 };
        ui.painter().circle_filled(
            area.left_center() + vec2(8.0, 0.0),
            4.0,
            scene.palette.tint(scene.palette.error, strength),
        );
    }
    if response.clicked() {
        scene.actions.push(Action::ToggleStop(stop));
    }
}
