//! The nodes of units, their transforms, and links between them.
//!
//! Real nodes live in model files, so a unit gets a node for any name or index it is asked about.

use std::collections::BTreeMap;

use glam::Mat4;

use super::math::Transform;
use super::model::Stingray;
use super::units::Unit;
use super::worlds::World;
use crate::engine::core::{Core, Handle, Result};
use crate::rules;

/// Counted from 0, whatever the script's index base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeIndex(pub u32);

impl NodeIndex {
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Copy, PartialEq)]
enum Parent {
    None,
    Own(NodeIndex),
    Linked(Handle<Unit>, NodeIndex),
}

#[derive(Clone, Copy)]
struct Node {
    local: Transform,
    parent: Parent,
}

const UNTOUCHED: Node = Node { local: Transform::IDENTITY, parent: Parent::Own(NodeIndex::ROOT) };

pub struct Nodes {
    root: Node,
    others: BTreeMap<NodeIndex, Node>,
    names: BTreeMap<String, NodeIndex>,
    /// The units that have a node linked to one of these.
    children: Vec<Handle<Unit>>,
}

impl Nodes {
    pub fn new(root: Transform) -> Self {
        let root = Node { local: root, parent: Parent::None };
        Self { root, others: BTreeMap::new(), names: BTreeMap::new(), children: Vec::new() }
    }

    fn get(&self, index: NodeIndex) -> &Node {
        if index == NodeIndex::ROOT { &self.root } else { self.others.get(&index).unwrap_or(&UNTOUCHED) }
    }

    fn get_mut(&mut self, index: NodeIndex) -> &mut Node {
        if index == NodeIndex::ROOT { &mut self.root } else { self.others.entry(index).or_insert(UNTOUCHED) }
    }

    pub fn count(&self) -> u32 {
        self.others.last_key_value().map_or(1, |(last, _)| last.0 + 1)
    }

    pub fn named(&mut self, name: &str) -> NodeIndex {
        if let Some(index) = self.names.get(name) {
            return *index;
        }
        let index = NodeIndex(self.count());
        self.others.insert(index, UNTOUCHED);
        self.names.insert(name.to_owned(), index);
        index
    }

    pub fn local(&self, index: NodeIndex) -> Transform {
        self.get(index).local
    }

    pub fn local_mut(&mut self, index: NodeIndex) -> &mut Transform {
        &mut self.get_mut(index).local
    }

    /// Its parent within the same unit.
    pub fn parent(&self, index: NodeIndex) -> Option<NodeIndex> {
        match self.get(index).parent {
            Parent::Own(parent) => Some(parent),
            Parent::None | Parent::Linked(..) => None,
        }
    }

    pub fn root_is_linked(&self) -> bool {
        self.root.parent != Parent::None
    }

    fn links(&self) -> Vec<(NodeIndex, Handle<Unit>)> {
        let nodes = [(&NodeIndex::ROOT, &self.root)].into_iter().chain(&self.others);
        let link = |(index, node): (&NodeIndex, &Node)| match node.parent {
            Parent::Linked(unit, _) => Some((*index, unit)),
            Parent::None | Parent::Own(_) => None,
        };
        nodes.filter_map(link).collect()
    }
}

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
            Node { local, parent: Parent::None } => *local,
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
        self.units[parent.0].nodes.children.push(child.0);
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

    fn set_parent(&mut self, unit: Handle<Unit>, index: NodeIndex, parent: Parent) {
        let before = std::mem::replace(&mut self.units[unit].nodes.get_mut(index).parent, parent);
        if let Parent::Linked(former, _) = before {
            let children = &mut self.units[former].nodes.children;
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
        while let Some(&child) = self.units[unit].nodes.children.last() {
            self.unlink_where(child, |parent| parent == unit);
        }
        self.unlink_unit(unit);
    }
}
