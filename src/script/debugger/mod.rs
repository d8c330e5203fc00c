//! Stops a script in the middle of a frame, steps through it, and finds the same place again in a replay.

mod callers;
mod keeping;
mod paused;
mod position;
mod state;
mod steps;
mod stops;
mod tracker;
mod waypoints;

pub use paused::{Evaluation, Inquiry, Look, Operator, Paused, Purpose, Reply, Sight, Standing, script_levels};
pub use position::{Anchor, Position};
pub use state::{Debugger, Next, Reason};
pub use steps::StepKind;
pub use stops::{Breakpoint, Stop};
