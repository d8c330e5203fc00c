//! Stingray: temporaries, worlds and what is in them, packages, and input.

mod availability;
mod cameras;
mod casts;
mod destroyed_effects;
mod input;
mod instances;
mod levels;
pub mod math;
mod model;
mod movers;
mod nodes;
mod objects;
mod packages;
mod particles;
mod physics;
mod queries;
mod resources;
mod scene_graph;
mod temp_buffer;
mod temp_faults;
mod temp_history;
mod units;
mod users;
mod variables;
mod worlds;

pub use casts::{Hit, PendingCast, Probe, Query, QueryMode, Ray, Volume};
pub use input::{Device, InputEvent};
pub use model::Stingray;
pub use nodes::NodeIndex;
pub use objects::{Actor, Camera, Effect, Instance, Level, Mover, Orphaned, State, Unit, World};
pub use resources::{Package, ResourceId};
#[cfg(test)]
pub use temp_buffer::TempBuffer;
pub use temp_buffer::{Serial, Temporary};
#[cfg(test)]
pub use temp_history::TempHistory;
