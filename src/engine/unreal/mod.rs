//! Unreal: values, objects and their collection, and assets.

mod asset_objects;
mod links;
mod loading;
mod model;
mod objects;
mod reachability;
mod requests;
mod unused_loads;
pub mod values;

pub use links::Link;
pub use model::Unreal;
pub use objects::UObject;
pub use reachability::ScriptRoot;
pub use requests::{Callback, Request};
