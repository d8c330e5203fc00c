//! Unreal: values, objects and their collection, and assets.

mod asset_objects;
mod links;
mod loading;
mod objects;
mod reachability;
mod requests;
mod unused_loads;
pub mod values;

pub use links::Link;
pub use loading::AssetState;
pub use objects::{Classes, UObject};
pub use reachability::ScriptRoot;
pub use requests::{Callback, Request};
