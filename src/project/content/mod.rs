//! Builds the catalog of a project's assets, from all the places that they can come from.

mod declared;
mod path;
mod stingray;
mod uasset;
mod unreal;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;

use super::Project;
use super::error::FileError;
use crate::capture::{AssetId, Catalog, Reference, Via};
pub use path::AssetPath;

/// How far indexing has come, for another thread to show or to stop.
#[derive(Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    /// The files read, and how many there are.
    pub fn get(&self) -> (usize, usize) {
        (self.done.load(Ordering::Relaxed), self.total.load(Ordering::Relaxed))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Does the work for each item, on all cores. After a cancel it gives fewer results, or none.
    fn map<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        // Even an empty job would start the threads.
        if items.is_empty() {
            return Vec::new();
        }
        self.total.fetch_add(items.len(), Ordering::Relaxed);
        let one = |item| (!self.is_cancelled()).then(|| (work(item), self.done.fetch_add(1, Ordering::Relaxed)).0);
        items.par_iter().map(one).collect::<Option<_>>().unwrap_or_default()
    }
}

/// A reference whose target is still a name.
struct Named {
    from: AssetId,
    target: AssetPath,
    is_hard: bool,
    via: Via,
}

/// Without `with_graph`, it leaves out the references that only the window and `tenure assets` show.
pub fn build(project: &mut Project, with_graph: bool, progress: &Progress) -> Result<Catalog, FileError> {
    let (mut catalog, mut named) = (Catalog::default(), Vec::new());
    if project.game.is_some() || project.index.of_kind("package").next().is_some() {
        stingray::add(project, &mut catalog, with_graph, progress);
    }
    unreal::add_packages(project, &mut catalog, &mut named, progress);
    declared::add(project, &mut catalog, &mut named)?;
    if with_graph && !project.is_lone_script {
        unreal::add_scripts(project, &mut catalog, &mut named, progress);
    }
    let roots = unreal::default_maps(project);

    let mut resolve =
        |path: &AssetPath| catalog.find(&path.package).unwrap_or_else(|| catalog.add(path.absent_record()));
    let targets: Vec<AssetId> = named.iter().map(|named| resolve(&named.target)).collect();
    for root in roots.iter().map(resolve).collect::<Vec<_>>() {
        catalog.records[root.index()].is_root = true;
    }
    for (Named { from, target: path, is_hard, via }, target) in named.into_iter().zip(targets) {
        if target != from || via != Via::File {
            // A file lists packages only. What others need of a blueprint's is its class.
            let is_class = path.is_class || (via == Via::File && catalog[target].kind.ends_with("Blueprint"));
            catalog.refer(from, Reference { target, is_hard, is_class, via });
        }
    }
    Ok(catalog)
}
