//! Unreal: values, objects and their collection, and assets.

mod asset_objects;
mod assets;
mod classes;
mod links;
mod loading;
mod model;
mod objects;
mod reachability;
mod requests;
mod unused_loads;
pub mod values;

pub use assets::{Callback, Request};
pub use links::Link;
pub use model::{UObject, Unreal};
pub use reachability::ScriptRoot;
