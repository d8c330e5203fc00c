//! Follows hard references from the roots: to free what they miss, and to say what holds the rest.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Engine, UObject};
use crate::capture::*;
use crate::project::ScriptRefs;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Thing {
    Object(HandleId),
    Asset(AssetId),
}

/// How a thing was first reached.
#[derive(Clone, Copy)]
enum Edge {
    Root(&'static str, &'static str, Site),
    /// The field at this place.
    Field(HandleId, usize),
    /// Something else of an object's, in words.
    Object(HandleId, &'static str, Site),
    /// The reference at this place.
    Reference(AssetId, usize),
    /// The thing is an object of this asset.
    PartOf(AssetId),
}

#[derive(Default)]
struct Walk {
    reached: FxHashMap<Thing, Edge>,
    pending: VecDeque<Thing>,
}

impl Walk {
    fn reach(&mut self, thing: Thing, edge: Edge) {
        self.reached.entry(thing).or_insert_with(|| {
            self.pending.push_back(thing);
            edge
        });
    }
}

impl Engine {
    /// Breadth first, so that each chain is a shortest one. Lua's collector must have just run,
    /// and left `in_scripts` as the objects that Lua variables hold.
    fn walk(&mut self, mut in_scripts: Vec<HandleId>) -> Walk {
        in_scripts.sort();
        for object in self.objects.matching(|object| object.obtained.is_some()) {
            self.objects[object].obtained.take_if(|_| in_scripts.binary_search(&object.id).is_err());
        }
        let mut walk = Walk::default();
        self.reach_roots(&mut walk, &in_scripts);
        while let Some(thing) = walk.pending.pop_front() {
            match thing {
                Thing::Object(id) => self
                    .handles
                    .live(id)
                    .into_iter()
                    .for_each(|object| self.reach_from(&mut walk, id, &self.objects[object])),
                Thing::Asset(asset) => {
                    let references = self.project.catalog.references(asset).iter().enumerate();
                    for (place, reference) in references.filter(|(_, reference)| reference.is_hard) {
                        walk.reach(Thing::Asset(reference.target), Edge::Reference(asset, place));
                    }
                    for object in self.assets.loaded.get(&asset).iter().flat_map(|loaded| loaded.objects).flatten() {
                        walk.reach(Thing::Object(object), Edge::PartOf(asset));
                    }
                }
            }
        }
        walk
    }

    fn reach_roots(&self, walk: &mut Walk, in_scripts: &[HandleId]) {
        let assets = &self.assets;
        let handles =
            assets.handles.values().filter(|request| request.is_active()).flat_map(|request| request.leaves());
        let handles = handles
            .filter(|leaf| leaf.is_active())
            .map(|request| (request, "a streamable handle", "kept and not released"));
        for (request, holder, how) in
            handles.chain(assets.pending.iter().map(|request| (request, "a request", "waiting to call back")))
        {
            request.targets.iter().for_each(|target| {
                walk.reach(Thing::Asset(target.asset), Edge::Root(holder, how, request.requested.site))
            });
        }
        for asset in &assets.pinned {
            walk.reach(Thing::Asset(*asset), Edge::Root("you", "loaded from the window", Site::ENGINE));
        }
        if self.project.script_refs() == ScriptRefs::Strong {
            for object in in_scripts.iter().filter_map(|id| self.handles.live::<UObject>(*id)) {
                let site = self.objects[object].obtained.unwrap_or_default();
                walk.reach(Thing::Object(object.id), Edge::Root("a script", "Lua variable", site));
            }
        }
        let mut seen = FxHashSet::default();
        for root in self.values.all_held().map(|held| &held.root).filter(|root| seen.insert(Rc::as_ptr(root))) {
            let mut reach =
                |id| walk.reach(Thing::Object(id), Edge::Root("a script", "value in a Lua variable", root.made.site));
            match root.object {
                Some(owner) => reach(owner),
                None => root.node.hard_references(&mut reach),
            }
        }
        for class in self.classes.declared() {
            walk.reach(
                Thing::Object(class),
                Edge::Root("a declared class", "never freed", self.handles.entry(class).made.site),
            );
        }
        for asset in assets.loaded.keys().filter(|asset| self.streamer.is_under_way(**asset)) {
            walk.reach(Thing::Asset(*asset), Edge::Root("a read", "under way", Site::ENGINE));
        }
    }

