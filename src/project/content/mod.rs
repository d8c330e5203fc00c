//! Builds the catalog of a project's assets, from all the places that they can come from.

mod declared;
mod externals;
mod path;
mod stingray;
pub mod uasset;
mod unreal;

use rustc_hash::FxHashSet;

use super::error::FileError;
use super::model::Project;
use super::progress::Progress;
use crate::capture::{AssetId, Catalog, Reference, Via};
use path::Named;
pub use path::{AssetPath, find_asset};
pub use unreal::mounted;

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
    let roots: Vec<AssetId> = roots.iter().map(resolve).collect();
    // The redirectors' own references come first, so that the others can be led through them.
    let mut named: Vec<_> = named.into_iter().zip(targets).collect();
    named.sort_by_key(|(named, _)| !catalog[named.from].is_a_redirector());
    let mut seen = FxHashSet::default();
    for (Named { from, target: path, is_hard, via }, target) in named {
        let target = if catalog[from].is_a_redirector() { target } else { catalog.destination(target) };
        let is_the_files = !matches!(via, Via::Property { .. } | Via::Line(_));
        if !is_the_files || target != from && seen.insert((from, target, is_hard, via == Via::EditorOnly)) {
            // A file lists packages only. What others need of a blueprint's is its class.
            let is_class = path.is_class || (is_the_files && catalog[target].kind.ends_with("Blueprint"));
            catalog.refer(from, Reference { target, is_hard, is_class, via });
        }
    }
    for root in roots {
        let root = catalog.destination(root);
        catalog.records[root.index()].is_root = true;
    }
    Ok(catalog)
}
