//! What a view is.

use eframe::egui::{Ui, Vec2, vec2};

use crate::capture::{Capture, Frame};
use crate::ui::scene::commands::ViewId;
use crate::ui::scene::{Scene, Wish};

/// A view's place in the usual layout.
#[derive(Clone, Copy, PartialEq)]
pub enum Corner {
    TopLeft,
    BottomLeft,
    TopRight,
    BottomRight,
}

/// It holds its own state. The dock keeps a filter for it, which it finds in the scene.
pub trait View {
    /// Stored layouts have the name, so it must not change.
    fn id(&self) -> ViewId;

    fn ui(&mut self, ui: &mut Ui, scene: &Scene);

    fn corner(&self) -> Corner {
        Corner::TopRight
    }

    /// A smaller pane scrolls.
    fn least_size(&self) -> Vec2 {
        vec2(340.0, 300.0)
    }

    /// It has nothing to show of earlier frames.
    fn remembers_from(&self, capture: &Capture) -> Frame {
        capture.remembered_from
    }

    /// If not, its tab is left out until it is asked for.
    fn suits(&self, _: &Capture) -> bool {
        true
    }

    /// Whether frame 0 shows that it is the one to begin with.
    fn leads(&self, _: &Capture) -> bool {
        false
    }

    /// Gives whether it is the view for that.
    fn grant(&mut self, _: Wish) -> bool {
        false
    }
}
