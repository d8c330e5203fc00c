//! What both engines share: handles, userdata, script data, the streamer, and the recorder.

mod agenda;
mod alerts;
mod charge;
mod clock;
mod data;
mod exercise;
mod handles;
mod model;
mod recorder;
mod result;
mod searches;
mod stories;
mod streamer;
mod userdata;

pub use agenda::Edge;
pub use charge::{Charge, held_bytes};
pub use clock::Clock;
pub use data::DataOwner;
pub use exercise::Totals;
pub use handles::{Handle, HandleTable, Object, Store, Within};
pub use model::Core;
pub use recorder::{Recorder, SharedJournal};
pub use result::Result;
pub use searches::Unexplained;
pub use streamer::BLOCKING;
