//! What stands in the place of an answer that takes a replay.

use eframe::egui::{ProgressBar, Ui};

use crate::runner::{Inquiry, Reply};
use crate::ui::scene::{Action, Answered, Scene};

/// Gives the reply once there is one. `doing` is as "Counting by caller".
pub fn inquiry_ui<'a>(ui: &mut Ui, scene: &Scene<'a>, inquiry: Inquiry, doing: &str) -> Option<&'a Reply> {
    let is_moving =
        matches!(inquiry, Inquiry::Census(frame) | Inquiry::Callers(_, frame) if frame >= scene.recording.last_frame());
    if !scene.has_files {
        ui.weak(format!("{doing} needs the project: this is a saved capture."));
        return None;
    } else if is_moving && scene.is_playing {
        ui.weak(format!("{doing} waits until the run is paused."));
        return None;
    }
    match scene.inquiries.about(inquiry) {
        Answered::Yes(reply, has_parted) => {
            if has_parted {
                ui.colored_label(
                    scene.palette.warning,
                    "The replay parted from the recording, so this may be of another run.",
                );
            }
            return Some(reply);
        }
        Answered::Soon(progress) => {
            ui.horizontal_wrapped(|ui| {
                ui.weak(format!("{doing}…"));
                if progress > 0.0 {
                    ui.add(ProgressBar::new(progress).desired_width(70.0).desired_height(6.0).fill(scene.palette.link));
                    if ui.small_button("Cancel").clicked() {
                        scene.actions.push(Action::Inquire(inquiry, false));
                    }
                }
            });
        }
        Answered::OnRequest => {
            ui.weak(format!("{doing} runs the scripts again."));
            if ui.small_button("Run them").clicked() {
                scene.actions.push(Action::Inquire(inquiry, true));
            }
        }
        Answered::Failed => drop(
            ui.colored_label(scene.palette.warning, format!("{doing} failed: the replay did not come to that place.")),
        ),
    }
    None
}
