//! Unreal's objects: reached by handle, and freed by a collection that follows hard references.

use std::rc::Weak;
use std::sync::Arc;

use super::model::{UObject, Unreal};
use super::values::{ClassId, Data, Node, Ref};
use crate::capture::{Ending, HandleId, Moment};
use crate::engine::core::{Core, Handle, Within};

impl Unreal {
    pub fn make_object(
        &mut self,
        core: &mut Core,
        class: ClassId,
        stands_for: Option<ClassId>,
        outer: Option<HandleId>,
        name: Arc<str>,
        now: Moment,
    ) -> Handle<UObject> {
        let described = &self.types.classes[class.0];
        let is_a_hosts_class = stands_for.is_some() && core.project.host.is_some();
        let resource = if is_a_hosts_class { format!("class {name}").into() } else { described.name.clone() };
        let handle = core.handles.make(resource.into(), Within { world: None, owner: outer }, now);
        core.handles.rename(handle.id, name.clone());
        let fields = Ref::to_fields(handle.id, Node::zeroed(&described.fields), now);
        self.objects.insert(
            handle,
            UObject {
                class,
                stands_for,
                outer,
                name,
                fields,
                asset: None,
                cached: Vec::new(),
                obtained: None,
                pins: Vec::new(),
                is_rooted: false,
                held: Default::default(),
            },
        );
        handle
    }

    /// What it held is let go with it.
    pub fn end_object(&mut self, core: &mut Core, object: Handle<UObject>, ending: Ending) {
        self.assets.is_stirred = true;
        self.objects.remove(object);
        core.handles.end(object, ending);
    }

    pub fn unpin(&mut self, object: Handle<UObject>) {
        for pin in std::mem::take(&mut self.objects[object].pins).iter().filter_map(Weak::upgrade) {
            pin.data.replace(Data::Pointer(None));
        }
    }

    /// Whether a collection could find anything to free.
    pub fn has_objects(&self) -> bool {
        self.objects.iter().next().is_some() || !self.assets.loaded.is_empty()
    }
}
