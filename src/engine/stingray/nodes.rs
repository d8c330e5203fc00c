//! The nodes of a unit, and their transforms.
//!
//! Real nodes live in model files, so a unit gets a node for any name or index it is asked about.

use std::collections::BTreeMap;

use super::math::Transform;

/// Counted from 0, whatever the script's index base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeIndex(pub u32);

impl NodeIndex {
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Parent<U> {
    None,
    Own(NodeIndex),
    Linked(U, NodeIndex),
}

#[derive(Clone, Copy)]
pub struct Node<U> {
    pub local: Transform,
    pub parent: Parent<U>,
}

impl<U> Node<U> {
    const UNTOUCHED: Self = Self { local: Transform::IDENTITY, parent: Parent::Own(NodeIndex::ROOT) };
}

/// `U` is the handle of a unit.
pub struct Nodes<U> {
    root: Node<U>,
    others: BTreeMap<NodeIndex, Node<U>>,
    names: BTreeMap<String, NodeIndex>,
    /// The units that have a node linked to one of these.
    pub(super) children: Vec<U>,
}

impl<U: Copy + PartialEq> Nodes<U> {
    #[inline(always)]
    pub fn new(root: Transform) -> Self {
        let root = Node { local: root, parent: Parent::None };
        Self { root, others: BTreeMap::new(), names: BTreeMap::new(), children: Vec::new() }
    }

    pub(super) fn get(&self, index: NodeIndex) -> Node<U> {
        if index == NodeIndex::ROOT { self.root } else { self.others.get(&index).copied().unwrap_or(Node::UNTOUCHED) }
    }

    pub(super) fn get_mut(&mut self, index: NodeIndex) -> &mut Node<U> {
        if index == NodeIndex::ROOT { &mut self.root } else { self.others.entry(index).or_insert(Node::UNTOUCHED) }
    }

    pub fn count(&self) -> u32 {
        self.others.last_key_value().map_or(1, |(last, _)| last.0 + 1)
    }

    pub fn named(&mut self, name: &str) -> NodeIndex {
        if let Some(index) = self.names.get(name) {
            return *index;
        }
        let index = NodeIndex(self.count());
        self.others.insert(index, Node::UNTOUCHED);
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

    pub(super) fn may_be_linked(&self) -> bool {
        self.root_is_linked() || !self.others.is_empty()
    }

    pub(super) fn links(&self) -> Vec<(NodeIndex, U)> {
        let nodes = [(&NodeIndex::ROOT, &self.root)].into_iter().chain(&self.others);
        let link = |(index, node): (&NodeIndex, &Node<U>)| match node.parent {
            Parent::Linked(unit, _) => Some((*index, unit)),
            Parent::None | Parent::Own(_) => None,
        };
        nodes.filter_map(link).collect()
    }
}
