//! Stingray: temporaries, worlds and what is in them, packages, and input.

mod cameras;
mod input;
mod levels;
pub mod math;
mod model;
mod movers;
mod packages;
mod particles;
mod physics;
mod queries;
mod resources;
mod scene_graph;
mod temp_buffer;
mod temp_history;
mod things;
mod units;
mod worlds;

pub use cameras::Camera;
pub use input::{Device, InputEvent};
pub use levels::Level;
pub use model::Stingray;
pub use movers::{MOVER, Mover};
pub use packages::Package;
pub use particles::{Effect, Orphaned, PARTICLES};
pub use physics::Actor;
pub use queries::{Hit, PendingCast, Probe, Query, QueryMode, Ray, Volume};
pub use scene_graph::NodeIndex;
#[cfg(test)]
pub use temp_buffer::TempBuffer;
pub use temp_buffer::{Serial, Temporary};
#[cfg(test)]
pub use temp_history::TempHistory;
pub use things::{State, Thing};
pub use units::Unit;
pub use worlds::World;