    fn reach_from(&self, walk: &mut Walk, id: HandleId, object: &UObject) {
        let plain = |how| Edge::Object(id, how, Site::ENGINE);
        object.asset.into_iter().for_each(|target| walk.reach(Thing::Asset(target.asset), plain("")));
        object.outer.into_iter().for_each(|outer| walk.reach(Thing::Object(outer), plain("its outer")));
        for (site, asset) in &object.cached {
            walk.reach(Thing::Asset(*asset), Edge::Object(id, "cached output of AsyncLoadAsset", *site));
        }
        let classes = self.types.lineage(object.stands_for.unwrap_or(object.class));
        for asset in classes.filter_map(|class| self.assets.class_assets.get(&class)) {
            walk.reach(Thing::Asset(*asset), plain("its class"));
        }
        let fields = &object.fields.node;
        for (place, value) in (0..fields.len()).filter_map(|place| Some((place, fields.part(place)?))) {
            value.hard_references(&mut |target| walk.reach(Thing::Object(target), Edge::Field(id, place)));
        }
    }

    /// Frees every object and asset that no root reaches.
    pub fn collect_objects(&mut self, in_scripts: Vec<HandleId>, now: Moment) {
        let walk = self.walk(in_scripts);
        let mut unreached: Vec<AssetId> = self
            .assets
            .loaded
            .keys()
            .copied()
            .filter(|asset| !walk.reached.contains_key(&Thing::Asset(*asset)))
            .collect();
        unreached.sort();
        self.free_assets(&unreached, now);
        for object in self.objects.matching(|_| true) {
            if !walk.reached.contains_key(&Thing::Object(object.id)) {
                self.end_object(object, Ending { moment: now, cause: Cause::Collection });
            }
        }
        self.assets.is_stirred = true;
    }

    /// Records what holds each asset, for the window, and frees nothing.
    pub fn survey_assets(&mut self, in_scripts: Vec<HandleId>) {
        let walk = self.walk(in_scripts);
        for asset in self.assets.loaded.keys().copied().collect::<Vec<_>>() {
            self.streamer.set_referenced(asset, walk.reached.contains_key(&Thing::Asset(asset)));
            self.set_holds(asset, self.holds_of(&walk, asset));
        }
        self.assets.is_stirred = false;
    }

    /// Back from the asset, as far as a root or another asset.
    fn holds_of(&self, walk: &Walk, asset: AssetId) -> Vec<Hold> {
        const LONGEST: usize = 50;
        let object = |id| self.handles.live::<UObject>(id).map(|object| &self.objects[object]);
        let name = |id| object(id).map_or_else(String::new, |object| object.name.to_string());
        let (mut holds, mut next) = (Vec::new(), Some(Thing::Asset(asset)));
        while let Some(edge) = next.take().and_then(|thing| walk.reached.get(&thing)).filter(|_| holds.len() < LONGEST)
        {
            let (holder, how, site, asset) = match *edge {
                Edge::Root(holder, how, site) => (holder.to_owned(), how, site, None),
                Edge::Object(id, how, site) => (name(id), how, site, None),
                Edge::Field(id, place) => {
                    let field = object(id).map_or("", |object| &object.fields.node.of.fields()[place].name);
                    (format!("{}.{field}", name(id)), "hard reference", Site::ENGINE, None)
                }
                Edge::PartOf(asset) => {
                    (self.streamer.record(asset).leaf().to_owned(), "its own object", Site::ENGINE, Some(asset))
                }
                Edge::Reference(asset, place) => {
                    let (record, reference) =
                        (self.streamer.record(asset), &self.project.catalog.references(asset)[place]);
                    let property = if let Via::Property { name, .. } = &reference.via {
                        format!(".{name}")
                    } else {
                        String::new()
                    };
                    let how = if reference.is_class { "hard class reference" } else { "hard object reference" };
                    (format!("{}{property}", record.leaf()), how, Site::ENGINE, Some(asset))
                }
            };
            if let Edge::Object(id, ..) | Edge::Field(id, _) = *edge {
                next = Some(Thing::Object(id));
            }
            // An asset's own object is the asset, and no link.
            holds.extend(Some(Hold { holder, how, site, asset }).filter(|hold| !hold.how.is_empty()));
        }
        holds.reverse();
        holds
    }
}
