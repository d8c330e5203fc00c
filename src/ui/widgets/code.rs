//! Lines of Lua, highlighted.

use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{self, Color32, Sense, Ui, vec2};

use crate::capture::SourceFile;
use crate::syntax::{Token, tokenize};
use crate::text::words;
use crate::ui::theme::{self, Palette};

/// Generated files can have very long lines.
pub const LONGEST_LINE: usize = 400;

/// `strength` fades it toward the background.
pub fn coloured<'a>(tokens: impl Iterator<Item = (Token, &'a str)>, palette: &Palette, strength: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (token, text) in tokens {
        let colour = match token {
            Token::Comment => palette.weak,
            Token::Text => palette.series[2],
            Token::Number => palette.series[3],
            Token::Keyword => palette.series[1],
            Token::Space | Token::Name | Token::Symbol => palette.text,
        };
        job.append(text, 0.0, TextFormat::simple(theme::code(), palette.tint(colour, strength)));
    }
    job
}

/// Colours one line by itself, so the inside of a long string or comment reads as code.
fn highlight(line: &str, palette: &Palette, strength: f32) -> LayoutJob {
    coloured(tokenize(line).into_iter(), palette, strength)
}

fn block_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new()
        .fill(theme::palette(ui).background)
        .corner_radius(4)
        .inner_margin(egui::Margin::symmetric(0, 4));
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        contents(ui);
    });
}

/// A marked line wraps, so that all of it shows. The others are cut at the edge.
fn line_ui(ui: &mut Ui, number: Option<(u32, f32)>, text: &str, mark: Option<Color32>) {
    let palette = theme::palette(ui);
    let (is_context, gutter) = (number.is_some() && mark.is_none(), number.map_or(8.0, |(_, width)| width + 10.0));
    let mut job = highlight(text, palette, if is_context { 0.7 } else { 1.0 });
    job.wrap.max_width = ui.available_width() - gutter - 6.0;
    if is_context {
        job.wrap = egui::text::TextWrapping::truncate_at_width(job.wrap.max_width);
    }
    let galley = ui.painter().layout_job(job);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), galley.size().y.max(13.0) + 4.0), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text.trim()));
    if let Some(colour) = mark {
        ui.painter().rect_filled(rect, 0.0, palette.tint(colour, 0.18));
    }
    if let Some((number, width)) = number {
        ui.painter().text(rect.min + vec2(width, 2.0), egui::Align2::RIGHT_TOP, number, theme::code(), palette.weak);
    }
    if galley.elided {
        response.on_hover_text(egui::RichText::new(text.trim()).monospace());
    }
    ui.painter().galley(rect.min + vec2(gutter, 2.0), galley, palette.text);
}

/// One line, marked in a colour, with `around` lines on each side.
pub fn excerpt_ui(ui: &mut Ui, file: &SourceFile, line: u32, around: u32, colour: Color32) {
    let numbers = line.saturating_sub(around).max(1)..=(line + around).min(file.line_count().max(line));
    let shown =
        |number| file.line(number).map(|text| &text[..text.floor_char_boundary(LONGEST_LINE)]).unwrap_or_default();
    let lines: Vec<(u32, String)> =
        numbers.clone().map(|number| (number, words::printable(shown(number)).replace('\t', "  "))).collect();
    let indents = lines.iter().filter(|(_, text)| !text.trim().is_empty());
    let indent = indents.map(|(_, text)| text.len() - text.trim_start_matches(' ').len()).min().unwrap_or(0);
    let gutter = 8.0 + 7.0 * numbers.end().to_string().len().max(2) as f32;
    block_ui(ui, |ui| {
        for (number, text) in &lines {
            line_ui(
                ui,
                Some((*number, gutter)),
                text.get(indent..).unwrap_or_default(),
                (*number == line).then_some(colour),
            );
        }
    });
}

pub fn example_ui(ui: &mut Ui, lua: &str) {
    block_ui(ui, |ui| {
        for line in lua.lines() {
            line_ui(ui, None, line, None);
        }
    });
}
