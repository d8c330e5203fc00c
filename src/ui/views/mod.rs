//! The views in the middle of the window.

mod assets;
mod compare;
mod console;
mod difference;
mod fillers;
mod handle_groups;
mod handles;
mod heap;
mod hooks;
mod sharing;
mod slots;
mod source;
mod source_lines;
mod temps;
mod unrun;
mod userdata;
mod values;
mod variables;
mod view;
mod world;

use std::sync::LazyLock;

use super::scene::commands::ViewId;
pub use view::{Corner, View};

/// In the order of their tabs.
pub fn all() -> Vec<Box<dyn View>> {
    vec![
        Box::<temps::TempsView>::default(),
        Box::<handles::HandlesView>::default(),
        Box::<userdata::UserdataView>::default(),
        Box::<assets::AssetsView>::default(),
        Box::<values::ValuesView>::default(),
        Box::<heap::HeapView>::default(),
        Box::<source::SourceView>::default(),
        Box::<console::ConsoleView>::default(),
        Box::<hooks::HooksView>::default(),
        Box::<variables::VariablesView>::default(),
        Box::<world::WorldView>::default(),
        Box::<compare::CompareView>::default(),
    ]
}

pub fn ids() -> &'static [ViewId] {
    static IDS: LazyLock<Vec<ViewId>> = LazyLock::new(|| all().iter().map(|view| view.id()).collect());
    &IDS
}
