//! The switch that makes a hard reference soft on trial.

use eframe::egui::{Role, Ui, WidgetInfo};

use super::basics::checkbox_ui;
use crate::capture::Edge;
use crate::ui::scene::{Action, Scene};

pub fn soft_switch_ui(ui: &mut Ui, scene: &Scene, edge: Edge, text: &str) {
    let (mut is_soft, assets) = (scene.trial.cuts().contains(&edge), &scene.capture.assets);
    let response = checkbox_ui(ui, &mut is_soft, text);
    let name = format!("Try {} to {} as soft", assets[edge.0].leaf(), assets[edge.1].leaf());
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_soft, &name));
    if response.on_hover_text(format!("{name}. No file changes.")).changed() {
        scene.actions.push(Action::ToggleSoft(edge));
    }
}
