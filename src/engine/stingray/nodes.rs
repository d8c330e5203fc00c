//! The nodes of a unit, and their transforms.
//!
//! Real nodes live in model files, so a unit gets a node for any name or index it is asked about.

use std::collections::BTreeMap;

use super::math::Transform;
use crate::engine::core::Charge;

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
    /// Most units never have any.
    more: Option<Box<More<U>>>,
}

struct More<U> {
    others: BTreeMap<NodeIndex, Node<U>>,
    names: BTreeMap<String, NodeIndex>,
    /// The units that have a node linked to one of these.
    children: Vec<U>,
    charge: Charge,
}

impl<U> More<U> {
    fn other(&mut self, index: NodeIndex) -> &mut Node<U> {
        self.others.entry(index).or_insert_with(|| {
            // A B-tree is about half full.
            self.charge.add(2 * size_of::<Node<U>>());
            Node::UNTOUCHED
        })
    }
}

impl<U: Copy + PartialEq> Nodes<U> {
    #[inline(always)]
    pub fn new(root: Transform) -> Self {
        Self { root: Node { local: root, parent: Parent::None }, more: None }
    }

    fn more(&mut self) -> &mut More<U> {
        self.more.get_or_insert_with(|| {
            Box::new(More {
                others: BTreeMap::new(),
                names: BTreeMap::new(),
                children: Vec::new(),
                charge: Charge::default(),
            })
        })
    }

    #[inline]
    pub(super) fn get(&self, index: NodeIndex) -> Node<U> {
        let other = || self.more.as_ref()?.others.get(&index).copied();
        if index == NodeIndex::ROOT { self.root } else { other().unwrap_or(Node::UNTOUCHED) }
    }

    pub(super) fn get_mut(&mut self, index: NodeIndex) -> &mut Node<U> {
        if index == NodeIndex::ROOT { &mut self.root } else { self.more().other(index) }
    }

    pub fn count(&self) -> u32 {
        self.more.as_ref().and_then(|more| more.others.last_key_value()).map_or(1, |(last, _)| last.0 + 1)
    }

    pub fn named(&mut self, name: &str) -> NodeIndex {
        if let Some(index) = self.more().names.get(name) {
            return *index;
        }
        let index = NodeIndex(self.count());
        let more = self.more();
        more.other(index);
        more.names.insert(name.to_owned(), index);
        more.charge.add(64 + name.len());
        index
    }

    pub(super) fn children(&mut self) -> &mut Vec<U> {
        &mut self.more().children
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

    /// To a parent or to a child.
    #[inline]
    pub(super) fn may_be_linked(&self) -> bool {
        self.root_is_linked() || self.more.is_some()
    }

    pub(super) fn links(&self) -> Vec<(NodeIndex, U)> {
        let nodes = [(&NodeIndex::ROOT, &self.root)].into_iter().chain(self.more.iter().flat_map(|more| &more.others));
        let link = |(index, node): (&NodeIndex, &Node<U>)| match node.parent {
            Parent::Linked(unit, _) => Some((*index, unit)),
            Parent::None | Parent::Own(_) => None,
        };
        nodes.filter_map(link).collect()
    }
}
