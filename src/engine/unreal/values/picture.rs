//! Describes, for the window, which names lead to which storage and what is in it.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::reference::{PathSegment, Ref, Step, segments};
use super::storage::{Data, Node, Val};
use super::types::Shape;
use crate::capture::{Access, Contents, ContentsRow, Moment, Picture, Storage, StorageId, StorageName};
use crate::text::words;

const MOST_ROWS: usize = 200;
const MOST_IN_SUMMARY: usize = 6;
const LONGEST_TEXT: usize = 200;

/// A value that a line obtained. Unlike a [`Ref`], it does not delay a copy's end.
pub struct Obtained {
    moment: Moment,
    access: Access,
    label: Option<Rc<str>>,
    way: Option<Rc<PathSegment>>,
    target: Rc<Node>,
    root: Rc<Node>,
    root_made: Moment,
    copy_of: Option<StorageId>,
}

impl Obtained {
    pub fn new(reference: &Ref, access: Access, label: Option<Rc<str>>, moment: Moment) -> Self {
        let Ref { root, node, way, .. } = reference;
        Self {
            moment,
            access,
            label,
            way: way.clone(),
            target: node.clone(),
            root: root.node.clone(),
            root_made: root.made,
            copy_of: root.copy_of,
        }
    }

    pub fn repeats(&self, other: &Self) -> bool {
        self.target.id == other.target.id && self.label == other.label
    }

    fn describe(&self) -> StorageName {
        let mut steps: Vec<String> = segments(&self.way).map(|segment| step_text(&segment.step)).collect();
        steps.reverse();
        StorageName {
            moment: self.moment,
            access: self.access,
            label: self.label.as_deref().map(str::to_owned),
            path: steps.concat(),
            target: self.target.id,
            dangles: segments(&self.way).any(|segment| segment.broken().is_some()),
        }
    }
}

#[derive(Default)]
pub struct Painter {
    pub sweep_due: bool,
    /// The contents in the last picture, each with the version of its node.
    painted: FxHashMap<StorageId, (u64, Arc<Contents>)>,
    names_painted: usize,
}

impl Painter {
    /// Gives nothing if the last picture still holds.
    pub fn paint<'a>(
        &mut self,
        names: impl Iterator<Item = &'a Obtained> + Clone,
        has_new_names: bool,
    ) -> Option<Arc<Picture>> {
        let is_current =
            |node: &Node| self.painted.get(&node.id).is_some_and(|(version, _)| *version == node.version.get());
        let count = names.clone().count();
        if count == self.names_painted
            && (count == 0 || !has_new_names)
            && names.clone().all(|name| is_current(&name.root))
        {
            return None;
        }
        let mut storages = std::collections::BTreeMap::new();
        let mut painted = FxHashMap::default();
        for name in names {
            let root = &name.root;
            let storage = storages.entry(root.id).or_insert_with(|| {
                let known = self.painted.get(&root.id).filter(|_| is_current(root));
                let contents = known.map_or_else(|| Arc::new(contents(root)), |(_, contents)| contents.clone());
                painted.insert(root.id, (root.version.get(), contents.clone()));
                Storage { id: root.id, made: name.root_made, copy_of: name.copy_of, contents, names: Vec::new() }
            });
            storage.names.push(name.describe());
        }
        (self.painted, self.names_painted) = (painted, count);
        Some(Arc::new(Picture { storages: storages.into_values().collect() }))
    }
}

fn step_text(step: &Step) -> String {
    match step {
        Step::Field(name) => format!(".{name}"),
        Step::Index(index) => format!("[{index}]"),
        Step::Key(key) => format!("[{}]", key.summary()),
        Step::Inside => ".Value".to_owned(),
    }
}

/// Each part with its name, as far as `most`.
fn parts(node: &Node, most: usize) -> Vec<(String, Val)> {
    match (&*node.data.borrow(), &node.of.shape) {
        (Data::Fields(values), Shape::Struct(fields)) => {
            fields.iter().zip(values).take(most).map(|(field, value)| (field.name.to_string(), value.clone())).collect()
        }
        (Data::Items(items), _) => {
            (1..).zip(items).take(most).map(|(index, item)| (format!("[{index}]"), item.clone())).collect()
        }
        (Data::Keyed(keyed), Shape::Set(_)) => {
            keyed.iter().take(most).map(|(element, _)| (String::new(), element.clone())).collect()
        }
        (Data::Keyed(keyed), _) => {
            keyed.iter().take(most).map(|(key, value)| (format!("[{}]", key.summary()), value.clone())).collect()
        }
        _ => Vec::new(),
    }
}

fn contents(node: &Node) -> Contents {
    let row = |(name, value): (String, Val)| ContentsRow {
        name,
        address: if let Val::Node(part) = &value { Some(part.id) } else { None },
        text: value.summary(),
    };
    let rows = parts(node, MOST_ROWS).into_iter().map(row).collect();
    Contents { type_name: node.of.name.clone(), summary: node.summary(2), length: node.len(), rows }
}

impl Val {
    pub fn summary(&self) -> String {
        self.summary_within(2)
    }

    fn summary_within(&self, depth: u32) -> String {
        match self {
            Self::Number(number) => words::number(*number, 9),
            Self::Integer(integer) => words::number(*integer as f64, 9),
            Self::Bool(flag) => flag.to_string(),
            Self::Object(target) => target.map_or("nil".to_owned(), |id| format!("object #{}", id.0)),
            Self::Node(node) => node.summary(depth),
        }
    }
}

impl Node {
    /// One line, which goes `depth` levels into the value.
    pub fn summary(&self, depth: u32) -> String {
        match &*self.data.borrow() {
            Data::Text(text) => return format!("{:?}", &text[..text.floor_char_boundary(LONGEST_TEXT)]),
            Data::Soft(soft) => return format!("({:?})", soft.0.to_string()),
            Data::Pointer(target) => return Val::Object(*target).summary(),
            _ => {}
        }
        let is_list = matches!(self.of.shape, Shape::Array(_) | Shape::Set(_) | Shape::Optional(_));
        let text = |(name, value): (String, Val)| match value.summary_within(depth - 1) {
            text if is_list => text,
            text => format!("{name}={text}"),
        };
        let mut texts: Vec<String> =
            parts(self, if depth == 0 { 0 } else { MOST_IN_SUMMARY }).into_iter().map(text).collect();
        if self.len() > texts.len() {
            texts.push("…".to_owned());
        }
        if self.of.is_container() { format!("[{}]", texts.join(", ")) } else { format!("({})", texts.join(", ")) }
    }
}
