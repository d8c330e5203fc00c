//! Where each view is. It outlasts projects, and is stored.

use eframe::egui::Id;
use egui_tiles::{Container, Linear, LinearDir, Tile, TileId, Tiles, Tree};

use crate::ui::views::{self, Corner};

/// Each pane is a view's name.
pub struct Arrangement {
    pub tree: Tree<String>,
    /// All the views in one row of tabs, for when one is shown at a time.
    single: Tree<String>,
    pub is_single: bool,
    /// Whether the window has no room for more than one, or no use.
    pub has_one_place: bool,
}

fn usual_tree() -> Tree<String> {
    let (mut tiles, views) = (Tiles::default(), views::all());
    let [source, variables, data, console] =
        [Corner::TopLeft, Corner::BottomLeft, Corner::TopRight, Corner::BottomRight].map(|corner| {
            let views = views.iter().filter(|view| view.corner() == corner);
            let panes = views.map(|view| tiles.insert_pane(view.id().name.to_owned())).collect();
            tiles.insert_tab_tile(panes)
        });
    let mut split = |direction, halves, share| tiles.insert_container(Linear::new_binary(direction, halves, share));
    let columns =
        [split(LinearDir::Vertical, [source, variables], 0.58), split(LinearDir::Vertical, [data, console], 0.76)];
    let root = split(LinearDir::Horizontal, columns, 0.47);
    Tree::new(Id::unique("dock"), root, tiles)
}

impl Default for Arrangement {
    fn default() -> Self {
        let single =
            Tree::new_tabs(Id::unique("single view"), views::ids().iter().map(|id| id.name.to_owned()).collect());
        Self { tree: usual_tree(), single, is_single: false, has_one_place: false }
    }
}

impl Arrangement {
    /// Another release may have had other views.
    pub fn restore(mut tree: Tree<String>) -> Self {
        let is_known = |name: &str| views::ids().iter().any(|id| id.name == name);
        let unknown = tree.tiles.iter().filter(|(_, tile)| matches!(tile, Tile::Pane(name) if !is_known(name)));
        for tile in unknown.map(|(id, _)| *id).collect::<Vec<_>>() {
            tree.remove_recursively(tile);
        }
        let groups = tree.tiles.iter().filter_map(|(id, tile)| match tile {
            Tile::Container(Container::Tabs(tabs)) if !tabs.children.is_empty() => Some((tabs.children.len(), id.0)),
            _ => None,
        });
        let Some((_, largest)) = groups.max() else { return Self::default() };
        for name in views::ids().iter().map(|id| id.name.to_owned()) {
            if tree.tiles.find_pane(&name).is_none() {
                let pane = tree.tiles.insert_pane(name);
                if let Some(Tile::Container(group)) = tree.tiles.get_mut(TileId(largest)) {
                    group.add_child(pane);
                }
            }
        }
        Self { tree, ..Self::default() }
    }

    pub fn shown(&mut self) -> &mut Tree<String> {
        if self.is_single || self.has_one_place { &mut self.single } else { &mut self.tree }
    }

    pub fn bring_up(&mut self, name: &str) {
        for tree in [&mut self.tree, &mut self.single] {
            tree.make_active(|_, tile| matches!(tile, Tile::Pane(other) if other == name));
        }
    }

    /// Whether its tab is at the front.
    #[cfg(test)]
    pub fn shows(&self, name: &str) -> bool {
        let tree = if self.is_single || self.has_one_place { &self.single } else { &self.tree };
        tree.active_tiles().iter().any(|tile| tree.tiles.get_pane(tile).is_some_and(|other| other == name))
    }
}
