//! Steps joined by a line, each with its frame, its source lines and its stack.

use eframe::egui::{self, Color32, RichText, Ui, pos2};

use crate::capture::{Capture, Line, Moment, Site, Subject};
use crate::runner::{Anchor, Position};
use crate::text::words;
use crate::ui::scene::{Action, Scene};
use crate::ui::widgets::{self, code};

pub struct Step {
    pub verb: String,
    pub moment: Moment,
    pub colour: Color32,
    pub note: String,
    /// Where a replay finds it.
    pub position: Option<Position>,
    /// For a statement that has no site.
    pub line: Option<Line>,
}

impl Step {
    pub fn new(verb: &str, moment: Moment, colour: Color32, note: impl Into<String>) -> Self {
        Self {
            verb: capitalised(verb),
            moment,
            colour,
            note: note.into(),
            position: Some(Position::of(moment)),
            line: None,
        }
    }

    /// A step in the life of a temporary or a handle is found by the thing itself, which is exact in a loop too.
    pub fn of(self, capture: &Capture, subject: Option<Subject>) -> Self {
        let is_here = |other: Moment| (other.frame, other.site) == (self.moment.frame, self.moment.site);
        let anchor = match subject {
            Some(Subject::Temp(id)) if self.verb == "Made" => Some(Anchor::TempMade(id)),
            Some(Subject::Temp(id)) if self.verb == "Ended" && self.moment.site != Site::ENGINE => {
                Some(Anchor::TempEnded(id))
            }
            Some(Subject::Handle(id)) => capture.handles.get(id).and_then(|record| {
                let is_birth = ["Made", "Spawned"].contains(&&*self.verb);
                let ended = record.ended.filter(|ending| !is_birth && is_here(ending.moment));
                ended
                    .map(|_| Anchor::HandleEnded(id))
                    .or((is_birth && is_here(record.made)).then_some(Anchor::HandleMade(id)))
            }),
            Some(Subject::Userdata(id)) if self.verb == "Made" => {
                capture.userdata.lines.get(id.index()).map(|line| Anchor::CallAt(line.site))
            }
            _ => None,
        };
        Self { position: anchor.map(|anchor| Position::at(self.moment.frame, anchor)).or(self.position), ..self }
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

pub fn ui(ui: &mut Ui, scene: &Scene, steps: &[Step]) {
    let mut dots = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        ui.add_space(9.0);
        dots.push(ui.cursor().min + egui::vec2(5.0, 10.0));
        let indented = egui::Frame::new().inner_margin(egui::Margin { left: 20, ..egui::Margin::ZERO });
        ui.push_id(index, |ui| indented.show(ui, |ui| step_ui(ui, scene, step)));
    }
    for pair in dots.windows(2) {
        ui.painter().line_segment(
            [pos2(pair[0].x, pair[0].y + 8.0), pos2(pair[1].x, pair[1].y - 8.0)],
            (1.5, scene.palette.line),
        );
    }
    for (dot, step) in dots.into_iter().zip(steps) {
        ui.painter().circle_filled(dot, 4.5, step.colour);
    }
}

fn step_ui(ui: &mut Ui, scene: &Scene, Step { verb, moment, colour, note, position, line }: &Step) {
    let sources = &scene.capture.sources;
    let line = line.or(sources.line(moment.site));
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 3.0);
    egui::Sides::new().shrink_left().truncate().show(
        ui,
        |ui| {
            ui.label(widgets::strong(ui, verb));
            widgets::frame_link_ui(ui, scene, format!("frame {}", moment.frame), moment.frame);
            match line {
                Some(line) if moment.site == Site::ENGINE => widgets::line_link_ui(ui, scene, line),
                Some(_) => widgets::site_link_ui(ui, scene, moment.site),
                None => {}
            }
        },
        |ui| position.map(|position| go_ui(ui, scene, position, &format!("Go to {}", verb.to_lowercase()))),
    );
    if !note.is_empty() {
        ui.weak(format!("{}.", capitalised(note)));
    }
    if moment.site.is_tail_call() {
        ui.weak("In a function called from this line.");
    }
    if let Some((file, line)) = line.and_then(|line| Some((sources.files.get(line.file.index())?, line.number))) {
        code::excerpt_ui(ui, file, line, 1, *colour);
    }
    stack_ui(ui, scene, *moment);
}

/// `name` is for screen readers.
pub fn go_ui(ui: &mut Ui, scene: &Scene, position: Position, name: &str) {
    let is_here =
        scene.debug.visited == Some(position) || scene.debug.standing.is_some_and(|it| it.position == position);
    if is_here {
        return drop(ui.label(RichText::new("You are here").small().color(scene.palette.standing)));
    }
    let button = ui.add_enabled(scene.has_files, egui::Button::new("Go there").small().fill(scene.palette.selected));
    widgets::name(&button, name);
    let button = button.on_disabled_hover_text("This needs the project: it is a saved capture");
    if button.on_hover_text("Plays the run again, and stands at this very statement").clicked() {
        scene.actions.push(Action::Visit(position));
    }
}

fn stack_ui(ui: &mut Ui, scene: &Scene, moment: Moment) {
    ui.spacing_mut().item_spacing = egui::vec2(5.0, 0.0);
    ui.spacing_mut().interact_size.y = 16.0;
    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
    for (depth, entry) in scene.capture.sources.stack(moment).iter().enumerate() {
        ui.horizontal(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            let lead = if depth == 0 { "in" } else { "called from" };
            ui.label(RichText::new(format!("{lead} {}", words::printable(&entry.function))).weak());
            if depth > 0 {
                widgets::site_link_ui(ui, scene, entry.site);
            }
        });
    }
}
