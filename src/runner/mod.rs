//! Runs a project's frames on a worker thread, and gathers what it records.

mod debugging;
mod desk;
mod frames;
mod messages;
mod playback;
mod recording;
mod session;
mod start;
#[cfg(test)]
mod tests;
mod visit;
mod watcher;
mod worker;

pub use crate::engine::stingray::Device;
pub use crate::engine::stingray::InputEvent;
pub use crate::project::OpenError;
pub use crate::script::debugger::{
    Anchor, Breakpoint, Evaluation, Inquiry, Look, Position, Purpose, Reply, Sight, Standing, StepKind, Stop,
};
pub use crate::script::{Census, Headcount, Population, Trail, Variable};
pub use messages::{Answer, Command, Course, Launch, Pace, PauseOn, Plan, ProjectInfo, Status};
pub use playback::is_capture;
pub use session::Session;
pub use visit::{Aim, Visit, Wake};
