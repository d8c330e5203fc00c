//! What both engines share: handles, userdata, script data, the streamer, and the recorder.

mod agenda;
mod data;
mod exercise;
mod handles;
mod recorder;
mod result;
mod streamer;
mod userdata;

pub use agenda::{Agenda, Edge};
pub use data::{DataOwner, DataStore};
pub use handles::{Handle, HandleTable, Object, Store, Within};
pub use recorder::{Recorder, SharedJournal, Unexplained};
pub use result::Result;
pub use streamer::Streamer;
pub use userdata::UserdataLedger;
