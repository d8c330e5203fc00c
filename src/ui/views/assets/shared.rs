//! What the pages of the Assets view all say of an asset.

use eframe::egui;

use crate::capture::{AssetId, AssetRecord, Presence, SizeSource, Subject};
use crate::text::words;
use crate::ui::scene::{Scene, Selection};

pub fn selection(asset: AssetId) -> Selection {
    Selection::Subject(Subject::Asset(asset))
}

pub fn selected(scene: &Scene) -> Option<AssetId> {
    if let Some(Subject::Asset(asset)) = scene.subject() {
        scene.capture.assets.get(asset).map(|_| asset)
    } else {
        None
    }
}

/// What is wrong with an asset, or else how far it has loaded, with the colour for that.
pub fn condition(scene: &Scene, asset: AssetId) -> Option<(&'static str, egui::Color32)> {
    let (assets, palette) = (&scene.capture.assets, scene.palette);
    match assets[asset].presence {
        Presence::Missing => Some(("missing", palette.error)),
        Presence::Unreadable(_) => Some(("unreadable", palette.error)),
        Presence::Present => {
            assets.state_at(asset, scene.frame).map(|(state, _)| (state.name(), palette.load_state(state)))
        }
    }
}

pub fn size_text(record: &AssetRecord) -> String {
    if record.size_source == SizeSource::Unknown { "size unknown".to_owned() } else { words::file_size(record.bytes) }
}
