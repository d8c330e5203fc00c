//! The details of a reload: what the old version of the file left alive.

use eframe::egui::{RichText, Ui};

use super::parts::{section_ui, title_ui};
use super::subjects::findings_ui;
use crate::capture::{Leftover, Phase, Reload};
use crate::text::words;
use crate::ui::scene::commands::Command;
use crate::ui::scene::{Action, Scene};
use crate::ui::widgets;

const MOST_LISTED: usize = 200;

pub fn ui(ui: &mut Ui, scene: &Scene, reload: &Reload) {
    let (sources, palette) = (&scene.capture.sources, scene.palette);
    let (title, colour, what) = match reload.compiled {
        true => ("Reloaded", palette.good, "was run again in the same state, without init"),
        false => ("Not reloaded", palette.error, "does not compile, so the old code runs on"),
    };
    title_ui(ui, title, colour, "");
    ui.label(format!("{} {what}.", words::printable(&sources[reload.file].path)));
    widgets::frame_link_ui(ui, scene, format!("After frame {}", reload.frame), reload.frame);
    // Several reloads can follow one frame, each with its own version of the file.
    let is_in_it = |site| sources.line(site).is_some_and(|line| line.file == reload.file);
    findings_ui(ui, scene, |finding| {
        let mut sites = sources.stack(finding.at).iter().map(|call| call.site).chain([finding.at.site]);
        finding.phase == Phase::Reload && finding.at.frame == reload.frame && sites.any(is_in_it)
    });
    if !reload.compiled {
        return;
    }
    if scene.has_files {
        ui.add_space(6.0);
        ui.weak("What the old code did is still done. To be sure of a fix:");
        if ui.button(Command::RestartToHere.name()).on_hover_text(Command::RestartToHere.tooltip(ui.ctx())).clicked() {
            scene.actions.push(Action::Run(Command::RestartToHere));
        }
    }
    for (title, is_kept) in [("Locals that kept their values", true), ("Locals set anew, since you edited them", false)]
    {
        let names: Vec<&str> = reload.locals.iter().filter(|(_, it)| *it == is_kept).map(|(name, _)| &**name).collect();
        if !names.is_empty() {
            section_ui(ui, title);
            ui.monospace(words::printable(&names.join(", ")));
        }
    }
    section_ui(ui, "Left alive by the old version");
    if reload.leftovers.is_empty() {
        ui.weak("Nothing.");
    }
    for Leftover { type_name, site, count, holder } in reload.leftovers.iter().take(MOST_LISTED) {
        ui.horizontal(|ui| {
            ui.label(format!("{} × {type_name}", words::count(*count)));
            widgets::site_link_ui(ui, scene, *site);
        });
        match holder {
            Some(holder) => ui.label(RichText::new(words::printable(&holder.to_string())).monospace().weak()),
            None => ui.colored_label(palette.warning, "No script holds it any more."),
        };
    }
    if let Some(more @ 1..) = reload.leftovers.len().checked_sub(MOST_LISTED) {
        ui.weak(format!("and {}", words::plural(more as u64, "more line")));
    }
}
