//! The hard references among Unreal's objects and assets, each with its spelling in a path.

use super::model::{UObject, Unreal};
use super::values::{Data, Node, Val};
use crate::capture::{AssetId, HandleId};
use crate::engine::core::Core;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    Object(HandleId),
    Asset(AssetId),
}

impl Unreal {
    pub fn links_from(&self, core: &Core, from: Link) -> Vec<(String, Link)> {
        let mut links = Vec::new();
        let mut asset = match from {
            Link::Asset(asset) => Some(asset),
            Link::Object(_) => None,
        };
        if let Link::Object(id) = from
            && let Some(object) = core.handles.live::<UObject>(id).map(|object| &self.objects[object])
        {
            links = object.fields.node.links();
            links.extend(object.outer.map(|outer| (" > outer".to_owned(), Link::Object(outer))));
            links.extend(object.cached.iter().map(|(_, asset)| (" > cached output".to_owned(), Link::Asset(*asset))));
            asset = object.asset.map(|target| target.asset);
        }
        let references = asset.iter().flat_map(|asset| core.project.catalog.references(*asset));
        links.extend(references.filter(|reference| reference.is_hard).map(|reference| {
            (format!(" > asset {}", core.project.catalog[reference.target].leaf()), Link::Asset(reference.target))
        }));
        links
    }

    /// The asset that an object is, or is the class or the defaults of.
    pub fn asset_of(&self, core: &Core, object: HandleId) -> Option<AssetId> {
        Some(self.objects[core.handles.live::<UObject>(object)?].asset?.asset)
    }
}

impl Node {
    /// The objects that it holds hard, at any depth.
    pub fn links(&self) -> Vec<(String, Link)> {
        let mut links = Vec::new();
        let mut within = |path: String, value: &Val| match value {
            Val::Node(node) => {
                links.extend(node.links().into_iter().map(|(rest, link)| (format!("{path}{rest}"), link)))
            }
            Val::Object(Some(id)) => links.push((path, Link::Object(*id))),
            _ => {}
        };
        match &*self.data.borrow() {
            _ if !self.of.holds_objects => {}
            Data::Fields(values) => {
                for (field, value) in self.of.fields().iter().zip(values) {
                    within(format!(".{}", field.name), value);
                }
            }
            Data::Items(values) => {
                for (index, value) in (1..).zip(values) {
                    within(format!("[{index}]"), value);
                }
            }
            Data::Keyed(keyed) => {
                for (key, value) in keyed.iter() {
                    within(" > key".to_owned(), key);
                    within(format!("[{}]", key.summary()), value);
                }
            }
            _ => self.hard_references(&mut |id| within(String::new(), &Val::Object(Some(id)))),
        }
        links
    }
}
