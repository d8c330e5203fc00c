//! The import rules of `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};

use crate::{files_under, project, repository};

/// Each folder, with those that it may use besides its own files.
const LAYERS: [(&str, &str); 17] = [
    ("text", ""),
    ("syntax", "text"),
    ("capture", "text syntax"),
    ("rules", "text syntax capture"),
    ("project", "text syntax capture rules"),
    ("engine", "text syntax capture rules project"),
    ("engine/core", "text syntax capture rules project"),
    ("engine/stingray", "text syntax capture rules project engine/core"),
    ("engine/unreal", "text capture rules project engine/core"),
    ("script", "text syntax capture rules project engine"),
    ("script/vm", "text capture"),
    ("runner", "text syntax capture rules project engine script"),
    ("report", "text syntax capture rules"),
    ("explore", "capture rules runner report"),
    ("ui", "text syntax capture rules report runner explore"),
    ("ui/widgets", "text syntax capture rules runner ui/scene ui/theme"),
    ("cli", "text syntax capture rules project engine script runner report explore ui"),
];

/// Text that may appear under one folder only.
const CONFINED: [(&str, &str); 6] = [
    ("mlua", "script/vm"),
    ("unsafe ", "script/vm"),
    ("emmylua_parser", "syntax"),
    ("egui", "ui"),
    ("eframe", "ui"),
    ("os::unix", "nowhere"),
];

/// A module's path from the crate's root.
type Module = Vec<String>;
/// A type's name, and that of one of its own methods.
type Method = (String, String);

/// What a file names, leaving out its tests.
#[derive(Default)]
struct Names {
    paths: Vec<Vec<String>>,
    defined: Vec<Method>,
    /// A type's methods may lie in several files, which then use each other with no import.
    called_on_self: Vec<Method>,
    self_type: String,
}

impl Names {
    fn add_use(&mut self, tree: &syn::UseTree, start: Vec<String>) {
        let with = |name: &syn::Ident| [&start[..], &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_use(&path.tree, with(&path.ident)),
            syn::UseTree::Name(name) => self.paths.push(with(&name.ident)),
            syn::UseTree::Rename(rename) => self.paths.push(with(&rename.ident)),
            syn::UseTree::Glob(_) => self.paths.push(start),
            syn::UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use(tree, start.clone());
                }
            }
        }
    }
}

impl Visit<'_> for Names {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident != "tests" {
            visit::visit_item_mod(self, module);
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_use(&mut self, import: &syn::ItemUse) {
        self.add_use(&import.tree, Vec::new());
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        let syn::Type::Path(of) = &*block.self_ty else { return visit::visit_item_impl(self, block) };
        self.self_type = of.path.segments.last().unwrap().ident.to_string();
        for item in &block.items {
            if let (None, syn::ImplItem::Fn(method)) = (&block.trait_, item) {
                self.defined.push((self.self_type.clone(), method.sig.ident.to_string()));
            }
        }
        visit::visit_item_impl(self, block);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        if matches!(&*call.receiver, syn::Expr::Path(receiver) if receiver.path.is_ident("self")) {
            self.called_on_self.push((self.self_type.clone(), call.method.to_string()));
        }
        visit::visit_expr_method_call(self, call);
    }
}

fn read_modules(source: &Path) -> BTreeMap<Module, Names> {
    let mut modules = BTreeMap::new();
    for file in files_under(source, "rs") {
        let relative = file.strip_prefix(source).unwrap().with_extension("");
        let parts = relative.iter().map(|part| part.to_str().unwrap().to_owned());
        let module: Module = parts.filter(|part| part != "mod").collect();
        if !module.iter().any(|part| part.ends_with("tests") || ["lib", "main", "fuzz"].contains(&part.as_str())) {
            let mut names = Names::default();
            names.visit_file(&syn::parse_file(&std::fs::read_to_string(&file).unwrap()).unwrap());
            modules.insert(module, names);
        }
    }
    modules
}

