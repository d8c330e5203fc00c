//! Links between nodes, and where those put a node in its world.

use glam::Mat4;

use super::math::Transform;
use super::model::Stingray;
use super::nodes::{Node, NodeIndex, Parent};
use super::objects::{Unit, World};
use crate::engine::core::{Core, Handle, Result};
use crate::rules;

impl Stingray {
    /// The node and then each of its ancestors.
    fn lineage(&self, unit: Handle<Unit>, index: NodeIndex) -> impl Iterator<Item = (Handle<Unit>, NodeIndex)> {
        std::iter::successors(Some((unit, index)), |&(unit, index)| match self.units[unit].nodes.get(index).parent {
            Parent::None => None,
            Parent::Own(parent) => Some((unit, parent)),
            Parent::Linked(other, parent) => Some((other, parent)),
        })
    }

    pub fn world_pose(&self, unit: Handle<Unit>, index: NodeIndex) -> Mat4 {
        let poses = self.lineage(unit, index).map(|(unit, index)| self.units[unit].nodes.local(index).pose());
        poses.reduce(|below, above| above * below).unwrap_or(Mat4::IDENTITY)
    }

    pub fn world_transform(&self, unit: Handle<Unit>, index: NodeIndex) -> Transform {
        match self.units[unit].nodes.get(index) {
            Node { local, parent: Parent::None } => local,
            _ => Transform::of(self.world_pose(unit, index)),
        }
    }

    /// Changes a node's transform as a script does.
    pub fn place(&mut self, unit: Handle<Unit>, index: NodeIndex, change: impl FnOnce(&mut Transform)) {
        let local = self.units[unit].nodes.local_mut(index);
        let before = local.position;
        change(local);
        if index == NodeIndex::ROOT && local.position != before {
            self.settle_actors(unit);
        }
    }

    /// Where a unit is placed becomes its floor.
    fn settle_actors(&mut self, unit: Handle<Unit>) {
        let unit = &self.units[unit];
        for actor in unit.actors.iter().flatten() {
            self.actors[*actor].floor = unit.nodes.local(NodeIndex::ROOT).position.z;
        }
    }

    pub fn link_node(&mut self, unit: Handle<Unit>, index: NodeIndex, parent: Option<NodeIndex>) -> Result<()> {
        if let Some(parent) = parent {
            self.check_no_cycle((unit, index), (unit, parent))?;
        }
        self.set_parent(unit, index, parent.map_or(Parent::None, Parent::Own));
        Ok(())
    }

    /// The child's node snaps to the parent's, and keeps its scale.
    pub fn link_unit(
        &mut self,
        core: &Core,
        world: Handle<World>,
        child: (Handle<Unit>, NodeIndex),
        parent: (Handle<Unit>, NodeIndex),
    ) -> Result<()> {
        self.check_world(core, world, child.0, self.units[child.0].world)?;
        self.check_world(core, world, parent.0, self.units[parent.0].world)?;
        self.check_no_cycle(child, parent)?;
        self.set_parent(child.0, child.1, Parent::Linked(parent.0, parent.1));
        self.units[parent.0].nodes.children().push(child.0);
        let local = self.units[child.0].nodes.local_mut(child.1);
        *local = Transform { scale: local.scale, ..Transform::IDENTITY };
        Ok(())
    }

    fn check_no_cycle(&self, child: (Handle<Unit>, NodeIndex), parent: (Handle<Unit>, NodeIndex)) -> Result<()> {
        if self.lineage(parent.0, parent.1).all(|ancestor| ancestor != child) {
            return Ok(());
        }
        let message = "a node cannot be linked to itself, or to a node that hangs from it".to_owned();
        Err(rules::wrong_type::value("Circular link", message, "check which argument is the child, or unlink first"))
    }

    fn set_parent(&mut self, unit: Handle<Unit>, index: NodeIndex, parent: Parent<Handle<Unit>>) {
        let before = std::mem::replace(&mut self.units[unit].nodes.get_mut(index).parent, parent);
        if let Parent::Linked(former, _) = before {
            let children = self.units[former].nodes.children();
            if let Some(place) = children.iter().rposition(|child| *child == unit) {
                children.swap_remove(place);
            }
        }
    }

    /// Each linked node stays where it is in the world.
    pub fn unlink_unit(&mut self, unit: Handle<Unit>) {
        self.unlink_where(unit, |_| true);
    }

    fn unlink_where(&mut self, unit: Handle<Unit>, from: impl Fn(Handle<Unit>) -> bool) {
        for (index, _) in self.units[unit].nodes.links().into_iter().filter(|(_, parent)| from(*parent)) {
            let in_world = self.world_transform(unit, index);
            self.set_parent(unit, index, Parent::None);
            self.place(unit, index, |local| *local = in_world);
        }
    }

    /// Frees a dying unit from its parents and its children from it.
    pub fn cut_links(&mut self, unit: Handle<Unit>) {
        while let Some(&child) = self.units[unit].nodes.children().last() {
            self.unlink_where(child, |parent| parent == unit);
        }
        self.unlink_unit(unit);
    }
}
