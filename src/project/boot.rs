//! Works out what a folder boots, from `settings.ini` or by finding `main.lua`.

use super::core::own_module;
use super::error::FileError;
use super::files::Files;
use super::index::ResourceKey;
use super::model::{Game, Project, Purpose};
use super::packages::patterns;
use super::sjson::{Document, Node, Value};
use super::spelling::normalize;

const SETTINGS: &str = "settings.ini";

/// The boot script's path, and the game's settings if it has any.
pub fn read(files: &Files, purpose: Purpose) -> Result<(Option<String>, Option<Game>), FileError> {
    let main = files.find("main.lua");
    let Some(path) = files.find(SETTINGS) else {
        return Ok((main, None));
    };
    let documents = with_includes(files, &path)?;

    let mut boot_script = None;
    let mut game = Game { boot_package: None, autoload: false, ini: Node { value: Value::Null, offset: 0 } };
    for document in &documents {
        let root = &document.root;
        boot_script = document.text(root, "boot_script")?.map(|name| (name, document)).or(boot_script);
        game.boot_package = document.text(root, "boot_package")?.map(str::to_owned).or(game.boot_package);
        game.autoload = document.flag(root, "autoload")?.unwrap_or(game.autoload);
        game.ini.merge(root.clone());
    }
    if purpose == Purpose::Assets {
        return Ok((None, Some(game)));
    }
    let script = match boot_script {
        Some((name, document)) => {
            let ours = || own_module(name).map(|_| format!("{}.lua", normalize(name)));
            files.find_script(name).or_else(ours).ok_or_else(|| no_script(document, name))?
        }
        None => main.ok_or_else(|| {
            let cause = "no boot_script is named: add a line such as boot_script = \"scripts/boot\"";
            FileError::new(&path, &files.read_text(&path).unwrap_or_default(), 0, cause)
        })?,
    };
    Ok((Some(script), Some(game)))
}

fn no_script(document: &Document, name: &str) -> FileError {
    let cause = match name.starts_with("core/") {
        true => {
            format!("{name}.lua ships with the engine and is not in the project: copy the engine's core folder here")
        }
        false => format!("the boot script {name}.lua is not in the project"),
    };
    document.error(document.root.get("boot_script").unwrap_or(&document.root), cause)
}

/// The file and all that it includes, those that yield first.
fn with_includes(files: &Files, path: &str) -> Result<Vec<Document>, FileError> {
    let mut seen = vec![path.to_owned()];
    let mut pending = seen.clone();
    let mut documents = Vec::new();
    while let Some(path) = pending.pop() {
        let document = Document::read(files, &path)?;
        for (name, node) in document.names(&document.root, "INCLUDE")? {
            match files.find(name).or_else(|| files.find(&format!("{name}.ini"))) {
                Some(found) if seen.contains(&found) => {}
                Some(found) => {
                    seen.push(found.clone());
                    pending.push(found);
                }
                None if name.starts_with("core/") => {}
                None => return Err(document.error(node, format!("the included file {name} is not in the project"))),
            }
        }
        documents.push(document);
    }
    documents.reverse();
    Ok(documents)
}

/// Nothing can run without the boot package, so its faults keep the project from opening.
pub fn check_package(project: &Project) -> Result<(), FileError> {
    let Some(name) = project.game.as_ref().and_then(|game| game.boot_package.as_deref()) else {
        return Ok(());
    };
    let key = ResourceKey::package(name);
    if let Some(entry) = project.index.get(&key) {
        return patterns(&Document::read(&project.files, &entry.path)?).map(drop);
    }
    let path = project.files.find(SETTINGS).unwrap_or_default();
    for document in with_includes(&project.files, &path)?.iter().rev() {
        if let Some(node) = document.root.get("boot_package").filter(|_| !key.is_core()) {
            return Err(document.error(node, format!("the boot package {name}.package is not in the project")));
        }
    }
    Ok(())
}
