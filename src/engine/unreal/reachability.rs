//! Follows hard references from the roots: to free what they miss, and to say what holds the rest.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::links::Link;
use super::model::{UObject, Unreal};
use super::values::{Root, Shape};
use crate::capture::{AssetId, Cause, Ending, HandleId, Hold, Moment, Site, Via};
use crate::engine::core::Core;
use crate::project::ScriptRefs;
use crate::text::Name;

/// What a script's variable holds, directly or inside a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScriptRoot {
    Object(HandleId),
    /// A streamable handle to this asset.
    HandleTo(AssetId),
}

/// Spells the shortest path through the Lua heap.
type PathTo<'a> = dyn Fn(ScriptRoot) -> Option<String> + 'a;

/// How a thing was first reached.
#[derive(Clone, Copy)]
enum Edge {
    Root(&'static str, &'static str, Site),
    Script(ScriptRoot, &'static str, Site),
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
pub struct Reached {
    reached: FxHashMap<Link, Edge>,
    pending: VecDeque<Link>,
}

impl Reached {
    fn reach(&mut self, link: Link, edge: Edge) {
        self.reached.entry(link).or_insert_with(|| {
            self.pending.push_back(link);
            edge
        });
    }
}

impl Unreal {
    /// Breadth first, so that each chain is a shortest one. Lua's collector must have just run,
    /// and left `in_scripts` as the objects that Lua variables hold.
    pub fn follow_references(&mut self, core: &Core, mut in_scripts: Vec<HandleId>) -> Reached {
        in_scripts.sort();
        for object in self.objects.matching(|object| object.obtained.is_some()) {
            self.objects[object].obtained.take_if(|_| in_scripts.binary_search(&object.id).is_err());
        }
        let mut walk = Reached::default();
        self.reach_roots(core, &mut walk, &in_scripts);
        self.spread(core, &mut walk);
        // A read is the holder only of what nobody wants any more.
        for asset in self.assets.loaded.keys().filter(|asset| core.streamer.is_under_way(**asset)) {
            walk.reach(Link::Asset(*asset), Edge::Root("a read", "under way", Site::ENGINE));
        }
        self.spread(core, &mut walk);
        walk
    }

    fn spread(&self, core: &Core, walk: &mut Reached) {
        while let Some(link) = walk.pending.pop_front() {
            match link {
                Link::Object(id) => {
                    if let Some(object) = core.handles.live(id) {
                        self.reach_from(walk, id, &self.objects[object]);
                    }
                }
                Link::Asset(asset) => {
                    let references = core.project.catalog.references(asset).iter().enumerate();
                    for (place, reference) in references.filter(|(_, reference)| reference.is_hard) {
                        walk.reach(Link::Asset(reference.target), Edge::Reference(asset, place));
                    }
                    for object in self.assets.loaded.get(&asset).iter().flat_map(|loaded| loaded.objects).flatten() {
                        walk.reach(Link::Object(object), Edge::PartOf(asset));
                    }
                }
            }
        }
    }

    fn reach_roots(&self, core: &Core, walk: &mut Reached, in_scripts: &[HandleId]) {
        let assets = &self.assets;
        let handles =
            assets.handles.values().filter(|request| request.is_active()).flat_map(|request| request.leaves());
        for request in handles.filter(|leaf| leaf.is_active()) {
            for asset in request.targets.iter().map(|target| target.asset) {
                let (root, site) = (ScriptRoot::HandleTo(asset), request.requested.site);
                walk.reach(Link::Asset(asset), Edge::Script(root, "streamable handle, not released", site));
            }
        }
        for request in assets.pending.values() {
            let edge = Edge::Root("a request", "waiting to call back", request.requested.site);
            for target in &request.targets {
                walk.reach(Link::Asset(target.asset), edge);
            }
        }
        for asset in &assets.pinned {
            walk.reach(Link::Asset(*asset), Edge::Root("you", "loaded from the window", Site::ENGINE));
        }
        if core.project.script_refs() == ScriptRefs::Strong {
            for object in in_scripts.iter().filter_map(|id| core.handles.live::<UObject>(*id)) {
                let site = self.objects[object].obtained.unwrap_or_default();
                walk.reach(Link::Object(object.id), Edge::Script(ScriptRoot::Object(object.id), "Lua variable", site));
            }
        }
        for object in self.objects.matching(|object| object.is_rooted) {
            walk.reach(Link::Object(object.id), Edge::Root("the game", "in play", Site::ENGINE));
        }
        // To a host, no value of Lua's is a reference but what `UnLua.Ref` gives (`ObjectRegistry.cpp`).
        let counts = |root: &&Rc<Root>| core.project.host.is_none() || matches!(root.node.of.shape, Shape::Pointer(..));
        let mut seen = FxHashSet::default();
        for root in
            self.values.all_held().map(|held| &held.root).filter(counts).filter(|root| seen.insert(Rc::as_ptr(root)))
        {
            let mut reach = |id| {
                walk.reach(
                    Link::Object(id),
                    Edge::Script(ScriptRoot::Object(id), "value in a Lua variable", root.made.site),
                )
            };
            match root.object {
                Some(owner) => reach(owner),
                None => root.node.hard_references(&mut reach),
            }
        }
        for class in self.classes.declared() {
            walk.reach(
                Link::Object(class),
                Edge::Root("a declared class", "never freed", core.handles.entry(class).made.site),
            );
        }
    }

    fn reach_from(&self, walk: &mut Reached, id: HandleId, object: &UObject) {
        let plain = |how| Edge::Object(id, how, Site::ENGINE);
        if let Some(target) = object.asset {
            walk.reach(Link::Asset(target.asset), plain(""));
        }
        if let Some(outer) = object.outer {
            walk.reach(Link::Object(outer), plain("its outer"));
        }
        for target in object.held.values() {
            walk.reach(Link::Object(*target), plain("a property"));
        }
        for (site, asset) in &object.cached {
            walk.reach(Link::Asset(*asset), Edge::Object(id, "cached output of AsyncLoadAsset", *site));
        }
        let classes = self.types.lineage(object.stands_for.unwrap_or(object.class));
        for asset in classes.filter_map(|class| self.assets.class_assets.get(&class)) {
            walk.reach(Link::Asset(*asset), plain("its class"));
        }
        let fields = &object.fields.node;
        for (place, value) in (0..fields.len()).filter_map(|place| Some((place, fields.part(place)?))) {
            value.hard_references(&mut |target| walk.reach(Link::Object(target), Edge::Field(id, place)));
        }
    }

    /// Frees every object and asset that no root reaches.
    pub fn collect_objects(&mut self, core: &mut Core, in_scripts: Vec<HandleId>, now: Moment) {
        let walk = self.follow_references(core, in_scripts);
        let mut unreached: Vec<AssetId> = self
            .assets
            .loaded
            .keys()
            .copied()
            .filter(|asset| !walk.reached.contains_key(&Link::Asset(*asset)))
            .collect();
        unreached.sort();
        self.free_assets(core, &unreached, now);
        for object in self.objects.matching(|_| true) {
            if !walk.reached.contains_key(&Link::Object(object.id)) {
                self.end_object(core, object, Ending { moment: now, cause: Cause::Collection });
            }
        }
        self.assets.is_stirred = true;
    }

    /// What holds each asset, for the window. It frees nothing.
    pub fn survey_assets(&self, core: &Core, walk: &Reached, path_to: &PathTo) -> Vec<(AssetId, Vec<Hold>)> {
        self.assets.loaded.keys().map(|asset| (*asset, self.holds_of(core, walk, *asset, path_to))).collect()
    }

    pub fn record_survey(&mut self, core: &mut Core, walk: &Reached, survey: Vec<(AssetId, Vec<Hold>)>) {
        for (asset, holds) in survey {
            core.streamer.set_referenced(asset, walk.reached.contains_key(&Link::Asset(asset)));
            self.set_holds(core, asset, holds);
        }
        self.assets.is_stirred = false;
    }

    /// Back from the asset, as far as a root or another asset.
    fn holds_of(&self, core: &Core, walk: &Reached, asset: AssetId, path_to: &PathTo) -> Vec<Hold> {
        const LONGEST: usize = 50;
        let object = |id| core.handles.live::<UObject>(id).map(|object| &self.objects[object]);
        let name = |id| object(id).map_or_else(String::new, |object| object.name.to_string());
        let (mut holds, mut next) = (Vec::new(), Some(Link::Asset(asset)));
        while let Some(edge) = next.take().and_then(|link| walk.reached.get(&link)).filter(|_| holds.len() < LONGEST) {
            let (holder, how, site, asset) = match *edge {
                Edge::Root(holder, how, site) => (holder.to_owned(), how, site, None),
                Edge::Script(root, how, site) => {
                    (path_to(root).unwrap_or_else(|| "a script".to_owned()), how, site, None)
                }
                Edge::Object(id, how, site) => (name(id), how, site, None),
                Edge::Field(id, place) => {
                    let field = object(id).map_or("", |object| &object.fields.node.of.fields()[place].name);
                    (format!("{}.{field}", name(id)), "hard reference", Site::ENGINE, None)
                }
                Edge::PartOf(asset) => {
                    (core.streamer.record(asset).leaf().to_owned(), "its own object", Site::ENGINE, Some(asset))
                }
                Edge::Reference(asset, place) => {
                    let (record, reference) =
                        (core.streamer.record(asset), &core.project.catalog.references(asset)[place]);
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
                next = Some(Link::Object(id));
            }
            // An asset's own object is the asset, and no link.
            if !how.is_empty() {
                holds.push(Hold { holder, how: Name::new(how), site, asset });
            }
        }
        holds.reverse();
        holds
    }
}
