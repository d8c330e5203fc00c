//! Runs a project's frames on a worker thread, and gathers what it records.

mod frames;
mod messages;
mod playback;
mod recording;
mod session;
mod stops;
mod watcher;
mod worker;

pub use crate::engine::stingray::Device;
pub use crate::engine::stingray::InputEvent;
pub use crate::project::OpenError;
pub use messages::{Answer, Command, Launch, Pace, PauseOn, Plan, ProjectInfo, Status, Stop};
pub use playback::is_capture;
pub use session::Session;
