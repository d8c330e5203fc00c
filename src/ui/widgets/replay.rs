//! A frame's temp buffer, replayed once for all the panels that show it.

use std::sync::Arc;

use eframe::egui::{self, Ui};

use crate::capture::{Capture, Frame, Replay, TempFrame};

/// Only a frame that rewinds in an endless loop has more.
const MOST_REPLAYED: usize = 2_000_000;

/// A frame's allocations. The last two asked for are kept: the cursor's and the selection's.
pub fn replay_of(ui: &Ui, capture: &Capture, frame: Frame) -> Arc<Replay> {
    type Replays = Vec<(Arc<TempFrame>, Arc<Replay>)>;
    let Some(temps) = capture.frames.temps(frame) else { return Arc::default() };
    ui.data_mut(|data| {
        let replays = data.get_temp_mut_or_default::<Replays>(egui::Id::NULL);
        let known = replays.iter().position(|(other, _)| Arc::ptr_eq(other, temps) || other.has_log_of(temps));
        let replay = known.map_or_else(|| Arc::new(Replay::of(temps, MOST_REPLAYED)), |place| replays.remove(place).1);
        replays.insert(0, (temps.clone(), replay.clone()));
        replays.truncate(2);
        replay
    })
}
