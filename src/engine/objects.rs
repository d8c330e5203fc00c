//! Unreal's objects: reached by handle, and freed by a collection that follows hard references.

use std::rc::{Rc, Weak};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::handles::Within;
use super::values::{ClassId, Data, Node, Ref};
use super::{Engine, Handle, Object, Result};
use crate::capture::*;
use crate::project::ScriptRefs;

pub struct UObject {
    pub class: ClassId,
    /// The class that it is, if it is one.
    pub stands_for: Option<ClassId>,
    pub outer: Option<HandleId>,
    pub name: Arc<str>,
    pub fields: Ref,
    /// The results of `UnLua.Ref`.
    pub pins: Vec<Weak<Node>>,
}

impl Object for UObject {
    const KIND: HandleKind = HandleKind::Object;
}

#[derive(Default)]
pub struct Classes {
    /// Made when a script first needs them.
    objects: FxHashMap<ClassId, Handle<UObject>>,
    instances_made: FxHashMap<ClassId, u32>,
}

impl Engine {
    fn make_object(
        &mut self,
        class: ClassId,
        stands_for: Option<ClassId>,
        outer: Option<HandleId>,
        name: Arc<str>,
        now: Moment,
    ) -> Handle<UObject> {
        let described = &self.types.classes[class.0];
        let handle = self.handles.make(described.name.clone(), Within { world: None, owner: outer }, now);
        self.handles.rename(handle.id, now.frame, name.clone());
        let fields = Ref::to_fields(handle.id, Node::zeroed(&described.fields), now);
        self.objects.insert(handle, UObject { class, stands_for, outer, name, fields, pins: Vec::new() });
        handle
    }

    pub fn class_object(&mut self, class: ClassId, now: Moment) -> Handle<UObject> {
        if let Some(known) = self.classes.objects.get(&class) {
            return *known;
        }
        let made = self.make_object(ClassId::CLASS, Some(class), None, self.types.classes[class.0].name.clone(), now);
        self.classes.objects.insert(class, made);
        made
    }

    pub fn new_object(
        &mut self,
        class: ClassId,
        outer: Option<HandleId>,
        name: Option<&str>,
        now: Moment,
    ) -> Result<Handle<UObject>> {
        self.handles.check_room()?;
        let number = self.classes.instances_made.entry(class).or_default();
        let name = name.map_or_else(|| format!("{}_{number}", self.types.classes[class.0].name).into(), Arc::from);
        *number += 1;
        Ok(self.make_object(class, None, outer, name, now))
    }

    /// What it held is let go with it.
    pub fn end_object(&mut self, object: Handle<UObject>, ending: Ending) {
        self.objects.remove(object);
        self.handles.end(object, ending);
    }

    pub fn unpin(&mut self, object: Handle<UObject>) {
        for pin in std::mem::take(&mut self.objects[object].pins).iter().filter_map(Weak::upgrade) {
            pin.data.replace(Data::Pointer(None));
        }
    }

    pub fn has_objects(&self) -> bool {
        self.objects.iter().next().is_some()
    }

    /// Frees every object that no root reaches. Lua's collector must have just run, and left
    /// `in_scripts` as the objects that Lua variables hold.
    pub fn collect_objects(&mut self, in_scripts: Vec<HandleId>, now: Moment) {
        let mut pending =
            if self.project.settings.objects.script_refs == ScriptRefs::Strong { in_scripts } else { Vec::new() };
        pending.extend(self.classes.objects.values().map(|class| class.id));
        let mut roots_seen = FxHashSet::default();
        for root in self.values.all_held().map(|held| &held.root).filter(|root| roots_seen.insert(Rc::as_ptr(root))) {
            match root.object {
                Some(owner) => pending.push(owner),
                None => root.node.hard_references(&mut |id| pending.push(id)),
            }
        }

        let mut reached = FxHashSet::default();
        while let Some(id) = pending.pop() {
            if let Some(object) =
                self.handles.live(id).filter(|_| reached.insert(id)).map(|handle| &self.objects[handle])
            {
                pending.extend(object.outer);
                object.fields.node.hard_references(&mut |id| pending.push(id));
            }
        }
        for object in self.objects.matching(|_| true).into_iter().filter(|object| !reached.contains(&object.id)) {
            self.end_object(object, Ending { moment: now, cause: Cause::Collection });
        }
    }
}