/// Each module with one that it uses.
fn imports(source: &Path) -> BTreeSet<(Module, Module)> {
    let (modules, mut imports) = (read_modules(source), BTreeSet::new());
    for (module, names) in &modules {
        for path in &names.paths {
            let ups = path.iter().take_while(|part| *part == "super").count();
            let mut target = match path[0].as_str() {
                "crate" => path[1..].to_vec(),
                "super" => [&module[..module.len() - ups], &path[ups..]].concat(),
                _ => continue,
            };
            while !modules.contains_key(&target) && target.pop().is_some() {}
            imports.insert((module.clone(), target));
        }
        for method in names.called_on_self.iter().filter(|method| !names.defined.contains(method)) {
            let homes = modules.iter().filter(|(home, names)| home[0] == module[0] && names.defined.contains(method));
            imports.extend(homes.map(|(home, _)| (module.clone(), home.clone())));
        }
    }
    imports.retain(|(from, to)| from != to && !to.is_empty());
    imports
}

/// In each folder, the files and folders that lie on a circle of imports. A `mod.rs` uses all that its folder holds.
fn circles(source: &Path) -> BTreeSet<String> {
    let (mut edges, mut found) = (BTreeSet::new(), BTreeSet::new());
    for (from, to) in imports(source) {
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        if shared == to.len() {
            found.insert(format!("{} -> {}/mod.rs", from.join("/"), to.join("/")));
        } else if shared < from.len() {
            edges.insert((from[..=shared].join("/"), to[..=shared].join("/")));
        }
    }
    for (from, to) in &edges {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![to]);
        while let Some(next) = pending.pop() {
            pending.extend(edges.iter().filter(|(a, b)| a == next && reached.insert(b)).map(|(_, b)| b));
        }
        if reached.contains(from) {
            found.insert(format!("{from} -> {to}"));
        }
    }
    found
}

#[test]
fn folders_use_only_what_they_may() {
    let (imports, mut breaches) = (imports(&repository().join("src")), Vec::new());
    let is_in = |module: &Module, folder: &str| (module.join("/") + "/").starts_with(&format!("{folder}/"));
    for (folder, allowed) in LAYERS {
        assert!(repository().join("src").join(folder).is_dir(), "{folder}");
        for (from, to) in imports.iter().filter(|(from, to)| is_in(from, folder) && !is_in(to, folder)) {
            if !allowed.split(' ').any(|other| is_in(to, other)) {
                breaches.push(format!("{} uses {}", from.join("/"), to.join("/")));
            }
        }
    }
    assert!(breaches.is_empty(), "{breaches:#?}");
}

#[test]
fn libraries_and_unsafe_code_stay_in_their_folders() {
    let (source, mut breaches) = (repository().join("src"), Vec::new());
    for file in files_under(&source, "rs") {
        let text = std::fs::read_to_string(&file).unwrap();
        let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for (word, home) in CONFINED {
            if code.contains(word) && !file.starts_with(source.join(home)) {
                breaches.push(format!("{} uses {word}", file.display()));
            }
        }
    }
    assert!(breaches.is_empty(), "{breaches:#?}");
}

#[test]
fn imports_run_one_way_inside_each_folder() {
    let circles = circles(&repository().join("src"));
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn each_kind_of_circle_is_noticed() {
    let source = project(&[
        ("a/mod.rs", "pub struct Top;"),
        ("a/up.rs", "use super::Top;"),
        ("a/left.rs", "use crate::a::{inner::deep::Deep};"),
        ("a/inner/deep.rs", "fn f() { super::super::left::g() }"),
        ("a/one.rs", "impl T { fn first(&self) { self.second() } }"),
        ("a/two.rs", "use super::one::T; impl T { fn second(&self) {} }"),
        ("a/innocent.rs", "use super::one::T; pub(super) fn f() {} mod tests { use super::super::Top; }"),
    ]);
    let expected = ["a/inner -> a/left", "a/left -> a/inner", "a/one -> a/two", "a/two -> a/one", "a/up -> a/mod.rs"];
    assert_eq!(Vec::from_iter(circles(source.path())), expected);
}
