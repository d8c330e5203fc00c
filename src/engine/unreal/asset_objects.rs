//! The objects through which scripts see assets, with the properties that `assets.sjson` gives them.

use std::sync::Arc;

use indexmap::IndexMap;

use super::assets::{Part, Target};
use super::model::{UObject, Unreal};
use super::values::{ClassId, Data, Field, Node, Shape, Type, Val};
use crate::capture::{AssetId, Moment, Presence, Reference, Via};
use crate::engine::core::{Core, Handle};

impl Target {
    fn part(self) -> Part {
        if self.is_class { Part::Class } else { Part::Object }
    }
}

/// An asset's references by property, each with whether it is a list.
fn properties(references: &[Reference]) -> IndexMap<(&str, bool), Vec<&Reference>> {
    let mut properties: IndexMap<_, Vec<_>> = IndexMap::new();
    for reference in references {
        if let Via::Property { name, is_list } = &reference.via {
            properties.entry((name.as_str(), *is_list)).or_default().push(reference);
        }
    }
    properties
}

impl Unreal {
    /// The asset must be loaded.
    pub fn asset_object(&mut self, core: &mut Core, target: Target, now: Moment) -> Handle<UObject> {
        self.asset_part(core, target.asset, target.part(), now)
    }

    /// Objects are made empty and filled afterwards, since references can run in circles.
    pub fn asset_part(&mut self, core: &mut Core, asset: AssetId, part: Part, now: Moment) -> Handle<UObject> {
        let mut unfilled = Vec::new();
        let object = self.unfilled_part(core, asset, part, &mut unfilled, now);
        while let Some((asset, object)) = unfilled.pop() {
            let (catalog, fields) = (core.project.catalog.clone(), self.objects[object].fields.node.clone());
            for (place, references) in properties(catalog.references(asset)).into_values().enumerate() {
                let of = &fields.of.fields()[place].of;
                let mut values = references.iter().map(|reference| {
                    self.property_value(core, reference, of.element().unwrap_or(of), &mut unfilled, now)
                });
                let value = if of.is_container() {
                    Some(Val::Node(Node::new(of, Data::Items(values.collect()))))
                } else {
                    values.next()
                };
                if let Some(value) = value {
                    fields.set_part(place, value, now);
                }
            }
        }
        object
    }

    fn property_value(
        &mut self,
        core: &mut Core,
        reference: &Reference,
        of: &Type,
        unfilled: &mut Vec<(AssetId, Handle<UObject>)>,
        now: Moment,
    ) -> Val {
        let target = Target { asset: reference.target, is_class: reference.is_class };
        if !reference.is_hard {
            return Val::Node(Node::new(of, Data::Soft(Box::new((self.asset_path(core, target), None)))));
        }
        let is_there = core.streamer.record(target.asset).presence == Presence::Present
            && self.assets.loaded.contains_key(&target.asset);
        Val::Object(is_there.then(|| self.unfilled_part(core, target.asset, target.part(), unfilled, now).id))
    }

    fn unfilled_part(
        &mut self,
        core: &mut Core,
        asset: AssetId,
        part: Part,
        unfilled: &mut Vec<(AssetId, Handle<UObject>)>,
        now: Moment,
    ) -> Handle<UObject> {
        let known = self.assets.loaded.get(&asset).and_then(|loaded| core.handles.live(loaded.objects[part as usize]?));
        if let Some(known) = known {
            return known;
        }
        let (class, leaf) = (self.asset_class(core, asset, part != Part::Object), core.streamer.record(asset).leaf());
        let object = match part {
            Part::Object => self.make_object(core, class, None, None, leaf.into(), now),
            Part::Class => self.make_object(core, ClassId::CLASS, Some(class), None, format!("{leaf}_C").into(), now),
            Part::Defaults => self.make_object(core, class, None, None, format!("Default__{leaf}_C").into(), now),
        };
        self.objects[object].asset = Some(Target { asset, is_class: part == Part::Class });
        self.assets.loaded.entry(asset).and_modify(|loaded| loaded.objects[part as usize] = Some(object.id));
        if part != Part::Class {
            unfilled.push((asset, object));
        }
        object
    }

    /// Gives the name of the object's class, or of the one that it stands for, if that is sure not to be a `wanted`.
    pub fn class_that_is_not(&self, core: &Core, object: Handle<UObject>, wanted: ClassId) -> Option<Arc<str>> {
        let UObject { class, stands_for, asset, .. } = &self.objects[object];
        let (class, types) = (stands_for.filter(|_| wanted != ClassId::CLASS).unwrap_or(*class), &self.types);
        let suits = match asset {
            None => types.derives(class, wanted),
            // Its class is only taken for an actor's. All that is known is that it is no widget's.
            Some(target) if target.is_class && core.streamer.record(target.asset).kind != "WidgetBlueprint" => {
                !types.class_named("UUserWidget").is_some_and(|widget| types.derives(wanted, widget))
            }
            Some(_) => types.may_derive(class, wanted),
        };
        (!suits).then(|| types.classes[class.0].name.clone())
    }

    /// The class of the asset's own object, or the one that it generates. Blueprints are taken for actors.
    fn asset_class(&mut self, core: &Core, asset: AssetId, is_generated: bool) -> ClassId {
        if let Some(class) = self.assets.classes.get(&(asset, is_generated)) {
            return *class;
        }
        let (catalog, record) = (core.project.catalog.clone(), core.streamer.record(asset));
        let engine_class = match record.kind.as_str() {
            "WidgetBlueprint" if is_generated => "UUserWidget".to_owned(),
            _ if is_generated => "AActor".to_owned(),
            kind => format!("U{}", kind.replace(' ', "_")),
        };
        let name = if is_generated { format!("{}_C", record.leaf()) } else { engine_class.clone() };
        let types = &mut self.types;
        let parent =
            types.class_named(&engine_class).unwrap_or_else(|| types.add_class(&engine_class, Some(ClassId::OBJECT)));

        let mut fields = Vec::new();
        for ((name, is_list), references) in properties(catalog.references(asset)) {
            let single = match references[0] {
                Reference { is_hard: true, .. } => types.object(ClassId::OBJECT),
                Reference { is_class, .. } => types.soft(*is_class, ClassId::OBJECT),
            };
            let list = is_list.then(|| types.container("TArray", std::slice::from_ref(&single)).ok()).flatten();
            fields.push(Field { name: name.into(), of: list.unwrap_or(single) });
        }
        let class = if is_generated || !fields.is_empty() {
            types.add_unnamed_class(&name, Some(parent), Shape::Struct(fields))
        } else {
            parent
        };
        self.assets.classes.insert((asset, is_generated), class);
        if is_generated {
            self.assets.class_assets.insert(class, asset);
        }
        class
    }
}
